//! Training data for the move order: positions met in real searches, with the cost of each play.

mod sample;

use std::io;
use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;

use fearless_simd::Simd;
pub use sample::{Features, Model, Sample, Term};

use super::{
    Children, Compiled, History, MovePicker, NullWindow, Search, SearchContext, Shared, Tables,
    Worker, find_score,
};
use crate::board::{Shape, Vectorize, Word};
pub use crate::network::UNITS;
use crate::table::Table;
use crate::{Column, Limits, Position, SolveError};

/// Whether to keep a proof of `nodes`. Large ones are rare and matter more, but cost more to label.
pub(super) fn is_kept<S: Shape>(window: &NullWindow<S>, nodes: u64) -> bool {
    let chance = (window.node.hash() >> 48) as f32;
    (3..8_000).contains(&nodes) && chance <= 4000.0 * (nodes as f32).powf(0.15)
}

/// What a [`Sampler`] needs of the search for its size of grid.
pub(crate) trait Sampling: Send + Sync {
    fn ranking(&self, position: &Position, target: i32) -> Vec<Column>;
    fn samples(
        &self,
        sampler: &Sampler,
        position: &Position,
        target: i32,
        budget: u64,
    ) -> Vec<Sample>;
}

impl<S: Shape> Sampling for Compiled<S> {
    fn ranking(&self, position: &Position, target: i32) -> Vec<Column> {
        let window = NullWindow::new(&self.shape, position.node(self.shape.layout()), target);
        let columns = self.kernel.ranking(&self.shape, &window).into_iter();
        columns.map(Column::from_index).collect()
    }

    fn samples(
        &self,
        sampler: &Sampler,
        position: &Position,
        target: i32,
        budget: u64,
    ) -> Vec<Sample> {
        sampler.samples_with(self, position, target, budget)
    }
}

/// Makes samples from searches on one size of grid.
pub struct Sampler {
    search: Box<dyn Sampling>,
    shared: Shared,
    /// Tables of 1 kB, 2 kB and so on, since emptying a large one would outlast a small search.
    scratch: Vec<Table>,
}

impl Sampler {
    /// Allocates the tables for a search whose asset sets have so many `words`.
    pub(crate) fn with(words: usize, search: Box<dyn Sampling>) -> io::Result<Self> {
        let scratch = (10..=20)
            .map(|bits| Table::new(words << bits >> 1, words))
            .collect::<Result<_, _>>()?;
        Ok(Self {
            search,
            shared: Shared::new(Tables::new(1 << 20, 1, words)?, NonZeroUsize::MIN),
            scratch,
        })
    }

    /// The safe plays, in the order in which a search for `target` tries them.
    pub fn ranking(&self, position: &Position, target: i32) -> Vec<Column> {
        self.search.ranking(position, target)
    }

    /// Searches a position for `target` and then for its score, each time for at most `budget`
    /// nodes, and labels some of the nodes.
    pub fn samples(&self, position: &Position, target: i32, budget: u64) -> Vec<Sample> {
        self.search.samples(self, position, target, budget)
    }

    fn samples_with<S: Shape>(
        &self,
        compiled: &Compiled<S>,
        position: &Position,
        target: i32,
        budget: u64,
    ) -> Vec<Sample> {
        let shape = &compiled.shape;
        let root = position.node(shape.layout());
        let bounds = shape.layout().first_bounds(&root);
        let empty = (position.size().cells() - position.discs()) as i32;
        if bounds.decide(target).is_some() {
            return Vec::new();
        }
        let table = &self.shared.tables.shared;
        let mut proved = Vec::new();
        let mut left = budget;
        let mut ask = |target| {
            self.with_search(compiled, table, left, |search| {
                let proof = search.search(&NullWindow::new(shape, root, target));
                proved.append(&mut search.proved);
                left = left.saturating_sub(search.nodes);
                proof.map(|proof| proof.bound).ok_or(SolveError::OutOfNodes)
            })
        };
        if ask(target).is_ok() {
            let _ = find_score(bounds, position.size(), empty, ask);
        }
        let sample = |(window, nodes): &(NullWindow<S>, u64)| Sample {
            size: position.size(),
            mine: window.node.mine.widen(),
            theirs: window.node.theirs.widen(),
            target: window.target,
            costs: self.costs(compiled, window, *nodes),
        };
        let has_answer = |sample: &Sample| sample.costs.iter().any(|&cost| cost > 0);
        proved.iter().map(sample).filter(has_answer).collect()
    }

    /// Searches each play from an empty table, but not for much longer than the best so far.
    fn costs<S: Shape>(
        &self,
        compiled: &Compiled<S>,
        window: &NullWindow<S>,
        nodes: u64,
    ) -> Vec<i32> {
        let (shape, layout) = (&compiled.shape, compiled.shape.layout());
        let table = &self.scratch[(nodes.ilog2() as usize).saturating_sub(1).min(10)];
        let mut budget = 3 * nodes + 8;
        let mut costs = vec![0; layout.cols];
        for column in compiled.kernel.ranking(shape, window) {
            let cell = window.node.plays & layout.column(column);
            let child = window.after(shape, cell, layout.child(&window.node, cell));
            if child.node.plays == S::Word::NONE {
                costs[column] = 1;
                continue;
            }
            table.clear();
            let (proof, cost) = self.with_search(compiled, table, budget, |search| {
                (search.search(&child), search.nodes + 1)
            });
            if proof.is_some_and(|proof| -proof.bound >= window.target) {
                costs[column] = cost as i32;
                budget = budget.min(3 * cost + 8);
            } else {
                costs[column] = -(cost as i32);
            }
        }
        costs
    }

    fn with_search<S: Shape, T>(
        &self,
        compiled: &Compiled<S>,
        table: &Table,
        budget: u64,
        work: impl FnOnce(&mut Search<S>) -> T,
    ) -> T {
        let context = SearchContext::new(&self.shared, Limits::NONE.nodes(budget));
        let over = AtomicBool::new(false);
        let worker = Worker::new(compiled, &context, &over, 0);
        let mut history = History::new::<S>();
        work(&mut Search::new(compiled, [table; 2], &mut history, worker))
    }
}

/// The columns of a node's safe plays, in the order in which a new search tries them.
pub(super) fn ranking<S: Shape>(shape: &S, simd: impl Simd, window: &NullWindow<S>) -> Vec<usize> {
    let history = History::new::<S>();
    let mut picker = simd.vectorize(
        #[inline(always)]
        || {
            let mut children = Children::new(S::Word::lanes(simd), shape, window);
            children.with_plan(S::Word::lanes(simd));
            MovePicker::new(
                simd,
                shape,
                window,
                &children,
                children.columns,
                &history,
                true,
            )
        },
    );
    std::iter::from_fn(|| picker.pop()).collect()
}
