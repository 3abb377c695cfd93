//! Prints what the engine has found: values, an analysis and a review.

use std::collections::HashSet;

use anstyle::Style;
use anyhow::Result;
use gridwright_app::analysis::words as study;
use gridwright_app::history::History;
use gridwright_app::storage::MemoryStorage;
use gridwright_app::target::Target;
use gridwright_app::task::Finding;
use gridwright_app::view::{MarkerKind, View};
use gridwright_app::words;
use gridwright_engine::{Reason, Value};
use gridwright_store::saves::{OpenBoard, SaveFiles};

use super::printer::Printer;
use crate::output::{say, say_indented, say_paragraphs, say_wrapped};

/// What a board shows once the engine has found this, for a command that only prints.
pub fn view_after(target: Target, finding: Finding) -> Result<View> {
    let history = History::new(MemoryStorage::default());
    let mut board = OpenBoard::open(&history, target, SaveFiles::default())?;
    board.accept(finding);
    Ok(board.view)
}

/// The value of every play, best first, if they are known.
pub fn values(view: &View) -> Result<()> {
    let variant = view.game.rules().variant();
    for (index, worth) in view.values.iter().enumerate() {
        let play = variant.notation(worth.play);
        let value = words::detailed_value(variant, worth.value);
        match index {
            0 => say(format_args!("Play  Value\n{play:>4}  {value}  <- best"))?,
            _ => say(format_args!("{play:>4}  {value}"))?,
        }
    }
    explain_estimates(view.values.iter().map(|worth| worth.value))
}

fn explain_estimates(mut values: impl Iterator<Item = Value>) -> Result<()> {
    match values.all(Value::is_proved) {
        true => Ok(()),
        false => say_wrapped(words::ESTIMATES),
    }
}

/// The values and the coach's advice in the position in view.
pub fn analysis(view: &View) -> Result<()> {
    values(view)?;
    say_paragraphs(view.notes.last())
}

/// The position in view with the better play drawn on it, and what there is to say of it.
pub fn position(printer: &Printer, view: &View) -> Result<()> {
    let (bold, status) = (Style::new().bold(), words::status(view.game.position()));
    let better = view.markers.iter().find_map(|marker| match marker.kind {
        MarkerKind::Better(play) => Some((marker.cell, play)),
        _ => None,
    });
    say(format_args!("\n{bold}{}{bold:#}", view.status))?;
    printer.marked_board(&view.game, better.map(|(cell, _)| cell))?;
    say_paragraphs(view.notes.iter().filter(|&note| *note != status))?;
    better.map_or(Ok(()), |(_, play)| {
        let play = words::named_play(view.game.rules().variant(), play);
        say(format_args!("The * marks the better play, {play}."))
    })
}

/// A comment under its row of the table.
fn say_comment(comment: &str) -> Result<()> {
    say_indented(&" ".repeat(20), comment)
}

/// A board's finished review: each play, the position in view if it is a swing, and the verdict.
pub fn review(printer: &Printer, view: &View) -> Result<()> {
    let Some(shown) = &view.review else {
        return Ok(());
    };
    let Some((game, review)) = shown.result.as_deref() else {
        return Ok(());
    };
    let variant = game.rules().variant();
    let row = |[number, player, play, value, better]: [&str; 5]| {
        say(format!("{number:>4}  {player:6}  {play:4}  {value:25}  {better}").trim_end())
    };
    row(["No.", "Player", "Play", "Value", "Better"])?;
    let mut explained = HashSet::new();
    for (judged, number) in review.plays.iter().zip(1_usize..) {
        let worth = |value: Value| words::detailed_value(variant, value);
        let named = |(play, value)| format!("{} {}", variant.notation(play), worth(value));
        row([
            &number.to_string(),
            &judged.player.number().to_string(),
            &study::marked(variant, judged.play, judged.mark),
            &worth(judged.value),
            &judged.better.map(named).unwrap_or_default(),
        ])?;
        if !judged.comment.is_empty() {
            say_comment(&judged.comment)?;
        }
        if let Some(Reason { theme, line, .. }) = &judged.reason {
            let line = words::plays(variant, line.iter().copied());
            say_comment(&format!("Reason: {}. Line: {line}", theme.general()))?;
            if explained.insert(theme) {
                let (game, name) = (variant.id(), theme.to_string().replace(' ', "-"));
                say_comment(theme.meaning())?;
                say_comment(&format!("Lesson: gridwright {game} learn {name}"))?;
            }
        }
    }
    say("")?;
    explain_estimates(review.plays.iter().map(|judged| judged.value))?;
    if game.position().next_player().is_none() {
        say(words::status(game.position()))?;
    }
    say_paragraphs(&shown.summary)?;
    match view.moves.iter().any(|m| m.current && m.mark.is_some()) {
        true => position(printer, view),
        false => Ok(()),
    }
}
