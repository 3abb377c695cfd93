//! Which plays have lately ended searches: the history heuristic, in three contexts.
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
/// The threats of both players are hashed to so many bits.
const THREAT_BITS: u32 = 8;
/// How many contexts each player has.
const CONTEXTS: usize = 1 + CELLS + (1 << THREAT_BITS);
/// The weight of each kind of context in the order of [`contexts`], in eighths.
const WEIGHTS: [i32; 3] = [11, 8, 11];

/// A score for each cell in each context.
#[derive(Debug)]
pub(crate) struct History(Vec<[i16; CELLS]>);

impl History {
    /// The memory of one history.
    pub const BYTES: usize = 2 * CONTEXTS * size_of::<[i16; CELLS]>();

    /// No play has a score yet. The 6×7 grid keeps no history, since its network does well alone.
    pub(super) fn new<S: Shape>() -> Self {
        let contexts = if S::IS_STANDARD { 0 } else { 2 * CONTEXTS };
        Self(vec![[0; CELLS]; contexts])
    }

    /// How well the play on `cell` has done in positions like `window`.
    #[inline(always)]
    pub(super) fn score<S: Shape>(&self, window: &NullWindow<S>, cell: S::Word) -> i32 {
        let mut eighths = 0;
        for (context, weight) in contexts(window).into_iter().zip(WEIGHTS) {
            eighths += weight * i32::from(self.0[context][index(cell)]);
        }
        eighths >> 3
    }

    /// Notes that a play reached the target, or that it failed where a later one did not.
    #[inline(always)]
    pub(super) fn note<S: Shape>(
        &mut self,
        window: &NullWindow<S>,
        cell: S::Word,
        succeeded: bool,
    ) {
        let limit = if succeeded { MOST } else { -MOST };
        for context in contexts(window) {
            let score = &mut self.0[context][index(cell)];
            *score += (limit - *score) >> RATE_BITS;
        }
    }
}

/// The player to move: alone, with the opponent's last play, and with the threats on the grid.
#[inline(always)]
fn contexts<S: Shape>(window: &NullWindow<S>) -> [usize; 3] {
    let (node, player) = (&window.node, window.empty as usize % 2 * CONTEXTS);
    let threats = (node.my_threats.hash().rotate_left(17) ^ node.their_threats.hash()).hash();
    [
        player,
        player + 1 + window.last_bit as usize % CELLS,
        player + 1 + CELLS + (threats >> (64 - THREAT_BITS)) as usize,
    ]
}

#[inline(always)]
fn index(cell: impl Word) -> usize {
    cell.lowest_bit() as usize % CELLS
}
