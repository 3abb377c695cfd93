//! The sensor.

use crate::{Cell, Colour, Extent, Field, Invalid, Movement, Obstacle, Shape, Values};

/// Blocks every cell within its range.
pub(super) struct Sensor(Shape);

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
}
