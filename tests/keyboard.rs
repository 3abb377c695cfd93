//! The prompts on a pseudo-terminal: typing ahead, pasting, stray bytes and signals.
#![cfg(unix)]

mod common;
#[path = "common/pty.rs"]
mod pty;

use common::{Folder, PROGRAM};
use pty::Terminal;
use serde_json::json;

fn game(home: &Folder, flags: &str) -> Terminal {
    let arguments = format!("connect4 --no-animation --save game.json {flags}");
    Terminal::start(PROGRAM, &home.path(""), &arguments, &[])
}

/// Types `bytes` in one write, leaves with Ctrl-D, and gives the plays that were made.
fn plays_after(bytes: &[u8]) -> serde_json::Value {
    let home = Folder::new();
    let mut terminal = game(&home, "--mode hvh");
    terminal.wait_for("help:\n> ").bytes(bytes);
    terminal.wait_for("'last'").wait_for_prompt().keys("\x04");
    assert_eq!(terminal.status(), 0);
    home.run("show game.json --json", "").json()["moves"].clone()
}

#[test]
fn lines_typed_ahead_are_all_heard() {
    let expected = json!(["O4", "O4", "O3"]);
    assert_eq!(plays_after(b"4\r4\r3\rlast\r"), expected);
    assert_eq!(
        plays_after(b"\x1b[200~4\r4\r\n3\nlast\r\x1b[201~\r"),
        expected
    );
    let long = format!("4\r{}4\r3\rlast\r", " ".repeat(3000));
    assert_eq!(plays_after(long.as_bytes()), expected);
}

#[test]
fn a_byte_that_is_no_text_does_not_end_the_game() {
    let home = Folder::new();
    let mut terminal = game(&home, "--mode hvh");
    terminal.wait_for("help:\n> ").bytes(b"\xff");
    terminal.answer("Type it again.", "4");
    terminal.wait_for("Player 2's turn");
}

#[test]
fn a_signal_leaves_the_terminal_as_it_was() {
    for name in ["TERM", "HUP"] {
        let home = Folder::new();
        let mut terminal = game(&home, "--mode hvh");
        terminal.wait_for("help:\n> ").signal(name);
        assert_ne!(terminal.status(), 0);
        terminal.assert_restored();
    }
}
