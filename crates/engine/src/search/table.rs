//! The transposition table: what the search remembers of positions, shared between threads without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::board::Move;
use crate::memory::largest_table;
use crate::score::Score;

/// How a stored score relates to the real one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    AtLeast,
    AtMost,
    Exact,
}

/// The result of searching one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableEntry {
    pub score: Score,
    pub bound: Bound,
    pub depth: u8,
    pub best: Move,
}

impl TableEntry {
    /// Whether the score answers a search of this depth and window. A proof holds at any depth,
    /// but "no quicker win than this" is no proof.
    #[inline]
    pub fn settles(self, depth: i32, alpha: Score, beta: Score) -> bool {
        let deep = i32::from(self.depth) >= depth || self.score == Score::TIE;
        let high = self.score >= beta && self.bound != Bound::AtMost;
        let low = self.score <= alpha && self.bound != Bound::AtLeast;
        (high && (deep || self.score.is_win()))
            || (low && (deep || self.score.is_loss()))
            || (deep && self.bound == Bound::Exact)
    }

    #[inline]
    fn pack(self, age: u8) -> u64 {
        let [low, high] = (self.score.0 as i16).to_le_bytes();
        u64::from_le_bytes([
            low,
            high,
            self.bound as u8,
            self.depth,
            self.best.0,
            age,
            0,
            0,
        ])
    }

    #[inline]
    fn unpack(data: u64) -> (Self, u8) {
        let [low, high, bound, depth, best, age, ..] = data.to_le_bytes();
        let entry = Self {
            score: Score(i16::from_le_bytes([low, high]).into()),
            bound: match bound {
                0 => Bound::AtLeast,
                1 => Bound::AtMost,
                _ => Bound::Exact,
            },
            depth,
            best: Move(best),
        };
        (entry, age)
    }
}

/// The key's check word XORed with the entry, and the entry. If two threads write a slot at once
/// and its words are mixed up, it matches no key (Hyatt and Mann's lockless hashing).
type Slot = [AtomicU64; 2];

/// A hash table in which one half of a key picks a pair of slots and the other half is checked.
pub struct Table {
    /// The first slot keeps the deepest entry of this search, and the second the latest.
    pairs: Box<[[Slot; 2]]>,
    age: u8,
}

impl Table {
    /// A table of this size, or the largest that there is memory for. The system hands out its pages only as they are touched.
    pub fn new(bytes: usize) -> Self {
        Self {
            pairs: largest_table(bytes, |bytes| {
                bytemuck::try_zeroed_slice_box(bytes / size_of::<[Slot; 2]>()).ok()
            }),
            age: 0,
        }
    }

    /// Lets the next search replace what is here, however deep.
    pub fn next_generation(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    #[inline]
    pub fn get(&self, key: [u64; 2]) -> Option<TableEntry> {
        let found = self
            .pair(key)
            .iter()
            .map(read)
            .find(|&(check, _)| check == key[1]);
        found.map(|(_, data)| TableEntry::unpack(data).0)
    }

    #[inline]
    pub fn put(&self, key: [u64; 2], entry: TableEntry) {
        let [deepest, latest] = self.pair(key);
        let (check, data) = read(deepest);
        let (old, age) = TableEntry::unpack(data);
        let replaces = check == key[1] || age != self.age || entry.depth >= old.depth;
        let slot = if replaces { deepest } else { latest };
        let data = entry.pack(self.age);
        slot[0].store(key[1] ^ data, Relaxed);
        slot[1].store(data, Relaxed);
    }

    #[inline]
    fn pair(&self, key: [u64; 2]) -> &[Slot; 2] {
        &self.pairs[((u128::from(key[0]) * self.pairs.len() as u128) >> 64) as usize]
    }
}

#[inline]
fn read(slot: &Slot) -> (u64, u64) {
    let data = slot[1].load(Relaxed);
    (slot[0].load(Relaxed) ^ data, data)
}
