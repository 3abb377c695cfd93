//! A priority queue for very many cells with nearby keys, which gives them a bucket at a time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The buckets in the ring, a power of two.
const RING: usize = 1024;

/// Gives positions in the order of their keys, rounded to a bucket (Dial, 1969). A key below the
/// bucket whose turn it is goes into that one.
///
/// The buckets just ahead are a ring, and the keys beyond it wait in a heap.
#[derive(Default)]
pub(super) struct BucketQueue {
    buckets_per_key: f64,
    /// The number of the bucket whose turn it is.
    turn: i64,
    ring: Vec<Vec<u32>>,
    /// A bit for each bucket of the ring that has been opened.
    opened: [u64; RING / 64],
    beyond: BinaryHeap<Reverse<(i64, u32)>>,
    /// Emptied buckets, whose memory is still in the cache.
    spare: Vec<Vec<u32>>,
}

impl BucketQueue {
    /// Starts afresh with buckets of this width. The queue must be empty.
    pub(super) fn start(&mut self, width: f64) {
        self.ring.resize_with(RING, Vec::new);
        (self.buckets_per_key, self.turn) = (1.0 / width, 0);
    }

    /// Moves every position that is left to the end of `all`.
    pub(super) fn drain_into(&mut self, all: &mut Vec<u32>) {
        all.extend(self.beyond.drain().map(|Reverse((_, position))| position));
        while let Some(turn) = self.next_in_ring() {
            self.turn = turn;
            let mut bucket = self.close(turn as usize % RING);
            all.append(&mut bucket);
            self.spare.push(bucket);
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, key: f64, position: u32) {
        let bucket = self.bucket_of(key).max(self.turn);
        if bucket - self.turn >= RING as i64 {
            return self.push_beyond(bucket, position);
        }
        let slot = bucket as usize % RING;
        if self.ring[slot].capacity() == 0 {
            self.open(slot);
        }
        self.ring[slot].push(position);
    }

    /// Replaces `batch` with the first bucket, unless none is left that could hold a key up to
    /// `limit`.
    #[inline]
    pub(super) fn take(&mut self, batch: &mut Vec<u32>, limit: f64) -> bool {
        let (in_ring, in_heap) = (self.next_in_ring(), self.next_in_heap());
        let first = in_ring.into_iter().chain(in_heap).min();
        let Some(turn) = first.filter(|&turn| turn <= self.bucket_of(limit)) else {
            return false;
        };
        self.turn = turn;
        batch.clear();
        if in_ring == Some(turn) {
            let bucket = self.close(turn as usize % RING);
            self.spare.push(std::mem::replace(batch, bucket));
        }
        while self.next_in_heap() == Some(turn) {
            batch.extend(self.beyond.pop().map(|Reverse((_, position))| position));
        }
        true
    }

    /// A whole number of widths lies in the middle of a bucket, where rounding cannot move it out.
    /// From 2⁵² up, the bits of a float count in ones, which is quicker than a conversion.
    #[inline]
    fn bucket_of(&self, key: f64) -> i64 {
        const WHOLE: f64 = (1_u64 << 52) as f64;
        ((key * self.buckets_per_key + WHOLE).to_bits() - WHOLE.to_bits()) as i64
    }

    #[cold]
    fn push_beyond(&mut self, bucket: i64, position: u32) {
        self.beyond.push(Reverse((bucket, position)));
    }

    #[inline]
    fn open(&mut self, slot: usize) {
        self.opened[slot / 64] |= 1 << (slot % 64);
        self.ring[slot] = self.spare.pop().unwrap_or_default();
    }

    #[inline]
    fn close(&mut self, slot: usize) -> Vec<u32> {
        self.opened[slot / 64] &= !(1 << (slot % 64));
        std::mem::take(&mut self.ring[slot])
    }

    #[inline]
    fn next_in_heap(&self) -> Option<i64> {
        self.beyond.peek().map(|&Reverse((bucket, _))| bucket)
    }

    #[inline]
    fn next_in_ring(&self) -> Option<i64> {
        let mut ahead = 0;
        while ahead < RING {
            let slot = (self.turn as usize + ahead) % RING;
            match self.opened[slot / 64] >> (slot % 64) {
                0 => ahead += 64 - slot % 64,
                bits => return Some(self.turn + ahead as i64 + i64::from(bits.trailing_zeros())),
            }
        }
        None
    }
}
