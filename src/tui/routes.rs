//! Makes the screen for a destination. This is the one file that knows them all.

use super::context::Context;
use super::destination::Destination;
use super::games::{AnalysisScreen, PlayScreen, PuzzleScreen, SetupScreen};
use super::history::HistoryScreen;
use super::home::MenuScreen;
use super::safepath::MapScreen;
use super::screen::Screen;

pub fn open(context: &Context, destination: Destination) -> Box<dyn Screen> {
    match destination {
        Destination::Menu(menu) => Box::new(MenuScreen::new(context, menu)),
        Destination::Game(mut launch) => match launch.controller.take() {
            Some(controller) => Box::new(PlayScreen::new(context, controller, *launch)),
            None => Box::new(SetupScreen::new(context, *launch)),
        },
        Destination::Analysis(board, file) => Box::new(AnalysisScreen::new(context, *board, file)),
        Destination::Puzzles(training) => Box::new(PuzzleScreen::new(context, *training)),
        Destination::History(shelf) => Box::new(HistoryScreen::new(context, shelf)),
        Destination::Map(opening) => Box::new(MapScreen::new(context, *opening)),
    }
}
