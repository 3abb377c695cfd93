//! The fields of an obstacle: what the menu asks for and files store.

use std::fmt;
use std::num::ParseFloatError;

use crate::error::{at_most, grouped};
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
    /// Text that is asked for, and that obstacles compare without regard to letter case.
    Label,
    /// A whole number of ticks, up to [`Field::TICK_LIMIT`].
    Ticks,
    /// A direction, or degrees clockwise from north.
    Bearing,
    /// Up to [`Field::LIST_LIMIT`] bearings.
    Bearings,
    /// Up to [`Field::LIST_LIMIT`] cells. Moving an obstacle moves them all.
    Cells,
}

impl Invalid {
    /// The same refusal, with the field at fault in front.
    pub(crate) fn in_field(self, key: &str) -> Self {
        self.at(format_args!("field \"{key}\""))
    }
}

/// One field of a kind of obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    key: &'static str,
    holds: FieldType,
    prompt: Option<&'static str>,
    is_optional: bool,
}

impl Field {
    /// The most ticks that a field can hold.
    pub const TICK_LIMIT: u32 = 1_000_000;

    /// The most cells or bearings that a field can hold.
    pub const LIST_LIMIT: usize = 1000;

    const fn new(key: &'static str, holds: FieldType, prompt: Option<&'static str>) -> Self {
        Self {
            key,
            holds,
            prompt,
            is_optional: false,
        }
    }

    /// A cell, stored under `key` and asked for with `prompt`.
    pub const fn cell(key: &'static str, prompt: &'static str) -> Self {
        Self::new(key, FieldType::Cell, Some(prompt))
    }

    /// A number above 0 and up to `max`.
    pub const fn number(key: &'static str, prompt: &'static str, max: u32) -> Self {
        Self::new(key, FieldType::Number { max }, Some(prompt))
    }

    /// A direction.
    pub const fn direction(key: &'static str, prompt: &'static str) -> Self {
        Self::new(key, FieldType::Direction, Some(prompt))
    }

    /// A name, which is picked and not asked for.
    pub const fn name(key: &'static str) -> Self {
        Self::new(key, FieldType::Name, None)
    }

    /// A seed, which is picked and not asked for.
    pub const fn seed(key: &'static str) -> Self {
        Self::new(key, FieldType::Seed, None)
    }

    /// A name that is asked for.
    pub const fn label(key: &'static str, prompt: &'static str) -> Self {
        Self::new(key, FieldType::Label, Some(prompt))
    }

    /// A number of ticks.
    pub const fn ticks(key: &'static str, prompt: &'static str) -> Self {
        Self::new(key, FieldType::Ticks, Some(prompt))
    }

    /// A direction, or degrees.
    pub const fn bearing(key: &'static str, prompt: &'static str) -> Self {
        Self::new(key, FieldType::Bearing, Some(prompt))
    }

    /// A list of directions or degrees.
    pub const fn bearings(key: &'static str, prompt: &'static str) -> Self {
        Self::new(key, FieldType::Bearings, Some(prompt))
    }

    /// A list of cells.
    pub const fn cells(key: &'static str, prompt: &'static str) -> Self {
        Self::new(key, FieldType::Cells, Some(prompt))
    }

    /// The same field, which may be left out. It then holds [`Value::Absent`].
    pub const fn optional(mut self) -> Self {
        self.is_optional = true;
        self
    }

    /// Whether it may be left out.
    pub const fn is_optional(&self) -> bool {
        self.is_optional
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
            _ if self.is_optional && text.is_empty() => Value::Absent,
            FieldType::Cell => Value::Cell(text.parse()?),
            FieldType::Number { .. } => Value::Number(
                text.parse()
                    .map_err(|_: ParseFloatError| Invalid::new("it must be a number"))?,
            ),
            FieldType::Direction => Value::Direction(text.parse()?),
            FieldType::Name | FieldType::Label => Value::Name(text.into()),
            FieldType::Ticks => match text.parse::<f64>() {
                Ok(ticks) if ticks >= 0.0 && ticks.fract() == 0.0 => Value::Ticks(ticks as u32),
                _ => {
                    return Err(Invalid::new(
                        "it must be a whole number of ticks, from 0 up",
                    ));
                }
            },
            FieldType::Bearing => match text.parse() {
                Ok(direction) => Value::Direction(direction),
                Err(_) => Value::Bearing(degrees(text)?),
            },
            FieldType::Bearings => {
                Value::Bearings(words(text).map(degrees).collect::<Result<_, _>>()?)
            }
            FieldType::Cells => {
                let numbers = Vec::from_iter(words(text));
                let cells = numbers.chunks(2).map(|pair| pair.join(",").parse());
                Value::Cells(cells.collect::<Result<_, _>>()?)
            }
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
            (_, Value::Absent) if self.is_optional => Ok(()),
            (FieldType::Ticks, &Value::Ticks(ticks)) => {
                let subject = format_args!("\"{}\" must be", self.key);
                at_most(ticks.into(), Self::TICK_LIMIT.into(), subject, "ticks")
            }
            (FieldType::Bearing, &Value::Bearing(bearing)) => checked_degrees(bearing).map(drop),
            (FieldType::Bearings, Value::Bearings(list)) => self.check_list(list, checked_degrees),
            (FieldType::Cells, Value::Cells(list)) => self.check_list(list, Cell::checked),
            (FieldType::Name | FieldType::Label, Value::Name(name)) if name.trim().is_empty() => {
                Err(Invalid::new("it must not be blank"))
            }
            (FieldType::Direction | FieldType::Bearing, Value::Direction(_))
            | (FieldType::Name | FieldType::Label, Value::Name(_))
            | (FieldType::Seed, Value::Seed(_)) => Ok(()),
            _ => Err(Invalid::new("the value is of the wrong type")),
        }
    }

    fn check_list<T: Copy>(
        &self,
        list: &[T],
        checked: fn(T) -> Result<T, Invalid>,
    ) -> Result<(), Invalid> {
        let (count, subject) = (list.len() as u64, format_args!("the {} has", self.key));
        at_most(count, Self::LIST_LIMIT as u64, subject, "entries")?;
        list.iter().try_for_each(|&item| checked(item).map(drop))
    }
}

