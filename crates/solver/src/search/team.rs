//! Threads that search one position together.
//!
//! All start at the root and share the table. Each marks the large subtrees that it is in, and
//! puts off a play that another has marked (as in Weill's ABDADA). A thread leaves a subtree as
//! soon as the table shows that another has settled it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::thread;

use super::Search;
use crate::board::{Node, Shape, Word};
use crate::machine::Cpu;
use crate::table::{Slot, Table};
use crate::{Limits, SolveError};

/// How many nodes a thread searches between looks at the clock and at the other threads.
pub(super) const POLL_NODES: u64 = 512;
/// A search gets helpers after this many polls. Before that, starting them costs more than it saves.
const POLLS_ALONE: u64 = 8;
/// Nodes with fewer empty cells are too small to share out.
const SHARED_EMPTY_CELLS: i32 = 20;
const MARK_BITS: u32 = 12;

/// What all the searches of one solver have in common.
#[derive(Debug)]
pub(crate) struct Shared {
    table: Table,
    /// How many threads should search.
    threads: usize,
    /// How many do, callers and helpers together.
    busy: AtomicUsize,
    /// Hashes of the subtrees being searched. A clash only changes the order of plays.
    marks: Box<[AtomicU64]>,
    nodes: AtomicU64,
}

impl Shared {
    pub fn new(table: Table, threads: usize) -> Self {
        let marks = (0..1 << MARK_BITS).map(|_| AtomicU64::new(0)).collect();
        Self {
            table,
            threads,
            busy: AtomicUsize::new(0),
            marks,
            nodes: AtomicU64::new(0),
        }
    }

    /// The nodes of all searches so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Takes the places of all idle threads, and says how many there were.
    fn hire(&self) -> usize {
        self.threads
            .saturating_sub(self.busy.fetch_max(self.threads, Relaxed))
    }
}

/// One caller's use of the solver. It counts as a busy thread while it lives.
pub(crate) struct Job<'a> {
    shared: &'a Shared,
    limits: Limits<'a>,
    nodes: AtomicU64,
}

impl<'a> Job<'a> {
    pub fn new(shared: &'a Shared, limits: Limits<'a>) -> Self {
        shared.busy.fetch_add(1, Relaxed);
        Self {
            shared,
            limits,
            nodes: AtomicU64::new(0),
        }
    }

    /// The nodes searched for this caller.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
        self.shared.nodes.fetch_add(nodes, Relaxed);
    }

    /// Searches `root` for `target`, with whatever threads other callers leave idle.
    ///
    /// When that number changes, the search starts again, and the table gives back its progress.
    pub fn search<S: Shape, C: Cpu<S::Word>>(
        &self,
        shape: S,
        cpu: C,
        root: &Node<S::Word>,
        target: i32,
    ) -> Result<i32, SolveError> {
        let mut helpers = 0;
        loop {
            self.limits.check(self.nodes())?;
            let over = AtomicBool::new(false);
            let work = || {
                let member = Member::new(self, &over, helpers);
                let mut search = Search {
                    shape,
                    cpu,
                    member,
                    nodes: 0,
                };
                let bound = search.search(root, target);
                over.store(true, Relaxed);
                self.count(search.nodes % POLL_NODES);
                bound
            };
            let bound = if helpers == 0 {
                work()
            } else {
                first_answer(helpers, work)
            };
            self.shared.busy.fetch_sub(helpers, Relaxed);
            if let Some(bound) = bound {
                return Ok(bound);
            }
            self.limits.check(self.nodes())?;
            helpers = self.shared.hire();
        }
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        self.shared.busy.fetch_sub(1, Relaxed);
    }
}

/// Runs `work` here and on `helpers` more threads, or as many as the system will start.
fn first_answer(helpers: usize, work: impl Fn() -> Option<i32> + Sync) -> Option<i32> {
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, &work).ok();
        let handles: Vec<_> = (0..helpers).map_while(spawn).collect();
        handles.into_iter().fold(work(), |answer, handle| {
            answer.or(handle
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}

/// One thread's view of its team.
pub(super) struct Member<'a, W> {
    job: &'a Job<'a>,
    table: &'a Table,
    /// Set by the first member to finish or stop.
    over: &'a AtomicBool,
    helpers: usize,
    polls: u64,
    /// The marked nodes that this thread is in, from the root down, each with its target.
    path: Vec<(Slot<'a, W>, i32)>,
    /// A place on the path that another thread has settled, and its bound.
    settled: Option<(usize, i32)>,
}

impl<'a, W: Word> Member<'a, W> {
    fn new(job: &'a Job<'a>, over: &'a AtomicBool, helpers: usize) -> Self {
        let table = &job.shared.table;
        Self {
            job,
            table,
            over,
            helpers,
            polls: 0,
            path: Vec::new(),
            settled: None,
        }
    }

    #[inline(always)]
    pub fn table(&self) -> &'a Table {
        self.table
    }

    /// Whether the children of a node with `empty` cells are shared out.
    #[inline(always)]
    pub fn shares(&self, empty: i32) -> bool {
        self.helpers > 0 && empty >= SHARED_EMPTY_CELLS
    }

    /// Counts [`POLL_NODES`] nodes. Gives `None` if the search should unwind, wholly or in part.
    #[cold]
    pub fn poll(&mut self) -> Option<()> {
        self.job.count(POLL_NODES);
        self.polls += 1;
        let stopped = self.job.limits.check(self.job.nodes()).is_err();
        if stopped || self.over.load(Relaxed) || self.should_regroup() {
            return None;
        }
        self.settled = (self.path.iter().enumerate())
            .find_map(|(depth, (slot, target))| Some((depth, slot.read().decide(*target)?)));
        self.settled.is_none().then_some(())
    }

    /// Whether threads are idle, or this team has some that other callers now need.
    fn should_regroup(&self) -> bool {
        let Shared { busy, threads, .. } = self.job.shared;
        let busy = busy.load(Relaxed);
        (busy < *threads && self.polls >= POLLS_ALONE) || (busy > *threads && self.helpers > 0)
    }

    /// Whether another thread seems to be in this subtree.
    pub fn is_taken(&self, slot: &Slot<W>) -> bool {
        let (mark, hash) = self.mark(slot);
        mark.load(Relaxed) == hash
    }

    /// Marks a subtree as this thread's.
    pub fn enter(&mut self, slot: Slot<'a, W>, target: i32) {
        let (mark, hash) = self.mark(&slot);
        mark.store(hash, Relaxed);
        self.path.push((slot, target));
    }

    /// Unmarks the last subtree entered, and gives its bound if another thread settled it.
    pub fn leave(&mut self) -> Option<i32> {
        let (slot, _) = self.path.pop()?;
        self.mark(&slot).0.store(0, Relaxed);
        let depth = self.path.len();
        self.settled
            .take_if(|(settled, _)| *settled == depth)
            .map(|(_, bound)| bound)
    }

    fn mark(&self, slot: &Slot<W>) -> (&'a AtomicU64, u64) {
        let hash = slot.key.hash();
        (
            &self.job.shared.marks[(hash >> (64 - MARK_BITS)) as usize],
            hash,
        )
    }
}
