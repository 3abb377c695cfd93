//! The top of the command line. Each subcommand's own arguments are in `commands`.

use anyhow::Result;
use clap::{Parser, Subcommand};
use gridwright_rules::Variant;

use crate::commands;
use crate::commands::game::GameArgs;

/// LineUp, Connect 4 with an exact solver, and the Safepath route planner.
#[derive(Parser)]
#[command(name = "gridwright", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play Connect Four with boring, magnetic and exploding discs
    #[command(after_help = "Examples:
  gridwright lineup
  gridwright lineup --level medium --tui
  gridwright lineup --rows 8 --cols 9 --win 5 --save game.json")]
    Lineup(GameArgs),
    /// Play the plain game, on a grid of your choice
    #[command(
        mut_arg("specials", |flag| flag.hide(true)),
        mut_arg("win", |flag| flag.hide(true)),
        after_help = "Examples:
  gridwright connect4
  gridwright connect4 --level best --first computer
  gridwright connect4 --load game.json"
    )]
    Connect4(GameArgs),
    Safepath(commands::safepath::Safepath),
    Show(commands::show::ShowArgs),
    Review(commands::review::ReviewArgs),
    Completions(commands::completions::CompletionsArgs),
    Man(commands::man::ManArgs),
}

impl Cli {
    /// Runs the chosen command.
    pub fn run(self) -> Result<()> {
        match self.command {
            None => Ok(()),
            Some(Command::Lineup(args)) => args.run(Variant::LineUp),
            Some(Command::Connect4(args)) => args.run(Variant::Connect4),
            Some(Command::Safepath(args)) => args.run(),
            Some(Command::Show(args)) => args.run(),
            Some(Command::Review(args)) => args.run(),
            Some(Command::Completions(args)) => args.run(),
            Some(Command::Man(args)) => args.run(),
        }
    }
}
