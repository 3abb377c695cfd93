//! `gridwright lineup match` and `gridwright connect4 match`.

use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use gridwright_engine::Match;
use gridwright_rules::{Level, Rules};
use serde::Serialize;

use super::game::flags::EffortFlags;
use crate::output::{self, say};

const MOST_GAMES: i64 = 10_000_000;

/// Play two levels against each other, from random openings with both colours
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright lineup match hard medium --games 200 --seed 1
  gridwright connect4 match best hard --time-ms 50 --json")]
pub struct MatchArgs {
    /// The level whose results are counted: random, easy, medium, hard or best
    level: Level,
    /// The level that it plays against
    opponent: Level,
    /// Games to play. Each thread plays whole games
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=MOST_GAMES))]
    games: u32,
    #[command(flatten)]
    effort: EffortFlags,
    /// Make the openings, and the levels below best, repeat
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Answer {
    wins: usize,
    ties: usize,
    losses: usize,
    score: f64,
    elo: f64,
    /// An end without a bound is null.
    elo_interval: [f64; 2],
    seed: u64,
}

impl MatchArgs {
    /// Plays the match under these rules.
    pub fn run(self, rules: Rules) -> Result<()> {
        let seed = self.seed.unwrap_or_else(crate::seed::fresh);
        let bar = output::progress("Playing", Some(self.games.into()));
        let tally = Match::new(rules, self.games as usize, seed)
            .play(
                [self.level, self.opponent],
                self.effort.effort(),
                || bar.inc(1),
                &AtomicBool::new(false),
            )
            .context("the match was cut short")?;
        drop(bar);

        let elo = tally.elo();
        // Adding 0 turns a rounded -0 into 0.
        let [difference, low, high] =
            [elo.difference, elo.low, elo.high].map(|elo| elo.round() + 0.0);
        let (wins, ties, losses, score) = (tally.wins, tally.ties, tally.losses, tally.score());
        if self.json {
            let answer = Answer {
                wins,
                ties,
                losses,
                score,
                elo: difference,
                elo_interval: [low, high],
                seed,
            };
            return say(serde_json::to_string(&answer)?);
        }
        let interval = match (low.is_finite(), high.is_finite()) {
            (_, false) => format!("{low:+} or more"),
            (false, _) => format!("{high:+} or less"),
            _ => format!("{low:+} to {high:+}"),
        };
        say(format_args!(
            "{} against {} in {}, with seed {seed}\n\
             Wins: {wins}, ties: {ties}, losses: {losses}, score: {:.1}%\n\
             Elo difference: {difference:+} (95% interval: {interval})",
            self.level,
            self.opponent,
            rules.variant(),
            100.0 * score,
        ))
    }
}
