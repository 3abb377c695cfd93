//! The `gridwright` program: parses its arguments, runs a command and maps the outcome to a status.

mod cli;
mod failure;
mod jobs;
mod options;
mod output;
mod palette;
mod parallel;
mod seed;
mod server;
mod tui;
mod ugi;

use std::process::ExitCode;

fn main() -> ExitCode {
    match cli::Cli::from_arguments().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => failure::report(&error),
    }
}
