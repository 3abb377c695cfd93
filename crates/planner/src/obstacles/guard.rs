//! The guard.

use crate::scramble::scramble;
use crate::{
    Cell, Colour, Extent, Field, Invalid, Movement, Obstacle, Placed, Shape, Value, Values,
};

/// Blocks its own cell.
#[derive(Debug)]
pub struct Guard(Shape);

impl Guard {
    /// A guard whose name follows from its place, as in a file that gives none.
    pub fn new(at: Cell) -> Result<Placed, Invalid> {
        let name = Self::FIELDS[1].pick(scramble(0, at));
        Placed::new::<Self>(std::iter::once(Value::Cell(at)).chain(name))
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
        Ok(Self(Shape::Box(values.cell("at")?.into())))
    }

    fn movement(&self) -> Movement {
        Movement::Blocked
    }

    fn covers(&self, cell: Cell) -> bool {
        self.0.covers(cell)
    }

    fn extent(&self) -> Extent {
        self.0.extent()
    }

    fn shapes(&self) -> Option<Vec<Shape>> {
        Some(vec![self.0])
    }
}
