//! `gridwright show`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::games::controller::Controller;
use crate::games::{files, state};
use crate::output::say;
use crate::prompts::games::Printer;

/// Print a saved game
#[derive(Args)]
#[command(after_help = "Example:\n  gridwright show game.json --json")]
pub struct ShowArgs {
    /// A save of either game
    file: PathBuf,
    /// Print the state as JSON
    #[arg(long)]
    json: bool,
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
}

impl ShowArgs {
    /// Prints the save.
    pub fn run(self) -> Result<()> {
        let save = files::load(&self.file)?;
        if self.json {
            return say(state::to_json(&save));
        }
        Printer::new(save.game.rules().variant(), self.ascii)
            .summary(&Controller::resume(save, None))
    }
}
