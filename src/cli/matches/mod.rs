//! `gridwright lineup match` and `gridwright connect4 match`.

mod program;

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use clap::{Args, value_parser};
use gridwright_app::text::printable;
use gridwright_engine::Match;
use gridwright_rules::Rules;
use gridwright_store::record::Recorder;
use serde::Serialize;

use self::program::Program;
use super::flags::level::level;
use super::flags::play::EffortFlags;
use crate::matches::{self, Entrant, Finished};
use crate::output::{self, note, say};

const MOST_GAMES: i64 = 10_000_000;

/// Play two levels or programs against each other, from random openings with both colours
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright lineup match hard medium --games 200 --seed 1
  gridwright connect4 match best hard --time-ms 50 --json
  gridwright connect4 match best 'cmd:python3 bot.py' --record games")]
pub struct MatchArgs {
    /// The player whose results are counted: a level from 1 to 12, random, easy, medium, hard or best, or cmd:COMMAND for a UGI program
    #[arg(value_parser = level::<Entrant>(&[]), hide_possible_values = true)]
    level: Entrant,
    /// The level or program that it plays against
    #[arg(value_parser = level::<Entrant>(&[]), hide_possible_values = true)]
    opponent: Entrant,
    /// Games to play. Each thread plays whole games
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=MOST_GAMES))]
    games: u32,
    #[command(flatten)]
    effort: EffortFlags,
    /// Make the openings, and the levels below best, repeat
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Keep every game as a save in this folder
    #[arg(long, value_name = "FOLDER")]
    record: Option<PathBuf>,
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
    /// How many games each side lost by a crash, an illegal play or a missed deadline.
    forfeits: [usize; 2],
}

impl MatchArgs {
    /// Plays the match under these rules.
    pub fn run(self, rules: Rules) -> Result<()> {
        let seed = self.seed.unwrap_or_else(crate::seed::fresh);
        let entrants = [self.level, self.opponent];
        let recorder = self.record.as_deref().map(Recorder::new).transpose()?;
        let forfeits = [0, 0].map(AtomicUsize::new);
        let bar = output::progress("Playing", Some(self.games.into()));
        let finished = |game: Finished| {
            if let Some((entrant, fault)) = &game.forfeit {
                forfeits[*entrant].fetch_add(1, Relaxed);
                let (number, name) = (game.index + 1, &entrants[*entrant]);
                bar.suspend(|| {
                    note(format_args!(
                        "game {number}: '{name}' loses, because it {fault}"
                    ))
                });
            }
            bar.inc(1);
            recorder
                .as_ref()
                .map_or(Ok(()), |recorder| recorder.keep(game.index, game.save))
        };
        let series = Match::new(rules, self.games as usize, seed);
        let tally = matches::play(
            series,
            &entrants,
            self.effort.effort(),
            Program::start,
            finished,
        )?;
        drop(bar);

        let elo = tally.elo();
        // Adding 0 turns a rounded -0 into 0.
        let [difference, low, high] =
            [elo.difference, elo.low, elo.high].map(|elo| elo.round() + 0.0);
        let (wins, ties, losses, score) = (tally.wins, tally.ties, tally.losses, tally.score());
        let forfeits = forfeits.map(AtomicUsize::into_inner);
        if self.json {
            let answer = Answer {
                wins,
                ties,
                losses,
                score,
                elo: difference,
                elo_interval: [low, high],
                seed,
                forfeits,
            };
            return output::say_json(&answer);
        }
        let interval = match (low.is_finite(), high.is_finite()) {
            (_, false) => format!("{low:+} or more"),
            (false, _) => format!("{high:+} or less"),
            _ => format!("{low:+} to {high:+}"),
        };
        let forfeited = entrants
            .iter()
            .zip(forfeits)
            .filter(|&(_, count)| count > 0);
        let forfeited: String = forfeited
            .map(|(name, count)| format!("\nForfeits by {}: {count}", printable(name)))
            .collect();
        say(format_args!(
            "{} against {} in {}, with seed {seed}\n\
             Wins: {wins}, ties: {ties}, losses: {losses}, score: {:.1}%{forfeited}\n\
             Elo difference: {difference:+} (95% interval: {interval})",
            printable(&entrants[0]),
            printable(&entrants[1]),
            rules.variant(),
            100.0 * score,
        ))
    }
}
