//! Both games at the prompts, and the commands for study.

mod common;
#[cfg(unix)]
#[path = "game_prompts/on_a_terminal.rs"]
mod on_a_terminal;
#[cfg(unix)]
#[path = "common/pty.rs"]
mod pty;
#[path = "game_prompts/study.rs"]
mod study;

use common::{Folder, run};
use serde_json::{Value, json};

/// What the program said, and the game as it stood on exit.
fn play(folder: &Folder, arguments: &str, typed: &str) -> (String, Value) {
    let said = folder
        .run(&format!("{arguments} --save end.json"), typed)
        .ok();
    (said, folder.run("show end.json --json", "").json())
}

#[test]
fn enter_takes_every_default() {
    let (said, state) = play(&Folder::new(), "lineup", "\n\n\n\n1\n2\n1\n2\n1\n2\n1\n");
    assert!(said.contains("Player 1 wins!"));
    assert_eq!((&state["mode"], &state["cols"]), (&json!("hvh"), &json!(7)));
}

#[test]
fn the_set_up_names_each_fault_and_asks_again() {
    let typed = "9\nload\nmissing.json\n\nnew\nh\nhvc\neasy\ncomputer\n9x7\nbig\n6 12\n3\n5\ny\nrusty\nmagnetic\n\n";
    let (said, state) = play(&Folder::new(), "lineup", typed);
    for cause in [
        "'9' is not one of the choices",
        "Cannot read missing.json",
        "'h' is not one of the choices",
        "more rows than columns",
        "such as 7x8",
        "fits only level",
        "from 4 to 12",
        "'rusty' is not a special disc",
        "The computer (Player 1) plays",
    ] {
        assert!(said.contains(cause), "{cause} in {said}");
    }
    assert_eq!(state["win_length"], 5);
    assert_eq!(state["level"], "easy");
    assert_eq!(state["first"], "computer");
    assert_eq!(state["hands"][1]["boring"], 0);
}

#[test]
fn a_wrong_answer_costs_no_turn() {
    let typed = "0\n8\n1 2\nx4\nfour\n\nredo\nundo\nsave no/such/folder\n\x1b[2J\nHELP\nb 3\n";
    let (said, state) = play(&Folder::new(), "lineup --mode hvh", typed);
    assert_eq!(state["moves"], json!(["B3"]));
    for cause in [
        "no column 0",
        "no column 8",
        "nothing to undo",
        "Cannot write",
    ] {
        assert!(said.contains(cause), "{cause} in {said}");
    }
    assert!(!said.contains('\x1b'));
}

#[test]
fn undo_and_redo_work_after_loading() {
    let folder = Folder::new();
    folder
        .run("lineup --mode hvh", "1\n2\n3\nundo\nSAVE My Game.json\n")
        .ok();
    let (_, state) = play(&folder, "lineup --load 'My Game.json'", "redo\n");
    assert_eq!(state["moves"], json!(["O1", "O2", "O3"]));
    let (_, state) = play(&folder, "lineup --rows 6", "load My Game.json\nundo\n");
    assert_eq!(state["moves"], json!(["O1"]));
}

#[test]
fn undo_against_the_computer_returns_to_the_humans_turn() {
    let moves = |typed| play(&Folder::new(), "lineup --mode hvc --seed 3", typed).1["moves"].take();
    assert_eq!(moves("4\n5\nundo\n"), moves("4\n"));
    assert_eq!(moves("4\n5\nundo\nundo\nredo\nredo\n"), moves("4\n5\n"));
    assert_eq!(moves("4\n5\n").as_array().unwrap().len(), 4);
}

#[test]
fn a_loaded_game_goes_on_as_it_would_have() {
    for level in ["random", "medium"] {
        let (folder, start) = (Folder::new(), format!("lineup --level {level} --seed 11"));
        let (_, whole) = play(&folder, &start, "1\n7\nsave half.json\n2\n6\n3\n");
        let (_, resumed) = play(&folder, "lineup --load half.json", "2\n6\n3\n");
        assert_eq!(whole, resumed);
    }
}

