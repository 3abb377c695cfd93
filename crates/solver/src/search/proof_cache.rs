//! The results of the largest searches, by whole position.
//!
//! The table may replace any proof, but these stay. They also serve mirror images, and are what a
//! [`Checkpoint`](crate::Checkpoint) keeps.

use std::collections::HashMap;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{PoisonError, RwLock};

use super::NullWindow;
use crate::board::{Shape, Word};
use crate::bounds::Bounds;
use crate::table::Proof;

/// A search is recorded if it took this many nodes, which is about a tenth of a second.
const LEAST_NODES: u64 = 1 << 18;
/// At this many entries, which take 8 MB, the cheaper half is dropped.
const MOST_ENTRIES: usize = 110_000;

/// The discs of the player to move, and the opponent's.
pub(crate) type Boards = [u128; 2];

/// What is known of a position's score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CachedProof {
    pub bounds: Bounds,
    /// The nodes of the largest search of it.
    pub nodes: u64,
}

/// The entries of one size of grid. Of a position and its mirror image, the lesser is the key.
#[derive(Debug)]
pub(crate) struct ProofCache {
    entries: RwLock<HashMap<Boards, CachedProof>>,
    /// The fewest empty cells of any entry. Most nodes have fewer, and need no lookup.
    least_empty: AtomicI32,
}

impl ProofCache {
    pub fn new() -> Self {
        Self {
            entries: RwLock::default(),
            least_empty: i32::MAX.into(),
        }
    }

    /// A proof that decides the window's target. It is good for no other position.
    #[inline(always)]
    pub(super) fn find<S: Shape>(
        &self,
        shape: &S,
        window: &NullWindow<S>,
    ) -> Option<Proof<S::Assets>> {
        if S::IS_STANDARD || window.empty < self.least_empty.load(Relaxed) {
            return None;
        }
        let bound = self.bounds(key(shape, window))?.decide(window.target)?;
        let requirements = match bound >= window.target {
            true => window.key.mine,
            false => window.key.theirs,
        };
        Some(Proof {
            bound,
            requirements,
        })
    }

    /// Records a search's `bound`, if it took enough `nodes`. No search of 6×7 is long enough to
    /// need that.
    #[inline(always)]
    pub(super) fn record<S: Shape>(
        &self,
        shape: &S,
        window: &NullWindow<S>,
        bound: i32,
        nodes: u64,
    ) {
        if !S::IS_STANDARD && nodes >= LEAST_NODES {
            let bounds = Bounds::proved(bound, window.target);
            self.add(
                key(shape, window),
                window.empty,
                CachedProof { bounds, nodes },
            );
        }
    }

    /// Adds to what is known of a position with so many `empty` cells.
    #[cold]
    pub fn add(&self, key: Boards, empty: i32, entry: CachedProof) {
        let mut entries = self.entries.write().unwrap_or_else(PoisonError::into_inner);
        let known = entries.entry(key).or_insert(entry);
        known.bounds = known.bounds.and(entry.bounds);
        known.nodes = known.nodes.max(entry.nodes);
        self.least_empty.fetch_min(empty, Relaxed);
        if entries.len() >= MOST_ENTRIES {
            let mut costs: Vec<u64> = entries.values().map(|entry| entry.nodes).collect();
            let median = *costs.select_nth_unstable(MOST_ENTRIES / 2).1;
            entries.retain(|_, entry| entry.nodes > median);
        }
    }

    /// Every entry, in no order.
    pub fn entries(&self) -> Vec<(Boards, CachedProof)> {
        let entries = self.entries.read().unwrap_or_else(PoisonError::into_inner);
        entries.iter().map(|(&key, &entry)| (key, entry)).collect()
    }

    #[inline(never)]
    fn bounds(&self, key: Boards) -> Option<Bounds> {
        let entries = self.entries.read().unwrap_or_else(PoisonError::into_inner);
        Some(entries.get(&key)?.bounds)
    }
}

fn key<S: Shape>(shape: &S, window: &NullWindow<S>) -> Boards {
    let boards = [window.node.mine, window.node.theirs];
    let mirrored = boards.map(|board| shape.mirror(board));
    boards.min(mirrored).map(Word::widen)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_proof_cache_keeps_the_costliest_entries() {
        let (proof_cache, count) = (ProofCache::new(), MOST_ENTRIES as u64);
        for nodes in 0..count {
            let bounds = Bounds::UNKNOWN;
            proof_cache.add([nodes.into(), 0], 0, CachedProof { bounds, nodes });
        }
        let kept = proof_cache.entries();
        assert_eq!(kept.len(), MOST_ENTRIES / 2 - 1);
        assert!(kept.iter().all(|(_, entry)| entry.nodes > count / 2));
    }
}
