//! `gridwright show`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwright_app::json;
use gridwright_store::saves;

use crate::cli::prompts::games::Printer;
use crate::output::say_json;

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
        let save = saves::load(&self.file)?;
        if self.json {
            return say_json(&json::state(&save));
        }
        Printer::new(save.game.rules().variant(), self.ascii).summary(&save)
    }
}
