//! Changes to some fields of an obstacle, which keep its other fields in step.

use gridwright_planner::{Cell, Direction, Invalid, Lookout, Placed, Value};

/// A view that is dragged turns in steps of so many degrees.
const TURN_STEP: f64 = 5.0;

/// A lookout has one of these fields, which says how it moves.
const MOTIONS: [&str; 3] = ["facing", "sweep", "patrol"];

/// A timed door has both of these fields, and any other has neither.
const TIMES: [&str; 2] = ["open", "shut"];

/// The obstacle with another value in a field.
pub fn with_field(old: &Placed, key: &str, value: Value) -> Result<Placed, Invalid> {
    let is_absent = |key: &str| old.value(key) == Some(&Value::Absent);
    let mut changes = Vec::new();
    if MOTIONS.contains(&key) && old.downcast::<Lookout>().is_some() {
        if value != Value::Absent {
            changes.extend(MOTIONS.map(|key| (key, Value::Absent)));
        } else if !is_absent(key) {
            changes.push(("facing", Value::Direction(Direction::East)));
        }
    } else if TIMES.contains(&key) && (is_absent(key) || value == Value::Absent) {
        changes.extend(TIMES.map(|key| (key, value.clone())));
    }
    old.with(changes.into_iter().chain([(key, value)]))
}

/// Whether its view can be turned. A patrol looks where it walks.
pub fn can_turn(obstacle: &Placed) -> bool {
    obstacle.value("facing").is_some() && !matches!(obstacle.value("patrol"), Some(Value::Cells(_)))
}

/// The obstacle, turned so that at this tick it looks at a cell. A sweep turns as a whole.
pub fn turned(old: &Placed, tick: u64, to: Cell) -> Result<Placed, Invalid> {
    let Some(from) = old.origin().filter(|&from| from != to) else {
        return Ok(old.clone());
    };
    let Some(lookout) = old.downcast::<Lookout>() else {
        return old.with([("facing", Value::Direction(heading(from, to)))]);
    };
    let degrees = ((to.x - from.x) as f64)
        .atan2((from.y - to.y) as f64)
        .to_degrees();
    let degrees = ((degrees / TURN_STEP).round() * TURN_STEP + 360.0) % 360.0;
    let Some(Value::Bearings(sweep)) = old.value("sweep") else {
        return old.with([("facing", Value::Bearing(degrees))]);
    };
    let turn = |facing: &f64| (facing + degrees - lookout.pose(tick).facing).rem_euclid(360.0);
    old.with([("sweep", Value::Bearings(sweep.iter().map(turn).collect()))])
}

/// The direction that leads most nearly from one cell to another.
pub fn heading(from: Cell, to: Cell) -> Direction {
    let (east, south) = (to.x - from.x, to.y - from.y);
    match (east.abs() >= south.abs(), east >= 0, south >= 0) {
        (true, true, _) => Direction::East,
        (true, false, _) => Direction::West,
        (false, _, true) => Direction::South,
        (false, _, false) => Direction::North,
    }
}

/// The ways in which a patrol could go on to one more stop, the best first. Each is the stops that
/// are then drawn, the lookout's own cell first, and the `patrol` that they make.
///
/// A stop that is not in line with the last is reached round a corner. The patrol goes straight
/// home from its last stop if it can, and otherwise back the way that it came.
pub fn patrols(drawn: &[Cell], next: Cell) -> Vec<(Vec<Cell>, Value)> {
    let last = drawn[drawn.len() - 1];
    let mut patrols = Vec::new();
    for corner in [Cell::new(next.x, last.y), Cell::new(last.x, next.y)] {
        let mut stops = [drawn, &[corner, next]].concat();
        stops.dedup();
        let out = stops[1..].strip_suffix(&drawn[..1]).unwrap_or(&stops[1..]);
        let back = out.iter().rev().skip(1);
        for patrol in [out.into(), out.iter().chain(back).copied().collect()] {
            patrols.push((stops.clone(), Value::Cells(patrol)));
        }
    }
    patrols
}
