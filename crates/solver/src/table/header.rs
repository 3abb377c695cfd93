//! The two words of a bucket that describe its entries.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::ENTRIES;

/// A sequence lock, and each entry's priority for staying in the table.
///
/// The low 28 bits hold a priority of four bits for each entry. The rest are a counter, which is odd
/// during a write. A reader that sees the same even header before and after has read no torn entry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Header(u64);

impl Header {
    const LOCK: u64 = 1 << (4 * ENTRIES);

    /// The header before a read of its bucket.
    #[inline(always)]
    pub fn begin_read(word: &AtomicU64) -> Self {
        Self(word.load(Acquire) & !Self::LOCK)
    }

    /// Whether no write has been under way since [`Self::begin_read`].
    #[inline(always)]
    pub fn end_read(self, word: &AtomicU64) -> bool {
        fence(Acquire);
        word.load(Relaxed) == self.0
    }

    /// Takes the lock, unless another thread has it. No thread waits, since a store may be dropped.
    #[inline(always)]
    pub fn begin_write(word: &AtomicU64) -> Option<Self> {
        let open = word.load(Relaxed) & !Self::LOCK;
        word.compare_exchange(open, open | Self::LOCK, Acquire, Relaxed)
            .ok()?;
        fence(Release);
        Some(Self(open))
    }

    /// Stores this header, with the next count.
    #[inline(always)]
    pub fn end_write(self, word: &AtomicU64) {
        word.store(self.0.wrapping_add(2 * Self::LOCK), Release);
    }

    /// This counter, with the priorities of `other`.
    pub fn with_priorities_of(self, other: Self) -> Self {
        Self(self.0 ^ ((self.0 ^ other.0) % Self::LOCK))
    }

    /// The entry of lowest priority, and the header once a proof of `nodes` has replaced it. The
    /// other entries age by that lowest priority, so that even a costly proof is replaced in the end.
    #[inline(always)]
    pub fn replace_cheapest(self, nodes: u64) -> (usize, Self) {
        let mut cheapest = u64::MAX;
        for lane in 0..ENTRIES as u64 {
            cheapest = cheapest.min((self.0 >> (4 * lane) & 15) << 3 | lane);
        }
        let lane = cheapest & 7;
        let priority = u64::from(((nodes | 1).ilog2() + 1).min(15));
        let aged = self.0 - (cheapest >> 3) * 0x111_1111;
        (lane as usize, Self(aged | priority << (4 * lane)))
    }
}

/// What an entry proves, in one byte: the top bit is set if it favours the player to move, and
/// the rest are 64 more than the score that the favoured player is sure of.
#[derive(Clone, Copy)]
pub(super) struct PackedBound(u8);

impl PackedBound {
    /// Bounds so weak that they decide no target.
    pub const ALL_VOID: u64 = 0;
    const FOR_MOVER: u8 = 0x80;
    const EACH_BYTE: u64 = 0x0001_0101_0101_0101;

    #[inline(always)]
    pub fn new(bound: i32, target: i32) -> Self {
        Self(if bound >= target {
            Self::FOR_MOVER | (64 + bound) as u8
        } else {
            (64 - bound) as u8
        })
    }

    #[inline(always)]
    pub fn of(bounds: u64, lane: usize) -> Self {
        Self((bounds >> (8 * lane)) as u8)
    }

    #[inline(always)]
    pub fn put(self, bounds: u64, lane: usize) -> u64 {
        bounds ^ u64::from(Self::of(bounds, lane).0 ^ self.0) << (8 * lane)
    }

    #[inline(always)]
    pub fn bound(self) -> i32 {
        let sure_of = i32::from(self.0 & !Self::FOR_MOVER) - 64;
        if self.0 & Self::FOR_MOVER != 0 {
            sure_of
        } else {
            -sure_of
        }
    }

    /// A bit for each of `bounds` by which the player to move reaches `target`.
    #[inline(always)]
    pub fn lanes_of_mover(bounds: u64, target: i32) -> u32 {
        let tops = Self::EACH_BYTE << 7;
        let enough = (bounds | tops) - Self::EACH_BYTE * (64 + target) as u64;
        // The product gathers the top bits of all bytes in the highest one.
        ((bounds & enough & tops).wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
    }

    /// A bit for each of `bounds` by which the player to move falls short of `target`.
    #[inline(always)]
    pub fn lanes_of_opponent(bounds: u64, target: i32) -> u32 {
        Self::lanes_of_mover(bounds ^ Self::EACH_BYTE << 7, 1 - target)
    }
}
