//! Reads a world file, and names the obstacle, the field and the cause of any fault.

use serde_json::value::RawValue;

use super::json::{Object, first_items, shortened};
use super::{FORMAT, VERSION, scene, syntax};
use crate::field::grouped;
use crate::scramble::scramble;
use crate::{Cell, Field, FieldType, Invalid, Kind, Placed, Registry, Scene, Value, World};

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
        let json: &RawValue =
            serde_json::from_str(text).map_err(|error| syntax::fault(text, &error))?;
        let file = Object::read(json)
            .ok_or_else(|| Invalid::new(r#"a world is an object, such as {"obstacles": []}"#))?;
        check_format(&file)?;
        let keys = ["format", "version", "obstacles"].into_iter();
        file.check_keys(keys.chain(scene::KEYS))?;
        let world = match file.get("obstacles") {
            None if file.get("grid").is_some() => World::default(),
            list => obstacles(list, registry)?,
        };
        scene::read(&file, world)
    }
}

fn check_format(file: &Object<'_>) -> Result<(), Invalid> {
    optional(file, "format", |format| match text(format) {
        Ok(format) if format.trim().eq_ignore_ascii_case(FORMAT) => Ok(()),
        _ => Err(Invalid::new(format!("a world has the format \"{FORMAT}\""))),
    })?;
    optional(file, "version", |version| {
        let newer_key = scene::KEYS.into_iter().find(|key| file.get(key).is_some());
        let cause = match (version.get().parse::<f64>(), newer_key) {
            (Ok(1.0), Some(key)) => format!("the field \"{key}\" needs version 2"),
            (Ok(1.0 | 2.0), _) => return Ok(()),
            (Ok(_), _) => format!("this release reads only versions 1 to {VERSION}"),
            (Err(_), _) => "it must be a number".to_owned(),
        };
        Err(Invalid::new(cause))
    })?;
    Ok(())
}

fn obstacles(list: Option<&RawValue>, registry: &Registry) -> Result<World, Invalid> {
    let items = in_field("obstacles", list, |list| {
        first_items(list, World::OBSTACLE_LIMIT + 1)
            .ok_or_else(|| Invalid::new("it must be a list"))
    })?;
    if items.len() > World::OBSTACLE_LIMIT {
        let limit = grouped(World::OBSTACLE_LIMIT as u64);
        return Err(Invalid::limit(format!(
            "it is over the limit of {limit} obstacles"
        )));
    }
    let mut world = World::default();
    for (number, item) in (1..).zip(items) {
        world.add(obstacle(number, item, registry)?)?;
    }
    Ok(world)
}

/// Reads a field that may be left out, as [`in_field`] does.
pub(super) fn optional<'a, T>(
    object: &Object<'a>,
    key: &str,
    read: impl FnOnce(&'a RawValue) -> Result<T, Invalid>,
) -> Result<Option<T>, Invalid> {
    let json = object.get(key);
    json.map(|_| in_field(key, json, read)).transpose()
}

/// Reads a field that must be there, and puts its key and value in front of any fault.
pub(super) fn in_field<'a, T>(
    key: &str,
    json: Option<&'a RawValue>,
    read: impl FnOnce(&'a RawValue) -> Result<T, Invalid>,
) -> Result<T, Invalid> {
    let json = json.ok_or_else(|| Invalid::new(format!("field \"{key}\" is missing")))?;
    read(json).map_err(|cause| {
        let given = shortened(json.get())
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        cause.at(format_args!("field \"{key}\" is {given}"))
    })
}

fn obstacle(number: usize, json: &RawValue, registry: &Registry) -> Result<Placed, Invalid> {
    let (object, kind) = typed_object(json, registry)
        .map_err(|cause| cause.at(format_args!("obstacle {number}")))?;
    build(kind, &object)
        .map_err(|cause| cause.at(format_args!("obstacle {number} ({})", kind.name())))
}

fn typed_object<'a>(
    json: &'a RawValue,
    registry: &Registry,
) -> Result<(Object<'a>, Kind), Invalid> {
    let object = Object::read(json).ok_or_else(|| Invalid::new("it must be an object"))?;
    let kind = in_field("type", object.get("type"), |name| {
        registry.named(text(name)?.trim()).ok_or_else(|| {
            let names: Vec<&str> = registry.kinds().iter().map(|kind| kind.name()).collect();
            Invalid::new(format!("the types are {}", names.join(", ")))
        })
    })?;
    Ok((object, kind))
}

fn build(kind: Kind, object: &Object<'_>) -> Result<Placed, Invalid> {
    let keys = kind.fields().iter().map(Field::key);
    object.check_keys(std::iter::once("type").chain(keys.clone()))?;
    let mut values = Vec::with_capacity(kind.fields().len());
    for field in kind.fields() {
        let json = object.get(field.key());
        let value = match left_out(field, json, &values) {
            Some(value) => value,
            None => in_field(field.key(), json, |json| value(field, json))?,
        };
        values.push(value);
    }
    kind.build(values).map_err(|cause| {
        cause.detailed().at(format_args!(
            "fields \"{}\"",
            keys.collect::<Vec<_>>().join("\", \"")
        ))
    })
}

/// The value of an optional field that is absent. A name follows from the obstacle's place, so
/// the same file always gives the same one.
fn left_out(field: &Field, json: Option<&RawValue>, earlier: &[Value]) -> Option<Value> {
    let absent = json.is_none_or(|json| json.get() == "null");
    let blank = || json.is_some_and(|json| text(json).is_ok_and(|name| name.trim().is_empty()));
    match field.holds() {
        FieldType::Seed if absent => Some(Value::Seed(0)),
        FieldType::Name if absent || blank() => field.pick(match earlier.first() {
            Some(&Value::Cell(cell)) => scramble(0, cell),
            _ => 0,
        }),
        _ => None,
    }
}

fn value(field: &Field, json: &RawValue) -> Result<Value, Invalid> {
    match field.holds() {
        FieldType::Cell => cell(json).map(Value::Cell),
        FieldType::Number { .. } => field.parse(json.get()),
        FieldType::Seed => field.parse(json.get().strip_suffix(".0").unwrap_or(json.get())),
        FieldType::Direction => field.parse(&text(json)?),
        FieldType::Name => Ok(Value::Name(text(json)?.into())),
    }
}

/// Reads `[X, Y]`. Scripts often write a whole number as `3.0`, which will do.
pub(super) fn cell(json: &RawValue) -> Result<Cell, Invalid> {
    match serde_json::from_str::<[f64; 2]>(json.get()) {
        Ok([x, y]) if x.fract() == 0.0 && y.fract() == 0.0 => {
            Cell::new(x as i64, y as i64).checked()
        }
        _ => Err(Invalid::new("a cell is two whole numbers, written [X, Y]")),
    }
}

pub(super) fn text(json: &RawValue) -> Result<String, Invalid> {
    serde_json::from_str(json.get()).map_err(|_| Invalid::new("it must be text in quotes"))
}
