//! The words of editing: what was done, and what can be typed.

use anyhow::{Context, Result, bail};
use gridwright_planner::{Grid, Rect, Scene, Tile, Travel};

use super::units::Units;
use crate::words::count;

/// A grid by its size, such as `a grid of 40 by 30`.
pub fn grid(grid: &Grid) -> String {
    let bounds = grid.bounds();
    format!("a grid of {} by {}", bounds.width(), bounds.height())
}

/// What a tile is, such as `wall` or `cost 2.5`.
pub fn tile(tile: Tile) -> String {
    match tile {
        Tile::Water => "water".to_owned(),
        Tile::Glass => "glass".to_owned(),
        _ if tile == Tile::FREE => "free ground".to_owned(),
        Tile::Ground(cost) => format!("cost {cost}"),
        _ => "wall".to_owned(),
    }
}

/// Phrases as a list, such as `a, b and c`.
pub fn list(phrases: &[String]) -> String {
    match phrases {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

/// Warnings as one paragraph, if there are any.
pub fn warnings(phrases: &[String]) -> Option<String> {
    (!phrases.is_empty()).then(|| format!("Warning: {}.", phrases.join(". Also, ")))
}

/// What a world file of this scene holds, such as `3 obstacles and a grid of 40 by 30`.
pub fn contents(scene: &Scene) -> String {
    let mut parts = vec![count(scene.world.obstacles().len(), "obstacle")];
    parts.extend(scene.world.grid().map(grid));
    if scene.places().next().is_some() {
        parts.push("the markers".to_owned());
    }
    if scene.travel != Travel::default()
        || scene.nearest
        || scene.fewest_turns
        || scene.least_seen
        || scene.tick > 0
    {
        parts.push("the movement".to_owned());
    }
    list(&parts)
}

/// A box by its corners, as `--within` takes it.
pub fn corners(area: Rect, units: Units) -> String {
    let [first, last] = [area.top_left(), area.bottom_right()].map(|cell| units.place(cell));
    format!("{first}:{last}")
}

/// A length or a cost in few digits, such as `11.41` or `0.3 m`.
pub fn length(cells: f64, units: Units) -> String {
    let number = units.cost(cells).0;
    let rounded = (number * 1e3).round() / 1e3;
    let shown = if rounded == 0.0 { number } else { rounded };
    format!("{shown}{}", units.suffix())
}

/// The character for a cost: `.` for 1, `,` below that, the nearest digit up to 9, and then `+`.
pub fn cost_mark(cost: f64) -> char {
    match cost {
        1.0 => '.',
        ..1.0 => ',',
        _ => char::from_digit(cost.round() as u32, 10).unwrap_or('+'),
    }
}

/// Reads a tile: `wall`, `water`, `free` or a cost.
pub fn read_tile(text: &str) -> Result<Tile> {
    Ok(match text.trim().to_lowercase().as_str() {
        "wall" | "#" => Tile::Wall,
        "water" | "~" => Tile::Water,
        "glass" | "=" => Tile::Glass,
        "free" | "." => Tile::FREE,
        number => match number.parse::<f64>() {
            Ok(cost) if cost > 0.0 && cost.is_finite() => Tile::from_cost(cost)?,
            _ => bail!("type a cost above 0, such as 2.5, or wall, glass, water or free"),
        },
    })
}

/// Reads a size such as `40x30`, and makes a free grid of it.
pub fn read_grid(text: &str) -> Result<Grid> {
    let sides = text.split_once(['x', 'X', '×', ',']);
    let side = |text: &str| text.trim().parse::<usize>().ok();
    let sides = sides.and_then(|(width, height)| side(width).zip(side(height)));
    let (width, height) = sides.context("type a width and a height, such as 40x30")?;
    Ok(Grid::new(width, height)?)
}
