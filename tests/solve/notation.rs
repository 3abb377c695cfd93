//! Every way to write a position, in every command that takes one.

use serde_json::json;

use crate::common::{Folder, run};

const BOARD: &str = "......./......./......./......./...#.../..#@@..";
const LINEUP_BOARD: &str = "......./......./......./......./......./...@#.. 2 15,1,2,2 14,2,2,2";

/// The position 4453, in each form of one line.
fn forms() -> Vec<String> {
    let connect_x = "0, ".repeat(31) + "2, 0, 0, 0, 0, 0, 2, 1, 1, 0, 0";
    let uci = [
        "bbbbbb", "bbbbbb", "obbbbb", "xobbbb", "xbbbbb", "bbbbbb", "bbbbbb",
    ]
    .concat();
    let uci: String = uci.chars().flat_map(|cell| [cell, ',']).collect();
    let link = "https://connect4.gamesolver.org/?pos=4453";
    let fixed = [
        "4453",
        "4,4,5,3",
        "O4,O4,O5,O3",
        "O4 O4 O5 O3",
        "ddec",
        link,
        BOARD,
    ];
    let built = [
        format!("[{connect_x}]"),
        format!("[{}]", connect_x.replace(',', ".0,")),
        format!("\"{}loss\"", uci.replace(',', "\",\"")),
        uci + "loss",
        r#"["O4", "O4", "O5", "O3"]"#.into(),
    ];
    fixed.map(String::from).into_iter().chain(built).collect()
}

#[test]
fn every_form_works_in_every_command() {
    let best = run("connect4 best 4,4,5,3 --level easy --seed 1", "").ok();
    for form in forms() {
        assert!(
            run(&format!("solve '{form}'"), "").ok().ends_with(" -2\n"),
            "{form}"
        );
        let state = run(&format!("connect4 test '{form}' --json"), "").json();
        assert_eq!(state["grid"], json!(BOARD.split('/').collect::<Vec<_>>()));
        assert_eq!(
            run("connect4 best - --level easy --seed 1", form).ok(),
            best
        );
    }
}

#[test]
fn solve_reads_its_own_answers() {
    let answers = run("solve -", forms().join("\n")).ok();
    assert_eq!(answers.matches(' ').count(), forms().len());
    assert_eq!(answers.matches(" -2\n").count(), forms().len());
    assert_eq!(run("solve", answers.as_str()).ok(), answers);
    assert_eq!(
        run("solve", run("solve --json 4453", "").ok()).ok(),
        "O4,O4,O5,O3 -2\n"
    );
}

#[test]
fn what_testing_mode_prints_is_a_position() {
    let state = run("lineup test O4,O5,B4 --json", "").ok();
    let drawn = run("lineup test O4,O5,B4", "").ok();
    for text in [state, drawn, LINEUP_BOARD.into()] {
        let again = run("lineup test - --json", text).json();
        assert_eq!(
            (&again["grid"][5], &again["next"]),
            (&json!("...@#.."), &json!(2))
        );
        assert_eq!(again["hands"][0]["boring"], 1);
    }
    let grid = run(&format!("connect4 test {BOARD}"), "")
        .ok()
        .replace("Final grid:", "");
    assert_eq!(
        run("solve", grid + "44\n").ok(),
        format!("{BOARD} -2\n44 1\n")
    );
}

#[test]
fn best_reads_its_input_only_for_a_dash() {
    let plays = "1,2,1,2,1,2\n";
    assert_eq!(run("connect4 best -", plays).ok(), "1\n");
    run("connect4 best", plays).refused("give - as the position");
    assert_eq!(run("connect4 best --time-ms 1", "").ok(), "4\n");
    run("connect4 best -", "\n").refused("holds no position");
}

#[test]
fn a_lone_carriage_return_ends_a_line() {
    assert_eq!(run("solve", "4453\r44\r").ok(), "4453 -2\n44 1\n");
}

#[test]
fn zero_based_counts_the_input_from_zero() {
    assert_eq!(run("solve --zero-based 3342", "").ok(), "3342 -2\n");
    assert_eq!(run("connect4 best --zero-based 010101", "").ok(), "1\n");
    for command in ["solve", "connect4 best", "lineup test"] {
        run(&format!("{command} 330"), "").refused("--zero-based");
    }
    assert_eq!(
        run("lineup test 04 --json", "").json()["moves"],
        json!(["O4"])
    );
}

#[test]
fn a_board_gives_its_own_size() {
    let small = "..../..../..../.@..";
    let expected = run("solve --rows 4 --cols 4 2", "")
        .ok()
        .replace('2', small);
    assert_eq!(
        run(&format!("solve 44 {small} 44"), "").ok(),
        format!("44 1\n{expected}44 1\n")
    );
    run(&format!("solve --cols 7 {small}"), "").refused("set to 4 by 7");
    assert_eq!(
        run(&format!("connect4 test {small} --json"), "").json()["cols"],
        4
    );
}

#[test]
fn a_finished_board_is_refused_where_its_plays_are() {
    let won = "......./......./@....../@#...../@#...../@#.....";
    for position in [won, "1212121"] {
        run(&format!("solve {position}"), "").refused("already won");
        run(&format!("connect4 best {position}"), "").refused("the game is over");
        assert_eq!(
            run(&format!("connect4 test {position} --json"), "").json()["result"],
            "player1"
        );
    }
}

