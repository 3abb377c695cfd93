//! The camera.

use crate::{
    Cell, Colour, Direction, Extent, Field, Invalid, Movement, Obstacle, Placed, Shape, Value,
    Values,
};

/// Blocks its own cell and an endless cone.
#[derive(Debug)]
pub struct Camera(Shape);

impl Camera {
    /// A camera at a cell.
    pub fn new(at: Cell, facing: Direction) -> Result<Placed, Invalid> {
        Placed::new::<Self>([Value::Cell(at), Value::Direction(facing)])
    }
}

impl Obstacle for Camera {
    const NAME: &str = "camera";
    const LETTER: char = 'c';
    const PRIORITY: i32 = 30;
    const COLOUR: Colour = Colour::Blue;
    const FIELDS: &[Field] = &[
        Field::cell("at", "Enter the camera's location (X,Y):"),
        Field::direction(
            "facing",
            "Enter the direction the camera is facing (n, s, e or w):",
        ),
    ];

    fn build(values: Values<'_>) -> Result<Self, Invalid> {
        Ok(Self(Shape::Cone {
            apex: values.cell("at")?,
            facing: values.direction("facing")?,
        }))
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

    fn origin(&self) -> Option<Cell> {
        Some(self.0.extent().finite_part().top_left())
    }
}
