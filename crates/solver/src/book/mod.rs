//! The opening books. That of 6×7 has the exact scores of the positions that are slowest to search.
//!
//! Its file is a sorted array of 64-bit little-endian words. Each has a position's [`key`] in its
//! high seven bytes and the score in the low one. The `book` example makes it.

mod lines;

pub use lines::Lines;

use crate::board::Layout;
use crate::{Position, Size};

static BOOK: &[u8] = include_bytes!("../../data/book.bin");

/// A number that only this position and its mirror image have, on a grid that has a book.
pub fn key(position: &Position) -> u64 {
    let layout = Layout::<u64>::new(position.size());
    let key = position.key(&layout);
    key.min(layout.mirror(key))
}

/// The file for these positions and scores.
pub fn encode(scores: impl IntoIterator<Item = (Position, i8)>) -> Vec<u8> {
    let word =
        |(position, score): (Position, i8)| key(&position) << 8 | u64::from(score.cast_unsigned());
    to_file(scores.into_iter().map(word))
}

fn to_file(words: impl Iterator<Item = u64>) -> Vec<u8> {
    let mut words: Vec<u64> = words.collect();
    words.sort_unstable();
    words.into_iter().flat_map(u64::to_le_bytes).collect()
}

/// The position's score, if the book has it.
pub(crate) fn score(position: &Position) -> Option<i32> {
    if position.size() != Size::STANDARD {
        return None;
    }
    let words = BOOK.as_chunks().0;
    let index = words.binary_search_by_key(&key(position), |&word| u64::from_le_bytes(word) >> 8);
    index.ok().map(|index| words[index][0].cast_signed().into())
}
