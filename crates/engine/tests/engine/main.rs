//! The engine through its public interface, against slow searches of the rules.

mod coach;
mod ideas;
mod levels;
mod limits;
mod perfect;
mod proofs;
mod puzzles;
mod slow;
mod tactics;

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gridwright_engine::{Effort, Engine, Value};
use gridwright_rules::{Game, Play, Position, Rules, Variant};

static NEVER: AtomicBool = AtomicBool::new(false);

fn effort(milliseconds: u64, threads: usize) -> Effort {
    Effort::new(
        Duration::from_millis(milliseconds),
        NonZeroUsize::new(threads).unwrap(),
    )
}

/// An engine that counts nodes, and so finds the same however busy the machine is.
fn counting(nodes: u64) -> Engine {
    Engine::new(Effort::default().with_nodes(nodes))
}

/// An engine that is never short of time, for positions that it can prove.
fn patient() -> Engine {
    Engine::new(effort(60_000, 1))
}

/// The value of each legal play, in the order of the plays.
fn values(engine: &mut Engine, position: &Position) -> Vec<(Play, Value)> {
    let mut plays = engine.analysis(position, &NEVER).unwrap().plays;
    plays.sort_by_key(|p| p.play);
    plays.iter().map(|p| (p.play, p.value)).collect()
}

fn lineup(rows: usize, cols: usize, line: usize, specials: &str) -> Rules {
    let rules = Rules::any_size(Variant::LineUp, rows, cols).unwrap();
    let rules = rules.with_win_length(line).unwrap();
    rules.with_specials(specials.parse().unwrap()).unwrap()
}

fn game(rules: Rules, plays: &str) -> Game {
    let mut game = Game::new(rules);
    for play in plays.split_whitespace() {
        game.play(play.parse().unwrap()).unwrap();
    }
    game
}
