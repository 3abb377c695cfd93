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
