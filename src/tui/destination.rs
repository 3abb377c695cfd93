//! The screens that can be opened, as data, so that no screen needs to know another.

use std::path::PathBuf;

use gridwright_app::games::Controller;
use gridwright_app::map::Opening;
use gridwright_app::study::{AnalysisBoard, Training};
use gridwright_store::saves::Keeper;

use crate::launch::Launch;

/// A screen, and what it opens with.
pub enum Destination {
    Menu(Menu),
    /// A game, or its set-up if that is not settled.
    Game(Box<Launch>),
    /// An analysis or a review, and the file that it came from.
    Analysis(Box<AnalysisBoard>, Option<PathBuf>),
    Puzzles(Box<Training>),
    History(Shelf),
    Map(Box<Opening>),
}

/// A list of things to open.
#[derive(Clone, Copy, PartialEq)]
pub enum Menu {
    Home,
    Puzzles,
    Analysis,
}

/// What the history lists.
#[derive(Clone, Copy, PartialEq)]
pub enum Shelf {
    /// Every game.
    Games,
    /// The unfinished games, and the worlds.
    Continue,
}

impl Destination {
    /// A game that is ready to be played.
    pub fn game(controller: Controller, keeper: Keeper) -> Self {
        let mut launch = Launch::new(controller.rules().variant());
        if let Some(computer) = controller.save().computer {
            launch.level = computer.level.into();
        }
        (launch.controller, launch.keeper) = (Some(controller), keeper);
        Self::Game(Box::new(launch))
    }

    /// An analysis that came from no file.
    pub fn analysis(board: AnalysisBoard) -> Self {
        Self::Analysis(Box::new(board), None)
    }
}