#[test]
fn the_computer_wins_on_the_spot_with_a_special_disc() {
    let folder = Folder::new();
    folder
        .run("lineup test 2,5,3,6,4,7,4 --save g.json", "")
        .ok();
    for seed in 0..5 {
        let arguments = format!("lineup --load g.json --mode hvc --seed {seed}");
        let (_, state) = play(&folder, &arguments, "");
        assert_eq!(
            (&state["moves"][7], &state["result"]),
            (&json!("B4"), &json!("player2"))
        );
    }
}

#[test]
fn only_a_strangers_file_needs_a_yes() {
    let folder = Folder::new();
    folder.write("notes", "mine");
    let said = folder
        .run("lineup --mode hvh", "save notes\nn\nsave\ng\n4\nsave ./g\n")
        .ok();
    assert_eq!(said.matches("Replace it?").count(), 1);
    assert_eq!(folder.read("notes"), "mine");
    assert_eq!(
        folder.run("show g --json", "").json()["moves"],
        json!(["O4"])
    );
}

#[test]
fn a_failed_load_says_which_fault() {
    let folder = Folder::new();
    folder.run("connect4 test 4 --save c4.json", "").ok();
    folder.write("big.json", " ".repeat(10_000_001));
    folder.write("cut.json", &folder.read("c4.json")[..40]);
    let load = |file| folder.run(&format!("lineup --load {file}"), "");
    load("c4.json").refused("a save of Connect 4, not LineUp");
    load("big.json").refused("over the limit of 10 MB");
    load("cut.json").refused("damaged");
    load("none.json").refused("cannot read none.json");
}

#[test]
fn connect4_keeps_the_score_and_asks_the_size_again() {
    let win = "1\n2\n1\n2\n1\n2\n1\n";
    let typed = format!("{win}maybe\ny\n8x11\n9x7\n3\n{win}n\n");
    let (said, state) = play(&Folder::new(), "connect4 --mode hvh", &typed);
    let end = "Score: Player 1: 1, Player 2: 1, draws: 0\nPlayer 2 wins!\nPlay again? (y/n)\n";
    assert!(said.ends_with(end), "{said}");
    assert_eq!(state["rows"], 9);
}

#[test]
fn connect4_opens_a_plain_save() {
    let folder = Folder::new();
    folder.write("old.txt", "\u{feff}7\r\n8\r\n0\r\n7\r\n");
    let (_, state) = play(&folder, "connect4 --load old.txt", "2\n");
    assert_eq!(state["moves"], json!(["O1", "O8", "O2"]));
}

#[test]
fn the_end_of_input_is_a_normal_exit_at_every_question() {
    let answers = ["1", "2", "1", "1", "6x12", "5", "y", "b", "4", "4", "save"];
    for count in 0..=answers.len() {
        assert_eq!(run("lineup", answers[..count].join("\n")).status, 0);
    }
}

#[test]
fn the_bare_program_asks_which_to_start() {
    assert!(
        run("", "5\nConnect 4\n")
            .ok()
            .contains("Welcome to Connect 4.")
    );
    assert!(run("", "3\nx\n").ok().contains("Enter code:"));
    assert!(run("", "").ok().contains("Which program?"));
}

#[test]
fn a_clock_is_set_by_its_flag_or_in_the_set_up_and_kept_in_the_save() {
    let folder = Folder::new();
    for (arguments, typed) in [
        ("connect4 --clock 90+2", "4\n4\n"),
        ("connect4", "\nclock\nsoon\n90+2\n\n\n4\n4\n"),
    ] {
        let (said, _) = play(&folder, arguments, typed);
        assert!(
            said.contains("Time left: Player 1: 90:00, Player 2: 90:00"),
            "{said}"
        );
        assert!(folder.read("end.json").contains("\"control\": \"90+2\""));
    }
    assert!(
        folder
            .run("connect4 --load end.json", "")
            .ok()
            .contains("Time left")
    );
    run("lineup --clock 3:00", "").refused("MINUTES+SECONDS");
}
