//! How much of the expected score a play gave away, and what that makes of a player's game.

use std::fmt;

use crate::Value;

/// The percentages of the expected score from which a play gets each mark.
const INACCURACY: u32 = 10;
const MISTAKE: u32 = 20;
const BLUNDER: u32 = 35;

/// People seldom find a distant win. Between two proved values, a win beyond `PLAIN_TO_SEE` plays
/// is worth `DISCOUNT` percent less for each further play, down to `DISTANT_WIN`.
const PLAIN_TO_SEE: u32 = 4;
const DISCOUNT: u32 = 2;
const DISTANT_WIN: u32 = 75;

/// A play's accuracy halves with every so many percent that it gives away, down to a floor.
const ACCURACY_HALF_LIFE: f64 = 15.0;
const LEAST_ACCURACY: f64 = 5.0;

/// How bad a play was, by the share of the expected score that it gave away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Mark {
    /// `?!`: 10% or more.
    Inaccuracy,
    /// `?`: 20% or more.
    Mistake,
    /// `??`: 35% or more.
    Blunder,
}

impl Mark {
    /// How it is written after a play: `?!`, `?` or `??`.
    pub const fn symbol(self) -> &'static str {
        match self {
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }

    /// The mark for giving away so many percent.
    pub(super) fn of(given_away: u32) -> Option<Self> {
        match given_away {
            BLUNDER.. => Some(Self::Blunder),
            MISTAKE.. => Some(Self::Mistake),
            INACCURACY.. => Some(Self::Inaccuracy),
            _ => None,
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        })
    }
}

/// The percentage of the expected score that a play gave away. One that keeps a proved result,
/// and only changes how long it takes, is never more than an inaccuracy. To overlook a win on the
/// spot, the player's or the opponent's, is never less.
pub fn given_away(best: Value, played: Value) -> u32 {
    let both_proved = best.is_proved() && played.is_proved();
    let win = |plays: u32| {
        let discount = DISCOUNT * plays.saturating_sub(PLAIN_TO_SEE);
        100_u32.saturating_sub(discount).max(DISTANT_WIN)
    };
    let percent = |value: Value| match value {
        Value::Win(plays) if both_proved => win(plays),
        Value::Loss(plays) if both_proved => 100 - win(plays),
        _ => (100.0 * value.expected_score()).round() as u32,
    };
    let lost = percent(best).saturating_sub(percent(played));
    match (best, played) {
        (Value::Win(1), Value::Win(2..)) | (Value::Loss(3..), Value::Loss(..=1)) => {
            lost.clamp(INACCURACY, MISTAKE - 1)
        }
        (Value::Win(_), Value::Win(_)) | (Value::Loss(_), Value::Loss(_)) => lost.min(MISTAKE - 1),
        _ => lost,
    }
}

/// A player's accuracy in percent, from what each of their plays gave away, unless they made none.
///
/// It lies halfway between the plain and the harmonic mean of the plays' accuracies. The harmonic
/// one keeps a blunder from vanishing among many easy plays.
pub fn accuracy(given_away: impl Iterator<Item = u32>) -> Option<u32> {
    let of_play = |lost: u32| 100.0 * (-f64::from(lost) / ACCURACY_HALF_LIFE).exp2();
    let plays: Vec<f64> = given_away
        .map(|lost| of_play(lost).max(LEAST_ACCURACY))
        .collect();
    let count = plays.len() as f64;
    let plain = plays.iter().sum::<f64>() / count;
    let harmonic = count / plays.iter().map(|play| play.recip()).sum::<f64>();
    (!plays.is_empty()).then(|| ((plain + harmonic) / 2.0).round() as u32)
}
