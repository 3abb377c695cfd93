//! The eight ways to step.

use std::fmt;

use crate::{Cell, Direction};

/// A way to step, straight or diagonal. It is written as one or two capital letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Heading {
    /// Toward lower Y.
    North,
    /// Toward higher Y.
    South,
    /// Toward higher X.
    East,
    /// Toward lower X.
    West,
    /// Toward higher X and lower Y.
    NorthEast,
    /// Toward lower X and lower Y.
    NorthWest,
    /// Toward higher X and higher Y.
    SouthEast,
    /// Toward lower X and higher Y.
    SouthWest,
}

impl Heading {
    /// All eight, the straight ones first, in the order in which they are listed.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::South,
        Self::East,
        Self::West,
        Self::NorthEast,
        Self::NorthWest,
        Self::SouthEast,
        Self::SouthWest,
    ];

    /// `N`, `NE` and so on.
    pub const fn letters(self) -> &'static str {
        ["N", "S", "E", "W", "NE", "NW", "SE", "SW"][self as usize]
    }

    /// What one step adds to X and to Y.
    pub const fn offset(self) -> (i64, i64) {
        let east = [0, 0, 1, -1, 1, -1, 1, -1];
        let south = [-1, 1, 0, 0, -1, -1, 1, 1];
        (east[self as usize], south[self as usize])
    }

    /// Whether a step changes both X and Y.
    pub const fn is_diagonal(self) -> bool {
        self as usize >= Self::NorthEast as usize
    }

    /// The cell that lies so many steps from `cell`.
    pub const fn moved(self, cell: Cell, steps: i64) -> Cell {
        let (east, south) = self.offset();
        Cell::new(cell.x + east * steps, cell.y + south * steps)
    }

    /// The heading with the signs of an offset. For no offset at all it is north.
    #[inline]
    pub(crate) const fn toward(east: i64, south: i64) -> Self {
        use Heading::*;
        const BY_SIGNS: [[Heading; 3]; 3] = [
            [NorthWest, North, NorthEast],
            [West, North, East],
            [SouthWest, South, SouthEast],
        ];
        BY_SIGNS[(south.signum() + 1) as usize][(east.signum() + 1) as usize]
    }
}

impl From<Direction> for Heading {
    fn from(direction: Direction) -> Self {
        Self::ALL[direction as usize]
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.letters())
    }
}
