//! The search for any rules: alpha-beta with iterative deepening, on threads that share a
//! transposition table (lazy SMP).

mod line;
mod node;
mod order;
mod pruning;
mod root;
mod settings;
mod table;

use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use gridwright_rules::{Player, Position};
use node::{SharedState, Worker};
use rand::seq::SliceRandom;
use root::Root;
pub use settings::{Focus, Search};
pub use table::Table;

use crate::analysis::{Choice, SearchResult};
use crate::board::{Board, Direction, Layout, Move, with_board};
use crate::random::Generator;

/// A listener to what a search has found, each time that it is deeper.
pub type Progress<'a> = &'a mut dyn FnMut(&SearchResult);

impl Search<'_> {
    /// Searches a position in which `player` is to move. `rng` decides among equal plays.
    pub fn run(
        &self,
        position: &Position,
        player: Player,
        rng: &mut Generator,
        progress: Option<Progress>,
    ) -> SearchResult {
        with_board!(position, player, |board| self
            .run_on(position, board, rng, progress))
    }

    fn run_on<L: Layout>(
        &self,
        position: &Position,
        board: &Board<L>,
        rng: &mut Generator,
        mut progress: Option<Progress>,
    ) -> SearchResult {
        let mut plays: Vec<Move> = board.moves().collect();
        plays.shuffle(rng);
        let result = |root: &Root, nodes: u64| {
            let (best, value) = (root.candidates[0].play, root.value());
            let values = root.candidates.iter().map(|c| (c.play.play(), c.value()));
            SearchResult {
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
            return result(&Root::all_tie(&plays), 0);
        }
        let mut report = |root: &Root, nodes: u64| {
            if let Some(progress) = &mut progress {
                progress(&result(root, nodes));
            }
        };
        let (mut root, nodes) = self.deepen(board, Root::new(board, &plays, self), &mut report);
        root.prefer_hardest_to_answer(board);
        result(&root, nodes)
    }

    /// Every thread searches the whole root. They help each other through the table, and drift
    /// apart because every second one takes two steps of depth at a time. The first one reports.
    fn deepen<L: Layout>(
        &self,
        board: &Board<L>,
        mut root: Root,
        report: &mut dyn FnMut(&Root, u64),
    ) -> (Root, u64) {
        let shared = SharedState::default();
        let mut first = Worker::new(self, &shared);
        if let Focus::BestAnd(play, Some(value)) = self.focus {
            root.learn(play, value);
        }
        let done = self.budget.depth <= root.depth || self.budget.is_spent();
        if done || root.find_win_in_two(board, &mut first).is_err() {
            return (root, first.nodes);
        }
        let work = |mut worker: Worker, index: usize, report: &mut dyn FnMut(&Root, u64)| {
            let (mut root, stride) = (root.clone(), 1 + index as i32 % 2);
            if root.deepen(board, &mut worker, stride, report).is_ok() {
                shared.finished.store(true, Relaxed);
            }
            (root, worker.nodes)
        };
        thread::scope(|scope| {
            let (work, shared) = (&work, &shared);
            // If the system refuses a thread, the others do the work without it.
            let spawn = |index: usize| {
                let help = move || work(Worker::new(self, shared), index, &mut |_, _| ());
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
