//! The book of 6×7, which gives the exact score of every position of up to 12 discs.
//!
//! It holds no keys: a position's rank is its place in the file, which is read where it lies. Only
//! positions with an even number of discs are there, since the others are one play from those. The
//! `book` example makes it. All numbers in it are little-endian:
//!
//! 1. The number of sets of column heights, in 4 bytes.
//! 2. Each set, in order: its discs as a bitboard of 8 bytes, and the rank of its first position in
//!    4. Of two mirror images only the lesser is there. A set has a position for each way to give
//!    half of the discs to the player to move, in the order of that player's bitboards.
//! 3. The scores by rank, as three digits of base 40 in each 2 bytes, the lowest first. A digit is
//!    19 more than its score, or 0 for a board that no unfinished game reaches.

use crate::board::{STANDARD, SetBits};
use crate::bounds::win_in;
use crate::{DataFile, Position, Size};

const MOST_DISCS: usize = 12;
const BASE: u16 = 40;
const SCORE_OFFSET: i32 = 19;

/// Pascal's triangle: the ways to choose `k` of `n` discs are at `[n][k]`.
const CHOOSE: [[u16; MOST_DISCS]; MOST_DISCS] = {
    let mut ways = [[0; MOST_DISCS]; MOST_DISCS];
    let mut index = 0;
    while index < MOST_DISCS * MOST_DISCS {
        let (n, k) = (index / MOST_DISCS, index % MOST_DISCS);
        ways[n][k] = match (n, k) {
            (_, 0) => 1,
            (0, _) => 0,
            _ => ways[n - 1][k - 1] + ways[n - 1][k],
        };
        index += 1;
    }
    ways
};

/// The position's score, if the book has it.
pub(crate) fn score(position: &Position) -> Option<i32> {
    let is_covered = position.size() == Size::STANDARD && position.discs() <= MOST_DISCS;
    let file = DataFile::Book.bytes().filter(|_| is_covered)?;
    let (mine, theirs) = position.boards::<u64>();
    let discs = mine | theirs;
    if position.discs().is_multiple_of(2) {
        return look_up(file, mine, discs);
    }
    let playable = STANDARD.playable(discs);
    if STANDARD.completions(mine) & playable != 0 {
        return Some(win_in(1, STANDARD.empty(discs).count_ones() as i32));
    }
    SetBits(playable).try_fold(i32::MIN, |best, bit| {
        Some(best.max(-look_up(file, theirs, discs | 1 << bit)?))
    })
}

/// The score of a position with an even number of `discs`, of which the player to move has `mine`.
fn look_up(file: &[u8], mine: u64, discs: u64) -> Option<i32> {
    let mirror = |board: u64| board.swap_bytes() >> 8;
    let (discs, mine) = (discs, mine).min((mirror(discs), mirror(mine)));
    let (count, rest) = file.split_first_chunk()?;
    let (sets, _) = rest.as_chunks::<12>();
    let sets = sets.get(..u32::from_le_bytes(*count) as usize)?;
    let discs_of = |set: &[u8; 12]| set.first_chunk().map(|&bytes| u64::from_le_bytes(bytes));
    let set = &sets[sets.binary_search_by_key(&Some(discs), discs_of).ok()?];

    // This is the combinatorial number system, on the places of my discs among all discs.
    let place = |bit: usize| (discs & ((1 << bit) - 1)).count_ones() as usize;
    let earlier = (SetBits(mine).zip(1..)).map(|(bit, nth)| usize::from(CHOOSE[place(bit)][nth]));
    let rank = u32::from_le_bytes(*set.last_chunk()?) as usize + earlier.sum::<usize>();
    let digits = rest[size_of_val(sets)..].as_chunks().0.get(rank / 3)?;
    let digit = u16::from_le_bytes(*digits) / BASE.pow(rank as u32 % 3) % BASE;
    (digit != 0).then_some(i32::from(digit) - SCORE_OFFSET)
}
