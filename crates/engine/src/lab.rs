//! The engine's insides, for its own benchmarks and fitting program. Nothing here is stable.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gridwright_rules::{Play, Position};

use crate::board::with_board;
pub use crate::board::{Board, Direction, Kind, Layout, Move, MoveResult, Standard, runs};
use crate::budget::Budget;
pub use crate::evaluation::features::{Features, NAMES};
pub use crate::evaluation::network::{
    COLUMN_STATES, INPUTS, Network, OUTPUT_SCALE, UNIT_SCALE, UNITS,
};
pub use crate::evaluation::{Evaluator, WEIGHT_SCALE};
pub use crate::levels::{Aid, Strength, strength};
use crate::search::{Focus, Search, Table};
use crate::{Choice, Effort, Limits, Match, Pairing, Tally, evaluation, random};

/// The search of `best` on one thread, with any evaluation.
pub struct Searcher {
    evaluator: Evaluator,
    limits: Limits,
    table: Table,
}

impl Searcher {
    pub fn new(evaluator: Evaluator, limits: Limits) -> Self {
        Self {
            evaluator,
            limits,
            table: Table::new(1 << 20),
        }
    }

    pub fn choose(&mut self, position: &Position, seed: u64) -> Option<Choice> {
        let never = AtomicBool::new(false);
        self.table.next_generation();
        let search = Search {
            evaluator: &self.evaluator,
            table: &self.table,
            budget: Budget::new(self.limits, &never),
            threads: 1,
            focus: Focus::Best,
        };
        let rng = &mut random::from_numbers([seed]);
        Some(
            search
                .run(position, position.next_player()?, rng, None)
                .best,
        )
    }
}

/// The play of a level with any settings, for tuning the ladder.
pub fn play_at(strength: Strength, position: &Position, seed: u64) -> Option<Choice> {
    let never = AtomicBool::new(false);
    let rng = &mut random::for_position(position, seed);
    strength.choose(position, rng, Budget::new(Limits::NONE, &never))
}

/// Plays a match between any two players. `players` makes a function for each thread, which gives
/// the play of side 0 or 1 in a position under a seed.
pub fn play_match<P: FnMut(usize, &Position, u64) -> Option<Play>>(
    series: Match,
    threads: NonZeroUsize,
    players: impl Fn() -> P + Sync,
) -> Tally {
    let referee = || {
        let mut players = players();
        move |pairing: Pairing| {
            let mut position = pairing.opening.position().clone();
            while let Some(player) = position.next_player() {
                let play = players(pairing.entrant(player), &position, pairing.seed)?;
                position.play(play).ok()?;
            }
            Some(position.status())
        }
    };
    let tally = series.play_each(referee, Effort::new(Duration::ZERO, threads));
    tally.expect("the players play on")
}

/// Whether the game goes on, and nobody threatens to win on the spot.
pub fn is_quiet(position: &Position) -> bool {
    position.next_player().is_some_and(|player| {
        with_board!(position, player, |board| board
            .threats()
            .is_some_and(|threats| !threats.urgent))
    })
}

/// The features of a position, if nobody threatens to win on the spot.
pub fn features(position: &Position) -> Option<Features> {
    with_board!(position, position.next_player()?, |board| {
        let threats = board.threats().filter(|threats| !threats.urgent)?;
        Some(evaluation::features::count(board, &threats))
    })
}

/// The network's inputs that are on in a 6×7 position, unless it is won on the spot.
pub fn inputs(position: &Position) -> Option<Vec<u16>> {
    let board = Board::new(Standard, position, position.next_player()?);
    let threats = board.threats()?;
    let mut inputs = Vec::new();
    evaluation::view(&board, &threats)?.inputs(|input| inputs.push(input as u16));
    Some(inputs)
}
