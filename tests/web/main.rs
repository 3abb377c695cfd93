//! Tests `gridwright serve` through its socket, on loopback. `tests/browser` tests the page.
// On Windows no variable moves the state folder, so these would write to the user's own.
#![cfg(unix)]

mod access;
mod client;
mod command;
mod friends;
mod limits;
#[path = "../common/pty.rs"]
mod pty;
mod secrets;
mod tables;

use client::Server;

const PROGRAM: &str = env!("CARGO_BIN_EXE_gridwright");

fn serve(flags: &[&str]) -> Server {
    Server::start(PROGRAM, |command| {
        command.args(flags);
    })
}

/// What `gridwright history --json` lists, once that meets a condition.
fn history_when(
    server: &Server,
    holds: impl Fn(&[serde_json::Value]) -> bool,
) -> Vec<serde_json::Value> {
    eventually(|| {
        let output = server
            .command()
            .args(["history", "--json"])
            .output()
            .unwrap();
        let listing: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        Some(listing["games"].as_array().unwrap().clone()).filter(|games| holds(games))
    })
}

/// Tries until something that the server does in its own time has happened.
#[track_caller]
fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    for _ in 0..3000 {
        if let Some(found) = attempt() {
            return found;
        }
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    panic!("it never happened");
}
