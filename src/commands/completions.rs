//! `gridwright completions`.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::cli::Cli;

/// Print the completion script for a shell
#[derive(Args)]
#[command(after_help = "Example:
  gridwright completions bash > ~/.local/share/bash-completion/completions/gridwright")]
pub struct CompletionsArgs {
    /// The shell to complete in
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl CompletionsArgs {
    /// Prints the script.
    pub fn run(self) -> Result<()> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "gridwright", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}