#[test]
fn a_game_from_a_board_is_saved_with_it() {
    let folder = Folder::new();
    let state = folder
        .run(
            &format!("lineup test '{LINEUP_BOARD}' --json --save g.json"),
            "",
        )
        .json();
    assert_eq!(folder.run("show g.json --json", "").json(), state);
}

#[test]
fn the_score_of_a_board_is_that_of_its_plays() {
    let best = run(&format!("connect4 best {BOARD} --json --time-ms 1"), "").json();
    assert_eq!(best["score"], -2);
}

#[test]
fn a_game_starts_from_any_form() {
    let folder = Folder::new();
    for (flags, input) in [("- ", "ddec\n"), ("3342 --zero-based", "")] {
        let command = format!("connect4 --save g.json --position {flags}");
        folder.run(&command, input).ok();
        let moves = &folder.run("show g.json --json", "").json()["moves"];
        assert_eq!(moves, &json!(["O4", "O4", "O5", "O3"]));
        std::fs::remove_file(folder.path("g.json")).unwrap();
    }
    run("connect4 --position 330", "").refused("--zero-based");
}

#[cfg(unix)]
#[test]
fn the_keyboard_works_after_a_piped_grid() {
    let home = Folder::new();
    home.run("connect4 test 171717 --save g.json", "").ok();
    for command in ["analyze --tui", "--position - --tui", "--position -"] {
        let script = format!("\"$GAME\" show g.json | \"$GAME\" connect4 {command}");
        home.write("pipe.sh", &script);
        let variables = [("GAME", crate::common::PROGRAM)];
        let mut terminal =
            crate::pty::Terminal::start("/bin/sh", &home.path(""), "pipe.sh", &variables);
        terminal.wait_for("Player 1's turn").keys("1\r");
        terminal.wait_for("Player 1 wins");
        terminal.keys("\x03").status();
    }
}

const EPISODE: &str = include_str!("../cases/episode.json");

#[test]
fn squares_and_kaggles_records_are_positions() {
    let moves = |input: &str| run("connect4 test - --json", input).json()["moves"].clone();
    for squares in [
        "1. d1 d2 2. e1 c1",
        "1.D1 D2\r\n2.E1 C1",
        "d1,d2,e1,c1",
        "d1d2e1c1",
    ] {
        assert_eq!(moves(squares), json!(["O4", "O4", "O5", "O3"]));
    }
    run("connect4 test 'd1 d1'", "").refused("lands on d2");

    let board = "0, ".repeat(31) + "2, 0, 0, 0, 0, 0, 2, 1, 1, 0, 0";
    let observation = format!(r#"{{"step": 4, "board": [{board}], "mark": 1}}"#);
    for text in [&observation, &observation.replace('"', "'")] {
        assert!(run("solve", text.as_str()).ok().ends_with(" -2\n"));
    }
    let wrong_turn = observation.replace(r#""mark": 1"#, r#""mark": 2"#);
    run("connect4 best -", wrong_turn).refused("Player 1");

    assert_eq!(
        moves(EPISODE),
        json!(["O1", "O2", "O1", "O2", "O1", "O2", "O1"])
    );
    let folder = Folder::new();
    folder.write("episode.json", EPISODE);
    let review = folder
        .run("review episode.json --json --time-ms 20", "")
        .json();
    assert_eq!(review["plays"].as_array().unwrap().len(), 7);
    folder.write(
        "five.json",
        EPISODE.replace(r#""inarow": 4"#, r#""inarow": 5"#),
    );
    folder.run("show five.json", "").refused("inarow 5");
}

#[test]
fn what_solve_prints_is_a_position_but_spaced_plays_are_not() {
    for (flags, position) in [
        ("", "4453"),
        ("--analyze", "4453"),
        ("", "44"),
        ("--weak", "1"),
    ] {
        let answer = run(&format!("solve {flags} {position}"), "").ok();
        let best = |position: &str, input: &str| {
            run(
                &format!("connect4 best {position} --level 3 --seed 1"),
                input,
            )
            .ok()
        };
        assert_eq!(best("-", &answer), best(position, ""));
    }
    run("connect4 best -", "44 5").refused("spaces do not separate plays");
    run("connect4 test", "1 2").refused("spaces do not separate plays");
    run("solve", "44 53").refused("only a score may follow");
}

#[test]
fn a_drawn_grid_is_never_guessed_at() {
    let frames = run("lineup test O4,B4", "").ok();
    let state = run("lineup test - --json", frames.as_str());
    assert_eq!(state.err, "");
    assert_eq!(state.json()["hands"][1]["boring"], 1);
    run("lineup best -", frames.repeat(2)).refused("grids; keep only the one");

    let bare = "|   |   |   |   |   |   |   |\n".repeat(6);
    run("lineup best -", bare.as_str()).refused("--specials none");
    run("lineup best - --specials none --level 1", bare).ok();
}

#[test]
fn json_holds_no_control_character() {
    let out = run("solve --json", "4\u{9b}2J").out;
    assert!(out.contains("\\u009b") && !out.contains('\u{9b}'), "{out}");
}
