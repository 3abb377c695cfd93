//! Testing mode of both games, through the real program.

mod common;

use common::{Folder, run};
use serde_json::{Value, json};

fn grids(text: &str) -> Vec<Vec<&str>> {
    let lines: Vec<_> = text.lines().collect();
    let blocks = lines.split(|line| !line.starts_with('|'));
    blocks.filter(|b| !b.is_empty()).map(Vec::from).collect()
}

#[test]
fn every_case_gives_its_state_and_frames() {
    for line in include_str!("cases/games.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let arguments: Vec<String> = serde_json::from_value(case["args"].clone()).unwrap();
        let arguments = arguments.join(" ");
        let state = run(&format!("{arguments} --json"), "").json();
        for (field, value) in case["state"].as_object().unwrap() {
            assert_eq!(&state[field], value, "{field} of {}", case["name"]);
        }
        if let Some(frames) = case["frames_of_last_play"].as_array() {
            let text = run(&arguments, "").ok();
            let mut shown = grids(&text);
            shown.pop();
            let last = &shown[shown.len() - frames.len()..];
            assert_eq!(json!(last), json!(frames), "{}", case["name"]);
        }
    }
}

#[test]
fn the_state_has_every_field() {
    let hand = |ordinary, boring| json!({"ordinary": ordinary, "boring": boring, "magnetic": 2, "exploding": 2});
    let expected = json!({
        "game": "lineup", "mode": "hvh", "rows": 6, "cols": 7, "win_length": 4,
        "grid": [".......", ".......", ".......", ".......", ".......", "...@#.."],
        "hands": [hand(15, 1), hand(14, 2)],
        "next": 2, "result": "ongoing", "moves": ["O4", "O5", "B4"]
    });
    assert_eq!(run("lineup test O4,O5,B4 --json", "").json(), expected);
    for typed in ["\u{feff} o4 , 5,b 4,\r\n", "\nO4,O5,\nB4"] {
        assert_eq!(run("lineup test --json", typed).json(), expected);
    }
    let connect4 = run("connect4 test 4 --json", "").json();
    assert_eq!(connect4["moves"], json!(["O4"]));
    assert!(connect4.get("hands").is_none());
}

#[test]
fn a_bad_play_is_named_and_spares_the_old_save() {
    let folder = Folder::new();
    folder.write("game.json", "old");
    for (plays, cause) in [
        (
            "B1,2,B1,2,B3",
            "play 5 (B3): Player 1 has no boring discs left",
        ),
        (
            "1,'O1 2'",
            "play 2 (O1 2): the column must be one whole number",
        ),
        ("1,,2", "play 2 (): the column is missing"),
        ("X4", "play 1 (X4): 'X' is not a kind of disc"),
        ("8", "play 1 (8): there is no column 8"),
    ] {
        let arguments = format!("lineup test {plays} --save game.json --force");
        folder.run(&arguments, "").refused(cause);
    }
    assert_eq!(folder.read("game.json"), "old");
    run("connect4 test O4,B4", "").refused("this game has no boring discs");
    run("connect4 test B4", "").refused("Connect 4 has no special discs");
}

#[test]
fn plays_after_the_end_only_warn() {
    let ran = run("lineup test 1,2,1,2,1,2,1,3,junk", "");
    assert!(ran.err.contains("play 8 (3) and any after it are ignored"));
    let line = "Player 1 wins!\nPlayer 1's line, as (column,row): (1,1) (1,2) (1,3) (1,4)\n";
    assert!(ran.ok().ends_with(line));
}

#[test]
fn bad_rules_are_refused_and_awkward_ones_noted() {
    run("lineup test 1 --rows 8", "").refused("more rows than columns");
    run("lineup test 1 --win 8", "").refused("from 4 to 7");
    run("connect4 test 1 --rows 8 --cols 11", "").refused("at most 2");
    run("connect4 test 1 --win 5", "").refused("always four");
    let warning = |size| run(&format!("lineup test 1 {size}"), "").err;
    assert!(warning("--cols 12").contains("fits only level"));
    assert!(warning("--rows 11 --cols 11").contains("does not fit at all"));
    assert_eq!(warning("--rows 11 --cols 11 --win 5"), "");
}

#[test]
fn connect4_lists_each_players_columns() {
    let text = run("connect4 test 4,5,4,1,3", "").ok();
    assert!(text.contains("| ◯ |   | ⬤ | ⬤ | ◯ |   |   |\n  1   2   3"));
    assert!(text.contains("Player 1 (⬤): 4, 4, 3\nPlayer 2 (◯): 5, 1\n"));
    let ascii = run("connect4 test 4,5 --ascii", "").ok();
    assert!(ascii.is_ascii() && ascii.contains("| X | O |"));
}
