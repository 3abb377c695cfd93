//! From questions of yes or no to a score: which target to try next.

use crate::SolveError;
use crate::score::Bounds;

/// Narrows `bounds` to one score. `ask` searches for a target and returns its bound.
pub(crate) fn narrow(
    mut bounds: Bounds,
    mut ask: impl FnMut(i32) -> Result<i32, SolveError>,
) -> Result<i32, SolveError> {
    while bounds.lower < bounds.upper {
        let middle = (bounds.lower + bounds.upper).div_euclid(2);
        let target = 1 + if middle <= 0 {
            middle.min(bounds.lower / 2)
        } else {
            middle.max(bounds.upper / 2)
        };
        bounds = bounds.and(Bounds::proved(ask(target)?, target));
    }
    Ok(bounds.lower.min(bounds.upper))
}
