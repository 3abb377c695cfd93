//! A monotone priority queue for very many cells with nearby keys.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The buckets in the ring, a power of two.
const RING: usize = 4096;

/// A key's bits, which order as the key does, and a position.
type Entry = (u64, u32);

/// Gives positions in the order of their keys, which are not negative. It is fastest if no key is
/// much less than the last one taken, or more than some thousands of buckets above it.
///
/// The keys just ahead wait unsorted in a ring of buckets (Dial, 1969), and a bucket is sorted when
/// its turn comes. Keys beyond the ring wait in a heap.
#[derive(Default)]
pub(super) struct BucketQueue {
    buckets_per_key: f64,
    /// The number of the bucket whose turn it is, and its entries with the least last.
    turn: i64,
    current: Vec<Entry>,
    ring: Vec<Vec<Entry>>,
    /// A bit for each bucket of the ring that holds anything.
    filled: Vec<u64>,
    beyond: BinaryHeap<Reverse<Entry>>,
    /// Emptied buckets, whose memory is still in the cache.
    spare: Vec<Vec<Entry>>,
}

impl BucketQueue {
    /// Empties the queue, and sets how far apart the keys of one bucket can be.
    pub(super) fn reset(&mut self, width: f64) {
        self.ring.resize_with(RING, Vec::new);
        self.filled.resize(RING / 64, 0);
        self.beyond.clear();
        self.current.clear();
        while self.advance() {
            self.current.clear();
        }
        (self.buckets_per_key, self.turn) = (1.0 / width, 0);
    }

    #[inline]
    pub(super) fn push(&mut self, key: f64, position: usize) {
        let (entry, bucket) = ((key.to_bits(), position as u32), self.bucket_of(key));
        if bucket <= self.turn {
            match self.current.last() {
                Some(last) if last.0 < entry.0 => self.insert(entry),
                _ => self.current.push(entry),
            }
        } else if bucket - self.turn < RING as i64 {
            let slot = bucket as usize % RING;
            if self.ring[slot].is_empty() {
                self.open(slot);
            }
            self.ring[slot].push(entry);
        } else {
            self.beyond.push(Reverse(entry));
        }
    }

    /// The least key and its position.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<(f64, usize)> {
        if self.current.is_empty() {
            self.advance();
        }
        let (key, position) = self.current.pop()?;
        Some((f64::from_bits(key), position as usize))
    }

    #[inline]
    fn bucket_of(&self, key: f64) -> i64 {
        (key * self.buckets_per_key) as i64
    }

    fn insert(&mut self, entry: Entry) {
        let place = self.current.partition_point(|other| other.0 >= entry.0);
        self.current.insert(place, entry);
    }

    fn open(&mut self, slot: usize) {
        self.filled[slot / 64] |= 1 << (slot % 64);
        self.ring[slot] = self.spare.pop().unwrap_or_default();
    }

    /// Gives the turn to the next bucket that holds anything, and tells whether there is one.
    fn advance(&mut self) -> bool {
        let in_heap = |queue: &Self| {
            let Reverse((key, _)) = queue.beyond.peek()?;
            Some(queue.bucket_of(f64::from_bits(*key)))
        };
        let in_ring = self.next_in_ring();
        let Some(turn) = in_ring.into_iter().chain(in_heap(self)).min() else {
            return false;
        };
        self.turn = turn;
        if in_ring == Some(turn) {
            let slot = turn as usize % RING;
            self.filled[slot / 64] &= !(1 << (slot % 64));
            let bucket = std::mem::take(&mut self.ring[slot]);
            (self.spare).push(std::mem::replace(&mut self.current, bucket));
        }
        while in_heap(self) == Some(turn) {
            self.current.extend(self.beyond.pop().map(|entry| entry.0));
        }
        self.current.sort_unstable_by_key(|entry| Reverse(entry.0));
        true
    }

    fn next_in_ring(&self) -> Option<i64> {
        let mut ahead = 1;
        while ahead < RING {
            let slot = (self.turn as usize + ahead) % RING;
            match self.filled[slot / 64] >> (slot % 64) {
                0 => ahead += 64 - slot % 64,
                bits => return Some(self.turn + ahead as i64 + i64::from(bits.trailing_zeros())),
            }
        }
        None
    }
}
