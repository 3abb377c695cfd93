//! `gridwright review`.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use clap::Args;
use gridwright_app::coach::review_request;
use gridwright_app::json;
use gridwright_app::target::{Id, Target};
use gridwright_app::task::Finding;
use gridwright_engine::Engine;
use gridwright_rules::{Game, Save};
use gridwright_store::saves;

use super::flags::play::EffortFlags;
use crate::cli::prompts::games::{Printer, report};
use crate::options::{DisplayOptions, GameOptions};
use crate::output::{progress, say, say_json};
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
            .review(saves::load(&self.file)?, None, Some(self.file))
    }
}

impl ReviewFlags {
    /// Reviews a game of the history or from a file of the user's, and shows the review.
    pub fn review(&self, save: Save, id: Option<&Id>, file: Option<PathBuf>) -> Result<()> {
        let (variant, ascii) = (save.game.rules().variant(), self.ascii);
        let request = review_request(&save);
        // The plays that could be redone are no part of the game.
        let mut game = Game::from_position(save.game.start().clone());
        for turn in save.game.turns() {
            game.play(turn.play)?;
        }
        let target = Target::study(save, id, true);
        if self.tui {
            let mut options = GameOptions::new(variant, Some(target));
            file.iter().for_each(|file| options.files.loaded_from(file));
            (options.effort, options.file_name) = (self.effort.effort(), file);
            return tui::board(DisplayOptions::new(ascii, false), options);
        }
        let bar = progress("Reviewing", Some(game.turns().len() as u64));
        let advance = |done: usize| bar.set_position(done as u64);
        let review =
            Engine::new(self.effort.effort()).review(request, advance, &AtomicBool::new(false));
        let review = review.context("the review was cut short")?;
        drop(bar);

        if self.json {
            return say_json(&json::review(&game, &review));
        }
        if review.plays.is_empty() {
            return say("No plays have been made, so there is nothing to review.");
        }
        let view = report::view_after(target, Finding::Review(Box::new(game), review))?;
        report::review(&Printer::new(variant, ascii), &view)
    }
}
