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

/// The items that a grid adds to the menu.
const GRID_ITEMS: &str = "e) Add 'Lookout' obstacle
n) Add 'Door' obstacle
k) Add 'Key' obstacle
";

/// Answers, one for each word.
fn typed(words: &str) -> String {
    words.replace(' ', "\n") + "\n"
}

/// The output without menus and questions.
fn replies(out: &str) -> Vec<String> {
    let is_question = |line: &str| line.starts_with("Enter ") || line.starts_with("Please enter");
    out.replace(GRID_ITEMS, "")
        .replace(MENU, "")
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

#[test]
fn with_no_path_the_view_marks_the_barrier_and_what_to_remove() {
    let folder = Folder::new();
    folder.write("g.txt", "...3.\n.###.\n.....\n");
    let words = "g 2,0 g 2,2 p 0,0 4,0 v";
    let replies = replies(&folder.run("safepath --grid g.txt", typed(words)).ok());
    assert_eq!(replies[..2], ["There is no safe path to the objective."; 2]);
    assert_eq!(
        replies[6..9],
        [" 0 ##A.!3X##", " 1 ##.###.##", " 2 ##..G..##"]
    );
    assert!(replies.contains(&"Remove the guard (obstacle 1), and the cost is 6.".to_owned()));
}

#[test]
fn the_menu_saves_and_opens_a_whole_scene() {
    let folder = Folder::new();
    folder.write("g.csv", "1,9,9\n9,2,9\n9,9,1\n");
    let first = folder.run(
        "safepath --grid g.csv --moves 8",
        typed("p 0,0 2,2 v w s.json w g.csv"),
    );
    let first = replies(&first.ok());
    assert_eq!(first[1], "2SE");
    assert!(first.last().unwrap().contains("g.csv holds the grid"));
    let second = replies(&folder.run("safepath", typed("o s.json v")).ok());
    assert_eq!(second[1..], first[2..first.len() - 2]);
}

#[test]
fn a_world_that_a_script_saves_holds_its_grid() {
    let folder = Folder::new();
    folder.write("g.txt", ".#.\n...\n");
    folder
        .run("safepath --grid g.txt", typed("g 2,1 w a.json"))
        .ok();
    assert_eq!(
        folder.run("safepath map --world a.json", "").ok(),
        ".#.\n..g\n"
    );
}

#[cfg(unix)]
#[test]
fn the_repeated_menu_leaves_a_map_in_sight_on_a_small_terminal() {
    let home = Folder::new();
    let mut terminal = pty::Terminal::start(common::PROGRAM, &home.path(""), "safepath", &[]);
    terminal
        .answer("Enter code:", "m")
        .answer("top-left cell of the map (X,Y):", "0,0")
        .answer("bottom-right cell of the map (X,Y):", "3,13")
        .wait_for("x) Exit\nEnter code:\n>");
    let screen = terminal.parser.screen().contents();
    assert!(
        screen.contains("   |\n 0 ....\n") && screen.contains("\n13 ....\n"),
        "{screen}"
    );
}

#[test]
fn a_search_that_needs_a_box_does_not_end_the_menu() {
    let run = run("safepath --moves 8", typed("p 0,0 9000,9000 v p 0,0 1,1"));
    assert!(run.err.contains("--within"), "{run:#?}");
    assert_eq!(replies(&run.ok())[1], "1SE");
}

#[cfg(unix)]
#[test]
fn a_terminal_is_asked_before_it_exits_and_its_world_is_kept() {
    let home = Folder::new();
    let start = || pty::Terminal::start(common::PROGRAM, &home.path(""), "safepath", &[]);
    let kept = || {
        std::fs::read_dir(home.path(".local/state/gridwright/worlds")).map_or(0, Iterator::count)
    };
    assert_eq!(start().keys("p\r0,0\r1,1\rx\r").status(), 0);
    assert_eq!(kept(), 0);

    let mut terminal = start();
    terminal
        .keys("g\r1,1\rx\r")
        .answer("(y/n)", "y")
        .answer("go back:", "");
    terminal
        .answer("Enter code:", "x")
        .answer("(y/n)", "y")
        .answer("go back:", "a.json");
    assert_eq!(terminal.status(), 0);
    assert!(home.read("a.json").contains("guard"));

    assert_eq!(start().keys("g\r1,1\rx\r").answer("(y/n)", "n").status(), 0);
    assert_eq!(kept(), if cfg!(target_os = "linux") { 2 } else { 0 });
}

#[cfg(target_os = "linux")]
#[test]
fn a_pipe_keeps_nothing() {
    let home = Folder::new();
    let mut command = assert_cmd::Command::new(common::PROGRAM);
    command
        .arg("safepath")
        .env("XDG_STATE_HOME", home.path("state"));
    command.write_stdin(typed("g 1,1 x")).assert().success();
    assert!(!home.path("state").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn the_history_lists_continues_and_deletes_worlds() {
    let home = Folder::new();
    let mut terminal = pty::Terminal::start(common::PROGRAM, &home.path(""), "safepath", &[]);
    terminal.keys("s\r1,1\r2\rx\r").answer("(y/n)", "n");
    assert_eq!(terminal.status(), 0);

    let table = home.run("history", "").ok();
    assert!(table.contains("  w1  ") && table.ends_with("1 obstacle, not saved\n"));
    assert_eq!(
        home.run("history --json", "").json()["worlds"][0]["obstacles"],
        1
    );
    let file = home.run("history path w1", "").ok();
    assert!(home.read(file.trim_end()).contains("sensor"));
    let listed = replies(&home.run("history continue w1", "i\n").ok());
    assert_eq!(listed, ["1. sensor at 1,1, range 2"]);

    home.run("history delete w1 w2", "")
        .refused("no kept world w2");
    assert!(
        home.run("history delete w1 W1", "")
            .ok()
            .starts_with("Deleted")
    );
    assert!(!home.run("history", "").ok().contains("w1"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_a_search_and_the_menu_goes_on() {
    // Far more work than any machine does before the key arrives.
    let patch = |x| {
        format!(
            r#"{{"type": "quicksand", "at": [{x}, 0], "range": 1000, "depth": {x}, "seed": {x}}}"#
        )
    };
    let patches = Vec::from_iter((1..2000).map(patch)).join(",");
    let home = Folder::new();
    home.write("w.json", format!(r#"{{"obstacles": [{patches}]}}"#));
    let arguments = "safepath --world w.json";
    let mut terminal = pty::Terminal::start(common::PROGRAM, &home.path(""), arguments, &[]);
    terminal
        .answer("Enter code:", "p")
        .answer("location (X,Y):", "0,0")
        .answer("objective (X,Y):", "1999,0");
    terminal
        .wait_for("Planning")
        .keys("\x03")
        .wait_for("The search was stopped.");
    terminal.answer("Enter code:", "x");
    assert_eq!(terminal.status(), 0);
    terminal.assert_restored();
}

#[test]
fn on_a_grid_the_menu_adds_lookouts_doors_and_keys() {
    let folder = Folder::new();
    folder.write("g.txt", ".......\n.#=###.\n.......\n");
    // A blank answer leaves a field out. The first patrol would cross a wall.
    let words =
        "e 3,0 1   3,2    e 2,0 1   5,0  1  n 0,1 red    k 1,2 Red m 0,0 6,2 p 0,2 0,0 w w.json";
    let run = folder.run("safepath --grid g.txt", typed(words));
    assert!(
        run.err
            .contains("not added: obstacle 1 (lookout): field \"patrol\""),
        "{run:#?}"
    );
    assert!(
        run.out
            .contains(&format!("'Quicksand' obstacle\n{GRID_ITEMS}d)"))
    );
    let replies = replies(&run.ok());
    assert_eq!(replies[1..3], ["|#=###.", ".k....."]);
    assert!(
        replies[0].contains('@') && replies[4] == "EWNN",
        "{replies:?}"
    );
    assert!(folder.read("w.json").contains(r#""pause": 1"#));
}

#[test]
fn an_endless_world_has_no_lookouts() {
    assert_eq!(replies(&run("safepath", "e\n").ok()), ["Invalid option."]);
}
