//! `gridwright safepath directions`: the safe steps from one cell.

use std::io::Write;

use anyhow::Result;
use clap::Args;
use gridwright_app::maps::report::{self, DirectionsJson};

use super::flags::Opened;
use crate::cli::prompts::safepath::replies;
use crate::output;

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
    /// Prints the answer.
    pub fn run(self, opened: &Opened) -> Result<()> {
        let (scene, at) = (&opened.scene, opened.cell("--at", &self.at)?);
        if !self.json {
            return replies::directions(scene, opened.units, at);
        }
        let safe = replies::safe_headings(scene, at)?;
        replies::note_outside(scene, opened.units, [at]);
        let mut out = output::stdout();
        report::write_json(
            &mut out,
            &DirectionsJson::new(safe.as_deref(), scene.travel.moves),
        )?;
        Ok(out.flush()?)
    }
}
