//! Forward pruning and reductions. Neither can make a proof false: a shallower search still
//! returns only true proofs, and a search that is skipped returns an estimate.

use crate::score::Score;

/// Up to this depth, a position's estimate decides how much of a search it gets.
pub const ESTIMATE_DEPTH: i32 = 5;
/// The points for each play of depth that make an estimate safely above the window, or far below.
const FUTILITY_MARGIN: i32 = 40;
const RAZOR_MARGIN: i32 = 60;

/// Reverse futility pruning and razoring: no search for a position that is safely above `beta`,
/// and one play less for a position far below it.
#[inline]
pub fn depth_worth_searching(depth: i32, estimate: Score, beta: Score) -> i32 {
    if estimate - FUTILITY_MARGIN * depth >= beta {
        0
    } else if estimate + RAZOR_MARGIN * depth < beta {
        depth - 1
    } else {
        depth
    }
}

/// Late move pruning: how many plays are tried before the rest are taken to be no better.
#[inline]
pub fn plays_worth_trying(depth: i32) -> i32 {
    4 + 3 * depth * depth
}

/// Late move reduction: how much less deeply a play is searched after so many others have failed.
#[inline]
pub fn reduction(depth: i32, tried: i32) -> i32 {
    let twice_log = |n: i32| (n * n).ilog2() as i32;
    ((96 + 13 * twice_log(depth) * twice_log(tried)) / 128).min(depth - 1)
}

/// When every play needs a value, how much less deeply the play of this rank is searched. That
/// keeps most of the time for the contenders. It is even, because estimates swing from one play
/// of depth to the next.
pub fn multi_pv_reduction(depth: i32, rank: usize) -> i32 {
    match (depth, rank) {
        (10.., 7..) => 4,
        (8.., 3..) => 2,
        _ => 0,
    }
}
