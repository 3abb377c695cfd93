//! The screens that can be opened, as data, so that no screen needs to know another.

use std::path::PathBuf;

use anyhow::Result;
use gridwright_app::history::HistoryItem;
use gridwright_app::map::Opening;
use gridwright_app::target::Target;
use gridwright_rules::Variant;
use gridwright_store::documents;
use gridwright_store::saves::{OpenBoard, SaveFiles};

use super::context::Context;
use crate::options::GameOptions;

/// A screen, and what it opens with.
pub enum Destination {
    Menu(Menu),
    /// The form for a new game.
    Setup(Box<GameOptions>),
    /// A game, an analysis or puzzles, and the file that it came from.
    Board(Box<OpenBoard>, Option<PathBuf>),
    History(Tab),
    Lessons(Variant),
    Weaknesses(Variant),
    Map(Box<Opening>),
}

/// A list of things to open.
#[derive(Clone, Copy, PartialEq)]
pub enum Menu {
    Home,
    Lessons,
    Puzzles,
    Analysis,
}

/// What the history lists, besides the analyses.
#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    /// Every game.
    Games,
    /// The unfinished games, and the worlds.
    Continue,
}

impl Destination {
    /// The screen on which an item goes on, or on which a game is reviewed.
    pub fn item(context: &Context, item: &HistoryItem, review: bool) -> Result<Self> {
        let history = &context.history;
        match item {
            HistoryItem::Board(entry) => Self::board(context, history.target(&entry.id, review)?),
            HistoryItem::World(world) => Ok(Self::Map(
                documents::resume(&history.worlds(), &world.id)?.into(),
            )),
        }
    }

    /// A board that came from no file.
    pub fn board(context: &Context, target: Target) -> Result<Self> {
        let board = OpenBoard::open(&context.history, target, SaveFiles::default())?;
        Ok(Self::Board(Box::new(board), None))
    }
}
