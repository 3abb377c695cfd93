//! Writes a world file, one obstacle a line.

use serde_json::Value as Json;

use super::{FORMAT, VERSION, scene};
use crate::{Placed, Scene, Value, World};

impl World {
    /// The text of a world file that holds the obstacles. [`Scene::to_json`] stores the grid too.
    pub fn to_json(&self) -> String {
        file(1, "", self)
    }
}

impl Scene {
    /// The text of a world file that holds the whole scene. If there are only obstacles, it is of
    /// version 1, which older releases read too.
    pub fn to_json(&self) -> String {
        let fields = scene::write(self);
        let version = if fields.is_empty() { 1 } else { VERSION };
        file(version, &fields, &self.world)
    }
}

fn file(version: u64, fields: &str, world: &World) -> String {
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
            Value::Number(number) => number.to_string(),
            Value::Direction(direction) => {
                format!("\"{}\"", direction.letter().to_ascii_lowercase())
            }
            Value::Name(name) => Json::from(&**name).to_string(),
            Value::Seed(seed) => seed.to_string(),
        };
        text += &format!(", {}: {value}", Json::from(field.key()));
    }
    text + "}"
}
