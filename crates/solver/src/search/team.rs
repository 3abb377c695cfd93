//! Threads that search one position together.
//!
//! All start at the root and share the table. Each marks the large subtrees that it is in, and
//! puts off a play that another has marked (as in Weill's ABDADA). A thread leaves a subtree as
//! soon as the table shows that another has settled it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::{Answer, Job, Question};
use crate::board::{Shape, Word};
use crate::table::Proof;

/// How many nodes a thread searches between looks at its limits and at the other threads.
/// Fitting sets very small limits.
pub(super) const POLL_NODES: u64 = if cfg!(feature = "fitting") { 32 } else { 512 };
/// A search gets helpers after this many nodes. Sooner, they would cost more than they save.
const NODES_ALONE: u64 = 4096;
/// Nodes with a nearer horizon are too small to share out.
const SHARED_HORIZON: i32 = 24;

/// Hashes of the subtrees being searched. A clash only changes the order of plays.
#[derive(Debug)]
pub(super) struct Marks(Box<[AtomicU64]>);

impl Marks {
    const BITS: u32 = 12;

    pub fn new() -> Self {
        Self((0..1 << Self::BITS).map(|_| AtomicU64::new(0)).collect())
    }

    fn place(&self, hash: u64) -> &AtomicU64 {
        &self.0[(hash >> (64 - Self::BITS)) as usize]
    }
}

/// One thread's view of its team.
pub(super) struct Member<'a, S: Shape> {
    shape: &'a S,
    job: &'a Job<'a>,
    /// Set by the first member to finish or stop.
    over: &'a AtomicBool,
    helpers: usize,
    nodes: u64,
    /// The marked nodes that this thread is in, from the root down.
    path: Vec<Question<S>>,
    /// A place on the path that another thread has settled, and its proof.
    settled: Option<(usize, Proof<S::Assets>)>,
}

impl<'a, S: Shape> Member<'a, S> {
    pub fn new(shape: &'a S, job: &'a Job<'a>, over: &'a AtomicBool, helpers: usize) -> Self {
        Self {
            shape,
            job,
            over,
            helpers,
            nodes: 0,
            path: Vec::new(),
            settled: None,
        }
    }

    /// Whether the children of this node are shared out.
    #[inline(always)]
    pub fn shares(&self, question: &Question<S>) -> bool {
        self.helpers > 0 && question.horizon() >= SHARED_HORIZON
    }

    /// Counts [`POLL_NODES`] nodes. Gives `None` if the search should unwind, wholly or in part.
    #[cold]
    pub fn poll(&mut self) -> Option<()> {
        self.job.count(POLL_NODES);
        self.nodes += POLL_NODES;
        if self.job.check().is_err() || self.over.load(Relaxed) || self.should_regroup() {
            return None;
        }
        let mut path = self.path.iter().enumerate();
        self.settled = path.find_map(|(depth, question)| Some((depth, self.look_up(question)?)));
        self.settled.is_none().then_some(())
    }

    /// Whether threads are idle, or this team has some that other callers now need.
    fn should_regroup(&self) -> bool {
        let idle = self.job.shared.idle();
        (idle > 0 && self.nodes >= NODES_ALONE) || (idle < 0 && self.helpers > 0)
    }

    /// A proof from the table. That of a forced node is kept further down.
    pub fn look_up(&self, question: &Question<S>) -> Option<Proof<S::Assets>> {
        if question.is_forced() && question.node.plays != S::Word::NONE {
            let proof = self.look_up(&question.after_forced_play(self.shape))?;
            return Some(question.by_forced_play(self.shape, proof));
        }
        let surface = self.shape.layout().surface(question.discs());
        let bucket = self.job.shared.tables.shared.bucket::<S::Assets>(surface);
        bucket.find::<u64, _>(&question.holdings, question.target)
    }

    /// Whether another thread seems to be in this subtree.
    pub fn is_taken(&self, question: &Question<S>) -> bool {
        let hash = question.node.hash();
        self.job.shared.marks.place(hash).load(Relaxed) == hash
    }

    /// Marks a subtree as this thread's.
    pub fn enter(&mut self, question: &Question<S>) {
        let hash = question.node.hash();
        self.job.shared.marks.place(hash).store(hash, Relaxed);
        self.path.push(*question);
    }

    /// Unmarks the last subtree entered, and gives its proof if another thread settled it.
    pub fn leave(&mut self) -> Answer<S> {
        let question = self.path.pop()?;
        self.job
            .shared
            .marks
            .place(question.node.hash())
            .store(0, Relaxed);
        let depth = self.path.len();
        self.settled
            .take_if(|(settled, _)| *settled == depth)
            .map(|(_, proof)| proof)
    }
}
