//! How the callers of one solver share its table and its threads.

use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::{ProofCache, Tables};
use crate::{Limits, SolveError};

/// Hashes of the subtrees being searched. A collision only changes the order of plays.
#[derive(Debug)]
pub(super) struct BusyNodes(Box<[AtomicU64]>);

impl BusyNodes {
    const BITS: u32 = 12;

    pub fn new() -> Self {
        Self((0..1 << Self::BITS).map(|_| AtomicU64::new(0)).collect())
    }

    pub fn place(&self, hash: u64) -> &AtomicU64 {
        &self.0[(hash >> (64 - Self::BITS)) as usize]
    }
}

/// What all the searches of one solver have in common.
#[derive(Debug)]
pub(crate) struct Shared {
    pub(super) tables: Tables,
    pub proof_cache: ProofCache,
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
            proof_cache: ProofCache::new(),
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
pub(crate) struct SearchContext<'a> {
    pub(super) shared: &'a Shared,
    limits: Limits<'a>,
    nodes: AtomicU64,
}

impl<'a> SearchContext<'a> {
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
}

impl Drop for SearchContext<'_> {
    fn drop(&mut self) {
        self.shared.release(1);
    }
}
