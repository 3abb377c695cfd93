//! `gridwright lineup match` and `gridwright connect4 match`.

mod client;
mod program;
mod referee;

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use gridwright_app::notation;
use gridwright_app::text::{input_name, printable};
use gridwright_engine::{Accuracy, Match};
use gridwright_rules::{Rules, Variant};
use gridwright_store::read::{MB, read_file};
use gridwright_store::record::Recorder;
use serde::Serialize;

use self::referee::{Conditions, Entrant, Finished};
use super::flags::level::level;
use super::flags::play::EffortFlags;
use crate::output::{self, note, say};

const USUAL_GAMES: usize = 100;
const MOST_GAMES: i64 = 10_000_000;

/// Play two levels or programs against each other, from each opening with both colours
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright lineup match hard medium --games 200 --seed 1
  gridwright connect4 match best hard --time-ms 50 --json
  gridwright connect4 match 8 hard --openings openings.txt
  gridwright connect4 match best 'cmd:python3 bot.py' --record games")]
pub struct MatchArgs {
    /// The player whose results are counted: a level from 1 to 12, random, easy, medium, hard or best, or cmd:COMMAND for a UGI program
    #[arg(value_parser = level::<Entrant>(&[]), hide_possible_values = true)]
    level: Entrant,
    /// The level or program that it plays against
    #[arg(value_parser = level::<Entrant>(&[]), hide_possible_values = true)]
    opponent: Entrant,
    /// Games to play. Each thread plays whole games [default: 100, or two for each opening]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MOST_GAMES))]
    games: Option<u32>,
    /// Start from the positions in this file, one a line, and not from random ones
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Do not have the solver judge the plays, as it does in Connect 4 on 6x7
    #[arg(long)]
    no_accuracy: bool,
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
    accuracy: Option<[Shares; 2]>,
}

/// An [`Accuracy`] as shares of its plays, which are null if there are none.
#[derive(Serialize)]
struct Shares {
    plays: usize,
    sound: f64,
    perfect: f64,
}

impl From<Accuracy> for Shares {
    fn from(accuracy: Accuracy) -> Self {
        let share = |count: usize| count as f64 / accuracy.plays as f64;
        Self {
            plays: accuracy.plays,
            sound: share(accuracy.sound),
            perfect: share(accuracy.perfect),
        }
    }
}

impl MatchArgs {
    /// Plays the match under these rules.
    pub fn run(self, rules: Rules) -> Result<()> {
        let seed = self.seed.unwrap_or_else(crate::seed::fresh);
        let read = |file: PathBuf| {
            let text = read_file(&file, 20 * MB)?;
            notation::openings(rules, &text).with_context(|| input_name(&file))
        };
        let openings = self.openings.map_or(Ok(Vec::new()), read)?;
        let usual = if openings.is_empty() {
            USUAL_GAMES
        } else {
            2 * openings.len()
        };
        let games = self.games.map_or(usual, |games| games as usize);
        let conditions = Conditions {
            series: Match::new(rules, games, seed),
            entrants: [self.level, self.opponent],
            openings,
            effort: self.effort.effort(),
            judges: !self.no_accuracy && rules == Rules::standard(Variant::Connect4),
        };
        let entrants = &conditions.entrants;
        let recorder = self.record.as_deref().map(Recorder::new).transpose()?;
        let totals = Mutex::new(([0; 2], [Accuracy::default(); 2]));
        let lock = || totals.lock().unwrap_or_else(PoisonError::into_inner);
        let bar = output::progress("Playing", Some(games as u64));
        let finished = |game: Finished| {
            if let Some((entrant, fault)) = &game.forfeit {
                lock().0[*entrant] += 1;
                let (number, name) = (game.index + 1, &entrants[*entrant]);
                let cause = format!("game {number}: '{name}' loses, because it {fault}");
                bar.suspend(|| note(cause));
            }
            for (total, accuracy) in lock().1.iter_mut().zip(game.accuracy.unwrap_or_default()) {
                *total += accuracy;
            }
            bar.inc(1);
            recorder
                .as_ref()
                .map_or(Ok(()), |recorder| recorder.keep(game.index, game.save))
        };
        let tally = referee::play(&conditions, finished)?;
        drop(bar);

        let elo = tally.elo();
        // Adding 0 turns a rounded -0 into 0.
        let [difference, low, high] =
            [elo.difference, elo.low, elo.high].map(|elo| elo.round() + 0.0);
        let (wins, ties, losses, score) = (tally.wins, tally.ties, tally.losses, tally.score());
        let (forfeits, accuracy) = *lock();
        let accuracy = accuracy.map(Shares::from);
        if self.json {
            return output::say_json(&Answer {
                wins,
                ties,
                losses,
                score,
                elo: difference,
                elo_interval: [low, high],
                seed,
                forfeits,
                accuracy: conditions.judges.then_some(accuracy),
            });
        }
        let interval = match (low.is_finite(), high.is_finite()) {
            (_, false) => format!("{low:+} or more"),
            (false, _) => format!("{high:+} or less"),
            _ => format!("{low:+} to {high:+}"),
        };
        let names = entrants.each_ref().map(printable);
        let (mut forfeited, mut judged) = (String::new(), String::new());
        for ((name, count), shares) in names.iter().zip(forfeits).zip(accuracy) {
            if count > 0 {
                forfeited += &format!("\nForfeits by {name}: {count}");
            }
            let (plays, sound, perfect) =
                (shares.plays, 100.0 * shares.sound, 100.0 * shares.perfect);
            if plays > 0 {
                judged += &format!(
                    "\nAccuracy of {name}: {sound:.1}% of {plays} plays sound, {perfect:.1}% perfect"
                );
            }
        }
        let ([first, second], variant, percent) = (names, rules.variant(), 100.0 * score);
        say(format_args!(
            "{first} against {second} in {variant}, with seed {seed}\n\
             Wins: {wins}, ties: {ties}, losses: {losses}, score: {percent:.1}%{forfeited}\n\
             Elo difference: {difference:+} (95% interval: {interval}){judged}"
        ))
    }
}
