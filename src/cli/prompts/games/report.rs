//! Prints what the engine has found: values, an analysis and a review.

use std::io::{self, IsTerminal};

use anstyle::Style;
use anyhow::Result;
use gridwright_app::games::words;
use gridwright_app::study::{AnalysisBoard, words as study};
use gridwright_engine::Value;
use gridwright_rules::{Play, Variant};

use super::printer::Printer;
use crate::output::{say, say_wrapped};

pub const NOTHING_TO_REVIEW: &str = "No plays have been made, so there is nothing to review.";

/// The value of every play, best first.
pub fn values(variant: Variant, values: &[(Play, Value)]) -> Result<()> {
    say("Play  Value")?;
    for (index, &(play, value)) in values.iter().enumerate() {
        let (play, value) = (
            words::play(variant, play),
            study::detailed_value(variant, value),
        );
        let best = if index == 0 { "  <- best" } else { "" };
        say(format_args!("{play:>4}  {value}{best}"))?;
    }
    explain_estimates(values.iter().map(|&(_, value)| value))
}

fn explain_estimates(mut values: impl Iterator<Item = Value>) -> Result<()> {
    match values.all(Value::is_proved) {
        true => Ok(()),
        false => say_wrapped(study::ESTIMATES),
    }
}

/// The values and the coach's advice in the position in view.
pub fn analysis(board: &AnalysisBoard) -> Result<()> {
    let (view, position) = (board.view(), board.game().position());
    let found: Vec<(Play, Value)> = view.values.iter().map(|v| (v.play, v.value)).collect();
    if !found.is_empty() {
        values(position.rules().variant(), &found)?;
    }
    say_wrapped(&view.advice)
}

/// The position in view with the better play drawn on it, and the review's word on it.
pub fn view(printer: &Printer, board: &AnalysisBoard) -> Result<()> {
    let (view, bold, game) = (board.view(), Style::new().bold(), board.game());
    say(format_args!("\n{bold}{}{bold:#}", view.heading))?;
    printer.marked_board(game, view.better.as_ref().map(|better| better.cell))?;
    if !view.comment.is_empty() {
        say_wrapped(&view.comment)?;
    }
    match view.better {
        Some(better) => {
            let play = words::named_play(game.rules().variant(), better.play);
            say(format_args!("The * marks the better play, {play}."))
        }
        None => Ok(()),
    }
}

/// A comment under its row of the table. On a terminal its lines break between words.
fn say_indented(comment: &str) -> Result<()> {
    let indent = " ".repeat(20);
    let hanging = textwrap::Options::with_termwidth()
        .initial_indent(&indent)
        .subsequent_indent(&indent);
    match io::stdout().is_terminal() {
        true => say(textwrap::fill(comment, hanging)),
        false => say(format_args!("{indent}{comment}")),
    }
}

/// A board's finished review: each play, the position in view if it is a swing, and the verdict.
pub fn review(printer: &Printer, board: &AnalysisBoard) -> Result<()> {
    let (Some(review), Some(game)) = (board.review(), board.reviewed_game()) else {
        return Ok(());
    };
    let variant = game.rules().variant();
    let row = |[number, player, play, value, better]: [&str; 5]| {
        say(format!("{number:>4}  {player:6}  {play:4}  {value:25}  {better}").trim_end())
    };
    row(["No.", "Player", "Play", "Value", "Better"])?;
    for (judged, number) in review.plays.iter().zip(1_usize..) {
        let worth = |value: Value| study::detailed_value(variant, value);
        let better = judged
            .better
            .map(|(play, value)| (words::play(variant, play), worth(value)));
        row([
            &number.to_string(),
            &judged.player.number().to_string(),
            &study::marked(variant, judged.play, judged.mark),
            &worth(judged.value),
            &better
                .map(|(play, value)| format!("{play} {value}"))
                .unwrap_or_default(),
        ])?;
        if !judged.comment.is_empty() {
            say_indented(&judged.comment)?;
        }
    }
    say("")?;
    explain_estimates(review.plays.iter().map(|judged| judged.value))?;
    if game.position().next_player().is_none() {
        say(words::status(game.position()))?;
    }
    say_wrapped(&study::losing_play(game, review))?;
    for line in study::summary(variant, review) {
        say_wrapped(&line)?;
    }
    match review.largest_swing {
        Some(_) => view(printer, board),
        None => Ok(()),
    }
}
