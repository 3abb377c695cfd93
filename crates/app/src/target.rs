//! The names of stored games and analyses, and all that a board can be opened on.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, ensure};
use gridwright_engine::Theme;
use gridwright_rules::{Computer, Details, Game, Play, Rules, Save};
use serde::{Deserialize, Serialize};

use crate::text::printable;

pub(crate) const GAMES: &str = "games";
pub(crate) const ANALYSES: &str = "analyses";
/// The first release kept its one game in this file, which stays where it is.
pub(crate) const LAST_GAME: &str = "game.json";
const LAST_GAME_ID: &str = "last-game";
/// In bytes. No usual file system allows a longer name.
const LONGEST_NAME: usize = 255;

/// The lasting name of a game or an analysis in the history.
///
/// `NAME` is `games/NAME.json`, and `analyses/NAME` is `analyses/NAME.json`. Any other file that
/// the user copied in goes by its whole key, such as `games/old.txt`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Id(String);

impl Id {
    /// The name of what is stored under a key of the history.
    pub(crate) fn of_key(key: &str) -> Self {
        let stem = key.strip_suffix(".json");
        Self(match stem.map(|stem| (stem, stem.split_once('/'))) {
            _ if key == LAST_GAME => LAST_GAME_ID.to_owned(),
            Some((_, Some((GAMES, name)))) if name != LAST_GAME_ID => name.to_owned(),
            Some((stem, Some((ANALYSES, _)))) => stem.to_owned(),
            _ => key.to_owned(),
        })
    }

    /// Where it is stored.
    pub fn key(&self) -> String {
        match self.0.split_once('/') {
            None if self.0 == LAST_GAME_ID => LAST_GAME.to_owned(),
            None => format!("{GAMES}/{}.json", self.0),
            Some((ANALYSES, _)) => format!("{}.json", self.0),
            Some(_) => self.0.clone(),
        }
    }

    /// Whether it names an analysis, and not a game.
    pub fn is_analysis(&self) -> bool {
        matches!(self.0.split_once('/'), Some((ANALYSES, _)))
    }

    /// The name under which the analysis of this game is kept.
    #[must_use]
    pub fn analysis(&self) -> Self {
        let name = self.0.rsplit('/').next().unwrap_or_default();
        Self(format!("{ANALYSES}/{name}"))
    }

    /// The name as it is, for a link or a comparison. It is not safe to print.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Id {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Self> {
        let name = match text.split_once('/') {
            Some((GAMES | ANALYSES, name)) => name,
            _ => &text,
        };
        ensure!(
            (1..=LONGEST_NAME).contains(&name.len())
                && !name.starts_with('.')
                && !name.contains(['/', '\0']),
            "nothing in the history can have that name"
        );
        Ok(Self(text))
    }
}

impl FromStr for Id {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        text.to_owned().try_into()
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&printable(&self.0))
    }
}

/// What a board is opened on. The page's tables are stored in this form, so a new field needs a
/// default, and no name may change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "holds", rename_all = "snake_case")]
pub enum Target {
    /// A game that joins the history once a person plays in it.
    NewGame {
        /// The game, which says whether it is rated.
        #[serde(with = "as_json")]
        save: Save,
    },
    /// A game of the history.
    KeptGame {
        /// Its name.
        id: Id,
    },
    /// An analysis board. With both a game and an analysis, the lines of that analysis are added to
    /// the game.
    Analysis {
        /// The game that it grows from.
        #[serde(with = "as_json")]
        save: Save,
        /// Where it is kept, or will be from its first change.
        id: Option<Id>,
        /// The plays that lead to the position in view, once the user has chosen one.
        cursor: Option<Vec<Play>>,
        /// Whether the main line is reviewed.
        review: bool,
    },
    /// One puzzle after another.
    Puzzles(PuzzleSet),
}

/// Which puzzles to set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PuzzleSet {
    /// A save that states the rules. If it has plays, the mistakes are those of that game.
    #[serde(with = "as_json")]
    pub save: Save,
    /// Whether they come from the player's own games.
    pub mistakes: bool,
    /// The seed of the puzzle on the board.
    pub seed: u64,
    /// The rating that this puzzle was made for, once there is one.
    pub rating: Option<i32>,
    /// What they are all about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub theme: Option<Theme>,
    /// If they are the lesson on that theme, the index of the task on the board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub task: Option<usize>,
}

impl PuzzleSet {
    /// Puzzles of any kind, under the rules of a save.
    pub fn new(save: Save) -> Self {
        Self {
            save,
            mistakes: false,
            seed: 0,
            rating: None,
            theme: None,
            task: None,
        }
    }
}

impl Target {
    /// A game that has just been set up. It is rated if it is against the computer, under the
    /// standard rules and from the empty grid.
    pub fn new_game(game: Game, computer: Option<Computer>, details: Details) -> Self {
        let mut save = Save::new(game, computer);
        save.details = details;
        save.details.rated = may_be_rated(&save);
        Self::NewGame { save }
    }

    /// A game from a file. Nothing shows how it was played, so it is not rated.
    pub fn loaded(mut save: Save) -> Self {
        (save.details.date, save.details.rated) = (None, false);
        Self::NewGame { save }
    }

    /// The analysis or the review of a game. If that is in the history, its earlier analysis is
    /// opened with it.
    pub fn study(save: Save, game: Option<&Id>, review: bool) -> Self {
        Self::Analysis {
            save,
            id: game.map(Id::analysis),
            cursor: None,
            review,
        }
    }

    /// A new analysis of these plays.
    pub fn analysis(game: Game) -> Self {
        Self::study(Save::new(game, None), None, false)
    }
}

/// Whether a game that is about to begin counts for the rating.
pub(crate) fn may_be_rated(save: &Save) -> bool {
    let standard = Rules::standard(save.game.rules().variant());
    save.computer.is_some() && save.game == Game::new(standard)
}

/// A save inside another JSON file is an ordinary save, in any version.
mod as_json {
    use gridwright_rules::Save;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
    use serde_json::Value;

    pub fn serialize<S: Serializer>(save: &Save, serializer: S) -> Result<S::Ok, S::Error> {
        let value: Value = serde_json::from_str(&save.to_json()).map_err(ser::Error::custom)?;
        value.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Save, D::Error> {
        Save::parse(&Value::deserialize(deserializer)?.to_string()).map_err(de::Error::custom)
    }
}
