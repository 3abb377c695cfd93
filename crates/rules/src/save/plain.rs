//! The plain saves of older Connect 4 programs: rows, columns, then the columns played from 0.

use super::{Save, SaveError, damaged};
use crate::{Column, Game, Play, Rules, Variant};

pub(super) fn read(text: &str) -> Result<Save, SaveError> {
    let lines = text.lines().map(str::trim).zip(1_usize..);
    let mut numbers = lines.filter(|(line, _)| !line.is_empty()).map(number);
    let mut side = || match numbers.next() {
        Some(found) => found.map(|(value, _)| value),
        None => Err(damaged("a plain save starts with its rows and columns")),
    };
    let rules = Rules::new(Variant::Connect4, side()?, side()?).map_err(damaged)?;
    let mut game = Game::new(rules);
    for found in numbers {
        let (index, line) = found?;
        let play = Play::ordinary(Column::from_index(index));
        game.play(play).map_err(|cause| {
            damaged(format_args!(
                "line {line} ({index}, counted from 0): {cause}"
            ))
        })?;
    }
    Ok(Save::new(game, None))
}

/// The number on a line, and the line's own number.
fn number((text, line): (&str, usize)) -> Result<(usize, usize), SaveError> {
    match text.parse() {
        Ok(value) => Ok((value, line)),
        Err(_) => Err(damaged(format_args!(
            "line {line} ({text:.40}) is not one whole number"
        ))),
    }
}
