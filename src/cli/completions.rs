//! `gridwright completions`.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;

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
    /// Prints the script for this program.
    pub fn run(self, program: Command) -> Result<()> {
        let mut program = program.mut_subcommand("connect4", without_hidden_flags);
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "gridwright", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}

/// Connect 4 accepts LineUp's flags only to explain them, but the generator offers hidden flags too.
fn without_hidden_flags(game: Command) -> Command {
    let shown = game.get_arguments().filter(|flag| !flag.is_hide_set());
    Command::new("connect4")
        .about(game.get_about().cloned().unwrap_or_default())
        .args(shown.cloned())
        .subcommands(game.get_subcommands().cloned())
}
