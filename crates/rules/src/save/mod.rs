//! Saved games. Each format has types of its own, so that a refactoring cannot change it.

mod json;
mod plain;

use std::fmt::Display;

use crate::{Computer, Game, Play};

/// All that a save holds: the game, with what can be redone, and who plays it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Save {
    /// The rules and the history.
    pub game: Game,
    /// The computer, unless two people play.
    pub computer: Option<Computer>,
}

/// Why a text does not open as a save.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// It is some other kind of file.
    #[error(
        "it is not a saved game, which is JSON with \"format\": \"gridwright-game\", or one number a line"
    )]
    NotASave,
    /// It is broken, or holds a game that the rules forbid.
    #[error("the save is damaged: {0}")]
    Damaged(String),
    /// It has this version, which only a later release reads.
    #[error("the save has version {0}, from a newer Gridwright: update the program to open it")]
    Newer(u64),
}

impl Save {
    /// A game between two people, or against this computer.
    pub fn new(game: Game, computer: Option<Computer>) -> Self {
        Self { game, computer }
    }

    /// Opens a JSON save, or the plain save of an older Connect 4 program, by replaying its plays.
    pub fn parse(text: &str) -> Result<Self, SaveError> {
        match text.trim_start().chars().next() {
            Some('{') => json::read(text),
            Some('0'..='9') => plain::read(text),
            Some(_) => Err(SaveError::NotASave),
            None => Err(damaged("the file is empty")),
        }
    }

    /// The save as versioned JSON.
    pub fn to_json(&self) -> String {
        json::write(self)
    }
}

fn damaged(cause: impl Display) -> SaveError {
    SaveError::Damaged(format!("{:.300}", cause.to_string()))
}

fn replay(game: &mut Game, play: Play) -> Result<(), String> {
    game.play(play).map(drop).map_err(|cause| cause.to_string())
}
