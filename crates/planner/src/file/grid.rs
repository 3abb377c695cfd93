//! The grid in a world file.
//!
//! A row is text, with `.` for free ground, `#` for wall, `~` for water and a digit for a cost. A
//! row with any other cost is a list of numbers, with 0 for wall and `"~"` for water. Glass
//! is `=` in both.

use std::fmt::Write;

use serde_json::value::RawValue;

use super::json::{Object, list, number, text};
use crate::grid::GridBuilder;
use crate::{Cell, Georeference, Grid, Invalid, Map, Tile};

pub(super) fn read(json: &RawValue) -> Result<(Grid, Option<Georeference>), Invalid> {
    let object = Object::read(json, r##"{"rows": ["..#"]}"##)?;
    object.check_keys(&["resolution", "origin", "rows"])?;
    let list = object.field("rows", |rows| list(rows, Map::CELL_LIMIT as usize, "rows"))?;
    let row =
        |index: usize| tiles(list[index]).map_err(|cause| cause.at(format_args!("row {index}")));
    let width = if list.is_empty() { 0 } else { row(0)?.len() };
    let mut rows = GridBuilder::new(width, list.len())?;
    for index in 0..list.len() {
        let tiles = row(index)?;
        if tiles.len() != width {
            return Err(Invalid::new(format!(
                "row {index} has {} cells, but row 0 has {width}",
                tiles.len()
            )));
        }
        tiles.into_iter().for_each(|tile| rows.push(tile));
    }
    let origin = object.optional("origin", |origin| {
        serde_json::from_str(origin.get())
            .map_err(|_| Invalid::new("it must be three numbers, written [X, Y, YAW]"))
    })?;
    let georeference = match (object.optional("resolution", number)?, origin) {
        (None, None) => None,
        (Some(resolution), Some(origin)) => {
            Some(Georeference::new(resolution, origin, list.len() as u64)?)
        }
        _ => return Err(Invalid::new(r#""resolution" and "origin" go together"#)),
    };
    Ok((rows.finish(), georeference))
}

fn tiles(row: &RawValue) -> Result<Vec<Tile>, Invalid> {
    let place = |(column, tile): (usize, Result<Tile, Invalid>)| {
        tile.map_err(|cause| cause.at(format_args!("column {column}")))
    };
    if let Ok(symbols) = text(row) {
        Grid::check_size(symbols.len().max(1) as u64, 1)?;
        let tiles = symbols.chars().map(tile_of);
        return tiles.enumerate().map(place).collect();
    }
    let tile = |cell: &RawValue| match cell.get().as_bytes() {
        &[b'"', symbol, b'"'] => tile_of(symbol.into()),
        _ => Tile::from_cost(number(cell)?),
    };
    let cells = list(row, Map::CELL_LIMIT as usize, "cells")?;
    cells.into_iter().map(tile).enumerate().map(place).collect()
}

fn tile_of(symbol: char) -> Result<Tile, Invalid> {
    match symbol {
        Map::FREE => Ok(Tile::FREE),
        Map::GLASS => Ok(Tile::Glass),
        Map::WALL => Ok(Tile::Wall),
        Map::WATER => Ok(Tile::Water),
        '1'..='9' => Ok(Tile::Ground(f64::from(symbol as u8 - b'0'))),
        _ => Err(Invalid::new("a cell is . # ~ = or a cost from 1 to 9")),
    }
}

fn symbol_of(tile: Tile) -> Option<char> {
    match tile {
        Tile::Glass => Some(Map::GLASS),
        Tile::Wall => Some(Map::WALL),
        Tile::Water => Some(Map::WATER),
        Tile::Ground(1.0) => Some(Map::FREE),
        Tile::Ground(cost) => char::from_digit(cost as u32, 10).filter(|_| cost.fract() == 0.0),
    }
}

pub(super) fn write(grid: &Grid, georeference: Option<Georeference>) -> String {
    let mut text = String::from("{");
    if let Some(metres) = georeference {
        let (resolution, [x, y, yaw]) = (metres.resolution(), metres.origin());
        text += &format!(r#""resolution": {resolution}, "origin": [{x}, {y}, {yaw}], "#);
    }
    text += r#""rows": ["#;
    for y in grid.bounds().rows() {
        text += if y == 0 { "\n  " } else { ",\n  " };
        let tiles = || grid.bounds().columns().map(|x| grid.tile(Cell::new(x, y)));
        if let Some(symbols) = tiles().map(symbol_of).collect::<Option<String>>() {
            text.extend(["\"", &symbols, "\""]);
            continue;
        }
        for (x, tile) in tiles().enumerate() {
            text.push(if x == 0 { '[' } else { ',' });
            match tile {
                Tile::Glass => text += "\"=\"",
                Tile::Wall => text.push('0'),
                Tile::Water => text += "\"~\"",
                Tile::Ground(cost) => write!(text, "{cost}").expect("a string takes any text"),
            }
        }
        text.push(']');
    }
    text + "]}"
}
