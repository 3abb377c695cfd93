//! How the agent moves.

use std::fmt;
use std::str::FromStr;

use crate::error::grouped;
use crate::{Cell, Grid, Heading, Invalid, Rect, World};

/// Which steps the agent can take. It is written and read as `4` or `8`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// North, south, east and west.
    #[default]
    Four,
    /// Diagonal steps too. One costs √2 times the cell that it enters, and needs both cells beside
    /// it to be passable.
    Eight,
}

impl Moves {
    /// The ways in which the agent can step.
    pub fn headings(self) -> &'static [Heading] {
        match self {
            Self::Four => &Heading::ALL[..4],
            Self::Eight => &Heading::ALL,
        }
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.headings().len().fmt(out)
    }
}

impl FromStr for Moves {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        match text.trim() {
            "4" => Ok(Self::Four),
            "8" => Ok(Self::Eight),
            _ => Err(Invalid::new("the agent moves in 4 or 8 directions")),
        }
    }
}

/// How the agent moves. By default it takes straight steps, and may go wherever nothing blocks it.
///
/// ```
/// use gridwright_planner::{Cell, Moves, Rect, Travel};
///
/// let room = Rect::spanning(Cell::new(0, 0), Cell::new(99, 99));
/// let robot = Travel::default().with_moves(Moves::Eight).with_margin(1.5).with_box(room);
/// assert_eq!(robot.within, Some(room));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Travel {
    /// Which steps it can take.
    pub moves: Moves,
    /// It keeps more than this far from every blocked cell, centre to centre. The cells outside a
    /// grid count, but the edge of [`within`](Self::within) does not.
    pub margin: f64,
    /// It stays in this box.
    pub within: Option<Rect>,
}

impl Travel {
    /// The same, with other steps.
    pub fn with_moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// The same, with another margin.
    pub fn with_margin(self, margin: f64) -> Self {
        Self { margin, ..self }
    }

    /// The same, confined to a box.
    pub fn with_box(self, within: Rect) -> Self {
        let within = Some(within);
        Self { within, ..self }
    }

    /// How many rows and columns away a blocked cell can keep the agent out of another.
    pub(crate) fn reach(self) -> i64 {
        self.margin as i64
    }

    /// The cells to which the agent is confined in a world, if it is. It refuses a margin or a box
    /// that is out of range.
    pub(crate) fn window(self, world: &World) -> Result<Option<Rect>, Invalid> {
        if self.margin.is_nan() || self.margin < 0.0 {
            return Err(Invalid::new("a margin is a number from 0 up"));
        }
        if self.margin > Cell::LIMIT as f64 {
            return Err(Invalid::limit("a margin is at most 10,000,000 cells"));
        }
        let grid = world.grid().map(|grid| grid.bounds());
        let Some(within) = self.within else {
            return Ok(grid);
        };
        within.top_left().checked()?;
        within.bottom_right().checked()?;
        match grid {
            Some(grid) => within.intersection(grid).map(Some).ok_or_else(|| {
                let (width, height) = (grid.width(), grid.height());
                Invalid::new(format!(
                    "the box is outside the grid, which is {width} cells wide and {height} high"
                ))
            }),
            None if within.grown(self.reach()).area() > Grid::CELL_LIMIT => {
                let limit = grouped(Grid::CELL_LIMIT);
                Err(Invalid::limit(format!(
                    "a box, with the margin around it, has at most {limit} cells"
                )))
            }
            None => Ok(Some(within)),
        }
    }
}
