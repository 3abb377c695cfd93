//! `gridwright man`.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, Command};
use clap_mangen::Man;
use gridwright_store::replace::{FileKind, OutputFile};

use crate::output::ForceFlag;

/// Print the man page, or write one for every command
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright man | man -l -
  gridwright man --dir ~/.local/share/man/man1")]
pub struct ManArgs {
    /// Write a page for every command into this folder
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    #[command(flatten)]
    force: ForceFlag,
}

impl ManArgs {
    /// Prints or writes the pages of this program.
    pub fn run(self, program: Command) -> Result<()> {
        let mut program = program.disable_help_subcommand(true);
        program.build();
        let Some(dir) = self.dir else {
            return Ok(page(&program).render(&mut io::stdout())?);
        };
        std::fs::create_dir_all(&dir).with_context(|| format!("cannot make {}", dir.display()))?;
        write_pages(&program, &dir, self.force.force)
    }
}

/// The page of a command. Its synopsis is the usage from `--help`, which names the flags' values.
fn page(command: &Command) -> Man {
    let mut command = command.clone();
    let usage = command.render_usage().to_string();
    let lines: Vec<&str> = usage
        .trim_start_matches("Usage:")
        .lines()
        .map(str::trim)
        .collect();
    Man::new(command.override_usage(lines.join("\n")))
}

fn write_pages(command: &Command, dir: &Path, force: bool) -> Result<()> {
    let (page, mut text) = (page(command), Vec::new());
    page.render(&mut text)?;
    OutputFile::new(&dir.join(page.get_filename()), FileKind::ManPage, force).write(text)?;
    let mut shown = command.get_subcommands().filter(|sub| !sub.is_hide_set());
    shown.try_for_each(|subcommand| write_pages(subcommand, dir, force))
}
