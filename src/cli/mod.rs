//! The top of the command line. Each subcommand has a file with its arguments and what it does.

mod analyze;
mod bench;
mod best;
mod completions;
mod engine;
mod flags;
mod front_end;
mod game;
mod history;
mod learn;
mod man;
mod map_printer;
mod matches;
mod prompts;
mod puzzles;
mod review;
mod safepath;
mod serve;
mod show;
mod solve;
mod test;
mod train;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use gridwright_app::text::printable;
use gridwright_rules::Variant;

use self::game::GameArgs;
use crate::options::DisplayOptions;
use crate::tui;

/// LineUp, Connect 4 with an exact solver, and the Safepath route planner.
///
/// Without a command it opens the full screen on a terminal, and otherwise asks which of the
/// three to start.
#[derive(Parser)]
#[command(name = "gridwright", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:
  gridwright
  gridwright lineup --level medium
  gridwright solve --analyze 4453
  gridwright safepath path --from 3,5 --to 7,1")]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Open the full screen, or fail if there is no terminal
    #[arg(long)]
    tui: bool,
    #[command(flatten)]
    display: DisplayOptions,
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
    Serve(serve::ServeArgs),
    Solve(solve::SolveArgs),
    Bench(bench::BenchArgs),
    Safepath(safepath::Safepath),
    Show(show::ShowArgs),
    Review(review::ReviewArgs),
    History(history::HistoryArgs),
    Completions(completions::CompletionsArgs),
    Man(man::ManArgs),
}

impl Cli {
    /// Parses the program's arguments, or ends it with a usage error or the help.
    pub fn from_arguments() -> Self {
        Self::try_parse().unwrap_or_else(|error| {
            // An error quotes the faulty argument, so it is made again from harmless copies.
            let harmless = std::env::args_os().map(|argument| printable(argument.display()));
            match Self::try_parse_from(harmless) {
                Err(harmless) => harmless.exit(),
                Ok(_) => clap::Error::new(error.kind()).exit(),
            }
        })
    }

    /// Runs the chosen command.
    pub fn run(self) -> Result<()> {
        match self.command {
            None if self.tui || tui::is_available() => tui::open(self.display, None),
            None => prompts::home::run(self.display),
            Some(Command::Lineup(args)) => args.run(Variant::LineUp),
            Some(Command::Connect4(args)) => args.run(Variant::Connect4),
            Some(Command::Serve(args)) => args.run(),
            Some(Command::Solve(args)) => args.run(),
            Some(Command::Bench(args)) => args.run(),
            Some(Command::Safepath(args)) => args.run(),
            Some(Command::Show(args)) => args.run(),
            Some(Command::Review(args)) => args.run(),
            Some(Command::History(args)) => args.run(),
            Some(Command::Completions(args)) => args.run(Self::command()),
            Some(Command::Man(args)) => args.run(Self::command()),
        }
    }
}
