//! The top of the command line. Each subcommand's own arguments are in `commands`.

use anyhow::Result;
use clap::{Parser, Subcommand};

/// LineUp, Connect 4 with an exact solver, and the Safepath route planner.
#[derive(Parser)]
#[command(name = "gridwright", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {}

impl Cli {
    /// Runs the chosen command.
    pub fn run(self) -> Result<()> {
        match self.command {
            None => Ok(()),
        }
    }
}
