//! The names of the ideas that reviews, hints, puzzles and lessons share.

use std::fmt;
use std::str::FromStr;

use gridwright_rules::{Cell, Disc, Rules, Specials};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The name of an idea: why a play was wrong, or what a puzzle turns on.
///
/// ```
/// use gridwright_engine::Theme;
///
/// assert_eq!("Odd-Threat".parse(), Ok(Theme::OddThreat));
/// assert_eq!(Theme::OddThreat.to_string(), "odd threat");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// A play did not take a win on the spot.
    MissedWin,
    /// A play left a threat that the opponent could already play.
    MissedBlock,
    /// A play let the opponent win on the cell above it.
    UnderThreat,
    /// A play filled the cell under the player's own threat.
    WastedThreat,
    /// A play makes a threat that was not there before.
    NewThreat,
    /// Two lines are threatened at once, and no play stops both.
    DoubleThreat,
    /// Two threats lie on top of each other, so that playing up their column wins.
    StackedThreats,
    /// A player loses by running out of safe plays.
    Zugzwang,
    /// Answering each disc in the same column wins, or cannot lose.
    FollowUp,
    /// A threat in an even row wins, because the opponent must play under it in the end.
    EvenThreat,
    /// A threat in an odd row wins in the same way.
    OddThreat,
    /// A special disc of any kind decides.
    AnySpecialDisc,
    /// This special disc decides.
    SpecialDisc(Disc),
    /// A puzzle starts with a play that neither makes a threat nor stops one.
    QuietPlay,
    /// Every play of an attack makes a threat that must be answered.
    ForcingPlays,
    /// A puzzle starts by stopping a threat.
    Block,
    /// A puzzle is won on the spot.
    WinOnTheSpot,
}

/// A text that names no theme.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0:.40}' is not a theme: choose {all}", all = names(Theme::ALL))]
pub struct UnknownTheme(String);

impl Theme {
    /// Every theme.
    pub const ALL: [Self; 19] = [
        Self::MissedWin,
        Self::MissedBlock,
        Self::UnderThreat,
        Self::WastedThreat,
        Self::NewThreat,
        Self::DoubleThreat,
        Self::StackedThreats,
        Self::Zugzwang,
        Self::FollowUp,
        Self::EvenThreat,
        Self::OddThreat,
        Self::AnySpecialDisc,
        Self::SpecialDisc(Disc::Boring),
        Self::SpecialDisc(Disc::Magnetic),
        Self::SpecialDisc(Disc::Exploding),
        Self::QuietPlay,
        Self::ForcingPlays,
        Self::Block,
        Self::WinOnTheSpot,
    ];

    /// The theme of a threat that waits in this cell. Rows count from 1 at the bottom.
    pub(crate) fn of_threat(cell: Cell) -> Self {
        match cell.row.number() % 2 {
            1 => Self::OddThreat,
            _ => Self::EvenThreat,
        }
    }

    /// The name of a reason with this theme, which does not tell the special discs apart.
    pub fn general(self) -> Self {
        match self {
            Self::SpecialDisc(_) => Self::AnySpecialDisc,
            other => other,
        }
    }

    /// Whether the idea can come up under these rules.
    pub fn can_occur(self, rules: Rules) -> bool {
        match self {
            Self::AnySpecialDisc => rules.specials() != Specials::NONE,
            Self::SpecialDisc(disc) => rules.specials().contains(disc),
            // A follow-up needs discs enough to fill the grid.
            Self::FollowUp if rules.has_hands() => {
                (rules.rows() * rules.cols()).is_multiple_of(2)
                    && !rules.specials().contains(Disc::Exploding)
            }
            _ => true,
        }
    }

    /// What the name means, in full sentences, for someone who knows only the rules.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::MissedWin | Self::WinOnTheSpot => {
                "A win on the spot is a play that completes a line at once."
            }
            Self::MissedBlock | Self::Block => {
                "A threat is a way to complete a line with one more disc. To block it is to stop it in time."
            }
            Self::UnderThreat => {
                "A threat is a free cell that would complete a line. A disc right under it lets its owner play there."
            }
            Self::WastedThreat => {
                "A threat is a free cell that would complete a line. Filling the cell under your own lets it be blocked."
            }
            Self::NewThreat => {
                "A threat is a way to complete a line with one more disc. Each new one leaves the opponent fewer safe plays."
            }
            Self::DoubleThreat => {
                "A double threat is two ways to win at once, of which only one can be stopped."
            }
            Self::StackedThreats => {
                "Stacked threats are two winning cells on top of each other, so blocking the lower one opens the upper."
            }
            Self::Zugzwang => "Zugzwang is having to play when every play that is left loses.",
            Self::FollowUp => {
                "Follow-up is answering each disc in the same column, which gets you every second cell."
            }
            Self::EvenThreat => {
                "An even threat is a winning cell in an even row, counted from the bottom. As the grid fills, those rows tend to fall to Player 2."
            }
            Self::OddThreat => {
                "An odd threat is a winning cell in an odd row, counted from the bottom. As the grid fills, those rows tend to fall to Player 1."
            }
            Self::SpecialDisc(Disc::Boring) => {
                "A boring disc sends the discs below it back to their owners, and takes the bottom row."
            }
            Self::SpecialDisc(Disc::Magnetic) => {
                "A magnetic disc lifts its player's nearest disc below it by one cell."
            }
            Self::SpecialDisc(Disc::Exploding) => {
                "An exploding disc destroys itself and the discs around it, and those above fall."
            }
            Self::AnySpecialDisc | Self::SpecialDisc(_) => {
                "A special disc moves or removes other discs, and each player has only two of a kind."
            }
            Self::QuietPlay => "A quiet play threatens no win yet, but prepares one.",
            Self::ForcingPlays => {
                "Forcing plays each threaten to win at once, so the opponent has no free choice."
            }
        }
    }
}

/// The themes' names, with commas between them.
pub fn names(themes: impl IntoIterator<Item = Theme>) -> String {
    let names: Vec<String> = themes.into_iter().map(|t| t.to_string()).collect();
    names.join(", ")
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::MissedWin => "missed win",
            Self::MissedBlock => "missed block",
            Self::UnderThreat => "under a threat",
            Self::WastedThreat => "wasted threat",
            Self::NewThreat => "new threat",
            Self::DoubleThreat => "double threat",
            Self::StackedThreats => "stacked threats",
            Self::Zugzwang => "zugzwang",
            Self::FollowUp => "follow-up",
            Self::EvenThreat => "even threat",
            Self::OddThreat => "odd threat",
            Self::AnySpecialDisc => "special disc",
            Self::SpecialDisc(disc) => return f.pad(&format!("{disc} disc")),
            Self::QuietPlay => "quiet play",
            Self::ForcingPlays => "forcing plays",
            Self::Block => "block",
            Self::WinOnTheSpot => "win on the spot",
        })
    }
}

impl FromStr for Theme {
    type Err = UnknownTheme;

    /// Reads a name by its letters alone, so that a shell needs no quotes for `double-threat`.
    fn from_str(text: &str) -> Result<Self, UnknownTheme> {
        let letters = |text: &str| text.to_lowercase().replace([' ', '-', '_'], "");
        let is_named = |theme: &Self| letters(&theme.to_string()) == letters(text);
        let found = Self::ALL.into_iter().find(is_named);
        found.ok_or_else(|| UnknownTheme(text.to_owned()))
    }
}

impl Serialize for Theme {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Theme {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(de::Error::custom)
    }
}
