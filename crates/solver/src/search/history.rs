//! Which plays have lately ended searches: the countermove and killer heuristics.
//!
//! Meeting similar positions with the same plays leads to the same column heights, where the
//! table's proofs can be used again.

use super::NullWindow;
use crate::board::{Shape, Word};

/// The bits of the widest board.
const CELLS: usize = 128;
/// A score lies between this and its negative.
const MOST: i16 = 1 << 12;
/// Each result moves a score by one part in 2³ of the way to that limit.
const RATE_BITS: u32 = 3;

/// A score for each cell in each context. One context is the opponent's last play, and the other
/// is the number of empty cells.
pub(super) struct History(Vec<[i16; CELLS]>);

impl History {
    /// No play has a score yet. The 6×7 grid keeps no history, since its network does well alone.
    pub fn new<S: Shape>() -> Self {
        let contexts = if S::IS_STANDARD { 0 } else { 3 * CELLS };
        Self(vec![[0; CELLS]; contexts])
    }

    /// How well the play on `cell` has done in positions like `window`.
    #[inline(always)]
    pub fn score<S: Shape>(&self, window: &NullWindow<S>, cell: S::Word) -> i32 {
        let ([reply, killer], cell) = (contexts(window), index(cell));
        i32::from(self.0[reply][cell] + self.0[killer][cell])
    }

    /// Notes that a play reached the target, or that it failed where a later one did not.
    #[inline(always)]
    pub fn note<S: Shape>(&mut self, window: &NullWindow<S>, cell: S::Word, succeeded: bool) {
        let limit = if succeeded { MOST } else { -MOST };
        for context in contexts(window) {
            let score = &mut self.0[context][index(cell)];
            *score += (limit - *score) >> RATE_BITS;
        }
    }
}

#[inline(always)]
fn contexts<S: Shape>(window: &NullWindow<S>) -> [usize; 2] {
    let empty = window.empty as usize;
    [
        empty % 2 * CELLS + window.last_bit as usize % CELLS,
        2 * CELLS + empty,
    ]
}

#[inline(always)]
fn index(cell: impl Word) -> usize {
    cell.lowest_bit() as usize % CELLS
}
