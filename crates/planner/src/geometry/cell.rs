//! One cell of the grid.

use std::fmt;
use std::num::IntErrorKind;
use std::str::FromStr;

use crate::{Direction, Invalid};

/// A cell. It is written and read as `X,Y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// The column, which grows to the east.
    pub x: i64,
    /// The row, which grows to the south.
    pub y: i64,
}

impl Cell {
    /// The largest size of a coordinate or a range that a user may give.
    pub const LIMIT: i64 = 10_000_000;

    /// The cell in column `x` of row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The cell that lies `distance` steps away.
    pub const fn moved(self, direction: Direction, distance: i64) -> Self {
        let (east, south) = direction.offset();
        Self::new(self.x + east * distance, self.y + south * distance)
    }

    /// The number of steps to `other` with nothing in the way.
    pub(crate) const fn steps_to(self, other: Self) -> u64 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }

    /// The point at its centre.
    pub(crate) const fn centre(self) -> [f64; 2] {
        [self.x as f64, self.y as f64]
    }

    /// This cell, unless it is past [`Cell::LIMIT`].
    pub fn checked(self) -> Result<Self, Invalid> {
        let allowed = -Self::LIMIT..=Self::LIMIT;
        if allowed.contains(&self.x) && allowed.contains(&self.y) {
            Ok(self)
        } else {
            Err(past_limit())
        }
    }
}

fn past_limit() -> Invalid {
    Invalid::limit("a coordinate must be between -10,000,000 and 10,000,000")
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{},{}", self.x, self.y)
    }
}

/// Reads `X,Y`, within [`Cell::LIMIT`]. Spaces and a pair of brackets make no difference.
impl FromStr for Cell {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let malformed = || Invalid::new("a cell is two whole numbers, written X,Y");
        let coordinate = |text: &str| {
            text.trim()
                .parse::<i64>()
                .map_err(|error| match error.kind() {
                    IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => past_limit(),
                    _ => malformed(),
                })
        };
        let text = text.trim();
        let inside = |open: char, close: char| text.strip_prefix(open)?.strip_suffix(close);
        let bare = inside('(', ')')
            .or_else(|| inside('[', ']'))
            .unwrap_or(text);
        let (x, y) = bare.split_once(',').ok_or_else(malformed)?;
        Self::new(coordinate(x)?, coordinate(y)?).checked()
    }
}
