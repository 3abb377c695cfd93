//! The settings of a computer player, as a save keeps them.

use std::fmt;
use std::str::FromStr;

use crate::Player;

/// How well the computer plays: one of twelve levels, five of which have a name.
///
/// ```
/// use gridwright_rules::Level;
///
/// assert_eq!("9".parse(), Ok(Level::Hard));
/// assert_eq!(Level::from_number(7), Some(Level::Seven));
/// assert!(Level::Medium < Level::Seven);
/// assert_eq!(format!("{} or {}", Level::Seven, Level::Hard), "7 or hard");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Level {
    /// Level 1: a win on the spot, or else anything.
    #[default]
    Random,
    /// Level 2.
    Two,
    /// Level 3: blocks most threats on the spot, and makes a beginner's mistakes.
    Easy,
    /// Level 4.
    Four,
    /// Level 5.
    Five,
    /// Level 6: looks a few plays ahead.
    Medium,
    /// Level 7.
    Seven,
    /// Level 8.
    Eight,
    /// Level 9: a strong amateur.
    Hard,
    /// Level 10.
    Ten,
    /// Level 11.
    Eleven,
    /// Level 12: as well as it can in its time.
    Best,
}

impl Level {
    /// The five levels that have a name, from the weakest. [`Level::LADDER`] has all twelve.
    pub const ALL: &[Self] = &[
        Self::Random,
        Self::Easy,
        Self::Medium,
        Self::Hard,
        Self::Best,
    ];

    /// Levels 1 to 12.
    pub const LADDER: &[Self] = &[
        Self::Random,
        Self::Two,
        Self::Easy,
        Self::Four,
        Self::Five,
        Self::Medium,
        Self::Seven,
        Self::Eight,
        Self::Hard,
        Self::Ten,
        Self::Eleven,
        Self::Best,
    ];

    /// The level with this number, from 1 to 12.
    pub fn from_number(number: usize) -> Option<Self> {
        Self::LADDER.get(number.checked_sub(1)?).copied()
    }

    /// Its number, from 1 to 12.
    pub fn number(self) -> usize {
        self as usize + 1
    }

    /// How commands and files write it: its name, such as `easy`, or else its number.
    pub const fn name(self) -> &'static str {
        const NAMES: [&str; 12] = [
            "random", "2", "easy", "4", "5", "medium", "7", "8", "hard", "10", "11", "best",
        ];
        NAMES[self as usize]
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A word that names no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0:.40}' is not a level: choose 1 to 12, or random, easy, medium, hard or best")]
pub struct UnknownLevel(String);

impl FromStr for Level {
    type Err = UnknownLevel;

    /// Reads `hard`, `9` or `level 9`, in any letter case.
    fn from_str(text: &str) -> Result<Self, UnknownLevel> {
        let lower = text.trim().to_ascii_lowercase();
        let word = lower.strip_prefix("level").unwrap_or(&lower).trim_start();
        let named = Self::ALL.iter().copied().find(|level| level.name() == word);
        named
            .or_else(|| Self::from_number(word.parse().ok()?))
            .ok_or_else(|| UnknownLevel(text.to_owned()))
    }
}

/// The computer's part in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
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
