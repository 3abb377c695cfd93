//! How the full screen treats its terminal.

use std::io::Read;
use std::time::{Duration, Instant};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use super::*;

const GAME: &str = "lineup --tui --mode hvh --no-animation";

/// Runs a shell script, in which `$G` is the program.
fn script(home: &Folder, text: &str) -> Terminal {
    home.write("script", text);
    let variables = [("G", PROGRAM), ("PATH", "/usr/bin:/bin")];
    Terminal::start("/bin/sh", &home.path(""), "script", &variables)
}

#[test]
fn a_paste_is_never_keys() {
    let home = Folder::new();
    let mut terminal = start(&home, "safepath --tui");
    terminal.wait_for("quit");
    assert!(terminal.parser.screen().bracketed_paste());
    terminal.keys("\x1b[200~Ann quit\x1b[201~");
    terminal.wait_for("Paste ignored");
    terminal.keys("s\x1b[200~Ann quit\r\x1b[201~");
    terminal.wait_for("Ann quit");
    assert_eq!(terminal.keys("\x03").status(), 0);
    assert!(!terminal.parser.screen().bracketed_paste());
    assert!(!home.path("Ann quit").exists());
}

#[test]
fn a_long_burst_is_read_to_its_end() {
    let home = Folder::new();
    let mut terminal = start(&home, GAME);
    let burst = "l".repeat(3000) + "4";
    terminal.wait_for("quit").keys(&burst);
    terminal.wait_for("Player 2's turn");
}

#[test]
fn esc_and_a_letter_in_one_write_are_two_keys() {
    let home = Folder::new();
    let mut terminal = start(&home, GAME);
    terminal.wait_for("quit").keys("s\x1b4");
    terminal.wait_for("Player 2's turn");
}

#[test]
fn a_terminal_that_closes_without_a_signal_ends_the_program() {
    let home = Folder::new();
    let pair = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(PROGRAM);
    command.env_clear();
    command.env("HOME", home.path(""));
    command.set_controlling_tty(false);
    let mut child = pair.slave.spawn_command(command).unwrap();
    let (mut reader, mut seen) = (pair.master.try_clone_reader().unwrap(), Vec::new());
    while !String::from_utf8_lossy(&seen).contains("quit") {
        let mut byte = [0];
        reader.read_exact(&mut byte).unwrap();
        seen.extend(byte);
    }
    drop((reader, pair));
    let deadline = Instant::now() + Duration::from_secs(120);
    while child.try_wait().unwrap().is_none() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(20));
    }
    let status = child.try_wait().unwrap();
    if status.is_none() {
        child.kill().unwrap();
    }
    assert_eq!(status.map(|status| status.exit_code()), Some(129));
}

#[test]
fn ctrl_z_goes_to_the_shell_and_fg_comes_back() {
    let home = Folder::new();
    let text = format!("set -m\n\"$G\" {GAME}\necho in the shell\nread line\nfg\n");
    let mut terminal = script(&home, &text);
    terminal.wait_for("quit").keys("4").wait_for("O4");
    terminal.keys("\x1a").wait_for("in the shell");
    terminal.assert_restored();
    terminal.keys("\r").wait_for("Player 2's turn");
    assert_eq!(terminal.keys("q").status(), 0);
    terminal.assert_restored();
}

#[test]
fn ctrl_z_without_a_shell_does_not_freeze() {
    let home = Folder::new();
    let mut terminal = start(&home, GAME);
    terminal.wait_for("quit").keys("4\x1a");
    terminal.wait_for("Player 2's turn");
}

#[test]
fn ctrl_l_draws_everything_again() {
    let home = Folder::new();
    let mut terminal = start(&home, GAME);
    terminal.wait_for("quit").parser.process(b"\x1b[2J");
    terminal.keys("\x0c").wait_for("Gridwright");
}

#[test]
fn clicolor_0_turns_colour_off() {
    let home = Folder::new();
    let mut terminal = Terminal::start(PROGRAM, &home.path(""), GAME, &[("CLICOLOR", "0")]);
    terminal.wait_for("quit");
    assert!(!String::from_utf8_lossy(&terminal.written).contains("38;"));
}

#[test]
fn a_terminal_without_a_size_is_taken_for_80_by_24() {
    let home = Folder::new();
    let mut terminal = script(&home, "stty rows 0 cols 0\nexec \"$G\"\n");
    terminal.wait_for("Safepath").wait_for("quit");
}
