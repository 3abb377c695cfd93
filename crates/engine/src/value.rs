//! What a position or a play is worth.

use std::fmt;

use gridwright_rules::{Player, Position};

/// What a position or a play is worth to the player who moves. All but an estimate are proved.
///
/// ```
/// use gridwright_engine::Value;
///
/// assert_eq!(Value::Win(3).to_string(), "wins in 3");
/// assert_eq!(Value::Estimate(-80).outlook(), Some("worse"));
/// assert!(Value::Loss(9).score() > Value::Loss(2).score());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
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

    /// The score of a play from this position, as its game counts it. In plain Connect Four a
    /// proof is on the solver's scale, and anything else is as in [`Value::score`].
    pub fn score_in(self, position: &Position) -> i32 {
        let (rules, grid) = (position.rules(), position.grid());
        let discs = || grid.count(Player::One) + grid.count(Player::Two);
        let free = || (rules.rows() * rules.cols() - discs()) as i32;
        match self {
            Self::Win(plays) if rules.is_plain() => (free() + 3) / 2 - plays as i32,
            Self::Loss(plays) if rules.is_plain() => plays as i32 - (free() + 2) / 2,
            _ => self.score(),
        }
    }

    /// The share of the points that the player can expect, from 0 to 1.
    pub fn expected_score(self) -> f32 {
        (1.0 + self.advantage()) / 2.0
    }

    /// The value of a play, given this value of the position that it leads to.
    pub(crate) fn one_play_earlier(self, same_player_moves: bool) -> Self {
        match (self, same_player_moves) {
            (Self::Win(plays), true) => Self::Win(plays + 1),
            (Self::Loss(plays), false) => Self::Win(plays.max(1) + 1),
            (Self::Win(plays) | Self::Loss(plays), _) => Self::Loss(plays.max(1)),
            (Self::Estimate(points), false) => Self::Estimate(-points),
            (Self::Estimate(_) | Self::Tie, _) => self,
        }
    }

    /// An estimate in a word or two, from `much worse` through `even` to `much better`.
    pub const fn outlook(self) -> Option<&'static str> {
        match self {
            Self::Estimate(200..) => Some("much better"),
            Self::Estimate(50..) => Some("better"),
            Self::Estimate(-49..) => Some("even"),
            Self::Estimate(-199..) => Some("worse"),
            Self::Estimate(_) => Some("much worse"),
            Self::Win(_) | Self::Loss(_) | Self::Tie => None,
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
            Self::Estimate(_) => format!("looks {}", self.outlook().unwrap_or_default()),
        })
    }
}
