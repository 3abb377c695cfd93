//! What is on each of the page's tables, so that an address opens the same thing after a restart.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridwright_app::study::GameId;
use gridwright_rules::{Play, Save};
use serde::{Deserialize, Serialize};

use super::{WebStore, check_format, oldest_first};
use crate::read::{MB, read_file};
use crate::write::write_file;

const FOLDER: &str = "web/tables";
const FORMAT: &str = "gridwright-table";
/// The tables that were used last are kept. Their games stay in the history in any case.
const TABLES_KEPT: usize = 1000;

/// What is on a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sitting {
    /// A game that is not in the history yet, because nobody has played in it.
    NewGame(Save, Pacing),
    /// A game of the history.
    KeptGame(GameId, Pacing),
    /// An analysis board.
    Analysis {
        /// The game and its variations.
        save: Save,
        /// The plays that lead to the position in view, once the user has chosen one.
        cursor: Option<Vec<Play>>,
        /// Whether the main line is reviewed.
        review: bool,
    },
    /// One puzzle after another.
    Puzzles {
        /// A save that states the rules. If it has plays, the mistakes are those of that game.
        save: Save,
        /// Whether they come from the player's own games.
        mistakes: bool,
        /// The seed of the puzzle on the board.
        seed: u64,
    },
}

/// How the computer's level is chosen for a rematch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pacing {
    /// It stays as it is.
    Fixed,
    /// It follows the player's rating.
    Auto,
}

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u64,
    #[serde(flatten)]
    entry: Entry,
}

/// Each `save` is an ordinary save, in any version.
#[derive(Serialize, Deserialize)]
#[serde(tag = "holds", rename_all = "snake_case")]
enum Entry {
    NewGame {
        save: serde_json::Value,
        level: Pacing,
    },
    KeptGame {
        id: String,
        level: Pacing,
    },
    Analysis {
        save: serde_json::Value,
        cursor: Option<Vec<String>>,
        review: bool,
    },
    Puzzles {
        save: serde_json::Value,
        mistakes: bool,
        seed: u64,
    },
}

impl Sitting {
    /// Reads the text of a table's file.
    pub fn parse(text: &str) -> Result<Self> {
        let file: File = serde_json::from_str(text)?;
        check_format((&file.format, file.version), FORMAT)?;
        let open = |save: serde_json::Value| Save::parse(&save.to_string());
        let plays = |plays: Vec<String>| plays.iter().map(|play| play.parse()).collect();
        Ok(match file.entry {
            Entry::NewGame { save, level } => Self::NewGame(open(save)?, level),
            Entry::KeptGame { id, level } => Self::KeptGame(id.parse()?, level),
            Entry::Analysis {
                save,
                cursor,
                review,
            } => Self::Analysis {
                save: open(save)?,
                cursor: cursor.map(plays).transpose()?,
                review,
            },
            Entry::Puzzles {
                save,
                mistakes,
                seed,
            } => Self::Puzzles {
                save: open(save)?,
                mistakes,
                seed,
            },
        })
    }

    fn to_json(&self) -> Result<String> {
        let json = |save: &Save| serde_json::from_str(&save.to_json());
        let texts = |plays: &Vec<Play>| plays.iter().map(Play::to_string).collect();
        let entry = match *self {
            Self::NewGame(ref save, level) => Entry::NewGame {
                save: json(save)?,
                level,
            },
            Self::KeptGame(ref id, level) => Entry::KeptGame {
                id: id.to_string(),
                level,
            },
            Self::Analysis {
                ref save,
                ref cursor,
                review,
            } => Entry::Analysis {
                save: json(save)?,
                cursor: cursor.as_ref().map(texts),
                review,
            },
            Self::Puzzles {
                ref save,
                mistakes,
                seed,
            } => Entry::Puzzles {
                save: json(save)?,
                mistakes,
                seed,
            },
        };
        let (format, version) = (FORMAT.to_owned(), 1);
        Ok(serde_json::to_string(&File {
            format,
            version,
            entry,
        })? + "\n")
    }
}

impl WebStore {
    /// Whether there is a table of this name.
    pub fn has_table(&self, name: &GameId) -> bool {
        self.table_path(name).is_some()
    }

    /// What is on a table.
    pub fn table(&self, name: &GameId) -> Result<Sitting> {
        let path = self.table_path(name).context("there is no such table")?;
        Sitting::parse(&read_file(&path, 20 * MB)?).context("this table's file is damaged")
    }

    /// Stores what is on a table. A new one may push out the one that was used longest ago.
    pub fn keep_table(&self, name: &GameId, sitting: &Sitting) -> Result<()> {
        if !self.has_table(name) {
            let tables = oldest_first(self.files(FOLDER, "json"));
            for old in &tables[..(tables.len() + 1).saturating_sub(TABLES_KEPT)] {
                // Another server may have removed it a moment ago.
                let _ = fs::remove_file(old);
            }
        }
        let path = self.folder.make(FOLDER)?.join(format!("{name}.json"));
        write_file(&path, sitting.to_json()?)
    }

    fn table_path(&self, name: &GameId) -> Option<PathBuf> {
        self.folder
            .find(Path::new(FOLDER).join(format!("{name}.json")))
    }
}

/// Opens the bytes of a save that a browser sent, as a file on disk would be opened.
pub fn read_upload(bytes: &[u8]) -> Result<Save> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    ensure!(!is_malformed, "it is not {} text", encoding.name());
    Ok(Save::parse(&text)?)
}
