//! The settings of a computer player, as a save keeps them.

use std::fmt;
use std::str::FromStr;

use crate::Player;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// A win on the spot, or else anything.
    #[default]
    Random,
    /// Blocks most threats on the spot, and makes a beginner's mistakes.
    Easy,
    /// Looks a few plays ahead.
    Medium,
    /// A strong amateur.
    Hard,
    /// As well as it can in its time.
    Best,
}

impl Level {
    /// Every level, from the weakest.
    pub const ALL: &[Self] = &[
        Self::Random,
        Self::Easy,
        Self::Medium,
        Self::Hard,
        Self::Best,
    ];

    /// Its name in commands and files, such as `easy`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Best => "best",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A word that names no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0:.40}' is not a level: choose random, easy, medium, hard or best")]
pub struct UnknownLevel(String);

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Self, UnknownLevel> {
        let named = |level: &Self| level.name().eq_ignore_ascii_case(text.trim());
        let level = Self::ALL.iter().copied().find(named);
        level.ok_or_else(|| UnknownLevel(text.to_owned()))
    }
}

/// The computer's part in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Computer {
    /// The side that it plays.
    pub side: Player,
    /// How well it plays.
    pub level: Level,
    /// Its whole random state: each choice follows from this seed and the position.
    pub seed: u64,
}

impl Computer {
    /// A computer that plays this side at this level.
    pub const fn new(side: Player, level: Level, seed: u64) -> Self {
        Self { side, level, seed }
    }
}
