//! Reads a world file, and names the obstacle, the field and the cause of any fault.

use serde_json::value::RawValue;

use super::json::{Object, first_items, shortened};
use super::{FORMAT, VERSION};
use crate::field::grouped;
use crate::scramble::scramble;
use crate::{Cell, Field, FieldType, Invalid, Kind, Placed, Registry, Value, World};

impl World {
    /// Reads the text of a world file, which may hold the kinds in `registry`.
    pub fn from_json(text: &str, registry: &Registry) -> Result<Self, Invalid> {
        let json: &RawValue = serde_json::from_str(text)
            .map_err(|cause| Invalid::new(format!("it is not JSON: {cause}")))?;
        let file = Object::read(json)
            .ok_or_else(|| Invalid::new(r#"a world is an object, such as {"obstacles": []}"#))?;
        check_format(&file)?;
        file.check_keys(["format", "version", "obstacles"].into_iter())?;
        let items = in_field("obstacles", file.get("obstacles"), |list| {
            first_items(list, Self::OBSTACLE_LIMIT + 1)
                .ok_or_else(|| Invalid::new("it must be a list"))
        })?;
        if items.len() > Self::OBSTACLE_LIMIT {
            let limit = grouped(Self::OBSTACLE_LIMIT as u64);
            return Err(Invalid::limit(format!(
                "it is over the limit of {limit} obstacles"
            )));
        }
        let mut world = Self::default();
        for (number, item) in (1..).zip(items) {
            world.add(obstacle(number, item, registry)?)?;
        }
        Ok(world)
    }
}

fn check_format(file: &Object<'_>) -> Result<(), Invalid> {
    if let Some(format) = file.get("format") {
        in_field("format", Some(format), |format| match text(format) {
            Ok(format) if format.trim().eq_ignore_ascii_case(FORMAT) => Ok(()),
            _ => Err(Invalid::new(format!("a world has the format \"{FORMAT}\""))),
        })?;
    }
    if let Some(version) = file.get("version") {
        in_field("version", Some(version), |version| {
            match version.get().parse::<f64>() {
                Ok(version) if version == VERSION as f64 => Ok(()),
                Err(_) => Err(Invalid::new("it must be a number")),
                Ok(_) => Err(Invalid::new(format!(
                    "this release reads only version {VERSION}"
                ))),
            }
        })?;
    }
    Ok(())
}

/// Reads a field that must be there, and puts its key and value in front of any fault.
fn in_field<'a, T>(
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
        cause.at(format_args!(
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
fn cell(json: &RawValue) -> Result<Cell, Invalid> {
    match serde_json::from_str::<[f64; 2]>(json.get()) {
        Ok([x, y]) if x.fract() == 0.0 && y.fract() == 0.0 => {
            Cell::new(x as i64, y as i64).checked()
        }
        _ => Err(Invalid::new("a cell is two whole numbers, written [X, Y]")),
    }
}

fn text(json: &RawValue) -> Result<String, Invalid> {
    serde_json::from_str(json.get()).map_err(|_| Invalid::new("it must be text in quotes"))
}
