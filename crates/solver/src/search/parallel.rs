//! Threads that search one position together.
//!
//! All start at the root and share the table. A thread marks each large subtree that it enters,
//! and postpones a play that another thread is already searching (Weill's ABDADA). It abandons a
//! subtree as soon as the table shows that another thread has finished it.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::{Compiled, Kernel, MaybeProof, NullWindow, ProofCache, SearchContext};
use crate::board::{Shape, Word};
use crate::table::Proof;

/// How many nodes a thread searches between checks of its limits and of the other threads.
/// The `fitting` feature checks more often, because its node limits are very small.
pub(super) const POLL_NODES: u64 = if cfg!(feature = "fitting") { 32 } else { 512 };
/// A search gets helpers after this many nodes. Sooner, they would cost more than they save.
const NODES_ALONE: u64 = 4096;
/// Threads divide the work only at this horizon or beyond. Nearer subtrees are too small.
const SHARED_HORIZON: i32 = 24;

/// One thread's part in a search.
pub(super) struct Worker<'a, S: Shape> {
    shape: &'a S,
    kernel: &'a dyn Kernel<S>,
    context: &'a SearchContext<'a>,
    /// Set by the first worker to finish or stop.
    over: &'a AtomicBool,
    helpers: usize,
    nodes: u64,
    /// The marked nodes that this thread is in, from the root down.
    path: Vec<NullWindow<S>>,
    /// The depth of a node on the path that another thread has finished, and its proof.
    finished: Option<(usize, Proof<S::Assets>)>,
}

impl<'a, S: Shape> Worker<'a, S> {
    pub fn new(
        compiled: &'a Compiled<S>,
        context: &'a SearchContext<'a>,
        over: &'a AtomicBool,
        helpers: usize,
    ) -> Self {
        Self {
            shape: &compiled.shape,
            kernel: &*compiled.kernel,
            context,
            over,
            helpers,
            nodes: 0,
            path: Vec::new(),
            finished: None,
        }
    }

    /// The results of the largest searches, which all threads share.
    #[inline(always)]
    pub fn proof_cache(&self) -> &'a ProofCache {
        &self.context.shared.proof_cache
    }

    /// Whether the children of this node are divided among the threads.
    #[inline(always)]
    pub fn shares(&self, window: &NullWindow<S>) -> bool {
        self.helpers > 0 && window.horizon() >= SHARED_HORIZON
    }

    /// Counts [`POLL_NODES`] nodes. Gives `None` if the search should unwind, wholly or in part.
    #[cold]
    pub fn poll(&mut self) -> Option<()> {
        self.context.count(POLL_NODES);
        self.nodes += POLL_NODES;
        if self.over.load(Relaxed) || self.context.check().is_err() || self.should_restart() {
            return None;
        }
        let mut path = self.path.iter().enumerate();
        self.finished = path.find_map(|(depth, window)| Some((depth, self.probe(window)?)));
        self.finished.is_none().then_some(())
    }

    /// Whether to restart with other helpers: some threads are idle, or other callers need ours.
    fn should_restart(&self) -> bool {
        let idle = self.context.shared.idle();
        (idle > 0 && self.nodes >= NODES_ALONE) || (idle < 0 && self.helpers > 0)
    }

    /// Looks for a proof in the shared table. For a forced node it follows the forced plays first.
    pub fn probe(&self, window: &NullWindow<S>) -> Option<Proof<S::Assets>> {
        if window.is_forced() && window.node.plays != S::Word::NONE {
            let proof = self.probe(&window.after_forced_play(self.shape))?;
            return Some(window.by_forced_play(self.shape, proof));
        }
        let surface = self.shape.layout().surface(window.discs());
        let bucket = self
            .context
            .shared
            .tables
            .shared
            .bucket::<S::Assets>(surface);
        self.kernel.find(bucket, window)
    }

    /// Whether another thread seems to be searching this subtree.
    pub fn is_busy(&self, window: &NullWindow<S>) -> bool {
        let hash = window.node.hash();
        self.context.shared.busy_nodes.place(hash).load(Relaxed) == hash
    }

    /// Marks a subtree as this thread's.
    pub fn enter(&mut self, window: &NullWindow<S>) {
        let hash = window.node.hash();
        self.context
            .shared
            .busy_nodes
            .place(hash)
            .store(hash, Relaxed);
        self.path.push(*window);
    }

    /// Unmarks the last subtree entered, and gives its proof if another thread finished it.
    pub fn leave(&mut self) -> MaybeProof<S> {
        let window = self.path.pop()?;
        self.context
            .shared
            .busy_nodes
            .place(window.node.hash())
            .store(0, Relaxed);
        let depth = self.path.len();
        self.finished
            .take_if(|(finished, _)| *finished == depth)
            .map(|(_, proof)| proof)
    }
}
