//! The fields of an obstacle: what the menu asks for and files store.

use std::fmt;
use std::num::ParseFloatError;

pub(crate) use crate::error::grouped;
use crate::{Cell, Direction, Invalid};

/// What a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FieldType {
    /// A cell within [`Cell::LIMIT`]. Moving an obstacle moves every such field.
    Cell,
    /// A decimal number above 0.
    Number {
        /// The largest that is allowed.
        max: u32,
    },
    /// A direction.
    Direction,
    /// Any text. One is picked if none is given.
    Name,
    /// A seed for whatever is random about the obstacle. It is 0 if a file gives none.
    Seed,
}

/// One field of a kind of obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    key: &'static str,
    holds: FieldType,
    prompt: Option<&'static str>,
}

impl Field {
    /// A cell, stored under `key` and asked for with `prompt`.
    pub const fn cell(key: &'static str, prompt: &'static str) -> Self {
        Self {
            key,
            holds: FieldType::Cell,
            prompt: Some(prompt),
        }
    }

    /// A number above 0 and up to `max`.
    pub const fn number(key: &'static str, prompt: &'static str, max: u32) -> Self {
        Self {
            key,
            holds: FieldType::Number { max },
            prompt: Some(prompt),
        }
    }

    /// A direction.
    pub const fn direction(key: &'static str, prompt: &'static str) -> Self {
        Self {
            key,
            holds: FieldType::Direction,
            prompt: Some(prompt),
        }
    }

    /// A name, which is picked and not asked for.
    pub const fn name(key: &'static str) -> Self {
        Self {
            key,
            holds: FieldType::Name,
            prompt: None,
        }
    }

    /// A seed, which is picked and not asked for.
    pub const fn seed(key: &'static str) -> Self {
        Self {
            key,
            holds: FieldType::Seed,
            prompt: None,
        }
    }

    /// Its key in a world file.
    pub const fn key(&self) -> &'static str {
        self.key
    }

    /// What it holds.
    pub const fn holds(&self) -> FieldType {
        self.holds
    }

    /// The menu's question, unless the value is picked with [`Field::pick`].
    pub const fn prompt(&self) -> Option<&'static str> {
        self.prompt
    }

    /// The value that a random number picks, for a field that has no prompt.
    pub fn pick(&self, random: u64) -> Option<Value> {
        match self.holds {
            FieldType::Name => Some(Value::Name(
                NAMES[(random % NAMES.len() as u64) as usize].into(),
            )),
            // Short enough to survive tools that read every JSON number as a float.
            FieldType::Seed => Some(Value::Seed(random >> 32)),
            _ => None,
        }
    }

    /// Reads a value as a person types it, and checks its limits.
    pub fn parse(&self, text: &str) -> Result<Value, Invalid> {
        let text = text.trim();
        let value = match self.holds {
            FieldType::Cell => Value::Cell(text.parse()?),
            FieldType::Number { .. } => Value::Number(
                text.parse()
                    .map_err(|_: ParseFloatError| Invalid::new("it must be a number"))?,
            ),
            FieldType::Direction => Value::Direction(text.parse()?),
            FieldType::Name => Value::Name(text.into()),
            FieldType::Seed => Value::Seed(text.parse().map_err(|_| {
                Invalid::new(format!("it must be a whole number from 0 to {}", u64::MAX))
            })?),
        };
        self.check(&value)?;
        Ok(value)
    }

    pub(crate) fn check(&self, value: &Value) -> Result<(), Invalid> {
        match (self.holds, value) {
            (FieldType::Cell, Value::Cell(cell)) => cell.checked().map(drop),
            (FieldType::Number { max }, &Value::Number(number)) => {
                if number > 0.0 && number <= f64::from(max) {
                    return Ok(());
                }
                let (key, max) = (self.key, grouped(max.into()));
                Err(Invalid::limit(format!(
                    "the {key} must be above 0 and at most {max}"
                )))
            }
            (FieldType::Name, Value::Name(name)) if name.trim().is_empty() => {
                Err(Invalid::new("it must not be blank"))
            }
            (FieldType::Direction, Value::Direction(_))
            | (FieldType::Name, Value::Name(_))
            | (FieldType::Seed, Value::Seed(_)) => Ok(()),
            _ => Err(Invalid::new("the value is of the wrong type")),
        }
    }
}

const NAMES: [&str; 26] = [
    "Ada", "Bram", "Cleo", "Dev", "Edda", "Finn", "Gita", "Hugo", "Ines", "Jun", "Kofi", "Lena",
    "Milo", "Nia", "Otto", "Pia", "Quin", "Rosa", "Sami", "Tess", "Uma", "Vik", "Wren", "Xia",
    "Yara", "Zeno",
];

/// The value of one field. It is written in a form that [`Field::parse`] reads.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// See [`FieldType::Cell`].
    Cell(Cell),
    /// See [`FieldType::Number`].
    Number(f64),
    /// See [`FieldType::Direction`].
    Direction(Direction),
    /// See [`FieldType::Name`].
    Name(Box<str>),
    /// See [`FieldType::Seed`].
    Seed(u64),
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => cell.fmt(out),
            Self::Number(number) => number.fmt(out),
            Self::Direction(direction) => direction.name().fmt(out),
            Self::Name(name) => name.fmt(out),
            Self::Seed(seed) => seed.fmt(out),
        }
    }
}

/// The checked values of an obstacle's fields, by key.
///
/// Each method fails only if the kind has no field of that key and type.
#[derive(Clone, Copy, Debug)]
pub struct Values<'a> {
    pub(crate) fields: &'a [Field],
    pub(crate) values: &'a [Value],
}

impl Values<'_> {
    /// The value of a [`Field::cell`].
    pub fn cell(&self, key: &str) -> Result<Cell, Invalid> {
        match self.get(key) {
            Some(&Value::Cell(cell)) => Ok(cell),
            _ => Err(undeclared("cell", key)),
        }
    }

    /// The value of a [`Field::number`].
    pub fn number(&self, key: &str) -> Result<f64, Invalid> {
        match self.get(key) {
            Some(&Value::Number(number)) => Ok(number),
            _ => Err(undeclared("number", key)),
        }
    }

    /// The value of a [`Field::direction`].
    pub fn direction(&self, key: &str) -> Result<Direction, Invalid> {
        match self.get(key) {
            Some(&Value::Direction(direction)) => Ok(direction),
            _ => Err(undeclared("direction", key)),
        }
    }

    /// The value of a [`Field::seed`].
    pub fn seed(&self, key: &str) -> Result<u64, Invalid> {
        match self.get(key) {
            Some(&Value::Seed(seed)) => Ok(seed),
            _ => Err(undeclared("seed", key)),
        }
    }

    fn get(&self, key: &str) -> Option<&Value> {
        self.values
            .get(self.fields.iter().position(|field| field.key == key)?)
    }
}

fn undeclared(holds: &str, key: &str) -> Invalid {
    Invalid::new(format!("this kind has no {holds} field \"{key}\""))
}
