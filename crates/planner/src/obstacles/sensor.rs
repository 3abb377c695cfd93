//! The sensor.

use crate::{
    Cell, Colour, Extent, Field, Invalid, Movement, Obstacle, Placed, Shape, Value, Values,
};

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
pub struct Sensor(Shape);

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
        Ok(Self(Shape::disc(
            values.cell("at")?,
            values.number("range")?,
        )))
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
        match self.0 {
            Shape::Disc { centre, .. } => Some(centre),
            _ => None,
        }
    }
}
