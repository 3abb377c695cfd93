//! The kinds of disc, and which of them are in play.

use std::fmt;
use std::str::FromStr;

use crate::Player;

/// A kind of disc.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Disc {
    /// Lands and stays.
    Ordinary,
    /// Sends the discs below it back to their owners, and ends on row 1.
    Boring,
    /// Lifts its player's nearest disc below it by one cell.
    Magnetic,
    /// Destroys itself and the discs around it.
    Exploding,
}

impl Disc {
    /// Every kind, ordinary first.
    pub const ALL: &[Self] = &[
        Self::Ordinary,
        Self::Boring,
        Self::Magnetic,
        Self::Exploding,
    ];

    /// Its name in lower case, such as `boring`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ordinary => "ordinary",
            Self::Boring => "boring",
            Self::Magnetic => "magnetic",
            Self::Exploding => "exploding",
        }
    }

    /// The capital letter that it is typed as.
    pub const fn letter(self) -> char {
        self.name().as_bytes()[0].to_ascii_uppercase() as char
    }

    /// The kind typed as this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        let letter = letter.to_ascii_uppercase();
        Self::ALL.iter().copied().find(|d| d.letter() == letter)
    }

    /// How a player's disc of this kind is drawn while it takes effect.
    pub const fn mark(self, player: Player) -> char {
        match (self, player) {
            (Self::Ordinary, _) => player.mark(),
            (_, Player::One) => self.letter(),
            (_, Player::Two) => self.letter().to_ascii_lowercase(),
        }
    }
}

impl fmt::Display for Disc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A set of special kinds of disc. As text it is `none`, `all`, or a list such as `boring,magnetic`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Specials(u8);

impl Specials {
    /// No special discs.
    pub const NONE: Self = Self(0);

    /// Boring, magnetic and exploding discs.
    pub const STANDARD: Self = Self::NONE
        .with(Disc::Boring)
        .with(Disc::Magnetic)
        .with(Disc::Exploding);

    /// This set and one more kind. An ordinary disc is not special, and adds nothing.
    #[must_use]
    pub const fn with(self, disc: Disc) -> Self {
        Self(self.0 | Self::bit(disc))
    }

    /// Whether a kind is in the set.
    pub const fn contains(self, disc: Disc) -> bool {
        self.0 & Self::bit(disc) != 0
    }

    /// The kinds in the set.
    pub fn iter(self) -> impl Iterator<Item = Disc> {
        Disc::ALL.iter().copied().filter(move |&d| self.contains(d))
    }

    const fn bit(disc: Disc) -> u8 {
        (1 << disc as u8) >> 1
    }
}

impl FromIterator<Disc> for Specials {
    fn from_iter<I: IntoIterator<Item = Disc>>(discs: I) -> Self {
        discs.into_iter().fold(Self::NONE, Self::with)
    }
}

impl fmt::Display for Specials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NONE {
            return f.pad("none");
        }
        f.pad(&self.iter().map(Disc::name).collect::<Vec<_>>().join(","))
    }
}

/// A word that names no special disc.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0:.40}' is not a special disc: choose from boring, magnetic and exploding, or none")]
pub struct UnknownSpecial(String);

impl FromStr for Specials {
    type Err = UnknownSpecial;

    fn from_str(text: &str) -> Result<Self, UnknownSpecial> {
        let text = text.to_lowercase();
        let words: Vec<&str> = text.split([',', ' ']).filter(|w| !w.is_empty()).collect();
        let named = |word: &&str| {
            Self::STANDARD
                .iter()
                .find(|disc| *word == disc.name() || *word == &disc.name()[..1])
                .ok_or_else(|| UnknownSpecial((*word).to_owned()))
        };
        match words[..] {
            [] => Err(UnknownSpecial(text)),
            ["none"] => Ok(Self::NONE),
            ["all"] => Ok(Self::STANDARD),
            _ => words.iter().map(named).collect(),
        }
    }
}
