//! The opening book: exact scores of the 6×7 positions that are slowest to search.
//!
//! The file is a sorted array of 64-bit little-endian words. Each has a position's [`key`] in its
//! high seven bytes and the score in the low one. The `book` example makes it.

use crate::board::STANDARD;
use crate::{Position, Size};

static BOOK: &[u8] = include_bytes!("../data/book.bin");

/// A number that only this 6×7 position and its mirror image have: the discs of the player to
/// move, with a mark on top of each column.
pub fn key(position: &Position) -> u64 {
    let (mine, theirs) = position.boards::<u64>();
    let key = mine | STANDARD.surface(mine | theirs);
    key.min(key.swap_bytes() >> 8)
}

/// The file for these positions and scores.
pub fn encode(scores: impl IntoIterator<Item = (Position, i8)>) -> Vec<u8> {
    let word =
        |(position, score): (Position, i8)| key(&position) << 8 | u64::from(score.cast_unsigned());
    let mut words: Vec<u64> = scores.into_iter().map(word).collect();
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
