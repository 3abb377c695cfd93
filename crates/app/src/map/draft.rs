//! An obstacle that is still being described.

use gridwright_planner::{
    Cell, Direction, Door, Field, FieldType, Invalid, Kind, Lookout, Obstacle, Placed, Value,
};

use super::edit::Edit;
use super::fields::heading;

/// The range of a lookout that has just been placed.
const LOOKOUT_RANGE: f64 = 6.0;

/// An obstacle of any kind, whose fields are filled in one after another.
#[derive(Clone)]
pub struct Draft {
    kind: Kind,
    values: Vec<Option<Value>>,
    /// The obstacle that it is to replace, and its index.
    replaces: Option<(usize, Placed)>,
}

impl Draft {
    /// A new obstacle. What the menu would not ask for is picked at random. A lookout needs only
    /// its cell, and a door that and one answer, since their other fields are set afterwards.
    pub fn new(kind: Kind, mut random: impl FnMut() -> u64) -> Self {
        let first_value = |field: &Field| match (kind.name(), field.key()) {
            (Lookout::NAME, "range") => Some(Value::Number(LOOKOUT_RANGE)),
            (Lookout::NAME, "facing") => Some(Value::Direction(Direction::East)),
            (Door::NAME, "key") => None,
            _ => (field.pick(random())).or(field.is_optional().then_some(Value::Absent)),
        };
        Self {
            kind,
            values: kind.fields().iter().map(first_value).collect(),
            replaces: None,
        }
    }

    /// An obstacle that keeps its first cell and its seed, and is asked for all else again.
    pub fn change(index: usize, old: &Placed) -> Self {
        let mut first_cell = true;
        let kept = |value: &Value| match value {
            Value::Cell(_) if std::mem::take(&mut first_cell) => Some(value.clone()),
            Value::Seed(_) => Some(value.clone()),
            _ => None,
        };
        Self {
            kind: old.kind(),
            values: old.values().iter().map(kept).collect(),
            replaces: Some((index, old.clone())),
        }
    }

    /// The kind of obstacle.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    fn gap(&self) -> Option<usize> {
        self.values.iter().position(Option::is_none)
    }

    /// The next field to fill in.
    pub fn wanted(&self) -> Option<Field> {
        Some(self.kind.fields()[self.gap()?])
    }

    /// Whether the next field is a direction.
    pub fn wants_direction(&self) -> bool {
        (self.wanted()).is_some_and(|field| field.holds() == FieldType::Direction)
    }

    /// How to fill in the next field by pointing.
    pub(super) fn hint(&self) -> String {
        let name = self.kind.name();
        match self.anchor() {
            _ if self.wants_direction() => {
                format!("Which way does the {name} face? Press an arrow, or click on that side.")
            }
            None => format!("Click where the {name} goes, or move there and press Enter."),
            Some(_) => format!("Click where the {name} ends, or move there and press Enter."),
        }
    }

    /// What the next field held before, if an obstacle is being changed.
    pub fn old_value(&self) -> Option<&Value> {
        self.replaces.as_ref()?.1.values().get(self.gap()?)
    }

    /// The first cell that has been given.
    pub fn anchor(&self) -> Option<Cell> {
        self.values.iter().find_map(|value| match value {
            Some(Value::Cell(cell)) => Some(*cell),
            _ => None,
        })
    }

    /// The draft with its next field filled in.
    pub fn with(mut self, value: Value) -> Self {
        if let Some(gap) = self.gap() {
            self.values[gap] = Some(value);
        }
        self
    }

    /// The draft with its next field as it was typed. A door takes its key, or else its ticks.
    pub(super) fn answered(mut self, field: Field, answer: &str) -> Result<Self, Invalid> {
        if self.kind.name() != Door::NAME || !answer.starts_with(char::is_numeric) {
            return Ok(self.with(field.parse(answer)?));
        }
        let (open, shut) = answer.split_once([' ', ',']).unwrap_or((answer, answer));
        for (field, value) in self.kind.fields().iter().zip(&mut self.values) {
            match field.key() {
                "open" => *value = Some(field.parse(open)?),
                "shut" => *value = Some(field.parse(shut)?),
                _ => {}
            }
        }
        Ok(self.with(Value::Absent))
    }

    /// The draft with its next field taken from where the user points, if it is a cell or a
    /// direction. A last cell that the kind refuses is put in line with the first, as a fence's
    /// must be.
    pub fn pointed_at(&self, cell: Cell) -> Option<Self> {
        let with = |value: Value| self.clone().with(value);
        match (self.wanted()?.holds(), self.anchor()) {
            (FieldType::Cell, Some(anchor))
                if matches!(with(Value::Cell(cell)).build(), Some(Err(_))) =>
            {
                Some(with(Value::Cell(match heading(anchor, cell) {
                    Direction::North | Direction::South => Cell::new(anchor.x, cell.y),
                    Direction::East | Direction::West => Cell::new(cell.x, anchor.y),
                })))
            }
            (FieldType::Cell, _) => Some(with(Value::Cell(cell))),
            (FieldType::Direction, anchor) => {
                let way = heading(anchor.unwrap_or(cell), cell);
                Some(with(Value::Direction(way)))
            }
            _ => None,
        }
    }

    /// The obstacle, once every field is filled in.
    pub fn build(&self) -> Option<Result<Placed, Invalid>> {
        let values: Option<Vec<Value>> = self.values.iter().cloned().collect();
        Some(self.kind.build(values?))
    }

    /// The edit that puts the obstacle in the world, once every field is filled in.
    pub fn finish(&self) -> Option<Result<Edit, Invalid>> {
        Some(self.build()?.map(|new| match self.replaces {
            Some((index, _)) => Edit::Change(index, new),
            None => Edit::Add(new),
        }))
    }
}
