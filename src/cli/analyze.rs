//! `gridwright lineup analyze` and `gridwright connect4 analyze`.

use std::sync::atomic::AtomicBool;

use anyhow::Result;
use clap::Args;
use gridwright_app::fault::bad_input;
use gridwright_app::target::Target;
use gridwright_app::task::{Finding, Task};
use gridwright_app::{json, words};
use gridwright_engine::Engine;
use gridwright_rules::Variant;

use super::flags::play::EffortFlags;
use super::flags::position::PositionFlags;
use super::flags::rules::RulesFlags;
use crate::cli::prompts::games::{Printer, report};
use crate::options::{DisplayOptions, GameOptions};
use crate::output::say_json;
use crate::tui;

/// Print the value of every legal play, best first
///
/// Without a position, it reads one from a pipe, or else takes the empty grid.
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright connect4 analyze 4453
  gridwright connect4 analyze 4453 --tui
  gridwright lineup analyze O4,O5,B4 --json
  gridwright show game.json | gridwright lineup analyze")]
pub struct AnalyzeArgs {
    #[command(flatten)]
    position: PositionFlags,
    #[command(flatten)]
    effort: EffortFlags,
    /// Print the values as JSON
    #[arg(long)]
    json: bool,
    /// Open the analysis board on the full screen
    #[arg(long, conflicts_with = "json")]
    tui: bool,
    /// On the full screen, show each play at once
    #[arg(long, requires = "tui")]
    no_animation: bool,
}

impl AnalyzeArgs {
    /// Analyses the position, under the rules that the flags and the position give.
    pub fn run(self, variant: Variant, rules: &RulesFlags, ascii: bool) -> Result<()> {
        if self.tui {
            let target = Target::analysis(self.position.game_for_keyboard(variant, rules)?);
            let mut options = GameOptions::new(variant, Some(target));
            options.effort = self.effort.effort();
            return tui::board(DisplayOptions::new(ascii, self.no_animation), options);
        }
        let game = self.position.game(variant, rules)?;
        let (position, mut engine) = (game.position(), Engine::new(self.effort.effort()));
        let task = Task::Analyze(position.clone());
        let Some(finding) = task.finish(&mut engine, &AtomicBool::new(false)) else {
            return Err(bad_input(format_args!(
                "the game is over, so there is no play to analyse. {}",
                words::status(position)
            )));
        };
        if let (true, Finding::Analysis(_, found)) = (self.json, &finding) {
            return say_json(&json::analysis(position, &found.analysis));
        }
        Printer::new(variant, ascii).marked_board(&game, None)?;
        report::analysis(&report::view_after(Target::analysis(game), finding)?)
    }
}
