//! `gridwright lineup puzzles` and `gridwright connect4 puzzles`.

use std::sync::atomic::AtomicBool;

use anyhow::Result;
use clap::Args;
use gridwright_app::fault::bad_input;
use gridwright_app::puzzles::{PuzzleSeries, words};
use gridwright_app::{json, notation};
use gridwright_engine::{Effort, Engine, PuzzleRequest, Theme};
use gridwright_rules::Rules;

use crate::cli::prompts::games::Printer;
use crate::output::{progress, say, say_json, say_wrapped};

/// Print proved puzzles, with their solutions
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright connect4 puzzles --count 10 --wins-in 3
  gridwright lineup puzzles --count 100 --seed 1 --json")]
pub struct PuzzlesArgs {
    /// How many puzzles to print
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// Print only wins in exactly K of the player's plays
    #[arg(long, value_name = "K")]
    wins_in: Option<u32>,
    /// Print only puzzles on this theme, such as double-threat
    #[arg(long, value_name = "NAME")]
    theme: Option<Theme>,
    /// Make the puzzles repeat
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

impl PuzzlesArgs {
    /// Prints each puzzle as soon as it is made.
    pub fn run(self, rules: Rules, ascii: bool) -> Result<()> {
        let request = self
            .wins_in
            .map_or(PuzzleRequest::ANY, |k| PuzzleRequest::ANY.wins_in(k))
            .theme(self.theme);
        let mut series = PuzzleSeries::new(rules, self.seed.unwrap_or_else(crate::seed::fresh));
        let (mut engine, never) = (Engine::new(Effort::default()), AtomicBool::new(false));
        let printer = Printer::new(rules.variant(), ascii);
        for number in 1..=self.count {
            let spinner = progress("Looking for a puzzle", None);
            let puzzle = series
                .make(&mut engine, request, &never)
                .map_err(bad_input)?;
            drop(spinner);
            if self.json {
                say_json(&json::puzzle(&puzzle))?;
                continue;
            }
            let gap = if number == 1 { "" } else { "\n" };
            say(format_args!(
                "{gap}Puzzle {number}: {}",
                notation::line(&puzzle.game)
            ))?;
            printer.position(&puzzle.game)?;
            say_wrapped(&words::goal(&puzzle))?;
            say_wrapped(&words::solution(&puzzle))?;
        }
        Ok(())
    }
}
