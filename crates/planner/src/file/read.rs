//! Reads a world file, and names the obstacle, the field and the cause of any fault.

use serde_json::value::RawValue;

use super::json::{Object, list, text};
use super::unit::{Unit, WorldOptions};
use super::{grid, scene, syntax, version};
use crate::scramble::scramble;
use crate::{Field, FieldType, Invalid, Kind, Placed, Registry, Scene, Value, World};

impl World {
    /// Reads the obstacles and the grid of a world file, which may hold the kinds in `registry`.
    /// [`Scene::from_json`] reads the rest too.
    pub fn from_json(text: &str, registry: &Registry) -> Result<Self, Invalid> {
        Ok(Scene::from_json(text, registry)?.world)
    }
}

impl Scene {
    /// Reads the text of a world file of any version, which may hold the kinds in `registry`.
    pub fn from_json(text: &str, registry: &Registry) -> Result<Self, Invalid> {
        Self::from_json_with(text, registry, WorldOptions::default())
    }

    /// The same, for a file that may be in metres and is to be laid on a ROS map.
    pub fn from_json_with(
        text: &str,
        registry: &Registry,
        options: WorldOptions,
    ) -> Result<Self, Invalid> {
        let json: &RawValue =
            serde_json::from_str(text).map_err(|error| syntax::fault(text, &error))?;
        let file = Object::read(json, r#"{"obstacles": []}"#)?;
        version::check(&file)?;
        let mut scene = Self::default();
        let grid = file.get("grid").map(grid::read).transpose();
        if let Some((grid, georeference)) = grid.map_err(|cause| cause.at("grid"))? {
            scene.world.set_grid(Some(grid));
            scene.georeference = georeference;
        }
        let georeference = match options.keeps_own_grid && scene.world.grid().is_some() {
            true => scene.georeference,
            false => options.georeference.or(scene.georeference),
        };
        let unit = Unit::of(&file, georeference)?;
        if file.get("obstacles").is_some() || file.get("grid").is_none() {
            let items = |json| list(json, World::OBSTACLE_LIMIT, "obstacles");
            for (number, item) in (1..).zip(file.field("obstacles", items)?) {
                scene.world.add(obstacle(number, item, registry, unit)?)?;
            }
        }
        let is_stated = file.get("version").or(file.get("unit")).is_some();
        if options.user_has_metres && !is_stated && !scene.world.obstacles().is_empty() {
            return Err(Invalid::new(
                r#"its obstacles may be in cells or in metres. Write "unit": "cells" or "unit": "metres" in it"#,
            ));
        }
        scene::read(&file, unit, &mut scene)?;
        Ok(scene)
    }
}

fn obstacle(
    number: usize,
    json: &RawValue,
    registry: &Registry,
    unit: Unit,
) -> Result<Placed, Invalid> {
    let place = |cause: Invalid| cause.at(format_args!("obstacle {number}"));
    let object = Object::read(json, r#"{"type": "guard", "at": [2, 1]}"#).map_err(place)?;
    let kind = object.field("type", |name| {
        registry.named(text(name)?.trim()).ok_or_else(|| {
            let names: Vec<&str> = registry.kinds().iter().map(|kind| kind.name()).collect();
            Invalid::new(format!("the types are {}", names.join(", ")))
        })
    });
    let kind = kind.map_err(place)?;
    build(kind, &object, unit)
        .map_err(|cause| cause.at(format_args!("obstacle {number} ({})", kind.name())))
}

fn build(kind: Kind, object: &Object<'_>, unit: Unit) -> Result<Placed, Invalid> {
    let mut keys = vec!["type"];
    keys.extend(kind.fields().iter().map(Field::key));
    object.check_keys(&keys)?;
    let mut values = Vec::with_capacity(kind.fields().len());
    for field in kind.fields() {
        let value = match left_out(field, object.get(field.key()), &values) {
            Some(value) => value,
            None => object.field(field.key(), |json| value(field, json, unit))?,
        };
        values.push(value);
    }
    if kind.needs_box() {
        // These kinds have many fields, so they name the one at fault themselves.
        return kind.build(values);
    }
    let place = |cause: Invalid| cause.at(format_args!("fields \"{}\"", keys[1..].join("\", \"")));
    kind.build(values).map_err(|cause| place(cause.detailed()))
}

/// The value of an optional field that is absent. A name follows from the obstacle's place, so
/// the same file always gives the same one.
fn left_out(field: &Field, json: Option<&RawValue>, earlier: &[Value]) -> Option<Value> {
    let absent = json.is_none_or(|json| json.get() == "null");
    let blank = || json.is_some_and(|json| text(json).is_ok_and(|name| name.trim().is_empty()));
    match field.holds() {
        _ if absent && field.is_optional() => Some(Value::Absent),
        FieldType::Seed if absent => Some(Value::Seed(0)),
        FieldType::Name if absent || blank() => field.pick(match earlier.first() {
            Some(&Value::Cell(cell)) => scramble(0, cell),
            _ => 0,
        }),
        _ => None,
    }
}

fn value(field: &Field, json: &RawValue, unit: Unit) -> Result<Value, Invalid> {
    match field.holds() {
        FieldType::Cell => unit.cell(json).map(Value::Cell),
        FieldType::Number { .. } if unit != Unit::Cells && field.key() == "range" => {
            field.parse(&unit.length(json)?.to_string())
        }
        FieldType::Number { .. } | FieldType::Ticks => field.parse(json.get()),
        FieldType::Seed => field.parse(json.get().strip_suffix(".0").unwrap_or(json.get())),
        FieldType::Direction | FieldType::Label => field.parse(&text(json)?),
        FieldType::Name => Ok(Value::Name(text(json)?.into())),
        FieldType::Bearing => field.parse(json.get().trim_matches('"')),
        FieldType::Bearings if json.get().starts_with('[') => field.parse(json.get()),
        FieldType::Bearings => Err(Invalid::new("it must be a list, such as [90, 180]")),
        FieldType::Cells => Ok(Value::Cells(unit.cells(json)?.into())),
    }
}
