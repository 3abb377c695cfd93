//! Saved games. Each format has types of its own, so that a refactoring cannot change it.

mod json;
mod plain;
mod start;

use std::fmt::Display;

use crate::{Clock, Computer, Game, Play, Player, Status};

/// All that a save holds: the game, with what can be redone, and who plays it.
///
/// ```
/// use gridwright_rules::{Game, Rules, Save, Variant};
///
/// let mut game = Game::new(Rules::standard(Variant::Connect4));
/// game.play("4".parse()?)?;
/// let mut save = Save::new(game, None);
/// save.variations.push(vec!["3".parse()?, "4".parse()?]);
/// assert_eq!(Save::parse(&save.to_json())?, save);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Save {
    /// The rules and the history.
    pub game: Game,
    /// The computer, unless two people play.
    pub computer: Option<Computer>,
    /// Other ways that the game could go, each as its legal plays from the game's start. With the
    /// main line, which is the game's turns and then what can be redone, they make a tree.
    pub variations: Vec<Vec<Play>>,
    /// What the plays do not show.
    pub details: Details,
}

/// When and by whom a game was played, and whether it counts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Details {
    /// When it was played, in the form of RFC 3339. This crate keeps the text and does not read it.
    pub date: Option<String>,
    /// The names of Player 1 and Player 2.
    pub names: [Option<String>; 2],
    /// Whether it counts towards a rating, which it does not after a hint or an undo.
    pub rated: bool,
    /// Who gave the game up, forfeited it or ran out of time, before it ended.
    pub resigned: Option<Player>,
    /// The time that each player has left, in a game with clocks.
    pub clock: Option<Clock>,
    /// The results of the earlier games between the same players.
    pub series: Score,
    /// Whether the computer's level in the next game is to suit the player's rating.
    pub auto_level: bool,
}

/// The results of a series of games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// The wins of those who now play as Player 1 and Player 2.
    pub wins: [u32; 2],
    /// The games that nobody won.
    pub ties: u32,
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
        Self {
            game,
            computer,
            variations: Vec::new(),
            details: Details::default(),
        }
    }

    /// Whose turn it is, or how the game ended: on the grid, by resignation or on time.
    pub fn status(&self) -> Status {
        match (self.game.position().status(), self.details.resigned) {
            (Status::Next(_), Some(loser)) => Status::Won(loser.opponent()),
            (status, _) => status,
        }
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

    /// The save as JSON, in the oldest version that can hold it, so that older releases open it.
    pub fn to_json(&self) -> String {
        json::write(self)
    }
}

fn damaged(cause: impl Display) -> SaveError {
    SaveError::Damaged(format!("{:.300}", cause.to_string()))
}

/// The player whose number stands in a field.
fn player(number: usize, field: &str) -> Result<Player, SaveError> {
    let numbered = Player::BOTH.into_iter().find(|p| p.number() == number);
    numbered.ok_or_else(|| damaged(format_args!("{field} must be 1 or 2")))
}
