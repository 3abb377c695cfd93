//! A grid as the prompts draw it, with the hands and the turn that they print under it.

use anyhow::{Context, Result, bail, ensure};
use gridwright_rules::{Hand, Player};

use super::board::{Board, Marks, named_hand, owner};
use super::lines;

/// Whether a line is one row of a drawn grid.
pub fn is_drawn_row(line: &str) -> bool {
    line.contains('|')
}

/// What testing mode prints between the frames of its plays and the grid that they lead to.
const FINAL_GRID: &str = "Final grid:";

/// Reads the one grid of a text, or the final grid of all that testing mode printed.
pub(super) fn read(text: &str) -> Result<Board> {
    let lines: Vec<&str> = lines(text).collect();
    let after_frames = lines.iter().position(|&line| line == FINAL_GRID);
    let lines = &lines[after_frames.unwrap_or(0)..];
    let grids = lines.split(|line| !is_drawn_row(line));
    let grids: Vec<&[&str]> = grids.filter(|grid| !grid.is_empty()).collect();
    let count = grids.len();
    ensure!(
        count == 1,
        "the text has {count} grids; keep only the one that you mean"
    );
    let rows = grids[0]
        .iter()
        .map(|line| row(line))
        .collect::<Result<_>>()?;
    let below = lines
        .rsplit(|line| is_drawn_row(line))
        .next()
        .unwrap_or_default();
    let is_to_play = |player: &Player| {
        let words = format!("{player}'s turn");
        below.iter().any(|line| line.starts_with(&words))
    };
    let [first, second] =
        Player::BOTH.map(|player| below.iter().find_map(|line| hand(player, line)));
    Ok(Board {
        next: Player::BOTH.into_iter().find(is_to_play),
        hands: first.zip(second).map(Into::into),
        ..Board::new("a drawn grid without the hands under it", rows)
    })
}

/// Reads `|   | @ | # |`.
fn row(line: &str) -> Result<Marks> {
    let inside = line
        .strip_prefix('|')
        .and_then(|line| line.strip_suffix('|'));
    let inside = inside.with_context(|| {
        format!("a row of a drawn grid starts and ends with |, but '{line:.40}' does not")
    })?;
    let cell = |text: &str| {
        // The analysis board marks threats, and a review draws a star on the better play.
        if matches!(text.trim(), "1!" | "!2" | "1!2") {
            return Ok(None);
        }
        let mut marks = text.trim().trim_start_matches('*').chars();
        match (marks.next(), marks.next()) {
            (mark, None) => mark.map_or(Ok(None), owner),
            _ => bail!(
                "a cell of a drawn grid holds one disc, not '{:.20}'",
                text.trim()
            ),
        }
    };
    inside.split('|').map(cell).collect()
}

/// Reads `Player 1 (@): 15 ordinary, 1 boring`, if the line is this player's hand.
fn hand(player: Player, line: &str) -> Option<Hand> {
    let (_, items) = line.strip_prefix(&player.to_string())?.split_once("): ")?;
    let count = |item| {
        let (count, name) = str::trim(item).split_once(' ')?;
        Some((name, count.parse().ok()?))
    };
    named_hand(items.split(',').map(count).collect::<Option<Vec<_>>>()?)
}
