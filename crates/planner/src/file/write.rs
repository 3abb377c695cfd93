//! Writes a world file, one obstacle a line.

use serde_json::Value as Json;

use super::{FORMAT, VERSION};
use crate::{Placed, Value, World};

impl World {
    /// The text of a world file that holds the obstacles. A grid is no part of it.
    pub fn to_json(&self) -> String {
        let mut text = format!(r#"{{"format": "{FORMAT}", "version": {VERSION}, "obstacles": ["#);
        for (index, obstacle) in self.obstacles().iter().enumerate() {
            text += if index == 0 { "\n  " } else { ",\n  " };
            text += &object(obstacle);
        }
        text + "\n]}\n"
    }
}

fn object(obstacle: &Placed) -> String {
    let kind = obstacle.kind();
    let mut text = format!(r#"{{"type": {}"#, Json::from(kind.name()));
    for (field, value) in kind.fields().iter().zip(obstacle.values()) {
        let value = match value {
            Value::Cell(cell) => format!("[{}, {}]", cell.x, cell.y),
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
