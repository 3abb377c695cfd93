//! LineUp and Connect 4 at the prompts.

mod analysis;
mod conversation;
mod game;
mod printer;
mod puzzles;
pub mod report;
mod setup;

use anyhow::Result;
use gridwright_app::notation::Reader;
use gridwright_app::view::Kind;
use gridwright_engine::Engine;
use gridwright_rules::{Rules, Save};
use gridwright_store::saves::OpenBoard;

use self::conversation::Conversation;
pub use self::printer::Printer;
use self::setup::Start;
use super::console::{Console, until_input_ends};
use crate::options::{DisplayOptions, GameOptions, history};
use crate::output::note;

/// Opens a board, or sets up a game if the flags did not, and goes on until the user leaves or the
/// input ends.
pub fn run(console: &mut Console, display: DisplayOptions, options: GameOptions) -> Result<()> {
    until_input_ends(converse(console, display, options))
}

fn converse(
    console: &mut Console,
    display: DisplayOptions,
    mut options: GameOptions,
) -> Result<()> {
    let (history, printer) = (history(), Printer::new(options.variant, display.ascii));
    let start = match options.target.take() {
        Some(target) => Start::Open(Box::new(target)),
        None => setup::start(console, &history, &mut options)?,
    };
    let target = match start {
        Start::Open(target) => *target,
        Start::Test(list) => return test(&printer, &list, options),
    };
    let board = &mut OpenBoard::open(&history, target, options.files)?;
    // The pauses would run on a player's clock.
    let is_paced = !display.no_animation && board.view.seats[0].clock.is_none();
    let (printer, engine) = (printer.paced(is_paced), &mut Engine::new(options.effort));
    let mut conversation = Conversation::new(console, engine, &printer, board);
    let outcome = match conversation.board.view.kind {
        Kind::Game => conversation.play(),
        Kind::Puzzle => conversation.train(),
        _ => conversation.study_alone(),
    };
    // However the conversation ended, the game is not lost.
    board.close()?;
    outcome
}

fn test(printer: &Printer, list: &str, mut options: GameOptions) -> Result<()> {
    let (reading, rest) = Reader::new(Rules::standard(options.variant)).read_partly(list)?;
    let shown = printer.test(&reading.game, rest.is_ok());
    rest?;
    if let Some(warning) = reading.warning {
        note(format_args!("warning: {warning}"));
    }
    options.files.write_exit(&Save::new(reading.game, None))?;
    shown
}
