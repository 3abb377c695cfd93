//! What a search for a path of straight steps gives, and why a search can fail.

use crate::field::grouped;
use crate::search::far;
#[cfg(doc)]
use crate::{Cell, Travel};
use crate::{Invalid, Path};

/// The answer to a query. The first that applies is given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The agent cannot be where it starts.
    StartBlocked,
    /// The objective cannot be entered.
    ObjectiveBlocked,
    /// It is proved that no path joins the two.
    NoPath,
    /// A cheapest path, and among those one that enters the fewest slow cells. It has no steps if
    /// the agent is there already.
    Found(Path),
}

/// Why a query has no answer. It says nothing of whether there is a path.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The query is out of range, as when a cell is past [`Cell::LIMIT`].
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// The caller's flag was set.
    #[error("the search was cancelled")]
    Cancelled,
    /// Too much quicksand, or too much of kinds without shapes, decides the answer.
    #[error(
        "the search needs more than {} cells of quicksand or the like, which is over its limit",
        grouped(far::CELL_LIMIT as u64)
    )]
    TooManyCells,
    /// The world is endless, and this needs a grid or [`Travel::within`].
    #[error("in an endless world, a box is needed for {0}: give one with --within X,Y:X,Y")]
    NeedsBox(&'static str),
}
