//! Finds the exact score with a series of null-window searches, as MTD(f) does.

use crate::bounds::{Bounds, win_in};
use crate::{Size, SolveError};

/// Wins within these numbers of plays are looked for before slower ones.
const QUICK_WINS: [i32; 4] = [5, 9, 11, 13];
/// Quick wins are tried only for scores from this up. Lower ones are soon reached from zero.
const LEAST_QUICK_SCORE: i32 = 7;

/// Narrows `bounds` to one score, in a position with `empty` cells on a grid of `size`. `ask`
/// searches for a target and returns its bound.
///
/// It first finds who wins. Next it tries a few targets far from zero, which ask for a quick win
/// and so need only a shallow search. Then it steps away from zero, one target at a time. That
/// wastes little, because the two costly searches, at the score and just above it, are needed anyway.
pub(crate) fn find_score(
    mut bounds: Bounds,
    size: Size,
    empty: i32,
    mut ask: impl FnMut(i32) -> Result<i32, SolveError>,
) -> Result<i32, SolveError> {
    // Asking first about the likelier winner often settles the outcome in one search. With an even
    // number of rows that is the second player, who can follow up, but on 6×7 it is not.
    let is_underdog = size.rows().is_multiple_of(2) && empty % 2 == 0 && size != Size::STANDARD;
    let first_target = i32::from(!is_underdog);
    while bounds.lower < bounds.upper {
        let quick_wins = QUICK_WINS.iter().map(|&plays| win_in(plays, empty));
        let quick_target = quick_wins
            .filter(|&score| score >= LEAST_QUICK_SCORE && bounds.clamp(0) != 0)
            .map(|score| if bounds.lower > 0 { score } else { 1 - score })
            .find(|&target| bounds.decide(target).is_none());
        let target = quick_target.unwrap_or(first_target.clamp(bounds.lower + 1, bounds.upper));
        bounds = bounds.and(Bounds::proved(ask(target)?, target));
    }
    Ok(bounds.lower)
}
