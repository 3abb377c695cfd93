//! Opens a board or a world in the front end that the flags ask for.

use anyhow::Result;
use gridwright_app::map::Opening;

use super::prompts::{self, console::Console};
use crate::options::{DisplayOptions, GameOptions};
use crate::tui::{self, Destination};

pub fn open_board(
    on_full_screen: bool,
    display: DisplayOptions,
    options: GameOptions,
) -> Result<()> {
    match on_full_screen {
        true => tui::board(display, options),
        false => prompts::games::run(&mut Console::open()?, display, options),
    }
}

pub fn open_world(on_full_screen: bool, display: DisplayOptions, opening: Opening) -> Result<()> {
    match on_full_screen {
        true => tui::open(display, Some(Destination::Map(Box::new(opening)))),
        false => prompts::safepath::run(&mut Console::open()?, &opening),
    }
}
