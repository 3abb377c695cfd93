//! What the user has in hand.

use gridwright_app::map::{Draft, Marker};
use gridwright_planner::{Cell, Rect, Tile};

/// What can be picked up.
#[derive(Clone, Copy, PartialEq)]
pub enum Thing {
    Obstacle(usize),
    Marker(Marker),
}

/// What the next Enter or click is for.
#[derive(Clone, Default)]
pub enum Tool {
    #[default]
    Browse,
    Place(Draft),
    /// The marker that it sets.
    Mark(Marker),
    /// Something that follows the cursor, and where the cursor picked it up.
    Move(Thing, Cell),
    /// Whether the brush is down, so that it paints wherever the cursor goes.
    Brush(bool),
    /// A box to paint, with its first corner once that is chosen.
    Box(Option<Cell>),
    /// A gate to cut, with its fence and its first end once those are chosen.
    Gate(Option<(usize, Cell)>),
}

impl Tool {
    pub fn paints(&self) -> bool {
        matches!(self, Self::Brush(_) | Self::Box(_))
    }
}

/// What a held button of the mouse is doing.
#[derive(Clone, Copy)]
pub enum Drag {
    /// This cell stays under the pointer.
    Pan(Cell),
    /// Letting go anywhere but on this cell uses the tool.
    Tool(Cell),
    /// It paints this tile.
    Paint(Tile),
}

/// What the brush and the box paint.
#[derive(Clone, Copy)]
pub struct Brush {
    pub tile: Tile,
    /// The side of the brush, in spots.
    pub size: i64,
}

impl Default for Brush {
    fn default() -> Self {
        Self {
            tile: Tile::Wall,
            size: 1,
        }
    }
}

impl Brush {
    pub const LARGEST: i64 = 9;

    /// The cells that it covers when it stands on the spot with this square.
    pub fn around(self, square: Rect) -> Rect {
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

/// The keys that choose a paint, besides the digits.
pub const PAINTS: [(char, Tile); 3] = [('w', Tile::Wall), ('f', Tile::FREE), ('~', Tile::Water)];
