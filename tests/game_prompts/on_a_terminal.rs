//! What the games' prompts do only for a person: questions before a loss, Ctrl-C and the history.

use serde_json::json;

use super::common::{Folder, PROGRAM};
use super::pty::Terminal;

const TURN: &str = "or help:";

fn start(home: &Folder, arguments: &str) -> Terminal {
    Terminal::start(PROGRAM, &home.path(""), arguments, &[])
}

#[test]
fn an_existing_save_is_replaced_only_after_a_yes_and_a_play() {
    let home = Folder::new();
    home.run("lineup test 4,4 --save old.json", "").ok();
    let before = home.read("old.json");
    let arguments = "lineup --mode hvh --save old.json";
    assert_eq!(
        start(&home, arguments)
            .wait_for("Replace it?")
            .keys("n\r")
            .status(),
        2
    );

    let mut terminal = start(&home, arguments);
    terminal.wait_for("Replace it?").keys("y\r").wait_for(TURN);
    assert_eq!(home.read("old.json"), before);
    terminal.answer(TURN, "1").wait_for(TURN);
    assert_eq!(
        home.run("show old.json --json", "").json()["moves"],
        json!(["O1"])
    );
}

#[test]
fn load_offers_to_save_the_game_in_hand() {
    let home = Folder::new();
    home.run("lineup test 7 --save other.json", "").ok();
    let mut terminal = start(&home, "lineup --mode hvh");
    terminal.answer(TURN, "4").answer(TURN, "load other.json");
    terminal
        .answer("first? (y/n)", "y")
        .answer("goes back):", "mine.json");
    terminal.wait_for("Loaded other.json");
    assert_eq!(
        home.run("show mine.json --json", "").json()["moves"],
        json!(["O4"])
    );
}

#[test]
fn ctrl_c_stops_a_hint_and_ends_the_computers_turn() {
    let home = Folder::new();
    let mut terminal = start(&home, "lineup --level best --time-ms 600000");
    terminal.answer(TURN, "hint").wait_for("Weighing the plays");
    terminal.keys("\r\x03").wait_for("Stopped.");
    assert!(!terminal.parser.screen().contents().contains("Weighing"));
    terminal.answer(TURN, "4");
    assert_eq!(terminal.wait_for("is thinking").keys("\x03").status(), 0);
    terminal.assert_restored();
    let kept = home.run("history --json", "").json()["games"].take();
    assert_eq!(
        (&kept[0]["plays"], &kept[0]["rated"]),
        (&json!(1), &json!(false))
    );
}

#[test]
fn a_game_is_continued_rated_listed_reviewed_and_deleted() {
    let home = Folder::new();
    let mut first = start(&home, "connect4 --level 9 --seed 1");
    first
        .answer(TURN, "1")
        .answer(TURN, "quit")
        .answer("(y/n)", "n");
    assert_eq!(first.status(), 0);

    let mut second = start(&home, "connect4");
    second.answer("1 to 4 [1]:", "continue");
    second
        .wait_for("against level 9 (hard), play 2")
        .answer("1 to 1 [1]:", "");
    second.answer(TURN, "resign").wait_for("Your rating is now");
    assert_eq!(second.answer("(y/n)", "n").status(), 0);

    let listed = home.run("history", "").ok();
    assert!(listed.contains("level 9 (hard)    lost") && listed.contains("after 1 rated game"));
    assert_eq!(
        home.run("history review 1 --json", "").json()["plays"][0]["play"],
        "O1"
    );
    home.run("history continue 1", "")
        .refused("that game is over");
    home.run("history delete 1 2", "")
        .refused("there is no game '2'");
    home.run("history delete 1", "").ok();
    assert_eq!(home.run("history --json", "").json()["games"], json!([]));
}

#[test]
fn a_try_at_a_puzzle_is_remembered() {
    let home = Folder::new();
    let mut terminal = start(&home, "lineup train --seed 1");
    terminal
        .answer("or quit:", "solution")
        .answer("or quit:", "quit");
    assert_eq!(terminal.status(), 0);
    let ratings = home.run("history --json", "").json()["ratings"].take();
    assert!(
        ratings["lineup"]["puzzle_rating"].as_i64() < ratings["connect4"]["puzzle_rating"].as_i64()
    );
}

#[test]
fn ctrl_c_loses_no_analysis_and_the_history_leads_back_to_it() {
    let home = Folder::new();
    let mut terminal = start(&home, "connect4 --position 4433");
    terminal
        .answer(TURN, "analyze")
        .answer(TURN, "back")
        .answer(TURN, "7");
    assert_eq!(
        terminal
            .wait_for("in a variation")
            .wait_for(TURN)
            .keys("\x03")
            .status(),
        0
    );
    let listed = home.run("history", "").ok();
    assert!(
        listed.contains("a1") && listed.contains("2 lines"),
        "{listed}"
    );
    assert!(
        home.run("history continue a1", "lines\n")
            .ok()
            .contains("4:3 (4:7)")
    );
}
