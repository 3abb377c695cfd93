//! The fence.

use super::blocker::blocks_its_shapes;
use crate::{
    Cell, Colour, Direction, Field, Guard, Invalid, Obstacle, Placed, Rect, Shape, Value, Values,
};

/// Blocks a level or upright line of at least two cells.
#[derive(Debug)]
pub struct Fence([Shape; 1]);

impl Fence {
    /// A fence between two cells of one row or one column.
    pub fn new(from: Cell, to: Cell) -> Result<Placed, Invalid> {
        Placed::new::<Self>([Value::Cell(from), Value::Cell(to)])
    }

    /// The obstacles that are left of a fence when its cells in `opening` are taken out. A fence
    /// has at least two cells, so a piece of one cell is a guard named Gatepost.
    pub fn gate(fence: &Placed, opening: Rect) -> Result<Vec<Placed>, Invalid> {
        if fence.kind().name() != Self::NAME {
            return Err(Invalid::new("a gate can be cut only in a fence"));
        }
        let line = fence.extent().finite_part();
        let gap = line
            .intersection(opening)
            .ok_or_else(|| Invalid::new("a gate must lie on the fence"))?;
        let along = if line.height() == 1 {
            Direction::East
        } else {
            Direction::South
        };
        let pieces = [
            (line.top_left(), gap.top_left().moved(along, -1)),
            (gap.bottom_right().moved(along, 1), line.bottom_right()),
        ];
        let pieces = pieces.into_iter().filter(|(first, last)| first <= last);
        pieces
            .map(|(first, last)| match first == last {
                true => Guard::named(first, "Gatepost"),
                false => Self::new(first, last),
            })
            .collect()
    }
}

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
        let refusal = || Invalid::new("Fences must be horizontal or vertical.");
        if from == to {
            let detail = "a fence has at least two cells, but its ends are the same. Use a guard for one cell";
            return Err(refusal().with_detail(detail));
        }
        if from.x != to.x && from.y != to.y {
            return Err(refusal());
        }
        Ok(Self([Shape::Box(Rect::spanning(from, to))]))
    }

    blocks_its_shapes!();
}
