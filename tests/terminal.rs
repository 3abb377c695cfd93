//! Both front ends, through a pseudo-terminal.
#![cfg(unix)]

mod common;
#[path = "terminal/frame.rs"]
mod frame;
#[path = "common/pty.rs"]
mod pty;

use common::{Folder, PROGRAM, run};
use pty::Terminal;
use serde_json::json;

fn start(home: &Folder, arguments: &str) -> Terminal {
    Terminal::start(PROGRAM, &home.path(""), arguments, &[])
}

fn signal(terminal: &Terminal, name: &str) {
    let order = format!("kill -{name} {}", terminal.child.process_id().unwrap());
    let sent = std::process::Command::new("sh")
        .args(["-c", &order])
        .status();
    assert!(sent.unwrap().success());
}

#[test]
fn a_whole_game_from_the_home_screen() {
    let home = Folder::new();
    let mut terminal = start(&home, "");
    terminal.wait_for("Safepath").keys("1").wait_for("auto");
    terminal.keys("l\r253647\r").wait_for("Player 2's turn");
    terminal.keys("uu7u74b4").wait_for("Player 2 wins!");
    assert_eq!(terminal.keys("q").status(), 0);
    terminal.assert_restored();
}

#[test]
fn a_whole_game_against_the_computer() {
    let home = Folder::new();
    let mut terminal = start(
        &home,
        "connect4 --tui --level medium --seed 1 --no-animation --save end.json",
    );
    terminal.wait_for("Your turn");
    while !terminal.parser.screen().contents().contains("rematch") {
        terminal.keys("l\r");
        while terminal.read(std::time::Duration::from_millis(30)) {}
    }
    assert_eq!(terminal.keys("\x03").status(), 0);
    assert_eq!(
        home.run("show end.json --json", "").json()["next"],
        json!(null)
    );
}

#[test]
fn continue_survives_a_kill_and_a_second_copy() {
    let home = Folder::new();
    let mut copies = [0, 1].map(|_| start(&home, "lineup --tui --mode hvh"));
    for copy in &mut copies {
        copy.wait_for("Player 1's turn").keys("4455m3");
    }
    for copy in &mut copies {
        copy.wait_for("M3");
        signal(copy, "KILL");
    }
    let mut terminal = start(&home, "");
    terminal
        .wait_for("for two, play 5")
        .keys("c")
        .wait_for("M3");
}

#[test]
fn sigterm_restores_the_terminal() {
    let home = Folder::new();
    let mut terminal = start(&home, "lineup --tui --level best --time-ms 600000");
    terminal.wait_for("Your turn").keys("4").wait_for("O4");
    signal(&terminal, "TERM");
    assert_eq!(terminal.status(), 143);
    terminal.assert_restored();
}

#[test]
fn a_tiny_window_says_so_and_the_game_goes_on() {
    let home = Folder::new();
    let mut terminal = start(&home, "lineup --tui --mode hvh");
    terminal
        .wait_for("Player 1's turn")
        .resize(30, 5)
        .wait_for("too small");
    terminal
        .resize(100, 30)
        .keys("4")
        .wait_for("Player 2's turn");
}

#[test]
fn no_color_and_ascii_send_neither() {
    let home = Folder::new();
    let arguments = "lineup --tui --mode hvh --ascii";
    let mut terminal = Terminal::start(PROGRAM, &home.path(""), arguments, &[("NO_COLOR", "1")]);
    terminal
        .wait_for("Player 1's turn")
        .keys("44e?")
        .wait_for("Rules");
    assert_eq!(terminal.keys("\x03").status(), 0);
    let written = String::from_utf8_lossy(&terminal.written);
    assert!(written.is_ascii() && !written.contains("38;") && !written.contains("48;"));
}

#[test]
fn the_full_screen_refuses_a_pipe() {
    for command in ["", "lineup", "connect4", "safepath"] {
        run(&format!("{command} --tui"), "").refused("--tui needs a terminal");
    }
}

#[test]
fn the_study_commands_open_the_full_screen() {
    let home = Folder::new();
    home.run("connect4 test 1,7,1,7,1,7,2,7 --save game.json", "")
        .ok();
    for (command, text) in [
        ("connect4 analyze 4453", "proved"),
        ("lineup train", "Puzzle 1"),
        ("review game.json", "Accuracy"),
        ("history", "No rated games"),
    ] {
        let mut terminal = start(&home, &format!("{command} --tui"));
        assert_eq!(terminal.wait_for(text).keys("q").status(), 0);
        terminal.assert_restored();
        home.run(&format!("{command} --tui"), "")
            .refused("--tui needs a terminal");
    }
}

#[test]
fn a_pasted_position_is_copied_out_again() {
    let home = Folder::new();
    let mut terminal = start(&home, "connect4 analyze --tui");
    terminal.wait_for("quit").keys("\x1b[200~ddec\r\x1b[201~c");
    terminal.wait_for("clipboard: 4,4,5,3");
    assert!(String::from_utf8_lossy(&terminal.written).contains("\x1b]52;c;NCw0LDUsMw=="));
}

#[test]
fn the_prompts_offer_to_save_on_a_terminal() {
    let home = Folder::new();
    let mut terminal = start(&home, "lineup --mode hvh");
    for play in "1212121".chars() {
        terminal.answer("or help:", &play.to_string());
    }
    terminal.wait_for("Player 1 wins!").answer("[1]:", "undo");
    terminal.answer("or help:", "quit").answer("(y/n)", "y");
    terminal.answer("(Enter goes back):", "late.json");
    assert_eq!(terminal.status(), 0);
    assert_eq!(home.run("show late.json --json", "").json()["next"], 1);
}

#[test]
fn ctrl_c_loses_no_world() {
    let home = Folder::new();
    let mut terminal = start(&home, "safepath --tui");
    assert_eq!(terminal.wait_for("Legend").keys("ajjjxk1\x03").status(), 0);
    terminal.assert_restored();
    start(&home, "")
        .wait_for("Safepath: ")
        .keys("c")
        .wait_for("Cost  5");
}

#[test]
fn the_home_screen_leads_to_the_line_by_line_programs() {
    for (key, question, answer, reply) in [
        ("7", "Welcome to LineUp", "new\r", "Who plays?"),
        ("8", "Welcome to Connect 4", "new\r", "Who plays?"),
        ("9", "Enter code:", "g\r", "guard's location"),
        ("t", "Enter the position", "O4,B4\r", "1 boring"),
    ] {
        let home = Folder::new();
        let mut terminal = start(&home, "");
        terminal.wait_for("testing mode").keys(key);
        terminal.wait_for(question).keys(answer).wait_for(reply);
        assert!(!terminal.parser.screen().alternate_screen());
        let _ = terminal.child.kill();
    }
}
