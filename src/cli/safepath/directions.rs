//! `gridwright safepath directions`: the safe steps from one cell.

use anyhow::Result;
use clap::Args;

use super::flags::Opened;
use crate::cli::map_printer;

/// Show the ways in which the agent can step safely.
#[derive(Args)]
#[command(after_help = "Example:
  gridwright safepath directions --world base.json --at 2,2 --json")]
pub struct DirectionsArgs {
    /// Where the agent is.
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    at: String,
    /// Print the answer as JSON.
    #[arg(long)]
    json: bool,
}

impl DirectionsArgs {
    /// The values of the flags that take a place.
    pub fn places(&self) -> Vec<&String> {
        vec![&self.at]
    }

    /// Prints the answer.
    pub fn run(self, opened: &Opened) -> Result<()> {
        let at = opened.cell("--at", &self.at)?;
        map_printer::directions(&opened.scene, opened.units, at, self.json)
    }
}
