//! The four ways to move or face.

use std::fmt;
use std::str::FromStr;

use crate::Invalid;

/// A way to move or face. It is written as its capital letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Toward lower Y.
    North,
    /// Toward higher Y.
    South,
    /// Toward higher X.
    East,
    /// Toward lower X.
    West,
}

impl Direction {
    /// All four, in the order in which they are listed and ties are broken.
    pub const ALL: [Self; 4] = [Self::North, Self::South, Self::East, Self::West];

    /// `N`, `S`, `E` or `W`.
    pub const fn letter(self) -> char {
        ['N', 'S', 'E', 'W'][self as usize]
    }

    /// `north`, `south`, `east` or `west`.
    pub const fn name(self) -> &'static str {
        ["north", "south", "east", "west"][self as usize]
    }

    /// Its degrees clockwise from north.
    pub const fn degrees(self) -> f64 {
        [0.0, 180.0, 90.0, 270.0][self as usize]
    }

    /// What one step adds to X and to Y.
    pub(crate) const fn offset(self) -> (i64, i64) {
        [(0, -1), (0, 1), (1, 0), (-1, 0)][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(out)
    }
}

/// Reads a letter or a name, in either case.
impl FromStr for Direction {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let text = text.trim();
        let spells = |word: &str| text.eq_ignore_ascii_case(word);
        Self::ALL
            .into_iter()
            .find(|direction| spells(direction.name()) || spells(&direction.name()[..1]))
            .ok_or_else(|| Invalid::new("a direction is n, s, e or w"))
    }
}
