//! The engine's insides, for its own benchmarks and fitting program. Nothing here is stable.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gridwright_rules::{Play, Position};

use crate::board::with_board;
pub use crate::board::{Board, Direction, Kind, Layout, Move, Outcome, Standard, runs};
pub use crate::judge::features::{Features, NAMES};
pub use crate::judge::network::{COLUMN_STATES, INPUTS, Network, OUTPUT_SCALE, UNIT_SCALE, UNITS};
pub use crate::judge::{Judge, WEIGHT_SCALE};
use crate::search::{Focus, Limit, Search, Table};
use crate::{Choice, Match, Tally, chance, judge};

/// How much a [`Searcher`] may think about a play.
#[derive(Clone, Copy)]
pub enum Budget {
    Nodes(u64),
    Time(Duration),
}

/// The search of `best` on one thread, with any evaluation.
pub struct Searcher {
    judge: Judge,
    budget: Budget,
    table: Table,
}

impl Searcher {
    pub fn new(judge: Judge, budget: Budget) -> Self {
        Self {
            judge,
            budget,
            table: Table::new(1 << 20),
        }
    }

    pub fn choose(&mut self, position: &Position, seed: u64) -> Option<Choice> {
        let never = AtomicBool::new(false);
        let limit = match self.budget {
            Budget::Nodes(nodes) => Limit::nodes(nodes, &never),
            Budget::Time(time) => Limit::time(time, &never),
        };
        self.table.grow_older();
        let search = Search {
            judge: &self.judge,
            table: &self.table,
            limit,
            threads: 1,
            focus: Focus::Best,
        };
        Some(
            search
                .run(position, position.next_player()?, &mut chance::from([seed]))
                .best,
        )
    }
}

/// Plays a match between any two players. `players` makes a function for each thread, which gives
/// the play of side 0 or 1 in a position under a seed.
pub fn play_match<P: FnMut(usize, &Position, u64) -> Option<Play>>(
    series: Match,
    threads: NonZeroUsize,
    players: impl Fn() -> P + Sync,
) -> Tally {
    series
        .play_with(players, threads, || ())
        .expect("the players play on")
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
        Some(judge::features::count(board, &threats))
    })
}

/// The network's inputs that are on in a 6×7 position, unless it is won on the spot.
pub fn inputs(position: &Position) -> Option<Vec<u16>> {
    let board = Board::new(Standard, position, position.next_player()?);
    let threats = board.threats()?;
    let mut inputs = Vec::new();
    judge::view(&board, &threats)?.inputs(|input| inputs.push(input as u16));
    Some(inputs)
}
