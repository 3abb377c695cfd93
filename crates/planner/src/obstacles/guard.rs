//! The guard.

use super::blocker::blocks_its_shapes;
use crate::{Cell, Colour, Field, Invalid, Obstacle, Placed, Shape, Value, Values};

/// Blocks its own cell.
#[derive(Debug)]
pub struct Guard([Shape; 1]);

impl Guard {
    /// A guard whose name follows from its place, as in a file that gives none.
    pub fn new(at: Cell) -> Result<Placed, Invalid> {
        Placed::named::<Self>(at, &[])
    }

    /// A guard with this name.
    pub fn named(at: Cell, name: &str) -> Result<Placed, Invalid> {
        Placed::new::<Self>([Value::Cell(at), Value::Name(name.into())])
    }
}

impl Obstacle for Guard {
    const NAME: &str = "guard";
    const LETTER: char = 'g';
    const PRIORITY: i32 = 60;
    const COLOUR: Colour = Colour::Red;
    const FIELDS: &[Field] = &[
        Field::cell("at", "Enter the guard's location (X,Y):"),
        Field::name("name"),
    ];

    fn build(values: Values<'_>) -> Result<Self, Invalid> {
        Ok(Self([Shape::Box(values.cell("at")?.into())]))
    }

    blocks_its_shapes!();
}
