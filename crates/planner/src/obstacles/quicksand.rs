//! Quicksand.

use crate::scramble::scramble;
use crate::{
    Cell, Colour, Extent, Field, Invalid, Movement, Obstacle, Placed, Rect, Shape, Value, Values,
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
        Placed::new::<Self>([
            Value::Cell(at),
            Value::Number(range),
            Value::Number(depth),
            Value::Seed(seed),
        ])
    }

    /// Whether a cell of the disc is covered. It draws a number from the seed and its offset, so
    /// the patch keeps its pattern when it is moved. The float operations are those that IEEE 754
    /// rounds alike on every machine.
    fn draws(&self, cell: Cell) -> bool {
        let offset = Cell::new(cell.x - self.centre.x, cell.y - self.centre.y);
        let distance = ((offset.x * offset.x + offset.y * offset.y) as f64).sqrt();
        let draw = (scramble(self.seed, offset) >> 11) as f64 / (1_u64 << 53) as f64;
        draw < 1.0 - distance / (self.range + 1.0)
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

    fn covers(&self, cell: Cell) -> bool {
        self.draws(cell) && self.disc.covers(cell)
    }

    fn extent(&self) -> Extent {
        self.disc.extent()
    }

    fn outline(&self) -> Shape {
        self.disc
    }

    /// Whether a cell is covered is as good as random, so the cells of a row are gathered as bits
    /// first, without a branch for each.
    fn cells_in(&self, window: Rect, visit: &mut dyn FnMut(Rect)) {
        self.disc.cells_in(window, &mut |part| {
            for y in part.rows() {
                for left in part.columns().step_by(u64::BITS as usize) {
                    let columns = 0..(part.right - left + 1).min(u64::BITS.into());
                    let bit = |east: i64| u64::from(self.draws(Cell::new(left + east, y))) << east;
                    let covered: u64 = columns.map(bit).sum();
                    let (mut firsts, mut lasts) =
                        (covered & !(covered << 1), covered & !(covered >> 1));
                    while firsts != 0 {
                        let cell =
                            |bits: u64| Cell::new(left + i64::from(bits.trailing_zeros()), y);
                        visit(Rect::spanning(cell(firsts), cell(lasts)));
                        (firsts, lasts) = (firsts & (firsts - 1), lasts & (lasts - 1));
                    }
                }
            }
        });
    }
}
