//! The two sides.

use std::fmt;

/// One of the two players. Player 1 starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// The player who starts.
    One,
    /// The player who replies.
    Two,
}

impl Player {
    /// Both players, in order.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// The other player.
    pub const fn opponent(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }

    /// 0 or 1, for arrays.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// 1 or 2, as people count.
    pub const fn number(self) -> usize {
        self.index() + 1
    }

    /// The mark of this player's ordinary discs: `@` or `#`.
    pub const fn mark(self) -> char {
        match self {
            Self::One => '@',
            Self::Two => '#',
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Player {}", self.number())
    }
}
