//! Training data for the move order: positions met in real searches, with the cost of each play.

use std::io;
use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;

use super::{Caller, NullWindow, Search, Shared, Tables, Worker, find_score};
use crate::board::{AssetSet, STANDARD, Shape, Standard};
use crate::machine::{Cpu, Portable};
pub use crate::network::HIDDEN;
use crate::network::inputs;
pub use crate::network::inputs::{PLAYS, ROWS};
use crate::table::Table;
use crate::{Limits, Position, SolveError};

/// A 6×7 position in which some play reaches the target.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// The discs of the player to move, a byte to a column.
    pub mine: u64,
    /// The opponent's discs.
    pub theirs: u64,
    /// The score to reach.
    pub target: i32,
    /// The nodes to search each column from an empty table: negative if that did not reach the
    /// target, and 0 if the play is not safe.
    pub costs: [i32; 7],
}

impl Sample {
    /// The same sample with left and right swapped.
    #[must_use]
    pub fn mirrored(mut self) -> Self {
        self.costs.reverse();
        Self {
            mine: self.mine.swap_bytes() >> 8,
            theirs: self.theirs.swap_bytes() >> 8,
            ..self
        }
    }

    /// The network's rows for the position, and for each safe play.
    pub fn inputs(&self) -> (Vec<usize>, [Option<[usize; 3]>; 7]) {
        let node = STANDARD.node_of(self.mine, self.theirs);
        let mut rows = Vec::with_capacity(64);
        inputs::of_node(&node, self.target, |row| rows.push(row));
        let play = |column: usize| {
            let cell = node.plays & STANDARD.column(column);
            let threats = STANDARD.child(&node, cell).their_threats;
            (cell != 0).then(|| inputs::of_play(&node, self.target, cell, threats))
        };
        (rows, std::array::from_fn(play))
    }
}

/// Whether to keep a proof of `nodes`. Large ones are rare and matter more, but cost more to label.
pub(super) fn is_kept(nodes: u64, hash: u64) -> bool {
    (2..30_000).contains(&nodes) && (hash >> 48) as f32 <= 2500.0 * (nodes as f32).powf(0.15)
}

/// Makes samples from searches.
pub struct Sampler {
    shape: Standard,
    shared: Shared,
    /// Tables of 1 kB, 2 kB and so on, since emptying a large one would outlast a small search.
    scratch: Vec<Table>,
}

impl Sampler {
    /// Allocates the tables.
    pub fn new() -> io::Result<Self> {
        let words = <Standard as Shape>::Assets::WORDS;
        let scratch = (10..=20)
            .map(|bits| Table::new(1 << bits, words))
            .collect::<Result<_, _>>()?;
        Ok(Self {
            shape: Standard::new(),
            shared: Shared::new(Tables::new(1 << 20, 1, words)?, NonZeroUsize::MIN),
            scratch,
        })
    }

    /// Solves a 6×7 position, or gives up after `budget` nodes, and labels some of its nodes.
    pub fn samples(&self, position: &Position, budget: u64) -> Vec<Sample> {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = crate::machine::Avx2::detect() {
            return self.samples_with(cpu, position, budget);
        }
        self.samples_with(Portable, position, budget)
    }

    fn samples_with<C: Cpu<u64>>(&self, cpu: C, position: &Position, budget: u64) -> Vec<Sample> {
        let root = STANDARD.node(position);
        let proved = self.with_search(cpu, &self.shared.tables.shared, budget, |search| {
            let ask = |target| {
                let proof = search.search(&NullWindow::new(&self.shape, root, target));
                proof.map(|proof| proof.bound).ok_or(SolveError::OutOfNodes)
            };
            let _ = find_score(
                STANDARD.first_bounds(&root),
                42 - position.discs() as i32,
                ask,
            );
            std::mem::take(&mut search.proved)
        });
        proved
            .iter()
            .filter_map(|(window, nodes)| self.label(cpu, window, *nodes))
            .collect()
    }

    /// Searches each play from an empty table, but not for much longer than the best so far.
    fn label<C: Cpu<u64>>(
        &self,
        cpu: C,
        window: &NullWindow<Standard>,
        nodes: u64,
    ) -> Option<Sample> {
        let NullWindow { node, target, .. } = *window;
        let table = &self.scratch[(nodes.ilog2() as usize).saturating_sub(1).min(10)];
        let mut budget = 3 * nodes + 8;
        let mut costs = [0; 7];
        for column in [3, 2, 4, 1, 5, 0, 6] {
            let cell = node.plays & STANDARD.column(column);
            if cell == 0 {
                continue;
            }
            table.clear();
            let child = window.after(&self.shape, cell, STANDARD.child(&node, cell));
            let (proof, cost) = self.with_search(cpu, table, budget, |search| {
                (search.search(&child), search.nodes + 1)
            });
            if proof.is_some_and(|proof| -proof.bound >= target) {
                costs[column] = cost as i32;
                budget = budget.min(3 * cost + 8);
            } else {
                costs[column] = -(cost as i32);
            }
        }
        let sample = Sample {
            mine: node.mine,
            theirs: node.theirs,
            target,
            costs,
        };
        costs.iter().any(|&cost| cost > 0).then_some(sample)
    }

    fn with_search<C: Cpu<u64>, T>(
        &self,
        cpu: C,
        table: &Table,
        budget: u64,
        work: impl FnOnce(&mut Search<Standard, C>) -> T,
    ) -> T {
        let (caller, over) = (
            Caller::new(&self.shared, Limits::NONE.nodes(budget)),
            AtomicBool::new(false),
        );
        work(&mut Search::new(
            &self.shape,
            cpu,
            [table; 2],
            Worker::new(&self.shape, &caller, &over, 0),
        ))
    }
}
