//! Quicksand.

use super::place;
use crate::scramble::scramble;
use crate::{
    Cell, Colour, Extent, Field, Invalid, Movement, Obstacle, Placed, Shape, Value, Values,
};

/// Slows the agent in scattered cells, which thin out from the centre.
///
/// Saved worlds depend on which cells those are, so they never change from release to release.
#[derive(Debug)]
pub struct Quicksand {
    centre: Cell,
    range: f64,
    disc: Shape,
    cost: u32,
    seed: u64,
}

impl Quicksand {
    /// A patch whose cells cost `depth`, rounded up. The seed decides which cells it covers.
    pub fn new(at: Cell, range: f64, depth: f64, seed: u64) -> Result<Placed, Invalid> {
        place::<Self>([
            Value::Cell(at),
            Value::Number(range),
            Value::Number(depth),
            Value::Seed(seed),
        ])
    }
}

impl Obstacle for Quicksand {
    const NAME: &str = "quicksand";
    const LETTER: char = 'q';
    const PRIORITY: i32 = 10;
    const COLOUR: Colour = Colour::Yellow;
    const FIELDS: &[Field] = &[
        Field::cell("at", "Enter the quicksand's location (X,Y):"),
        Field::number(
            "range",
            "Enter the range of the quicksand (in klicks).",
            1000,
        ),
        Field::number(
            "depth",
            "Please enter the depth of the quicksand (in metres) to determine the difficulty to cross.",
            1_000_000,
        ),
        Field::seed("seed"),
    ];

    fn build(values: Values<'_>) -> Result<Self, Invalid> {
        let (centre, range) = (values.cell("at")?, values.number("range")?);
        Ok(Self {
            centre,
            range,
            disc: Shape::disc(centre, range),
            cost: values.number("depth")?.ceil() as u32,
            seed: values.seed("seed")?,
        })
    }

    fn movement(&self) -> Movement {
        Movement::Costs(self.cost)
    }

    /// Each cell draws a number from the seed and its offset, so the patch keeps its pattern when
    /// it is moved. The float operations are those that IEEE 754 rounds alike on every machine.
    fn covers(&self, cell: Cell) -> bool {
        let offset = Cell::new(cell.x - self.centre.x, cell.y - self.centre.y);
        let distance = ((offset.x * offset.x + offset.y * offset.y) as f64).sqrt();
        let draw = (scramble(self.seed, offset) >> 11) as f64 / (1_u64 << 53) as f64;
        draw < 1.0 - distance / (self.range + 1.0) && self.disc.covers(cell)
    }

    fn extent(&self) -> Extent {
        self.disc.extent()
    }

    fn outline(&self) -> Shape {
        self.disc
    }
}
