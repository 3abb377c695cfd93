//! Kaggle's ConnectX records: an agent's observation, and the episode of a whole game.

use anyhow::{Context, Result, bail, ensure};
use gridwright_rules::{Column, Game, Play, Player, Rules, Variant};
use serde::Deserialize;
use serde_json::Value;

use super::board::Board;
use super::foreign::{self, STANDARD_SIZE};
use super::partial_rules::{Dimensions, PartialRules};

#[derive(Deserialize)]
struct Configuration {
    rows: Option<usize>,
    columns: Option<usize>,
    inarow: Option<usize>,
}

/// The size that a record states, or else `usual`.
fn size(record: &Value, usual: Dimensions) -> Result<Dimensions> {
    let Some(stated) = record.get("configuration") else {
        return Ok(usual);
    };
    let stated = Configuration::deserialize(stated).context("the configuration is damaged")?;
    let line = stated.inarow.unwrap_or(4);
    ensure!(
        line == 4,
        "the record has inarow {line}, but Connect 4's line is always four"
    );
    Ok((
        stated.rows.unwrap_or(usual.0),
        stated.columns.unwrap_or(usual.1),
    ))
}

/// The board of an observation, if the record is one or holds one.
pub(super) fn observation(record: &Value, usual: Dimensions) -> Option<Result<Board>> {
    let seen = record.get("observation").unwrap_or(record);
    let cells = seen.get("board").filter(|cells| cells.is_array())?;
    let next = (Player::BOTH.into_iter()).find(|player| seen["mark"] == player.number());
    let board = size(record, usual).and_then(|size| foreign::connect_x(&cells.to_string(), size));
    Some(board.map(|board| Board { next, ..board }))
}

/// The game of an episode, if the record is one.
pub(super) fn episode(record: &Value, wanted: PartialRules) -> Option<Result<Game>> {
    let steps = record.get("steps")?.as_array()?;
    let rules = size(record, STANDARD_SIZE).and_then(|size| wanted.for_board(size));
    Some(rules.and_then(|rules| replay(steps, rules)))
}

/// Takes each play from the change in the board, since a step also records actions that failed.
fn replay(steps: &[Value], rules: Rules) -> Result<Game> {
    ensure!(
        rules.variant() == Variant::Connect4,
        "a Kaggle episode is a game of Connect 4"
    );
    let (rows, cols) = (rules.rows(), rules.cols());
    let (mut game, mut cells) = (Game::new(rules), vec![0; rows * cols]);
    for (number, step) in steps.iter().enumerate() {
        let board = Vec::<usize>::deserialize(&step[0]["observation"]["board"]).ok();
        let board = (board.filter(|board| board.len() == cells.len()))
            .with_context(|| format!("step {number} has no board of {rows} by {cols} cells"))?;
        let changed: Vec<usize> = (0..cells.len()).filter(|&i| board[i] != cells[i]).collect();
        let column = |index: usize| Column::from_index(index % cols);
        let is_play = |index: usize| {
            let landing = game.position().grid().landing(column(index));
            landing.is_some_and(|cell| cell.row.number() == rows - index / cols)
                && game.position().next_player().map(Player::number) == Some(board[index])
        };
        match changed[..] {
            [] => {}
            [index] if is_play(index) => {
                game.play(Play::ordinary(column(index)))?;
            }
            _ => bail!("no play leads to the board of step {number}"),
        }
        cells = board;
    }
    Ok(game)
}
