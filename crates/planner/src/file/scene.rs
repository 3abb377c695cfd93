//! The fields of a world file that hold the question and the movement.

use super::grid;
use super::json::{Object, number, text, truth};
use super::unit::Unit;
use crate::stealth::checked_tick;
use crate::{Cell, Invalid, Moves, Planner, Rect, Scene, Travel};

/// Reads the fields into a scene that has its world already.
pub(super) fn read(file: &Object<'_>, unit: Unit, scene: &mut Scene) -> Result<(), Invalid> {
    let cells = |json| unit.cells(json);
    scene.start = file.optional("start", |json| unit.cell(json))?;
    scene.objectives = file.optional("objective", cells)?.unwrap_or_default();
    scene.via = file.optional("via", cells)?.unwrap_or_default();
    scene.nearest = file.optional("nearest", truth)?.unwrap_or_default();
    scene.fewest_turns = file.optional("fewest_turns", truth)?.unwrap_or_default();
    scene.least_seen = file.optional("least_seen", truth)?.unwrap_or_default();
    scene.tick = file
        .optional("tick", |json| match number(json)? {
            tick if tick >= 0.0 && tick.fract() == 0.0 => checked_tick(tick as u64),
            _ => Err(Invalid::new("it must be a whole number from 0 up")),
        })?
        .unwrap_or_default();
    scene.travel.moves = file
        .optional("moves", |moves| {
            let moves = moves.get().trim_matches('"');
            moves.strip_suffix(".0").unwrap_or(moves).parse()
        })?
        .unwrap_or_default();
    if unit != Unit::Cells {
        for key in ["start", "via", "objective"] {
            let points = file.optional(key, |json| unit.points(json))?;
            scene.points.extend(points.unwrap_or_default());
        }
    }
    file.optional("points", |json| {
        scene.points = unit.points(json)?;
        (scene.points == scene.place_points()).then_some(()).ok_or_else(|| {
            Invalid::new("it must have a point in the cell of the start, of each waypoint and of each objective")
        })
    })?;
    // The planner knows the limits of these, and costs nothing to make.
    file.optional("margin", |margin| {
        scene.travel.margin = unit.length(margin)?;
        Planner::with_travel(&scene.world, scene.travel)
    })?;
    file.optional("radius", |radius| {
        scene.travel.radius = unit.length(radius)?;
        scene.travel.checked()
    })?;
    file.optional("size", |size| {
        // Any size that is no whole number from 1 up is refused as 0 is.
        let size = Some(number(size)?).filter(|size| size.fract() == 0.0);
        scene.travel.size = size.unwrap_or_default() as u32;
        scene.travel.checked()
    })?;
    file.optional("diagonals", |rule| {
        scene.travel.diagonals = text(rule)?.parse()?;
        scene.travel.checked()
    })?;
    file.optional("clearance", |clearance| {
        scene.travel.clearance = unit.length(clearance)?;
        scene.travel.checked()
    })?;
    file.optional("clearance_weight", |weight| {
        scene.travel.clearance_weight = number(weight)?;
        scene.travel.checked()
    })?;
    file.optional("within", |corners| {
        let [first, second] = cells(corners)?[..] else {
            return Err(Invalid::new(
                "a box is two corners, written [[X, Y], [X, Y]]",
            ));
        };
        scene.travel.within = Some(Rect::spanning(first, second));
        Planner::with_travel(&scene.world, scene.travel)
    })?;
    Ok(())
}

/// The fields that differ from their defaults, each with its value as JSON.
pub(super) fn fields(scene: &Scene) -> Vec<(&'static str, String)> {
    let (travel, usual) = (scene.travel, Travel::default());
    let corners = |within: Rect| list_text(&[within.top_left(), within.bottom_right()]);
    let grid = (scene.world.grid()).map(|grid| grid::write(grid, scene.georeference));
    let (moves, points) = match travel.moves {
        Moves::Any => (Some(r#""any""#.to_owned()), scene.place_points()),
        steps => (unless(Moves::Four, steps), Vec::new()),
    };
    let is_off_centre = points.iter().flatten().any(|place| place.fract() != 0.0);
    let via = (!scene.via.is_empty()).then(|| list_text(&scene.via));
    let diagonals = unless(usual.diagonals, travel.diagonals);
    let weight = unless(usual.clearance_weight, travel.clearance_weight);
    let objective = match scene.objectives[..] {
        [] => None,
        [only] => Some(cell_text(only)),
        _ => Some(list_text(&scene.objectives)),
    };
    let fields = [
        ("start", scene.start.map(cell_text)),
        ("objective", objective),
        ("via", via),
        ("nearest", unless(false, scene.nearest)),
        ("fewest_turns", unless(false, scene.fewest_turns)),
        ("tick", unless(0, scene.tick)),
        ("least_seen", unless(false, scene.least_seen)),
        ("moves", moves),
        ("points", is_off_centre.then(|| format!("{points:?}"))),
        ("margin", unless(0.0, travel.margin)),
        ("radius", unless(usual.radius, travel.radius)),
        ("size", unless(usual.size, travel.size)),
        ("diagonals", diagonals.map(|rule| format!("\"{rule}\""))),
        ("clearance", unless(usual.clearance, travel.clearance)),
        ("clearance_weight", weight),
        ("within", travel.within.map(corners)),
        ("grid", grid),
    ];
    let given = |(key, value): (&'static str, Option<String>)| Some((key, value?));
    fields.into_iter().filter_map(given).collect()
}

fn unless<T: PartialEq + ToString>(default: T, value: T) -> Option<String> {
    (value != default).then(|| value.to_string())
}

pub(super) fn cell_text(cell: Cell) -> String {
    format!("[{}, {}]", cell.x, cell.y)
}

pub(super) fn list_text(cells: &[Cell]) -> String {
    let cells: Vec<String> = cells.iter().copied().map(cell_text).collect();
    format!("[{}]", cells.join(", "))
}
