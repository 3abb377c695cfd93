//! Connect 4 positions as other programs write them: a link, a ConnectX board and a UCI row.

use anyhow::{Context, Result, bail, ensure};
use gridwright_rules::Player;

use super::board::{Board, Marks};
use super::partial_rules::Dimensions;

/// The only grid of the online solver and of the UCI data set.
pub(super) const STANDARD_SIZE: Dimensions = (6, 7);
const SOLVER_SITE: &str = "connect4.gamesolver.org";
const UCI_LABELS: [&str; 3] = ["win", "loss", "draw"];

pub(super) fn is_link(text: &str) -> bool {
    text.contains("://") || text.to_ascii_lowercase().contains(SOLVER_SITE)
}

/// The run of digits in a link to the online solver.
pub(super) fn link(text: &str) -> Result<&str> {
    let (site, query) = text.split_once('?').unwrap_or((text, ""));
    let is_known = site.to_ascii_lowercase().contains(SOLVER_SITE);
    let digits = query
        .split(['&', '#'])
        .find_map(|pair| pair.strip_prefix("pos="));
    let is_digits = |digits: &&str| digits.bytes().all(|byte| byte.is_ascii_digit());
    (digits.filter(|digits| is_known && is_digits(digits)))
        .with_context(|| format!("a link must look like https://{SOLVER_SITE}/?pos=4453"))
}

/// The items of a list, with commas, semicolons or spaces between them, and perhaps in quotes.
fn items(text: &str) -> impl Iterator<Item = &str> {
    let items = text.split(|c: char| matches!(c, ',' | ';' | '"') || c.is_whitespace());
    items.filter(|item| !item.is_empty())
}

/// Reads a list of 0, 1 and 2, row by row from the top left. A list of lists gives its own size.
pub(super) fn connect_x(text: &str, (rows, cols): Dimensions) -> Result<Board> {
    const NAME: &str = "a ConnectX board";
    let inside = text[1..]
        .strip_suffix(']')
        .context("the list has no closing ]")?;
    // An array of floats is printed with 1.0 or 1. for 1.
    let cell = |item: &str| match item.trim_end_matches(".0").trim_end_matches('.') {
        "0" => Ok(None),
        "1" => Ok(Some(Player::One)),
        "2" => Ok(Some(Player::Two)),
        _ => bail!("{NAME} holds only 0, 1 and 2, not '{item:.20}'"),
    };
    let cells = |list: &str| items(list).map(cell).collect::<Result<Marks>>();
    if inside.trim_start().starts_with('[') {
        let lists = inside
            .split(['[', ']'])
            .filter(|list| items(list).next().is_some());
        return Ok(Board::new(NAME, lists.map(cells).collect::<Result<_>>()?));
    }
    let count = items(inside).count();
    ensure!(
        count > 0 && Some(count) == rows.checked_mul(cols),
        "{NAME} lists every cell of {rows} rows by {cols} columns, but this list has {count}"
    );
    Ok(Board::new(
        NAME,
        cells(inside)?.chunks(cols).map(Vec::from).collect(),
    ))
}

/// Whether a list starts with more of `b`, `x` and `o` than one column could take as plays.
pub(super) fn is_uci_row(text: &str) -> bool {
    let cells = items(text).take_while(|item| uci_cell(item).is_some());
    cells.count() > STANDARD_SIZE.0
}

/// Reads `b`, `x` and `o`, column by column from the bottom left, and perhaps a label.
pub(super) fn uci_row(text: &str) -> Result<Board> {
    let (rows, cols) = STANDARD_SIZE;
    let mut items: Vec<&str> = items(text).collect();
    items.pop_if(|last| {
        UCI_LABELS
            .iter()
            .any(|label| last.eq_ignore_ascii_case(label))
    });
    let cell = |item: &&str| {
        uci_cell(item).with_context(|| {
            format!(
                "a UCI row holds b, x and o, then perhaps win, loss or draw, but not '{item:.20}'"
            )
        })
    };
    let cells = items.iter().map(cell).collect::<Result<Marks>>()?;
    let (wanted, found) = (rows * cols, cells.len());
    ensure!(
        found == wanted,
        "a UCI row has {wanted} cells, but this one has {found}"
    );
    let row = |row: usize| cells.iter().copied().skip(row).step_by(rows).collect();
    Ok(Board::new("a UCI row", (0..rows).rev().map(row).collect()))
}

fn uci_cell(item: &str) -> Option<Option<Player>> {
    match item {
        "b" | "B" => Some(None),
        "x" | "X" => Some(Some(Player::One)),
        "o" | "O" => Some(Some(Player::Two)),
        _ => None,
    }
}
