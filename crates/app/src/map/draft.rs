//! An obstacle that is still being described.

use gridwright_planner::{Cell, Direction, Field, FieldType, Invalid, Kind, Placed, Value};

use super::edit::Edit;

/// An obstacle of any kind, whose fields are filled in one after another.
#[derive(Clone)]
pub struct Draft {
    kind: Kind,
    values: Vec<Option<Value>>,
    /// The obstacle that it is to replace, and its index.
    replaces: Option<(usize, Placed)>,
}

impl Draft {
    /// A new obstacle. What the menu would not ask for is picked at random.
    pub fn new(kind: Kind, mut random: impl FnMut() -> u64) -> Self {
        let fields = kind.fields().iter();
        Self {
            kind,
            values: fields.map(|field| field.pick(random())).collect(),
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
            (FieldType::Direction, anchor) => Some(with(Value::Direction(heading(
                anchor.unwrap_or(cell),
                cell,
            )))),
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

/// The direction that leads most nearly from one cell to another.
fn heading(from: Cell, to: Cell) -> Direction {
    let (east, south) = (to.x - from.x, to.y - from.y);
    match (east.abs() >= south.abs(), east >= 0, south >= 0) {
        (true, true, _) => Direction::East,
        (true, false, _) => Direction::West,
        (false, _, true) => Direction::South,
        (false, _, false) => Direction::North,
    }
}
