//! A bucket queue (Dial's) for walked cells, of which very many share each priority.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use super::cost::Cost;

/// How many levels ahead have a bucket ready. Only deep quicksand reaches further.
const NEAR: u64 = u64::BITS as u64;

/// How many items are announced at a time. Their cells must all fit in the first-level cache.
const BATCH: usize = 32;

/// Items by priority. A *level* holds those of one total, and only the open level is kept in the
/// order of slow cells. Among equals the newest comes first, which keeps a search on
/// neighbouring cells.
pub(super) struct BucketQueue<T> {
    open: u64,
    /// How many items of the open level [`Self::upcoming`] has not given yet.
    unannounced: usize,
    /// A ring of buckets from the open level on, with the slow cells of each item.
    near: [Vec<(u32, T)>; NEAR as usize],
    far: BTreeMap<u64, Vec<(u32, T)>>,
    /// Items that joined the open level with one more slow cell than the item last taken.
    slower: VecDeque<(u32, T)>,
}

impl<T: Copy> BucketQueue<T> {
    pub(super) fn new() -> Self {
        Self {
            open: 0,
            unannounced: 0,
            near: std::array::from_fn(|_| Vec::new()),
            far: BTreeMap::new(),
            slower: VecDeque::new(),
        }
    }

    /// Adds an item whose priority is `now + rise`, where `now` is on the open level and no
    /// greater than any item's. The rise counts at most one slow cell.
    #[inline(always)]
    pub(super) fn push(&mut self, now: Cost, rise: Cost, item: T) {
        let Cost { total, slow_cells } = now + rise;
        if rise.total >= NEAR {
            self.push_far(total, (slow_cells, item));
        } else if rise.total < rise.slow_cells.into() {
            self.slower.push_back((slow_cells, item));
        } else {
            self.near[(total % NEAR) as usize].push((slow_cells, item));
        }
    }

    #[inline(never)]
    fn push_far(&mut self, level: u64, entry: (u32, T)) {
        self.far.entry(level).or_default().push(entry);
    }

    /// Takes the first item of the open level, if its priority is less than `limit`.
    #[inline]
    pub(super) fn pop_below(&mut self, limit: Cost) -> Option<(Cost, T)> {
        let bucket = &mut self.near[(self.open % NEAR) as usize];
        if let Some(&first) = self.slower.front()
            && bucket.last().is_none_or(|last| first.0 < last.0)
        {
            bucket.extend(self.slower.pop_front());
        }
        let priority = |slow_cells: u32| Cost {
            total: self.open,
            slow_cells,
        };
        let (slow_cells, item) = bucket.pop_if(|last| priority(last.0) < limit)?;
        Some((priority(slow_cells), item))
    }

    /// The next few of the items with which the level was opened, each time that all those given
    /// before have been taken.
    #[inline]
    pub(super) fn upcoming(&mut self) -> Option<impl Iterator<Item = T>> {
        let bucket = &self.near[(self.open % NEAR) as usize];
        (bucket.len() <= self.unannounced).then(|| {
            self.unannounced = bucket.len().saturating_sub(BATCH);
            bucket[self.unannounced..].iter().map(|&(_, item)| item)
        })
    }

    /// The first level that holds any item. It is asked only once the open level is empty.
    pub(super) fn next_level(&self) -> Option<u64> {
        let is_used = |level: &u64| !self.near[(level % NEAR) as usize].is_empty();
        let near = (self.open..self.open + NEAR).find(is_used);
        near.into_iter()
            .chain(self.far.keys().next().copied())
            .min()
    }

    /// Moves on to a level. All those before it must be empty.
    pub(super) fn open(&mut self, level: u64) {
        // The spent bucket's memory is given up, or each of the ring would grow to the largest.
        self.near[(self.open % NEAR) as usize].shrink_to(1024);
        self.open = level;
        let bucket = &mut self.near[(level % NEAR) as usize];
        bucket.extend(self.far.remove(&level).unwrap_or_default());
        bucket.sort_unstable_by_key(|&(slow_cells, _)| Reverse(slow_cells));
        self.unannounced = bucket.len();
    }
}
