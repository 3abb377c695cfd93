//! How the views write the types of the rules and the engine as JSON.

use std::fmt::Display;

use gridwright_engine::Value;
use gridwright_rules::{Cell, Column, Player};
use serde::{Serialize, Serializer};

type Written<S> = Result<<S as Serializer>::Ok, <S as Serializer>::Error>;

#[derive(Serialize)]
struct Worth {
    text: String,
    proved: bool,
    /// The expected score, from 0 to 1.
    expected: f32,
}

impl From<Value> for Worth {
    fn from(value: Value) -> Self {
        Self {
            text: value.to_string(),
            proved: value.is_proved(),
            expected: value.expected_score(),
        }
    }
}

pub fn text<S: Serializer>(item: &impl Display, out: S) -> Written<S> {
    out.collect_str(item)
}

pub fn optional_text<S: Serializer>(item: &Option<impl Display>, out: S) -> Written<S> {
    item.as_ref().map(ToString::to_string).serialize(out)
}

pub fn player<S: Serializer>(player: &Player, out: S) -> Written<S> {
    player.number().serialize(out)
}

pub fn optional_player<S: Serializer>(player: &Option<Player>, out: S) -> Written<S> {
    player.map(Player::number).serialize(out)
}

pub fn optional_column<S: Serializer>(column: &Option<Column>, out: S) -> Written<S> {
    column.map(Column::number).serialize(out)
}

pub fn cell<S: Serializer>(cell: &Cell, out: S) -> Written<S> {
    [cell.column.number(), cell.row.number()].serialize(out)
}

pub fn value<S: Serializer>(value: &Value, out: S) -> Written<S> {
    Worth::from(*value).serialize(out)
}

pub fn optional_value<S: Serializer>(value: &Option<Value>, out: S) -> Written<S> {
    value.map(Worth::from).serialize(out)
}
