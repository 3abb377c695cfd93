//! `gridwright lineup train` and `gridwright connect4 train`.

use anyhow::Result;
use clap::Args;
use gridwright_app::fault::bad_input;
use gridwright_engine::{Effort, Engine};
use gridwright_rules::Variant;
use gridwright_store::history::History;

use super::game::rules::RulesFlags;
use crate::cli::prompts::console::{Console, until_input_ends};
use crate::cli::prompts::games::{Printer, Trainer};
use crate::looks::Looks;
use crate::output::on_terminal;
use crate::tui;

/// Solve one puzzle after another, near your puzzle rating
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright connect4 train
  gridwright lineup train --mistakes")]
pub struct TrainArgs {
    /// Draw the puzzles from the wins and defences that you missed in your own games
    #[arg(long, conflicts_with = "seed")]
    mistakes: bool,
    /// Make the puzzles repeat, for the same puzzle rating
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Train on the full screen
    #[arg(long)]
    tui: bool,
    /// On the full screen, show each play at once
    #[arg(long, requires = "tui")]
    no_animation: bool,
}

impl TrainArgs {
    /// Sets puzzles until the player leaves.
    pub fn run(self, variant: Variant, rules: &RulesFlags, ascii: bool) -> Result<()> {
        if self.mistakes && *rules != RulesFlags::default() {
            return Err(bad_input(
                "--mistakes takes the rules from your games, so it cannot be used with flags that set them",
            ));
        }
        let (history, seed) = (
            History::of_user(),
            self.seed.unwrap_or_else(crate::seed::fresh),
        );
        let training = history.training(rules.rules(variant)?, self.mistakes, seed)?;
        if self.tui {
            let looks = Looks {
                ascii,
                no_animation: self.no_animation,
            };
            return tui::puzzles(looks, training);
        }
        let trainer = Trainer {
            training,
            console: &mut Console::open()?,
            engine: Engine::new(Effort::default()),
            printer: Printer::new(variant, ascii),
            history: on_terminal().then_some(history),
        };
        until_input_ends(trainer.run())
    }
}
