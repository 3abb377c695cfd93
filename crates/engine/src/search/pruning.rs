//! Where the search cuts corners. None of it can make a proof false: a shallower search still
//! returns only true facts, and a search that is skipped returns an estimate.

use super::Score;

/// Up to this depth, a position's estimate decides how much of a search it gets.
pub const ESTIMATE_DEPTH: i32 = 5;
/// The points for each play of depth that make an estimate safely above the window, or far below.
const SAFE_MARGIN: i32 = 40;
const HOPELESS_MARGIN: i32 = 60;

/// No depth for a position that is safely above `beta`, and one play less for one far below.
#[inline]
pub fn depth_worth_searching(depth: i32, estimate: Score, beta: Score) -> i32 {
    if estimate - SAFE_MARGIN * depth >= beta {
        0
    } else if estimate + HOPELESS_MARGIN * depth < beta {
        depth - 1
    } else {
        depth
    }
}

/// How many plays are tried before the rest are taken to be no better.
#[inline]
pub fn plays_worth_trying(depth: i32) -> i32 {
    4 + 3 * depth * depth
}

/// How much less deeply a play is searched after so many others have failed.
#[inline]
pub fn reduction(depth: i32, tried: i32) -> i32 {
    let twice_log = |n: i32| (n * n).ilog2() as i32;
    ((96 + 13 * twice_log(depth) * twice_log(tried)) / 128).min(depth - 1)
}
