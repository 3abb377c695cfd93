//! The spotlight.

use super::blocker::blocks_its_shapes;
use crate::{Cell, Colour, Direction, Field, Invalid, Obstacle, Placed, Shape, Value, Values};

const POOL_RADIUS: f64 = 2.0;

/// Blocks its own cell and a small pool of light some way off.
#[derive(Debug)]
pub struct Spotlight([Shape; 2], Cell);

impl Spotlight {
    /// A spotlight whose pool lies `range` cells ahead.
    pub fn new(at: Cell, facing: Direction, range: f64) -> Result<Placed, Invalid> {
        Placed::new::<Self>([
            Value::Cell(at),
            Value::Direction(facing),
            Value::Number(range),
        ])
    }
}

impl Obstacle for Spotlight {
    const NAME: &str = "spotlight";
    const LETTER: char = 'l';
    const PRIORITY: i32 = 20;
    const COLOUR: Colour = Colour::Cyan;
    const FIELDS: &[Field] = &[
        Field::cell("at", "Enter the spotlight's location (X,Y):"),
        Field::direction(
            "facing",
            "Enter the direction the spotlight is facing in (n, s, e or w):",
        ),
        Field::number(
            "range",
            "Enter the spotlight's range (in klicks):",
            Cell::LIMIT as u32,
        ),
    ];

    fn build(values: Values<'_>) -> Result<Self, Invalid> {
        let lamp = values.cell("at")?;
        let range = values.number("range")?.round() as i64;
        let pool = Shape::disc(lamp.moved(values.direction("facing")?, range), POOL_RADIUS);
        Ok(Self([Shape::Box(lamp.into()), pool], lamp))
    }

    blocks_its_shapes!();

    fn origin(&self) -> Option<Cell> {
        Some(self.1)
    }
}
