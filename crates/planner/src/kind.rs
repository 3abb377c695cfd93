//! Kinds and obstacles as values, whatever their type.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use crate::field::position;
use crate::scramble::scramble;
use crate::{
    Cell, Colour, Extent, Field, FieldType, Invalid, Movement, Obstacle, Rect, Shape, Value, Values,
};

/// What an implementation of [`Obstacle`] declares.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    name: &'static str,
    letter: char,
    priority: i32,
    fields: &'static [Field],
    colour: Colour,
    build: fn(Box<[Value]>) -> Result<Placed, Invalid>,
}

impl Kind {
    pub(crate) const fn of<T: Obstacle>() -> Self {
        Self {
            name: T::NAME,
            letter: T::LETTER,
            priority: T::PRIORITY,
            fields: T::FIELDS,
            colour: T::COLOUR,
            build: Placed::build::<T>,
        }
    }

    /// See [`Obstacle::NAME`].
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// See [`Obstacle::LETTER`].
    pub const fn letter(self) -> char {
        self.letter
    }

    /// See [`Obstacle::FIELDS`].
    pub const fn fields(self) -> &'static [Field] {
        self.fields
    }

    /// See [`Obstacle::COLOUR`].
    pub const fn colour(self) -> Colour {
        self.colour
    }

    /// Whether it is the lookout, the door or the key, which need a grid or a box.
    pub fn needs_box(self) -> bool {
        matches!(self.name, "lookout" | "door" | "key")
    }

    pub(crate) const fn priority(self) -> i32 {
        self.priority
    }

    /// Makes an obstacle from one value for each field, in order.
    pub fn build(self, values: Vec<Value>) -> Result<Placed, Invalid> {
        if values.len() != self.fields.len() {
            let (name, count) = (self.name, self.fields.len());
            return Err(Invalid::new(format!("a {name} takes {count} values")));
        }
        for (field, value) in self.fields.iter().zip(&values) {
            field
                .check(value)
                .map_err(|cause| cause.in_field(field.key()))?;
        }
        (self.build)(values.into())
    }
}

/// [`Obstacle`] without its type.
trait AnyObstacle: Any + Send + Sync {
    fn kind(&self) -> Kind;
    fn movement(&self) -> Movement;
    fn covers(&self, cell: Cell) -> bool;
    fn extent(&self) -> Extent;
    fn shapes(&self) -> Option<Vec<Shape>>;
    fn outline(&self) -> Shape;
    fn origin(&self) -> Option<Cell>;
    fn cells_in(&self, window: Rect, visit: &mut dyn FnMut(Rect));
}

impl<T: Obstacle> AnyObstacle for T {
    fn kind(&self) -> Kind {
        Kind::of::<T>()
    }
    fn movement(&self) -> Movement {
        Obstacle::movement(self)
    }
    fn covers(&self, cell: Cell) -> bool {
        Shape::from(Obstacle::extent(self)).covers(cell) && Obstacle::covers(self, cell)
    }
    fn extent(&self) -> Extent {
        Obstacle::extent(self)
    }
    fn shapes(&self) -> Option<Vec<Shape>> {
        Obstacle::shapes(self)
    }
    fn outline(&self) -> Shape {
        Obstacle::outline(self)
    }
    fn origin(&self) -> Option<Cell> {
        Obstacle::origin(self)
    }
    fn cells_in(&self, window: Rect, visit: &mut dyn FnMut(Rect)) {
        Obstacle::cells_in(self, window, visit);
    }
}

struct Stored<T: ?Sized> {
    values: Box<[Value]>,
    obstacle: T,
}

/// One obstacle of any kind. It is cheap to clone, and is written as a line for people, such as
/// `sensor at 4,9, range 2.5`.
#[derive(Clone)]
pub struct Placed(Arc<Stored<dyn AnyObstacle>>);

impl Placed {
    /// Every finite part of every obstacle lies within this box, so sums and squares of
    /// coordinates cannot overflow.
    pub(crate) const SPACE: Rect = Rect {
        left: 0,
        top: 0,
        right: 0,
        bottom: 0,
    }
    .grown(3 * Cell::LIMIT);

    /// Checks the values of a kind's fields, and makes the obstacle.
    pub(crate) fn new<T: Obstacle>(
        values: impl IntoIterator<Item = Value>,
    ) -> Result<Self, Invalid> {
        let built = Kind::of::<T>().build(values.into_iter().collect());
        built.map_err(Invalid::detailed)
    }

    /// The same as [`new`](Self::new), from its cell and the values of some other fields by key.
    /// Its name follows from its cell, as in a file that gives none.
    pub(crate) fn named<T: Obstacle>(at: Cell, given: &[(&str, Value)]) -> Result<Self, Invalid> {
        let value = |field: &Field| match given.iter().find(|(key, _)| *key == field.key()) {
            Some((_, value)) => value.clone(),
            None if field.key() == "at" => Value::Cell(at),
            None => field.pick(scramble(0, at)).unwrap_or(Value::Absent),
        };
        Self::new::<T>(T::FIELDS.iter().map(value))
    }

