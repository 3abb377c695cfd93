//! `gridwright man`.

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, CommandFactory};

use crate::cli::Cli;

/// Print the man page, or write one for every command
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright man | man -l -
  gridwright man --dir ~/.local/share/man/man1")]
pub struct ManArgs {
    /// Write a page for every command into this folder
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
}

impl ManArgs {
    /// Prints or writes the pages.
    pub fn run(self) -> Result<()> {
        match self.dir {
            None => Ok(clap_mangen::Man::new(Cli::command()).render(&mut io::stdout())?),
            Some(dir) => std::fs::create_dir_all(&dir)
                .and_then(|()| clap_mangen::generate_to(Cli::command(), &dir))
                .with_context(|| format!("cannot write to {}", dir.display())),
        }
    }
}
