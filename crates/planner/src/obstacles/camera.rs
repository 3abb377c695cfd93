//! The camera.

use super::blocker::blocks_its_shapes;
use crate::{Cell, Colour, Direction, Field, Invalid, Obstacle, Placed, Shape, Value, Values};

/// Blocks its own cell and an endless cone.
#[derive(Debug)]
pub struct Camera([Shape; 1]);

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
        let (apex, facing) = (values.cell("at")?, values.direction("facing")?);
        Ok(Self([Shape::Cone { apex, facing }]))
    }

    blocks_its_shapes!();

    fn origin(&self) -> Option<Cell> {
        Some(self.extent().finite_part().top_left())
    }
}
