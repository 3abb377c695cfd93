//! From questions of yes or no to a score: which target to try next.

use std::cmp::Reverse;

use crate::score::{Bounds, win_in};
use crate::{SolveError, Solved};

/// Wins within these numbers of plays are looked for first.
const QUICK_WINS: [i32; 4] = [5, 9, 11, 13];
/// A lower score is near enough to zero to be reached from there.
const LEAST_QUICK_SCORE: i32 = 7;

/// Narrows `bounds` to one score, in a position with `empty` cells. `ask` searches for a target
/// and returns its bound.
///
/// A target far from zero asks for a quick win, so its search is shallow and cheap. A few such
/// come first. After them it steps from zero towards the score. That wastes little, since the
/// costly searches are the two that no order avoids: at the score, and just above it.
pub(crate) fn narrow(
    mut bounds: Bounds,
    empty: i32,
    mut ask: impl FnMut(i32) -> Result<Solved<i32>, SolveError>,
) -> Result<i32, SolveError> {
    // The player whose quick win took longer to rule out is the likelier to have a slower one.
    let mut attacks = [(true, 0), (false, 0)];
    for score in QUICK_WINS.map(|plays| win_in(plays, empty)) {
        attacks.sort_by_key(|&(_, nodes)| Reverse(nodes));
        for (is_mine, nodes) in &mut attacks {
            let target = if *is_mine { score } else { 1 - score };
            let may_be_drawn = bounds.clamp(0) == 0;
            if score >= LEAST_QUICK_SCORE && may_be_drawn && bounds.decide(target).is_none() {
                let answer = ask(target)?;
                bounds = bounds.and(Bounds::proved(answer.value, target));
                *nodes = answer.nodes;
            }
        }
    }
    while bounds.lower < bounds.upper {
        let target = 1.clamp(bounds.lower + 1, bounds.upper);
        bounds = bounds.and(Bounds::proved(ask(target)?.value, target));
    }
    Ok(bounds.lower)
}
