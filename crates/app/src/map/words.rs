//! The words of editing: what was done, and what can be typed.

use anyhow::{Context, Result, bail};
use gridwright_planner::{Cell, Grid, Moves, Rect, Scene, Tile, Travel};

use super::{Marker, Setting, Units};

/// A number and its noun, such as `1 obstacle` or `3 obstacles`.
pub fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A grid by its size, such as `a grid of 40 by 30`.
pub fn grid(grid: &Grid) -> String {
    let bounds = grid.bounds();
    format!("a grid of {} by {}", bounds.width(), bounds.height())
}

/// What a tile is, such as `wall` or `cost 2.5`.
pub fn tile(tile: Tile) -> String {
    match tile {
        Tile::Water => "water".to_owned(),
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

/// Warnings as one paragraph.
pub fn warnings(phrases: &[String]) -> String {
    format!("Warning: {}.", phrases.join(". Also, "))
}

/// What a world file of this scene holds, such as `3 obstacles and a grid of 40 by 30`.
pub fn contents(scene: &Scene) -> String {
    let mut parts = vec![count(scene.world.obstacles().len(), "obstacle")];
    parts.extend(scene.world.grid().map(grid));
    if scene.places().next().is_some() {
        parts.push("the markers".to_owned());
    }
    if scene.travel != Travel::default() || scene.nearest || scene.fewest_turns {
        parts.push("the movement".to_owned());
    }
    list(&parts)
}

/// A box by its corners, as `--within` takes it.
pub fn corners(area: Rect, units: Units) -> String {
    let [first, last] = [area.top_left(), area.bottom_right()].map(|cell| units.place(cell));
    format!("{first}:{last}")
}

pub(super) fn marked(marker: Marker, cell: Option<Cell>, units: Units) -> String {
    match cell {
        Some(cell) => format!("Put {} at {}.", marker.name(), units.place(cell)),
        None => format!("Removed {}.", marker.name()),
    }
}

pub(super) fn setting(setting: Setting, units: Units) -> String {
    match setting {
        Setting::Moves(Moves::Eight) => "The agent moves in eight directions.".to_owned(),
        Setting::Moves(_) => "The agent moves in four directions.".to_owned(),
        Setting::Margin(0.0) => "The agent keeps no margin.".to_owned(),
        Setting::Margin(margin) => {
            format!("The agent keeps a margin of {}.", length(margin, units))
        }
        Setting::Within(Some(area)) => format!("The agent stays within {}.", corners(area, units)),
        Setting::Within(None) => "The agent stays in no box.".to_owned(),
        Setting::FewestTurns(true) => {
            "The route is a cheapest one with the fewest turns.".to_owned()
        }
        Setting::FewestTurns(false) => "The route is any cheapest one.".to_owned(),
        Setting::Nearest(true) => "The agent goes as near to the objective as it can.".to_owned(),
        Setting::Nearest(false) => "The agent must reach the objective.".to_owned(),
    }
}

/// A length or a cost in few digits, such as `11.41` or `0.3 m`.
pub fn length(cells: f64, units: Units) -> String {
    short(units.cost(cells).0) + units.suffix()
}

/// A number with at most three decimals, unless that would make it 0.
pub fn short(number: f64) -> String {
    let rounded = (number * 1e3).round() / 1e3;
    (if rounded == 0.0 { number } else { rounded }).to_string()
}

/// A cell's X and Y as labels for the axes of a map. Metres are given to the millimetre.
pub fn axis_labels(cell: Cell, units: Units) -> [String; 2] {
    units
        .point(cell)
        .map(|at| ((at * 1e3).round() / 1e3 + 0.0).to_string())
}

/// Reads a tile: `wall`, `water`, `free` or a cost.
pub fn read_tile(text: &str) -> Result<Tile> {
    Ok(match text.trim().to_lowercase().as_str() {
        "wall" | "#" => Tile::Wall,
        "water" | "~" => Tile::Water,
        "free" | "." => Tile::FREE,
        number => match number.parse::<f64>() {
            Ok(cost) if cost > 0.0 && cost.is_finite() => Tile::from_cost(cost)?,
            _ => bail!("type a cost above 0, such as 2.5, or wall, water or free"),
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

/// Reads a margin in these units, and gives it in cells.
pub fn read_margin(text: &str, units: Units) -> Result<f64> {
    let number = text.trim().parse::<f64>().ok().filter(|n| *n >= 0.0);
    let number = number.context("type a distance such as 1.5, or 0 for no margin")?;
    Ok(units.margin(number, false)?)
}

/// Reads a box written `X,Y:X,Y`, or `none`.
pub fn read_box(text: &str, units: Units) -> Result<Option<Rect>> {
    if text.trim().eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    Ok(Some(units.rect(text)?))
}
