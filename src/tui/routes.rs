//! Makes the screen for a destination. This is the one file that knows them all.

use super::context::Context;
use super::destination::Destination;
use super::games::{BoardScreen, SetupScreen};
use super::history::HistoryScreen;
use super::home::MenuScreen;
use super::lessons::LessonsScreen;
use super::safepath::MapScreen;
use super::screen::Screen;

pub fn open(context: &Context, destination: Destination) -> Box<dyn Screen> {
    match destination {
        Destination::Menu(menu) => Box::new(MenuScreen::new(context, menu)),
        Destination::Setup(options) => Box::new(SetupScreen::new(context, *options)),
        Destination::Board(board, file) => Box::new(BoardScreen::new(context, *board, file)),
        Destination::History(tab) => Box::new(HistoryScreen::new(context, tab)),
        Destination::Lessons(variant) => Box::new(LessonsScreen::new(context, variant, false)),
        Destination::Weaknesses(variant) => Box::new(LessonsScreen::new(context, variant, true)),
        Destination::Map(opening) => Box::new(MapScreen::new(context, *opening)),
    }
}
