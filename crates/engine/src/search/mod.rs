//! The search for any rules: alpha-beta with iterative deepening, on threads that share a
//! transposition table (lazy SMP).

mod budget;
mod line;
mod node;
mod order;
mod pruning;
mod root;
mod score;
mod table;

use std::sync::atomic::Ordering::Relaxed;
use std::thread;

pub use budget::{Budget, Stopped};
use gridwright_rules::{Play, Player, Position};
use node::{Team, Worker};
use rand::seq::SliceRandom;
use root::Root;
pub use score::Score;
pub use table::Table;

use crate::board::{Board, Direction, Layout, Move, with_board};
use crate::evaluation::Evaluator;
use crate::random::Generator;
use crate::{Choice, Value};

/// The longest line that is searched. It bounds the stack, and outlasts any game on 6×7.
const MAX_PLY: usize = 64;

/// The plays that need a value of their own. The others need only be shown to be no better.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    Best,
    /// The best play and this one, whose value may already be proved.
    BestAnd(Play, Option<Value>),
    /// Every play whose estimate is within so many points of the best.
    Within(i32),
    All,
}

impl Focus {
    /// Whether this play needs its own value, however bad it is.
    pub fn wants(self, play: Play) -> bool {
        match self {
            Self::Best | Self::Within(_) => false,
            Self::BestAnd(wanted, _) => wanted == play,
            Self::All => true,
        }
    }

    /// Whether the values of the plays are compared with each other, and so must be of one depth.
    fn compares(self) -> bool {
        matches!(self, Self::Within(_) | Self::All)
    }
}

/// What a search found.
#[derive(Clone)]
pub struct Findings {
    pub best: Choice,
    /// The plays in focus, and perhaps others, of which an estimate is only an upper bound.
    pub values: Vec<(Play, Value)>,
}

/// A listener to what a search has found, each time that it is deeper.
pub type Progress<'a> = &'a mut dyn FnMut(&Findings);

/// A search, ready to run.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub evaluator: &'a Evaluator,
    pub table: &'a Table,
    pub budget: Budget<'a>,
    pub threads: usize,
    pub focus: Focus,
}

impl Search<'_> {
    /// Searches a position in which `player` is to move. `rng` decides among equal plays.
    pub fn run(
        &self,
        position: &Position,
        player: Player,
        rng: &mut Generator,
        progress: Option<Progress>,
    ) -> Findings {
        with_board!(position, player, |board| self
            .run_on(position, board, rng, progress))
    }

    fn run_on<L: Layout>(
        &self,
        position: &Position,
        board: &Board<L>,
        rng: &mut Generator,
        mut progress: Option<Progress>,
    ) -> Findings {
        let mut plays: Vec<Move> = board.moves().collect();
        plays.shuffle(rng);
        let findings = |root: &Root, nodes: u64| {
            let (best, value) = (root.candidates[0].play, root.value());
            let values = root.candidates.iter().map(|c| (c.play.play(), c.value()));
            Findings {
                best: Choice {
                    play: best.play(),
                    value,
                    score: value.score_in(position),
                    is_bound: false,
                    depth: root.depth as u32,
                    nodes: nodes + plays.len() as u64,
                    line: line::expected(board, best, value, root.depth, self.table),
                },
                values: values.collect(),
            }
        };
        let shape = board.layout.shape();
        if !shape.fits(Direction::RIGHT) && !shape.fits(Direction::UP) {
            return findings(&Root::all_tie(&plays), 0);
        }
        let mut report = |root: &Root, nodes: u64| {
            if let Some(progress) = &mut progress {
                progress(&findings(root, nodes));
            }
        };
        let (mut root, nodes) = self.deepen(board, Root::new(board, &plays, self), &mut report);
        root.prefer_hardest_to_answer(board);
        findings(&root, nodes)
    }

    /// Every thread searches the whole root. They help each other through the table, and drift
    /// apart because every second one takes two steps of depth at a time. The first one reports.
    fn deepen<L: Layout>(
        &self,
        board: &Board<L>,
        mut root: Root,
        report: &mut dyn FnMut(&Root, u64),
    ) -> (Root, u64) {
        let team = Team::default();
        let mut first = Worker::new(self, &team);
        if let Focus::BestAnd(play, Some(value)) = self.focus {
            root.learn(play, value);
        }
        let done = self.budget.depth <= root.depth || self.budget.is_spent();
        if done || root.find_win_in_two(board, &mut first).is_err() {
            return (root, first.nodes);
        }
        let work = |mut worker: Worker, index: usize, report: &mut dyn FnMut(&Root, u64)| {
            let (mut root, stride) = (root.clone(), 1 + index as i32 % 2);
            if root
                .deepen(board, &mut worker, self, stride, report)
                .is_ok()
            {
                team.finished.store(true, Relaxed);
            }
            (root, worker.nodes)
        };
        thread::scope(|scope| {
            let (work, team) = (&work, &team);
            // If the system refuses a thread, the others do the work without it.
            let spawn = |index: usize| {
                let help = move || work(Worker::new(self, team), index, &mut |_, _| ());
                thread::Builder::new().spawn_scoped(scope, help).ok()
            };
            let helpers: Vec<_> = (1..self.threads).filter_map(spawn).collect();
            let (mut best, mut nodes) = work(first, 0, report);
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
