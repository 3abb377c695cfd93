//! Safepath's menu, through pipes and on a terminal.

mod common;

use common::{Folder, run};

const MENU: &str = "Select one of the following options
g) Add 'Guard' obstacle
f) Add 'Fence' obstacle
s) Add 'Sensor' obstacle
c) Add 'Camera' obstacle
l) Add 'Spotlight' obstacle
q) Add 'Quicksand' obstacle
d) Show safe directions
m) Display obstacle map
p) Find safe path
v) View last path on the map
i) List obstacles
r) Remove an obstacle
w) Save world to a file
o) Load world from a file
x) Exit
Enter code:
";

/// Answers, one for each word.
fn typed(words: &str) -> String {
    words.replace(' ', "\n") + "\n"
}

/// The output without menus and questions.
fn replies(out: &str) -> Vec<String> {
    let is_question = |line: &str| line.starts_with("Enter ") || line.starts_with("Please enter");
    out.replace(MENU, "")
        .lines()
        .filter(|line| !is_question(line))
        .map(String::from)
        .collect()
}

#[test]
fn the_transcript_is_reproduced() {
    let (mut input, mut expected) = (String::new(), String::new());
    for line in include_str!("safepath/menu.txt").lines() {
        match line.strip_prefix("> ") {
            Some(answer) => input += &format!("{answer}\r\n"),
            None if line == "[menu]" => expected += MENU,
            None => expected += &format!("{line}\n"),
        }
    }
    assert_eq!(run("safepath", input).ok(), expected);
}

#[test]
fn the_input_may_end_at_any_question() {
    for words in [
        "", "g", "f 1,1", "q 0,0 3", "m 0,0", "p 0,0", "g 0,0 r", "w", "o",
    ] {
        assert!(
            run("safepath", words.replace(' ', "\n"))
                .ok()
                .starts_with(MENU)
        );
    }
}

#[test]
fn a_broken_limit_is_named_on_standard_error() {
    let run = run(
        "safepath",
        typed("q 10000001,0 0,0 nan inf 1001 1000 1e7 1 m 0,0 5000,4999 0,0 0,0"),
    );
    for limit in [
        "-10,000,000 and 10,000,000",
        "at most 1,000.",
        "at most 1,000,000",
        "25,000,000 cells",
    ] {
        assert!(run.err.contains(limit), "{run:#?}");
    }
    let mut expected = vec!["Invalid input."; 5];
    expected.extend(["Invalid map specification.", "q"]);
    assert_eq!(replies(&run.ok()), expected);
}

#[test]
fn a_path_of_over_100_000_steps_is_written_as_runs() {
    let replies = replies(&run("safepath", typed("p 0,0 1,-99999 p 0,0 12,-400000")).ok());
    assert_eq!(replies[1], "N".repeat(99_999) + "E");
    assert_eq!(replies[3], "400000N12E");
}

#[test]
fn a_seed_makes_quicksand_and_names_repeat() {
    let world = |seed: u64| {
        run(
            &format!("safepath --seed {seed}"),
            typed("g 9,9 q 0,0 5 2 i m -5,-5 5,5"),
        )
        .ok()
    };
    assert_eq!(world(1), world(1));
    assert_ne!(world(1), world(2));
}

#[test]
fn a_world_is_listed_changed_saved_and_loaded() {
    let folder = Folder::new();
    folder.write(
        "bad.json",
        r#"{"obstacles": [{"type": "guard", "at": [0, 0]}, {"type": "guard"}]}"#,
    );
    let words = "i f 0,0 0,3 s 5,5 1.5 r 3 1 w a.json c 1,1 n o bad.json o none.json i o a.json i";
    let mut replies = replies(&folder.run("safepath", typed(words)).ok());
    assert!(
        replies
            .remove(7)
            .starts_with("The world is unchanged: cannot read none.json")
    );
    let expected = [
        "There are no obstacles.",
        "1. fence from 0,0 to 0,3",
        "2. sensor at 5,5, range 1.5",
        "Invalid input.",
        "Removed fence from 0,0 to 0,3.",
        "Saved 1 obstacle to a.json.",
        r#"The world is unchanged: bad.json: obstacle 2 (guard): field "at" is missing"#,
        "1. sensor at 5,5, range 1.5",
        "2. camera at 1,1, facing north",
        "Loaded 1 obstacle from a.json.",
        "1. sensor at 5,5, range 1.5",
    ];
    assert_eq!(replies, expected);
}

#[test]
fn the_last_path_is_shown_as_the_world_now_is() {
    let replies = replies(&run("safepath", typed("v p 0,0 2,0 g 1,0 v")).ok());
    assert!(replies[0].starts_with("There is no path to show"));
    assert_eq!(replies[7..9], ["-1 ..***..", " 0 ..AgX.."]);
}

#[test]
fn a_name_stays_text() {
    let folder = Folder::new();
    folder.write(
        "w.json",
        r#"{"obstacles": [{"type": "guard", "at": [0, 0], "name": "\u001b[2J\nx"}]}"#,
    );
    assert_eq!(
        replies(&folder.run("safepath --world w.json", "i\n").ok()),
        [r"1. guard \u{1b}[2J\nx at 0,0"]
    );
}

#[cfg(unix)]
#[path = "common/pty.rs"]
mod pty;

#[cfg(unix)]
#[test]
fn a_terminal_also_gets_costs_causes_colour_and_axes() {
    let folder = Folder::new();
    folder.write("w.json", include_str!("safepath/world-v1.json"));
    let screen = |command: &str, variables: &[(&str, &str)]| {
        let arguments = format!("safepath --world w.json {command}");
        let mut terminal =
            pty::Terminal::start(common::PROGRAM, &folder.path(""), &arguments, variables);
        assert_eq!(terminal.status(), 0);
        (
            terminal.parser.screen().contents(),
            String::from_utf8_lossy(&terminal.written).contains("\x1b[38;5;203m"),
        )
    };
    assert!(
        screen("path --from 3,5 --to 7,1", &[])
            .0
            .ends_with("\nCost: 10, in 10 steps.")
    );
    assert!(
        screen("path --from 3,5 --to 4,9", &[])
            .0
            .contains("obstacle 3: sensor at 4,9, range 2.5")
    );
    assert!(
        screen("directions --at 2,1", &[])
            .0
            .contains("obstacle 1: guard Ada at 2,1")
    );
    let map = "  0    5\n  |    |\n1 ..g...\ng guard  . free".to_owned();
    assert_eq!(screen("map --from 0,1 --to 5,1", &[]), (map.clone(), true));
    assert_eq!(
        screen("map --from 0,1 --to 5,1", &[("NO_COLOR", "1")]),
        (map, false)
    );
}
