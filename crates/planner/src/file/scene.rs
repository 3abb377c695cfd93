//! The fields that version 2 adds to a world file: the question, the movement and the grid.

use serde_json::value::RawValue;

use super::grid;
use super::json::{Object, first_items};
use super::read::{cell, optional};
use crate::field::grouped;
use crate::{Cell, Invalid, Moves, Planner, Rect, Scene, World};

pub(super) const KEYS: [&str; 9] = [
    "start",
    "objective",
    "via",
    "nearest",
    "fewest_turns",
    "moves",
    "margin",
    "within",
    "grid",
];

/// The most objectives, and the most waypoints.
const CELL_LIMIT: usize = 1_000_000;

/// The scene of a file, around the obstacles that were read from it.
pub(super) fn read(file: &Object<'_>, world: World) -> Result<Scene, Invalid> {
    let mut scene = Scene::from(world);
    scene.start = optional(file, "start", cell)?;
    scene.objectives = optional(file, "objective", cells)?.unwrap_or_default();
    scene.via = optional(file, "via", cells)?.unwrap_or_default();
    scene.nearest = optional(file, "nearest", truth)?.unwrap_or_default();
    scene.fewest_turns = optional(file, "fewest_turns", truth)?.unwrap_or_default();
    if let Some(json) = file.get("grid") {
        let (grid, georeference) = grid::read(json).map_err(|cause| cause.at("grid"))?;
        scene.world.set_grid(Some(grid));
        scene.georeference = georeference;
    }
    scene.travel.moves = optional(file, "moves", |moves| {
        let moves = moves.get();
        moves.strip_suffix(".0").unwrap_or(moves).parse()
    })?
    .unwrap_or_default();
    // The planner knows the limits of these two, and costs nothing to make.
    optional(file, "margin", |margin| {
        scene.travel.margin = number(margin)?;
        Planner::with_travel(&scene.world, scene.travel)
    })?;
    optional(file, "within", |corners| {
        let [first, second] = cells(corners)?[..] else {
            return Err(Invalid::new(
                "a box is two corners, written [[X, Y], [X, Y]]",
            ));
        };
        scene.travel.within = Some(Rect::spanning(first, second));
        Planner::with_travel(&scene.world, scene.travel)
    })?;
    Ok(scene)
}

/// Reads one cell, or a list of them.
fn cells(json: &RawValue) -> Result<Vec<Cell>, Invalid> {
    let items = first_items(json, CELL_LIMIT + 1).unwrap_or_else(|| vec![json]);
    match items.first() {
        Some(first) if !first.get().starts_with('[') => Ok(vec![cell(json)?]),
        _ if items.len() > CELL_LIMIT => Err(Invalid::limit(format!(
            "it is over the limit of {} cells",
            grouped(CELL_LIMIT as u64)
        ))),
        _ => items.into_iter().map(cell).collect(),
    }
}

fn truth(json: &RawValue) -> Result<bool, Invalid> {
    serde_json::from_str(json.get()).map_err(|_| Invalid::new("it must be true or false"))
}

pub(super) fn number(json: &RawValue) -> Result<f64, Invalid> {
    serde_json::from_str(json.get()).map_err(|_| Invalid::new("it must be a number"))
}

/// The fields that differ from their defaults, each on a line of its own and before a comma.
pub(super) fn write(scene: &Scene) -> String {
    let list = |cells: &[Cell]| {
        let cells: Vec<String> = cells.iter().copied().map(cell_text).collect();
        format!("[{}]", cells.join(", "))
    };
    let travel = scene.travel;
    let values = [
        scene.start.map(cell_text),
        match scene.objectives[..] {
            [] => None,
            [only] => Some(cell_text(only)),
            _ => Some(list(&scene.objectives)),
        },
        (!scene.via.is_empty()).then(|| list(&scene.via)),
        scene.nearest.then(|| true.to_string()),
        scene.fewest_turns.then(|| true.to_string()),
        (travel.moves != Moves::Four).then(|| travel.moves.to_string()),
        (travel.margin != 0.0).then(|| travel.margin.to_string()),
        (travel.within).map(|within| list(&[within.top_left(), within.bottom_right()])),
        (scene.world.grid()).map(|grid| grid::write(grid, scene.georeference)),
    ];
    let fields = KEYS.into_iter().zip(values);
    fields
        .filter_map(|(key, value)| Some(format!("\n \"{key}\": {},", value?)))
        .collect()
}

pub(super) fn cell_text(cell: Cell) -> String {
    format!("[{}, {}]", cell.x, cell.y)
}
