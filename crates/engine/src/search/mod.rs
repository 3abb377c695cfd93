//! The search for any rules: alpha-beta, deepened step by step, on threads that share a table.

mod limit;
mod line;
mod node;
mod order;
mod pruning;
mod root;
mod score;
mod table;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use gridwright_rules::{Play, Player, Position};
pub use limit::{Limit, Stopped};
use node::Worker;
use rand::seq::SliceRandom;
use root::Root;
pub use score::Score;
pub use table::Table;

use crate::board::{Board, Direction, Layout, Move, with_board};
use crate::chance::Chance;
use crate::judge::Judge;
use crate::{Choice, Value};

/// The longest line that is searched. It bounds the stack, and outlasts any game on 6×7.
const MAX_PLY: usize = 64;

/// The plays that need a value of their own. The others need only be shown to be no better.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    Best,
    /// The best play and this one, whose value may already be proved.
    BestAnd(Play, Option<Value>),
    All,
}

impl Focus {
    fn wants(self, play: Move) -> bool {
        match self {
            Self::Best => false,
            Self::BestAnd(wanted, _) => wanted == play.play(),
            Self::All => true,
        }
    }
}

/// What a search found.
pub struct Analysis {
    pub best: Choice,
    /// The plays in focus, and perhaps others, of which an estimate is only an upper bound.
    pub values: Vec<(Play, Value)>,
}

/// A search, ready to run.
pub struct Search<'a> {
    pub judge: &'a Judge,
    pub table: &'a Table,
    pub limit: Limit<'a>,
    pub threads: usize,
    pub focus: Focus,
}

impl Search<'_> {
    /// Searches a position in which `player` is to move. Chance decides among equal plays.
    pub fn run(&self, position: &Position, player: Player, chance: &mut Chance) -> Analysis {
        with_board!(position, player, |board| self.run_on(board, chance))
    }

    fn run_on<L: Layout>(&self, board: &Board<L>, chance: &mut Chance) -> Analysis {
        let mut plays: Vec<Move> = board.moves().collect();
        plays.shuffle(chance);
        let shape = board.layout.shape();
        let (root, nodes) = if shape.fits(Direction::RIGHT) || shape.fits(Direction::UP) {
            self.deepen(board, Root::new(board, &plays, self))
        } else {
            (Root::all_tie(&plays), 0)
        };
        let (best, value) = (root.candidates[0].play, root.value());
        Analysis {
            best: Choice {
                play: best.play(),
                value,
                depth: root.depth as u32,
                nodes: nodes + plays.len() as u64,
                line: line::expected(board, best, value, root.depth, self.table),
            },
            values: root
                .candidates
                .iter()
                .map(|c| (c.play.play(), c.value()))
                .collect(),
        }
    }

    /// Every thread searches the whole root. They help each other through the table, and drift
    /// apart because every second one takes two steps of depth at a time.
    fn deepen<L: Layout>(&self, board: &Board<L>, mut root: Root) -> (Root, u64) {
        let finished = AtomicBool::new(false);
        let mut first = Worker::new(self, &finished);
        if let Focus::BestAnd(play, Some(value)) = self.focus {
            root.learn(play, value);
        }
        let done = self.limit.depth <= root.depth || self.limit.is_over();
        if done || root.find_win_in_two(board, &mut first).is_err() {
            return (root, first.nodes);
        }
        let work = |mut worker: Worker, index: usize| {
            let (mut root, stride) = (root.clone(), 1 + index as i32 % 2);
            if root
                .deepen(board, &mut worker, self.focus, stride, self.limit.depth)
                .is_ok()
            {
                finished.store(true, Relaxed);
            }
            (root, worker.nodes)
        };
        thread::scope(|scope| {
            let (work, finished) = (&work, &finished);
            // A thread that the system refuses is only help that is missing.
            let spawn = |index: usize| {
                thread::Builder::new()
                    .spawn_scoped(scope, move || work(Worker::new(self, finished), index))
                    .ok()
            };
            let helpers: Vec<_> = (1..self.threads).filter_map(spawn).collect();
            let (mut best, mut nodes) = work(first, 0);
            let knowledge = |root: &Root| (root.value().is_proved(), root.depth);
            for helper in helpers {
                let (root, more) = helper.join().expect("a search does not panic");
                nodes += more;
                if knowledge(&root) > knowledge(&best) {
                    best = root;
                }
            }
            (best, nodes)
        })
    }
}
