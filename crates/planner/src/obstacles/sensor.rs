//! The sensor.

use super::blocker::blocks_its_shapes;
use crate::{Cell, Colour, Field, Invalid, Obstacle, Placed, Shape, Value, Values};

/// Blocks every cell within its range.
///
/// ```
/// use gridwright_planner::{Cell, Sensor, World};
///
/// let mut world = World::default();
/// world.add(Sensor::new(Cell::new(4, 4), 2.5)?)?;
/// assert!(world.blocker(Cell::new(3, 6)).is_some() && world.blocker(Cell::new(2, 6)).is_none());
/// # Ok::<(), gridwright_planner::Invalid>(())
/// ```
#[derive(Debug)]
pub struct Sensor([Shape; 1], Cell);

impl Sensor {
    /// A sensor with a range above 0.
    pub fn new(at: Cell, range: f64) -> Result<Placed, Invalid> {
        Placed::new::<Self>([Value::Cell(at), Value::Number(range)])
    }
}

impl Obstacle for Sensor {
    const NAME: &str = "sensor";
    const LETTER: char = 's';
    const PRIORITY: i32 = 40;
    const COLOUR: Colour = Colour::Magenta;
    const FIELDS: &[Field] = &[
        Field::cell("at", "Enter the sensor's location (X,Y):"),
        Field::number(
            "range",
            "Enter the sensor's range (in klicks):",
            Cell::LIMIT as u32,
        ),
    ];

    fn build(values: Values<'_>) -> Result<Self, Invalid> {
        let at = values.cell("at")?;
        Ok(Self([Shape::disc(at, values.number("range")?)], at))
    }

    blocks_its_shapes!();

    fn origin(&self) -> Option<Cell> {
        Some(self.1)
    }
}
