//! The fence.

use crate::{Cell, Colour, Extent, Field, Invalid, Movement, Obstacle, Rect, Shape, Values};

/// Blocks a level or upright line of at least two cells.
pub(super) struct Fence(Shape);

impl Obstacle for Fence {
    const NAME: &str = "fence";
    const LETTER: char = 'f';
    const PRIORITY: i32 = 50;
    const COLOUR: Colour = Colour::Grey;
    const FIELDS: &[Field] = &[
        Field::cell("from", "Enter the location where the fence starts (X,Y):"),
        Field::cell("to", "Enter the location where the fence ends (X,Y):"),
    ];

    fn build(values: Values<'_>) -> Result<Self, Invalid> {
        let (from, to) = (values.cell("from")?, values.cell("to")?);
        if (from.x == to.x) == (from.y == to.y) {
            return Err(Invalid::new("Fences must be horizontal or vertical."));
        }
        Ok(Self(Shape::Box(Rect::spanning(from, to))))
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
