//! `gridwright lineup learn` and `gridwright connect4 learn`, and `gridwright history weaknesses`.

use std::sync::atomic::AtomicBool;

use anyhow::Result;
use clap::Args;
use gridwright_app::coach::{self, Lesson, Progress};
use gridwright_app::history::{History, Listing};
use gridwright_rules::Variant;

use super::front_end::open_board;
use crate::options::{self, DisplayOptions, GameOptions};
use crate::output::{progress, say, say_wrapped};
use crate::tui::{self, Destination};

/// Learn the game in short lessons that are played on the board
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright connect4 learn --tui
  gridwright connect4 learn odd-threat")]
pub struct LearnArgs {
    /// A lesson's number, or a theme [default: the first lesson that you have not finished]
    lesson: Option<String>,
    /// Learn on the full screen
    #[arg(long)]
    tui: bool,
}

impl LearnArgs {
    /// Goes through the course from one lesson on, until the player leaves.
    pub fn run(self, variant: Variant, ascii: bool) -> Result<()> {
        let (history, display) = (options::history(), DisplayOptions::new(ascii, false));
        let listing = history.list();
        let name = match self.lesson {
            Some(name) => name,
            None if self.tui => return tui::open(display, Some(Destination::Lessons(variant))),
            None => {
                let progress = Progress::of(&history, &listing, variant);
                for (lesson, number) in progress.lessons.iter().zip(1_usize..) {
                    say(format_args!(
                        "{number:>3}  {:20}  {}",
                        lesson.title, lesson.detail
                    ))?;
                }
                (progress.next_lesson() + 1).to_string()
            }
        };
        let target = Lesson::named(variant, &name)?.target(variant, &listing.attempts);
        open_board(self.tui, display, GameOptions::new(variant, Some(target)))
    }
}

/// Reviews the latest games, and prints the player's accuracy and commonest mistakes in each game.
pub fn print_weaknesses(history: &History, listing: &Listing) -> Result<()> {
    for &variant in Variant::ALL {
        let spinner = progress("Reviewing your games", None);
        while coach::review_next(history, listing, variant, &AtomicBool::new(false))? {}
        drop(spinner);
        let (found, game) = (Progress::of(history, listing, variant), variant.id());
        say_wrapped(&found.summary)?;
        if found.accuracy.len() > 1 {
            let percents = Vec::from_iter(found.accuracy.iter().map(|(_, p)| format!("{p}%")));
            say_wrapped(&format!("From game to game: {}", percents.join(" ")))?;
        }
        for topic in &found.weaknesses {
            let theme = topic.theme.to_string().replace(' ', "-");
            say_wrapped(&format!(
                "{}: {}. {}",
                topic.title, topic.detail, topic.meaning
            ))?;
            say(format_args!(
                "  gridwright {game} learn {theme}\n  gridwright {game} train --theme {theme}"
            ))?;
        }
    }
    Ok(())
}
