//! `gridwright review`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use clap::Args;
use gridwright_app::games::words;
use gridwright_engine::{Engine, PlayReview, Review, Value};
use gridwright_rules::{Game, Status};
use gridwright_store::saves;
use serde::Serialize;

use super::best::Worth;
use super::game::flags::EffortFlags;
use crate::output;

/// Judge each play of a saved game, and find the one that lost it
#[derive(Args)]
#[command(
    mut_arg("time_ms", |flag| flag.help("Time to think about every eight plays, in milliseconds [default: 1000]")),
    after_help = "Examples:
  gridwright review game.json
  gridwright review game.json --time-ms 8000 --json"
)]
pub struct ReviewArgs {
    /// A save of either game
    file: PathBuf,
    #[command(flatten)]
    effort: EffortFlags,
    /// Print the review as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Answer<'a> {
    game: &'static str,
    plays: Vec<Judged<'a>>,
    /// The `number` of the play.
    losing_play: Option<usize>,
}

#[derive(Serialize)]
struct Judged<'a> {
    number: usize,
    player: usize,
    play: String,
    #[serde(flatten)]
    worth: Worth,
    better: Option<Better>,
    comment: &'a str,
}

#[derive(Serialize)]
struct Better {
    play: String,
    #[serde(flatten)]
    worth: Worth,
}

impl ReviewArgs {
    /// Reviews the save.
    pub fn run(self) -> Result<()> {
        let game = saves::load(&self.file)?.game;
        let bar = output::progress("Reviewing", Some(game.turns().len() as u64));
        let review = Engine::new(self.effort.effort())
            .review(
                &game,
                |done| bar.set_position(done as u64),
                &AtomicBool::new(false),
            )
            .context("the review was cut short")?;
        drop(bar);

        let mut out = output::stdout();
        if self.json {
            writeln!(out, "{}", serde_json::to_string(&answer(&game, &review))?)?;
        } else {
            write_table(&mut out, &game, &review)?;
        }
        Ok(out.flush()?)
    }
}

fn answer<'a>(game: &Game, review: &'a Review) -> Answer<'a> {
    let judged = |(index, judged): (usize, &'a PlayReview)| {
        let worth = |value: Value| Worth::new(value, game.rules(), index);
        Judged {
            number: index + 1,
            player: judged.player.number(),
            play: judged.play.to_string(),
            worth: worth(judged.value),
            better: judged.better.map(|(play, value)| Better {
                play: play.to_string(),
                worth: worth(value),
            }),
            comment: &judged.comment,
        }
    };
    Answer {
        game: game.rules().variant().id(),
        plays: review.plays.iter().enumerate().map(judged).collect(),
        losing_play: review.losing_play.map(|index| index + 1),
    }
}

fn write_table(out: &mut impl Write, game: &Game, review: &Review) -> Result<()> {
    if review.plays.is_empty() {
        return Ok(writeln!(
            out,
            "No plays have been made, so there is nothing to review."
        )?);
    }
    let variant = game.rules().variant();
    let worth = |value: Value| match value {
        Value::Estimate(points) => format!("{value} ({points:+})"),
        proved => format!("{proved} (proved)"),
    };
    let mut row = |[number, player, play, value, better]: [&str; 5], comment: &str| {
        let row = format!("{number:>4}  {player:6}  {play:4}  {value:25}  {better}");
        writeln!(out, "{}", row.trim_end())?;
        match comment {
            "" => Ok(()),
            _ => writeln!(out, "{:20}{comment}", ""),
        }
    };
    row(["No.", "Player", "Play", "Value", "Better"], "")?;
    for (judged, number) in review.plays.iter().zip(1_usize..) {
        let better = judged
            .better
            .map(|(play, value)| format!("{} {}", words::play(variant, play), worth(value)));
        let (number, player) = (number.to_string(), judged.player.number().to_string());
        let play = words::play(variant, judged.play);
        row(
            [
                &number,
                &player,
                &play,
                &worth(judged.value),
                &better.unwrap_or_default(),
            ],
            &judged.comment,
        )?;
    }
    writeln!(out)?;
    if review.plays.iter().any(|judged| !judged.value.is_proved()) {
        writeln!(
            out,
            "What only \"looks\" good or bad is an estimate: +100 expects about 73% of the points."
        )?;
    }
    writeln!(out, "{}", words::status(game.position()))?;
    let verdict = match (review.losing_play, game.position().status()) {
        (Some(index), status) => {
            let PlayReview {
                player,
                play,
                comment,
                ..
            } = &review.plays[index];
            let verb = if matches!(status, Status::Next(_)) {
                "loses"
            } else {
                "lost"
            };
            format!(
                "The play that {verb} the game is number {}, {player}'s {}. {comment}",
                index + 1,
                words::play(variant, *play)
            )
        }
        (None, Status::Won(winner)) => format!(
            "No play lost the game: {winner} could force a win from the start, and kept it."
        ),
        (None, _) => "No play lost the game.".to_owned(),
    };
    Ok(writeln!(out, "{verdict}")?)
}
