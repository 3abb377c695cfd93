//! Fits the evaluation to self-play. `docs/computer.md` gives the method and the commands.

mod games;
mod network;
mod weights;

use std::error::Error;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str =
    "usage: fit play standard|counted|plain|special|long GAMES NODES SEED > GAMES_FILE
       fit weights GAMES_FILE... > src/evaluation/weights.rs
       fit network EPOCHS src/evaluation/network.bin GAMES_FILE...
       fit duel NETWORK_FILE GAMES NODES";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["play", family, games, nodes, seed] => {
            games::play(family, games.parse()?, nodes.parse()?, seed.parse()?)
        }
        ["weights", files @ ..] => weights::fit(&games::read(files)?),
        ["network", epochs, output, files @ ..] => {
            network::fit(&games::read(files)?, epochs.parse()?, output)
        }
        ["duel", file, games, nodes] => network::duel(file, games.parse()?, nodes.parse()?),
        _ => {
            eprintln!("{USAGE}");
            std::process::exit(2)
        }
    }
}

/// The expected score at these log-odds.
fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// The cross-entropy of an expected score against its target.
fn loss(expected: f32, target: f32) -> f64 {
    let expected = f64::from(expected).clamp(1e-6, 1.0 - 1e-6);
    -f64::from(target) * expected.ln() - f64::from(1.0 - target) * (1.0 - expected).ln()
}
