//! `gridwright review`.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use clap::Args;
use gridwright_app::study::{AnalysisBoard, json};
use gridwright_app::task::Finding;
use gridwright_engine::Engine;
use gridwright_rules::Save;
use gridwright_store::saves;

use super::game::flags::EffortFlags;
use crate::cli::prompts::games::{Printer, report};
use crate::looks::Looks;
use crate::output::{progress, say};
use crate::tui;

/// Judge each play of a saved game, and find the one that lost it
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright review game.json
  gridwright review game.json --time-ms 8000 --json")]
pub struct ReviewArgs {
    /// A save of either game
    file: PathBuf,
    #[command(flatten)]
    flags: ReviewFlags,
}

/// How to review a game, wherever it is kept.
#[derive(Args)]
#[command(mut_arg("time_ms", |flag| {
    flag.help("Time to think about every eight plays, in milliseconds [default: 1000]")
}))]
pub struct ReviewFlags {
    #[command(flatten)]
    effort: EffortFlags,
    /// Print the review as JSON
    #[arg(long)]
    json: bool,
    /// Step through the review on the full screen
    #[arg(long, conflicts_with = "json")]
    tui: bool,
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
}

impl ReviewArgs {
    /// Reviews the save.
    pub fn run(self) -> Result<()> {
        self.flags
            .review(&saves::load(&self.file)?, Some(self.file))
    }
}

impl ReviewFlags {
    /// Reviews a game, which may have come from a file of the user's, and shows the review.
    pub fn review(&self, save: &Save, file: Option<PathBuf>) -> Result<()> {
        if self.tui {
            let looks = Looks {
                ascii: self.ascii,
                ..Looks::default()
            };
            return tui::analysis(
                looks,
                self.effort.effort(),
                AnalysisBoard::reviewing(save),
                file,
            );
        }
        let game = &save.game;
        let bar = progress("Reviewing", Some(game.turns().len() as u64));
        let advance = |done: usize| bar.set_position(done as u64);
        let review =
            Engine::new(self.effort.effort()).review(game, advance, &AtomicBool::new(false));
        let review = review.context("the review was cut short")?;
        drop(bar);

        if self.json {
            return say(serde_json::to_string(&json::review(game, &review))?);
        }
        if review.plays.is_empty() {
            return say(report::NOTHING_TO_REVIEW);
        }
        let mut board = AnalysisBoard::reviewing(save);
        board.accept(Finding::Review(Box::new(game.clone()), review));
        report::review(&Printer::new(game.rules().variant(), self.ascii), &board)
    }
}
