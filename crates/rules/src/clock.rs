//! Time controls, and the time that each player has left.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

const MOST_MINUTES: f64 = 180.0;
const MOST_INCREMENT: u64 = 180;

/// The time for a whole game, and the time that each play adds to it.
///
/// ```
/// use gridwright_rules::TimeControl;
///
/// let control: TimeControl = "3+2".parse()?;
/// assert_eq!((control.initial().as_secs(), control.increment().as_secs()), (180, 2));
/// # Ok::<(), gridwright_rules::ParseTimeControlError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimeControl {
    initial_seconds: u64,
    increment_seconds: u64,
}

impl TimeControl {
    /// The usual time controls, quickest first.
    pub const USUAL: [Self; 4] = [
        Self::minutes(1, 1),
        Self::minutes(3, 2),
        Self::minutes(5, 3),
        Self::minutes(10, 5),
    ];

    const fn minutes(minutes: u64, increment_seconds: u64) -> Self {
        Self {
            initial_seconds: 60 * minutes,
            increment_seconds,
        }
    }

    /// The time that each player starts with.
    pub const fn initial(self) -> Duration {
        Duration::from_secs(self.initial_seconds)
    }

    /// The time that a player gains with each play.
    pub const fn increment(self) -> Duration {
        Duration::from_secs(self.increment_seconds)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Two decimals are enough to give the same whole seconds back.
        let minutes = (self.initial_seconds as f64 / 0.6).round() / 100.0;
        f.pad(&format!("{minutes}+{}", self.increment_seconds))
    }
}

/// A text that is no time control.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a clock is MINUTES+SECONDS, such as 3+2 or 0.5+0: from 0.05 to {MOST_MINUTES} minutes for the \
     game, and from 0 to {MOST_INCREMENT} whole seconds more for each play"
)]
#[non_exhaustive]
pub struct ParseTimeControlError;

impl FromStr for TimeControl {
    type Err = ParseTimeControlError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        match (minutes.trim().parse::<f64>(), seconds.trim().parse()) {
            (Ok(minutes @ 0.05..=MOST_MINUTES), Ok(increment_seconds @ 0..=MOST_INCREMENT)) => {
                Ok(Self {
                    initial_seconds: (60.0 * minutes).round() as u64,
                    increment_seconds,
                })
            }
            _ => Err(ParseTimeControlError),
        }
    }
}

/// Both players' clocks, stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    /// The time control.
    pub control: TimeControl,
    /// The time that Player 1 and Player 2 have left.
    pub left: [Duration; 2],
}

impl Clock {
    /// The clocks before a game.
    pub const fn new(control: TimeControl) -> Self {
        let left = [control.initial(); 2];
        Self { control, left }
    }
}
