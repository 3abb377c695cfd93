//! How the callers of one solver share its table and its threads.

use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::thread;

use super::parallel::{BusyNodes, POLL_NODES, Worker};
use super::schedule::Schedule;
use super::{Ledger, NullWindow, Search, Tables};
use crate::board::{Node, Shape};
use crate::guide::Guide;
use crate::machine::Cpu;
use crate::{Column, Limits, SolveError};

/// What a search for one target found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Answer {
    /// A lower bound on the score if it is at or above the target, and otherwise an upper bound.
    pub bound: i32,
    /// A play that is sure of a lower bound.
    pub column: Option<Column>,
}

/// What all the searches of one solver have in common.
#[derive(Debug)]
pub(crate) struct Shared {
    pub(super) tables: Tables,
    pub ledger: Ledger,
    pub(super) busy_nodes: BusyNodes,
    /// How many threads should search.
    pub threads: NonZeroUsize,
    /// How many threads are searching, callers and helpers together.
    busy: AtomicUsize,
    nodes: AtomicU64,
}

impl Shared {
    pub fn new(tables: Tables, threads: NonZeroUsize) -> Self {
        Self {
            tables,
            ledger: Ledger::new(),
            busy_nodes: BusyNodes::new(),
            threads,
            busy: 0.into(),
            nodes: 0.into(),
        }
    }

    /// The nodes of all searches so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// How many threads are idle. It is negative if more are searching than should be.
    pub(super) fn idle(&self) -> isize {
        self.threads
            .get()
            .wrapping_sub(self.busy.load(Relaxed))
            .cast_signed()
    }

    /// Marks every idle thread as busy, and returns how many there were.
    pub(super) fn reserve_idle(&self) -> usize {
        let threads = self.threads.get();
        threads.saturating_sub(self.busy.fetch_max(threads, Relaxed))
    }

    /// Marks so many threads as idle again.
    pub(super) fn release(&self, threads: usize) {
        self.busy.fetch_sub(threads, Relaxed);
    }
}

/// One caller's use of the solver. It counts as a busy thread while it lives.
pub(crate) struct Caller<'a> {
    pub(super) shared: &'a Shared,
    limits: Limits<'a>,
    nodes: AtomicU64,
}

impl<'a> Caller<'a> {
    pub fn new(shared: &'a Shared, limits: Limits<'a>) -> Self {
        shared.busy.fetch_add(1, Relaxed);
        Self {
            shared,
            limits,
            nodes: 0.into(),
        }
    }

    /// The nodes searched for this caller.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Adds to the nodes searched.
    pub(super) fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
        self.shared
            .tables
            .shared
            .grow_for(self.shared.nodes.fetch_add(nodes, Relaxed));
    }

    /// Fails if the caller's limits say to stop.
    pub(super) fn check(&self) -> Result<(), SolveError> {
        self.limits.check(self.nodes())
    }

    /// Searches `root` for `target`, with whatever threads other callers leave idle.
    pub fn search<S: Shape, C: Cpu<S::Word>>(
        &self,
        shape: &S,
        cpu: C,
        root: Node<S::Word>,
        target: i32,
    ) -> Result<Answer, SolveError> {
        Schedule::USUAL.search(self, (shape, cpu), &NullWindow::new(shape, root, target))
    }

    /// Searches `root`, but gives `None` once the caller's nodes reach `last_node`.
    ///
    /// When the number of idle threads changes, the search restarts. Little is lost, because the
    /// table holds what it has proved.
    pub(super) fn search_until<S: Shape, C: Cpu<S::Word>>(
        &self,
        (shape, cpu): (&S, C),
        root: &NullWindow<S>,
        guide: Option<&Guide>,
        last_node: u64,
    ) -> Result<Option<Answer>, SolveError> {
        let mut helpers = 0;
        self.check()?;
        loop {
            let over = AtomicBool::new(false);
            let tables = &self.shared.tables;
            let work = || {
                tables.with_own(|own| {
                    let mut worker = Worker::new(shape, self, &over, helpers);
                    worker.last_node = last_node;
                    let mut search = Search::new(shape, cpu, [own, &tables.shared], worker);
                    if let Some(guide) = guide {
                        search.follow(guide, root);
                    }
                    let answer = search.answer(root);
                    over.store(true, Relaxed);
                    self.count(search.nodes % POLL_NODES);
                    answer
                })
            };
            let answer = if helpers == 0 {
                work()
            } else {
                first_answer(helpers, work)
            };
            self.shared.release(helpers);
            if answer.is_some() {
                return Ok(answer);
            }
            self.check()?;
            if self.nodes() >= last_node {
                return Ok(None);
            }
            helpers = self.shared.reserve_idle();
        }
    }
}

impl Drop for Caller<'_> {
    fn drop(&mut self) {
        self.shared.release(1);
    }
}

/// Runs `work` here and on `helpers` more threads, or as many as the system will start.
fn first_answer(helpers: usize, work: impl Fn() -> Option<Answer> + Sync) -> Option<Answer> {
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, &work).ok();
        let handles: Vec<_> = (0..helpers).map_while(spawn).collect();
        handles.into_iter().map(join).fold(work(), Option::or)
    })
}

/// Waits for a helper's result, and passes on its panic.
pub(super) fn join<T>(handle: thread::ScopedJoinHandle<T>) -> T {
    handle
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
