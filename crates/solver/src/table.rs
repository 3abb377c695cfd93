//! The transposition table, which all threads share.
//!
//! A bucket holds three whole keys, so no position can be taken for another. Its words are:
//! a version, the three entries' bounds and work, and then the keys. The version makes it a
//! sequence lock: it is odd during a write, and a read that saw it change counts as a miss.

use std::io;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use crate::board::{Key, Word};
use crate::machine::{Memory, prefetch};
use crate::score::Bounds;

const ENTRIES: usize = 3;
const VERSION: usize = 0;
const FACTS: usize = 1;
const KEYS: usize = 2;
/// The bits that one entry has in the word of facts: 7 for each bound, and 7 for the work.
const FACT_BITS: usize = 21;

/// Proved bounds by key. All its keys must be of one size of grid.
#[derive(Debug)]
pub(crate) struct Table {
    memory: Memory,
}

impl Table {
    /// An empty table of `bytes`, or of one bucket if that is more.
    pub fn new(bytes: usize) -> io::Result<Self> {
        Ok(Self {
            memory: Memory::zeroed(bytes.max(128))?,
        })
    }

    /// The place of a key, which starts on its way into the cache.
    #[inline(always)]
    pub fn slot<W: Word>(&self, key: Key<W>) -> Slot<'_, W> {
        let (words, bucket_words) = (self.memory.words(), 8 * W::LIMBS);
        let buckets = words.len() / bucket_words;
        let index = ((u128::from(key.hash()) * buckets as u128) >> 64) as usize;
        let bucket = &words[index * bucket_words..][..bucket_words];
        for line in 0..W::LIMBS {
            prefetch(&bucket[8 * line]);
        }
        Slot { key, bucket }
    }
}

/// A key with the bucket where it belongs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slot<'table, W> {
    pub key: Key<W>,
    bucket: &'table [AtomicU64],
}

impl<W: Word> Slot<'_, W> {
    /// What is known of the key.
    #[inline(always)]
    pub fn read(&self) -> Bounds {
        let bucket = &self.bucket[..8 * W::LIMBS];
        let version = bucket[VERSION].load(Acquire);
        let holders = self.holders(bucket);
        let facts = bucket[FACTS].load(Relaxed);
        fence(Acquire);
        let settled = bucket[VERSION].load(Relaxed) == version & !1;
        let fact = Fact::of(facts, holders.trailing_zeros() as usize % 4);
        std::hint::select_unpredictable(settled & (holders != 0), fact, Fact::NONE).bounds()
    }

    /// Adds `bounds`, which took `nodes` to prove. A new key replaces the entry of least work.
    #[inline(always)]
    pub fn write(&self, bounds: Bounds, nodes: u64) {
        let bucket = &self.bucket[..8 * W::LIMBS];
        let version = bucket[VERSION].load(Relaxed) & !1;
        if bucket[VERSION]
            .compare_exchange(version, version + 1, Acquire, Relaxed)
            .is_err()
        {
            return; // Another thread is writing here, and a table may forget.
        }
        fence(Release);
        let facts = bucket[FACTS].load(Relaxed);
        let work = u64::from((nodes | 1).ilog2()) + 1;
        let (entry, fact) = match self.holders(bucket) {
            0 => (cheapest(facts), Fact::new(bounds, work)),
            holders => {
                let entry = holders.trailing_zeros() as usize;
                let old = Fact::of(facts, entry);
                (
                    entry,
                    Fact::new(bounds.and(old.bounds()), work.max(old.work())),
                )
            }
        };
        let key = &bucket[KEYS + 2 * W::LIMBS * entry..];
        for limb in 0..W::LIMBS {
            key[2 * limb].store(self.key.mine.limb(limb), Relaxed);
            key[2 * limb + 1].store(self.key.theirs.limb(limb), Relaxed);
        }
        let change = (Fact::of(facts, entry).0 ^ fact.0) << (FACT_BITS * entry);
        bucket[FACTS].store(facts ^ change, Relaxed);
        bucket[VERSION].store(version + 2, Release);
    }

    /// A bit for the entry that holds the key, if one does. No key is zero, as unused entries are.
    #[inline(always)]
    fn holders(&self, bucket: &[AtomicU64]) -> u32 {
        let mut holders = 0;
        for entry in 0..ENTRIES {
            let key = &bucket[KEYS + 2 * W::LIMBS * entry..];
            let mut difference = 0;
            for limb in 0..W::LIMBS {
                difference |= key[2 * limb].load(Relaxed) ^ self.key.mine.limb(limb);
                difference |= key[2 * limb + 1].load(Relaxed) ^ self.key.theirs.limb(limb);
            }
            holders |= u32::from(difference == 0) << entry;
        }
        holders
    }
}

/// The entry that took the least work.
#[inline(always)]
fn cheapest(facts: u64) -> usize {
    let rank = |entry: usize| Fact::of(facts, entry).work() << 2 | entry as u64;
    (rank(0).min(rank(1)).min(rank(2)) & 3) as usize
}

/// One entry's bounds, as distances from the unknown ones, and the logarithm of its work.
#[derive(Clone, Copy)]
struct Fact(u64);

impl Fact {
    const NONE: Self = Self(0);

    #[inline(always)]
    fn new(bounds: Bounds, work: u64) -> Self {
        let lower = (bounds.lower - Bounds::UNKNOWN.lower) as u64;
        let upper = (Bounds::UNKNOWN.upper - bounds.upper) as u64;
        Self(lower | upper << 7 | work << 14)
    }

    #[inline(always)]
    fn of(facts: u64, entry: usize) -> Self {
        Self(facts >> (FACT_BITS * entry) & ((1 << FACT_BITS) - 1))
    }

    #[inline(always)]
    fn bounds(self) -> Bounds {
        Bounds {
            lower: Bounds::UNKNOWN.lower + (self.0 & 127) as i32,
            upper: Bounds::UNKNOWN.upper - (self.0 >> 7 & 127) as i32,
        }
    }

    #[inline(always)]
    fn work(self) -> u64 {
        self.0 >> 14
    }
}