/// The entries of a list, whatever separates them.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let separates = |character: char| character.is_whitespace() || ",;()[]\"".contains(character);
    text.split(separates).filter(|word| !word.is_empty())
}

fn degrees(text: &str) -> Result<f64, Invalid> {
    let number = || text.parse().unwrap_or(f64::NAN);
    checked_degrees(text.parse().map_or_else(|_| number(), Direction::degrees))
}

fn checked_degrees(degrees: f64) -> Result<f64, Invalid> {
    let refusal = || Invalid::new("a facing is n, s, e, w or degrees clockwise from north");
    Some(degrees)
        .filter(|degrees| degrees.is_finite())
        .ok_or_else(refusal)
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
    /// See [`FieldType::Name`] and [`FieldType::Label`].
    Name(Box<str>),
    /// See [`FieldType::Seed`].
    Seed(u64),
    /// See [`FieldType::Ticks`].
    Ticks(u32),
    /// See [`FieldType::Bearing`], which may hold a direction instead.
    Bearing(f64),
    /// See [`FieldType::Bearings`].
    Bearings(Box<[f64]>),
    /// See [`FieldType::Cells`].
    Cells(Box<[Cell]>),
    /// An optional field that is left out.
    Absent,
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => cell.fmt(out),
            Self::Number(number) | Self::Bearing(number) => number.fmt(out),
            Self::Direction(direction) => direction.name().fmt(out),
            Self::Name(name) => name.fmt(out),
            Self::Seed(seed) => seed.fmt(out),
            Self::Ticks(ticks) => ticks.fmt(out),
            Self::Bearings(list) => spaced(list).fmt(out),
            Self::Cells(list) => spaced(list).fmt(out),
            Self::Absent => Ok(()),
        }
    }
}

fn spaced<T: ToString>(list: &[T]) -> String {
    Vec::from_iter(list.iter().map(T::to_string)).join(" ")
}

/// The checked values of an obstacle's fields, by key.
///
/// A method gives no value only if the kind has no field of that key and type, or it is left out.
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

    /// The value of a [`Field::label`], trimmed and in lower case.
    pub fn label(&self, key: &str) -> Option<String> {
        match self.get(key)? {
            Value::Name(name) => Some(name.trim().to_lowercase()),
            _ => None,
        }
    }

    /// The value of a [`Field::ticks`].
    pub fn ticks(&self, key: &str) -> Option<u32> {
        match *self.get(key)? {
            Value::Ticks(ticks) => Some(ticks),
            _ => None,
        }
    }

    /// The value of a [`Field::bearing`], in degrees.
    pub fn bearing(&self, key: &str) -> Option<f64> {
        match *self.get(key)? {
            Value::Bearing(degrees) => Some(degrees),
            Value::Direction(direction) => Some(direction.degrees()),
            _ => None,
        }
    }

    /// The value of a [`Field::bearings`], in degrees.
    pub fn bearings(&self, key: &str) -> &[f64] {
        match self.get(key) {
            Some(Value::Bearings(list)) => list,
            _ => &[],
        }
    }

    /// The value of a [`Field::cells`].
    pub fn cells(&self, key: &str) -> &[Cell] {
        match self.get(key) {
            Some(Value::Cells(list)) => list,
            _ => &[],
        }
    }

    fn get(&self, key: &str) -> Option<&Value> {
        self.values.get(position(self.fields, key)?)
    }
}

/// Where the field with a key comes among some fields.
pub(crate) fn position(fields: &[Field], key: &str) -> Option<usize> {
    fields.iter().position(|field| field.key == key)
}

fn undeclared(holds: &str, key: &str) -> Invalid {
    Invalid::new(format!("this kind has no {holds} field \"{key}\""))
}
