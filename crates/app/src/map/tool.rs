//! What the user has in hand.

use gridwright_planner::{Cell, Rect, Tile};

use super::draft::Draft;
use super::marker::Marker;

/// What can be picked up.
#[derive(Clone, Copy, PartialEq)]
pub enum Selection {
    /// The obstacle at this index.
    Obstacle(usize),
    /// A marker.
    Marker(Marker),
}

/// What the next click is for.
#[derive(Clone, Default)]
pub enum Tool {
    /// Picks up what is at the cursor.
    #[default]
    Select,
    /// Gives an obstacle its next cell or direction.
    Place(Draft),
    /// Sets a marker.
    Mark(Marker),
    /// Puts down what follows the cursor. The cell is where the cursor last held it.
    Move(Selection, Cell),
    /// Lets go of the obstacle at this index, which looks at the cursor.
    Turn(usize),
    /// Adds a stop to the patrol of the lookout at this index. These are drawn so far, from its own.
    Patrol(usize, Vec<Cell>),
    /// The brush, and whether it is down, so that it paints wherever the cursor goes.
    Brush(bool),
    /// A box to paint, with its first corner once that is chosen.
    Box(Option<Cell>),
    /// A gate to cut, with its fence and its first end once those are chosen.
    Gate(Option<(usize, Cell)>),
}

impl Tool {
    /// Whether it changes the grid.
    pub fn paints(&self) -> bool {
        matches!(self, Self::Brush(_) | Self::Box(_))
    }
}

/// What the brush and the box paint.
#[derive(Clone, Copy)]
pub struct Brush {
    /// The paint.
    pub tile: Tile,
    /// The side of the brush, in spots.
    pub size: i64,
}

impl Brush {
    pub(super) const LARGEST: i64 = 9;

    /// The cells that it covers when it stands on the spot with this square.
    pub(super) fn around(self, square: Rect) -> Rect {
        let shifted = |cell: Cell, spots: i64| {
            let by = spots * square.width() as i64;
            Cell::new(cell.x + by, cell.y + by)
        };
        Rect::spanning(
            shifted(square.top_left(), -((self.size - 1) / 2)),
            shifted(square.bottom_right(), self.size / 2),
        )
    }
}
