//! Positions in the JSON that our own commands print.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use gridwright_rules::Player;
use serde::Deserialize;
use serde_json::Value;

use super::board::{Board, is_board, named_hand};

/// The fields of the JSON state that make a position.
#[derive(Deserialize)]
struct State {
    game: String,
    win_length: usize,
    grid: Vec<String>,
    hands: Option<[BTreeMap<String, usize>; 2]>,
    next: Option<usize>,
}

/// The notation inside a piece of JSON: a list of `moves`, the rows of a `grid`, a string, or the
/// `position` of an answer or a puzzle. There is none in any other text.
pub(super) fn unwrap(text: &str) -> Result<Option<String>> {
    if !text.starts_with(['{', '[', '"']) {
        return Ok(None);
    }
    // Python prints a list of strings with single quotes.
    let list = text.starts_with('[').then(|| text.replace('\'', "\""));
    let json = serde_json::from_str(list.as_deref().unwrap_or(text));
    Ok(match json.unwrap_or(Value::Null) {
        Value::String(inner) => Some(inner),
        Value::Array(items) => {
            let texts: Option<Vec<&str>> = items.iter().map(Value::as_str).collect();
            texts.map(|texts| match texts[..] {
                [] => super::EMPTY.to_owned(),
                [first, ..] if is_board(first) => texts.join("/"),
                _ => texts.join(","),
            })
        }
        record if record.get("format").is_some() => {
            bail!("this is a saved file, not a position; open a saved game with --load")
        }
        record => record["position"].as_str().map(Into::into),
    })
}

/// Reads a JSON object, or a dictionary as Python prints it.
pub(super) fn object(text: &str) -> Result<Value> {
    let json = match text.contains('"') {
        true => serde_json::from_str(text),
        false => serde_json::from_str(&text.replace('\'', "\"")),
    };
    match json {
        Err(cause) if cause.is_eof() => anyhow::bail!("this JSON ends too early"),
        json => json.context("this JSON is not a game's state"),
    }
}

/// Reads the state that `test --json` and `show --json` print.
pub(super) fn state(record: Value) -> Result<Board> {
    let state = State::deserialize(record).context("this JSON is not a game's state")?;
    let hand = |counts: &BTreeMap<String, usize>| {
        named_hand(counts.iter().map(|(name, &count)| (name.as_str(), count)))
            .context("a hand names a disc that does not exist")
    };
    let next = |number: usize| {
        let numbered = Player::BOTH.into_iter().find(|p| p.number() == number);
        numbered.context("\"next\" must be 1, 2 or null")
    };
    Ok(Board {
        next: state.next.map(next).transpose()?,
        hands: match &state.hands {
            Some([first, second]) => Some([hand(first)?, hand(second)?]),
            None => None,
        },
        game: Some((state.game, state.win_length)),
        ..Board::parse(&state.grid.join("/"))?
    })
}
