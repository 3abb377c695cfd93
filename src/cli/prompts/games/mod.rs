//! LineUp and Connect 4 at the prompts.

mod dialogs;
mod explorer;
mod printer;
pub mod report;
mod setup;
mod trainer;
mod turns;

use anyhow::Result;
use gridwright_app::games::Controller;
use gridwright_app::notation::Reader;
use gridwright_rules::{Rules, Save};
use gridwright_store::history::History;

pub use self::printer::Printer;
use self::setup::Start;
pub use self::trainer::Trainer;
use self::turns::Turns;
use super::console::{Console, until_input_ends};
use crate::launch::Launch;
use crate::output::{note, on_terminal};

/// Sets up a game, if the flags did not, and plays until the players leave or the input ends.
pub fn run(console: &mut Console, launch: Launch) -> Result<()> {
    until_input_ends(converse(console, launch))
}

fn converse(console: &mut Console, mut launch: Launch) -> Result<()> {
    if on_terminal() {
        launch.keeper.keep_in(History::of_user());
    }
    let start = match launch.controller.take() {
        Some(controller) => Start::Play(Box::new(controller)),
        None => setup::start(console, &mut launch)?,
    };
    let printer = Printer::new(launch.variant, launch.looks.ascii);
    let (controller, outcome) = match start {
        Start::Play(mut controller) => {
            let outcome = Turns::new(console, &mut controller, &mut launch).run();
            (*controller, outcome)
        }
        Start::Test(list) => {
            let reader = Reader::new(Rules::standard(launch.variant));
            let (reading, rest) = reader.read_partly(&list)?;
            let shown = printer.test(&reading.game, rest.is_ok());
            rest?;
            if let Some(warning) = reading.warning {
                note(format_args!("warning: {warning}"));
            }
            (Controller::resume(Save::new(reading.game, None)), shown)
        }
    };
    // However the conversation ended, the game is not lost.
    launch.keeper.close(&controller)?;
    outcome
}
