//! `gridwright lineup train` and `gridwright connect4 train`.

use anyhow::Result;
use clap::Args;
use gridwright_app::fault::bad_input;
use gridwright_app::puzzles;
use gridwright_engine::Theme;
use gridwright_rules::Variant;

use super::flags::rules::RulesFlags;
use super::front_end::open_board;
use crate::options::{DisplayOptions, GameOptions};

/// Solve one puzzle after another, near your puzzle rating
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright connect4 train
  gridwright connect4 train --theme odd-threat
  gridwright lineup train --mistakes")]
pub struct TrainArgs {
    /// Draw the puzzles from the wins and defences that you missed in your own games
    #[arg(long, conflicts_with = "seed")]
    mistakes: bool,
    /// Set only puzzles on this theme, such as double-threat
    #[arg(long, value_name = "NAME", conflicts_with = "mistakes")]
    theme: Option<Theme>,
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
        let seed = self.seed.unwrap_or_else(crate::seed::fresh);
        let target = match self.theme {
            Some(theme) => puzzles::on_theme(rules.rules(variant)?, theme, seed),
            None => puzzles::target(rules.rules(variant)?, self.mistakes, seed),
        };
        let display = DisplayOptions::new(ascii, self.no_animation);
        open_board(self.tui, display, GameOptions::new(variant, Some(target)))
    }
}