    /// The same fields, with another state of the obstacle that they describe.
    pub(crate) fn holding<T: Obstacle>(&self, obstacle: T) -> Self {
        let values = self.0.values.clone();
        Self(Arc::new(Stored { values, obstacle }))
    }

    fn build<T: Obstacle>(values: Box<[Value]>) -> Result<Self, Invalid> {
        let obstacle = T::build(Values {
            fields: T::FIELDS,
            values: &values,
        })?;
        if Self::SPACE.union(Obstacle::extent(&obstacle).finite_part()) != Self::SPACE {
            return Err(Invalid::limit(
                "An obstacle must end within 30,000,000 cells of 0,0.",
            ));
        }
        Ok(Self(Arc::new(Stored { values, obstacle })))
    }

    /// Its kind.
    pub fn kind(&self) -> Kind {
        self.0.obstacle.kind()
    }

    /// The value of each of its kind's fields, in order.
    pub fn values(&self) -> &[Value] {
        &self.0.values
    }

    /// The value of the field with this key, if its kind has one.
    pub fn value(&self, key: &str) -> Option<&Value> {
        self.values().get(position(self.kind().fields, key)?)
    }

    /// The same obstacle, with other values for the fields of these keys.
    pub fn with<'k>(
        &self,
        changes: impl IntoIterator<Item = (&'k str, Value)>,
    ) -> Result<Self, Invalid> {
        let (kind, mut values) = (self.kind(), self.values().to_vec());
        for (key, value) in changes {
            let unknown = || Invalid::new(format!("a {} has no field \"{key}\"", kind.name));
            values[position(kind.fields, key).ok_or_else(unknown)?] = value;
        }
        kind.build(values)
    }

    /// The obstacle itself, if it is of this type.
    pub fn downcast<T: 'static>(&self) -> Option<&T> {
        (&self.0.obstacle as &dyn Any).downcast_ref()
    }

    /// The same obstacle, moved east and south. It fails past [`Cell::LIMIT`].
    pub fn moved(&self, east: i64, south: i64) -> Result<Self, Invalid> {
        let shift =
            |cell: &Cell| Cell::new(cell.x.saturating_add(east), cell.y.saturating_add(south));
        let moved = |value: &Value| match value {
            Value::Cell(cell) => Value::Cell(shift(cell)),
            Value::Cells(cells) => Value::Cells(cells.iter().map(shift).collect()),
            other => other.clone(),
        };
        self.kind().build(self.values().iter().map(moved).collect())
    }

    /// See [`Obstacle::origin`].
    pub fn origin(&self) -> Option<Cell> {
        self.0.obstacle.origin()
    }

    /// See [`Obstacle::movement`].
    pub fn movement(&self) -> Movement {
        self.0.obstacle.movement()
    }

    /// Whether it covers the cell.
    pub fn covers(&self, cell: Cell) -> bool {
        self.0.obstacle.covers(cell)
    }

    /// See [`Obstacle::extent`].
    pub fn extent(&self) -> Extent {
        self.0.obstacle.extent()
    }

    pub(crate) fn blocks(&self) -> bool {
        self.movement() == Movement::Blocked
    }

    pub(crate) fn shapes(&self) -> Option<Vec<Shape>> {
        self.0.obstacle.shapes()
    }

    pub(crate) fn outline(&self) -> Shape {
        self.0.obstacle.outline()
    }

    /// See [`Obstacle::cells_in`]. Whatever a kind gives, the boxes are within the window.
    pub(crate) fn cells_in(&self, window: Rect, mut visit: impl FnMut(Rect)) {
        if let Some(part) = self.extent().within(window) {
            let mut clipped = |rect: Rect| rect.intersection(part).into_iter().for_each(&mut visit);
            self.0.obstacle.cells_in(part, &mut clipped);
        }
    }
}

impl PartialEq for Placed {
    fn eq(&self, other: &Self) -> bool {
        self.kind().name == other.kind().name && self.values() == other.values()
    }
}

impl fmt::Display for Placed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = || self.kind().fields.iter().zip(self.values());
        let fields = || all().filter(|(_, value)| **value != Value::Absent);
        out.write_str(self.kind().name)?;
        for (_, name) in fields().filter(|(field, _)| field.holds() == FieldType::Name) {
            write!(out, " {name}")?;
        }
        for (field, value) in fields().filter(|(field, _)| field.prompt().is_some()) {
            let comma = if field.holds() == FieldType::Cell {
                ""
            } else {
                ","
            };
            write!(out, "{comma} {} {value}", field.key())?;
        }
        Ok(())
    }
}

impl fmt::Debug for Placed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{:?}", self.kind().name, self.values())
    }
}
