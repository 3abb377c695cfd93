//! Hands the terminal over from the full screen to one of the line-by-line programs.

use std::process::Command;

use anyhow::{Context, Result};

use crate::output::say;

/// Goes on as `gridwright ARGUMENTS`. It takes a new process, because the full screen's handlers
/// of signals cannot be taken back.
pub fn start(arguments: &[&str], ascii: bool) -> Result<()> {
    say(format_args!("$ gridwright {}", arguments.join(" ")))?;
    let mut command = Command::new(std::env::current_exe()?);
    // Safepath's menu draws only ASCII, and has no such flag.
    let ascii = ascii && arguments != ["safepath"];
    command.args(arguments).args(ascii.then_some("--ascii"));
    replace_process(&mut command).context("cannot start the prompts")
}

#[cfg(unix)]
fn replace_process(command: &mut Command) -> std::io::Result<()> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

#[cfg(not(unix))]
fn replace_process(command: &mut Command) -> std::io::Result<()> {
    // Ctrl-C is meant for the new process, so this one ignores it.
    signal_hook::flag::register(signal_hook::consts::SIGINT, Default::default())?;
    std::process::exit(command.status()?.code().unwrap_or(1))
}
