//! The guard.

use crate::{Cell, Colour, Extent, Field, Invalid, Movement, Obstacle, Shape, Values};

/// Blocks its own cell.
pub(super) struct Guard(Shape);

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
