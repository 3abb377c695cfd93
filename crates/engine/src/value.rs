//! What a position or a play is worth.

use std::fmt;

/// What a position or a play is worth to the player who moves. All but an estimate are proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// The player wins within so many of their own plays, whatever the opponent does.
    Win(u32),
    /// The opponent can force a win within so many of the opponent's plays. With 0, the play
    /// itself completes the opponent's line.
    Loss(u32),
    /// Neither side can force a win.
    Tie,
    /// A judgement, in hundredths of the log-odds of winning: 0 is even, and 100 scores about 73%.
    Estimate(i32),
}

impl Value {
    /// Whether it is certain.
    pub const fn is_proved(self) -> bool {
        !matches!(self, Self::Estimate(_))
    }

    /// From -1 for a loss to 1 for a win. An estimate stays within ±0.95.
    pub fn advantage(self) -> f32 {
        match self {
            Self::Win(_) => 1.0,
            Self::Loss(_) => -1.0,
            Self::Tie => 0.0,
            Self::Estimate(points) => 0.95 * (points as f32 / 200.0).tanh(),
        }
    }

    /// One number, larger for a better value: `10000 - n` for a win in `n`, its negative for a
    /// loss in `n`, 0 for a tie, and an estimate as it is, within ±3000.
    pub const fn score(self) -> i32 {
        match self {
            Self::Win(plays) => 10_000 - plays as i32,
            Self::Loss(plays) => plays as i32 - 10_000,
            Self::Tie => 0,
            Self::Estimate(points) => points,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Win(1) => "wins now".to_owned(),
            Self::Win(plays) => format!("wins in {plays}"),
            Self::Loss(0) => "loses now".to_owned(),
            Self::Loss(plays) => format!("loses in {plays}"),
            Self::Tie => "ties".to_owned(),
            Self::Estimate(200..) => "looks much better".to_owned(),
            Self::Estimate(50..) => "looks better".to_owned(),
            Self::Estimate(-49..) => "looks even".to_owned(),
            Self::Estimate(-199..) => "looks worse".to_owned(),
            Self::Estimate(_) => "looks much worse".to_owned(),
        })
    }
}
