//! Scores inside the search.

use std::ops::{Add, Neg, Sub};

use crate::Value;

/// A position's worth to the player to move, on the scale of [`Value::score`].
///
/// Wins, losses and exactly 0 are proofs, and everything else is an estimate. The search keeps one
/// invariant: a proof that it returns is a true bound, on the side that its window implies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub i32);

impl Score {
    pub const INFINITE: Self = Self(20_000);
    pub const TIE: Self = Self(0);
    /// Stands for an even position that is not a proved tie.
    pub const EVEN: Self = Self(-1);
    const LARGEST_ESTIMATE: i32 = 3_000;
    const SLOWEST_WIN: i32 = 5_000;

    /// A win within so many of the winner's plays.
    pub const fn win(plays: u32) -> Self {
        Self(Value::Win(plays).score())
    }

    pub const fn loss(plays: u32) -> Self {
        Self(Value::Loss(plays).score())
    }

    /// The nearest score that cannot be taken for a proof.
    #[inline]
    pub fn estimate(points: i32) -> Self {
        match points {
            0 => Self::EVEN,
            _ => Self(points.clamp(-Self::LARGEST_ESTIMATE, Self::LARGEST_ESTIMATE)),
        }
    }

    #[inline]
    pub fn is_win(self) -> bool {
        self.0 >= Self::SLOWEST_WIN
    }

    #[inline]
    pub fn is_loss(self) -> bool {
        (-self).is_win()
    }

    #[inline]
    pub fn is_decisive(self) -> bool {
        self.is_win() || self.is_loss()
    }

    #[inline]
    pub fn is_proof(self) -> bool {
        self.is_decisive() || self == Self::TIE
    }

    /// The score before one of the player's own plays, given the score after it.
    #[inline]
    pub fn earlier(self) -> Self {
        self - i32::from(self.is_win())
    }

    /// The inverse of [`Score::earlier`], for the bounds of a window.
    #[inline]
    pub fn later(self) -> Self {
        self + i32::from(self.is_win())
    }

    pub fn value(self) -> Value {
        let plays = Self::win(0).0.abs_diff(self.0.abs());
        match self {
            Self::TIE => Value::Tie,
            _ if self.is_win() => Value::Win(plays),
            _ if self.is_loss() => Value::Loss(plays),
            Self(points) => Value::Estimate(points),
        }
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    #[inline]
    fn add(self, points: i32) -> Self {
        Self(self.0 + points)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    #[inline]
    fn sub(self, points: i32) -> Self {
        Self(self.0 - points)
    }
}
