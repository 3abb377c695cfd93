//! Times how soon a play reaches the opponent while many friend games and an analysis run.
//!
//! `cargo bench --bench web_load` starts a server of its own on loopback, with a state folder of
//! its own, and ends after about half a minute.

#[path = "../tests/web/client.rs"]
mod client;

use std::sync::Barrier;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use client::Server;
use serde_json::json;

const GAMES: usize = 500;
/// The time from one play of a game to its next.
const PACE: Duration = Duration::from_secs(1);
/// A game of LineUp that is not over by its end.
const PLAYS: &str = "5,5,6,3,3,3,4,2,4,1,6,7,2,4,3,6,6,4,M4,E5";

/// Plays one game, and gives the time from sending each play until the opponent had read it.
fn game(server: &Server, number: usize, ready: &Barrier) -> Vec<Duration> {
    let (_, host, guest) = server.friends("lineup");
    let mut pages = [host, guest];
    // The analysis starts between these two.
    ready.wait();
    ready.wait();
    // The games are spread evenly over the pace.
    let start = Instant::now() + PACE.mul_f64(number as f64 / GAMES as f64);
    let timed = |(text, index): (&str, u32)| {
        let [mover, opponent] = &mut pages;
        thread::sleep((start + PACE * index).saturating_duration_since(Instant::now()));
        let sent = Instant::now();
        mover.send(json!({"do": "play", "play": text}));
        opponent.until_plays(index as usize + 1);
        let delay = sent.elapsed();
        mover.next("done");
        pages.reverse();
        delay
    };
    let delays = PLAYS.split(',').zip(0..).map(timed).collect();
    ready.wait();
    delays
}

/// The server's peak resident memory in MB, on a system that has `/proc`.
fn peak_memory(server: &Server) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).ok()?;
    let line = status.lines().find(|line| line.starts_with("VmHWM"))?;
    Some(line.split_whitespace().nth(1)?.parse::<u64>().ok()? * 1024 / 1_000_000)
}

fn print_peak_memory(server: &Server, when: &str) {
    if let Some(peak) = peak_memory(server) {
        println!("the server's peak memory {when}: {peak} MB");
    }
}

fn main() {
    client::raise_file_limit();
    let server = &Server::start(env!("CARGO_BIN_EXE_gridwright"), |_| ());
    let (ready, finished) = (&Barrier::new(GAMES + 1), &AtomicBool::new(false));
    let mut delays: Vec<Duration> = thread::scope(|scope| {
        let spawn = |number| scope.spawn(move || game(server, number, ready));
        let games: Vec<_> = (0..GAMES).map(spawn).collect();
        ready.wait();
        print_peak_memory(server, "with the games open, before the analysis");
        let mut board = server.visit(&server.create("analysis", "lineup"), &server.owner);
        ready.wait();
        scope.spawn(move || {
            while !finished.load(Relaxed) {
                assert_eq!(board.view["busy"], true, "the analysis ended");
                board.next("heartbeat");
            }
        });
        ready.wait();
        finished.store(true, Relaxed);
        games
            .into_iter()
            .flat_map(|game| game.join().unwrap())
            .collect()
    });
    delays.sort();
    println!(
        "{GAMES} games, {} plays, with an analysis running",
        delays.len()
    );
    for (name, share) in [
        ("median", 0.5),
        ("99%", 0.99),
        ("99.9%", 0.999),
        ("slowest", 1.0),
    ] {
        let delay = delays[((delays.len() - 1) as f64 * share) as usize];
        println!("{name:>8}: {:.1} ms", delay.as_secs_f64() * 1000.0);
    }
    print_peak_memory(server, "at the end, with the engine's tables");
}
