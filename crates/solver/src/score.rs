//! The value of a position.

use std::{cmp::Ordering, fmt, ops::Neg};

use crate::Position;

/// The value of a position for the player to move, when the winner hurries and the loser delays.
///
/// A draw is 0. A win with the *n*th disc on the grid is `1 + (cells − n) / 2`, rounded down, and
/// a loss is the negative of that. Greater is better, and `-score` is the opponent's view.
///
/// ```
/// use gridwright_solver::{Limits, Options, Position, Size, Solver};
///
/// // The first player wins with the seventh disc: 1 + (42 − 7) / 2.
/// let position = Position::parse(Size::STANDARD, "121212")?;
/// let solver = Solver::new(Size::STANDARD, Options::default())?;
/// let score = solver.solve(&position, Limits::NONE)?.value;
/// assert_eq!((score.value(), score.plays_to_end(&position)), (18, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i32);

impl Score {
    /// The score as a number.
    pub const fn value(self) -> i32 {
        self.0
    }

    /// Who wins.
    pub fn outcome(self) -> Outcome {
        match self.0.cmp(&0) {
            Ordering::Less => Outcome::Loss,
            Ordering::Equal => Outcome::Draw,
            Ordering::Greater => Outcome::Win,
        }
    }

    /// How many more discs both players drop from `position`, which has this score, the last one
    /// included. A win on the spot gives 1, and a draw the number of empty cells.
    pub fn plays_to_end(self, position: &Position) -> usize {
        let empty = position.size().cells() - position.discs();
        if self.0 == 0 {
            return empty;
        }
        let at_most = empty.saturating_sub(2 * (self.0.unsigned_abs() as usize - 1));
        // The player to move drops the odd discs from here on.
        let ends_on_winners_disc = (at_most % 2 == 1) == (self.0 > 0);
        at_most.saturating_sub(usize::from(!ends_on_winners_disc))
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// How a game ends for the player to move. Greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// The opponent can force a line.
    Loss = -1,
    /// Neither player can.
    Draw = 0,
    /// The player to move can.
    Win = 1,
}

impl Outcome {
    /// The sign of the score: -1, 0 or 1.
    pub const fn value(self) -> i32 {
        self as i32
    }
}

/// The score of a win with the `plays`th of `empty` remaining discs, or 0 if there are too few.
#[inline(always)]
pub(crate) fn win_in(plays: i32, empty: i32) -> i32 {
    (empty - plays + 2).max(0) >> 1
}

/// The depth of a search for `target`. A win after more discs than this scores too little to
/// change the answer. So the horizon, and not the number of `empty` cells, sets the search's size.
#[inline(always)]
pub(crate) fn horizon(empty: i32, target: i32) -> i32 {
    empty - 2 * (target - 1).max(-target)
}

/// What is proved of a score: it lies in `lower..=upper`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

impl Bounds {
    /// Wider than the scores of any grid.
    pub const UNKNOWN: Self = Self {
        lower: -63,
        upper: 63,
    };

    /// The bounds of a known score.
    pub fn exactly(score: i32) -> Self {
        Self {
            lower: score,
            upper: score,
        }
    }

    /// What a search for `target` proved by returning `bound`.
    #[inline(always)]
    pub fn proved(bound: i32, target: i32) -> Self {
        if bound >= target {
            Self {
                lower: bound,
                ..Self::UNKNOWN
            }
        } else {
            Self {
                upper: bound,
                ..Self::UNKNOWN
            }
        }
    }

    /// Both facts together.
    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self {
            lower: self.lower.max(other.lower),
            upper: self.upper.min(other.upper),
        }
    }

    /// The nearest score within these bounds.
    pub fn clamp(self, score: i32) -> i32 {
        score.clamp(self.lower, self.upper)
    }

    /// The bound that tells whether the score reaches `target`, if either does.
    #[inline(always)]
    pub fn decide(self, target: i32) -> Option<i32> {
        if self.lower >= target {
            Some(self.lower)
        } else {
            (self.upper < target).then_some(self.upper)
        }
    }
}
