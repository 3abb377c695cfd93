//! Writes a world file, one obstacle a line.

use serde_json::Value as Json;

use super::scene;
use super::version::{self, FORMAT};
use crate::{Placed, Scene, Tile, Value, World};

impl World {
    /// The text of a world file that holds the obstacles. [`Scene::to_json`] stores the grid too.
    pub fn to_json(&self) -> String {
        file(&[], self)
    }
}

impl Scene {
    /// The text of a world file that holds the whole scene, in cells. It has the oldest version
    /// that can hold the scene, so that older releases read it if they can.
    pub fn to_json(&self) -> String {
        file(&scene::fields(self), &self.world)
    }
}

fn file(fields: &[(&str, String)], world: &World) -> String {
    let is_glass = |tile: Tile| tile == Tile::Glass;
    let since = |(key, value): &(&str, String)| match *key {
        "grid" if world.grid().is_some_and(|grid| grid.tiles().any(is_glass)) => 3,
        "moves" if value.contains("any") => 3,
        key => version::since(key),
    };
    // The kinds that need a box are lookouts, doors and keys.
    let for_obstacles = if world.needs_box() { 3 } else { 1 };
    let version = fields.iter().map(since).fold(for_obstacles, u64::max);
    let unit = (version >= version::since("unit")).then(|| ("unit", r#""cells""#.to_owned()));
    let lines = unit.iter().chain(fields);
    let fields: String = lines
        .map(|(key, value)| format!("\n \"{key}\": {value},"))
        .collect();
    let gap = if fields.is_empty() { " " } else { "\n " };
    let mut text =
        format!(r#"{{"format": "{FORMAT}", "version": {version},{fields}{gap}"obstacles": ["#);
    for (index, obstacle) in world.obstacles().iter().enumerate() {
        text += if index == 0 { "\n  " } else { ",\n  " };
        text += &object(obstacle);
    }
    text + "\n]}\n"
}

fn object(obstacle: &Placed) -> String {
    let kind = obstacle.kind();
    let mut text = format!(r#"{{"type": {}"#, Json::from(kind.name()));
    for (field, value) in kind.fields().iter().zip(obstacle.values()) {
        let value = match value {
            Value::Cell(cell) => scene::cell_text(*cell),
            Value::Number(number) | Value::Bearing(number) => number.to_string(),
            Value::Direction(direction) => {
                format!("\"{}\"", direction.letter().to_ascii_lowercase())
            }
            Value::Name(name) => Json::from(&**name).to_string(),
            Value::Seed(seed) => seed.to_string(),
            Value::Ticks(ticks) => ticks.to_string(),
            Value::Cells(cells) => scene::list_text(cells),
            Value::Bearings(_) => format!("[{}]", value.to_string().replace(' ', ", ")),
            Value::Absent => continue,
        };
        text += &format!(", {}: {value}", Json::from(field.key()));
    }
    text + "}"
}
