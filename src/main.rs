//! The `gridwright` program: parses its arguments, runs a command and maps the outcome to a status.

mod cli;
mod commands;
mod failure;
mod launch;
mod looks;
mod output;
mod palette;
mod parallel;
mod prompts;
mod seed;
mod tui;
mod web;

use std::process::ExitCode;

fn main() -> ExitCode {
    match cli::Cli::from_arguments().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => failure::report(&error),
    }
}
