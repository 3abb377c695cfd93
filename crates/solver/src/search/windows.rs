//! From questions of yes or no to a score: which target to try next.

use crate::SolveError;
use crate::score::{Bounds, win_in};

/// Wins within these numbers of plays are looked for before slower ones.
const QUICK_WINS: [i32; 4] = [5, 9, 11, 13];
/// A lower score is near enough to zero to be reached from there.
const LEAST_QUICK_SCORE: i32 = 7;

/// Narrows `bounds` to one score, in a position with `empty` cells. `ask` searches for a target
/// and returns its bound.
///
/// First it finds who wins. A target far from zero asks for a quick win, so its search is shallow
/// and cheap, and a few such come next. Then it steps away from zero. That wastes little, since
/// the costly searches are the two that no order avoids: at the score, and just above it.
pub(crate) fn narrow(
    mut bounds: Bounds,
    empty: i32,
    mut ask: impl FnMut(i32) -> Result<i32, SolveError>,
) -> Result<i32, SolveError> {
    while bounds.lower < bounds.upper {
        let quick_wins = QUICK_WINS.iter().map(|&plays| win_in(plays, empty));
        let quick_target = quick_wins
            .filter(|&score| score >= LEAST_QUICK_SCORE && bounds.clamp(0) != 0)
            .map(|score| if bounds.lower > 0 { score } else { 1 - score })
            .find(|&target| bounds.decide(target).is_none());
        let target = quick_target.unwrap_or(1.clamp(bounds.lower + 1, bounds.upper));
        bounds = bounds.and(Bounds::proved(ask(target)?, target));
    }
    Ok(bounds.lower)
}
