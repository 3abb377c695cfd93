//! A path of straight steps, kept as runs.

use std::fmt;

use crate::{Cell, Direction, Heading, Moves, Rect, Route};

/// Steps in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// Which way they go.
    pub direction: Direction,
    /// How many there are, at least one.
    pub steps: u32,
}

/// A way from one cell to another by straight steps. It is written as runs, such as `1N5E3N1W`.
#[derive(Clone, Debug, PartialEq)]
pub struct Path(Route);

/// No cost is NaN.
impl Eq for Path {}

impl Path {
    /// The cell that it leaves.
    pub fn start(&self) -> Cell {
        self.0.start()
    }

    /// The cell that it reaches.
    pub fn end(&self) -> Cell {
        self.0.end()
    }

    /// The sum of the costs of the cells that it enters. If a grid's costs have decimals, the sum
    /// is rounded, and [`Route::from`] gives it in full.
    pub fn cost(&self) -> u64 {
        self.0.cost().round() as u64
    }

    /// The number of cells that it enters.
    pub fn steps(&self) -> u64 {
        self.0.steps()
    }

    /// Its straight runs, in order. Each turns from the one before.
    pub fn runs(&self) -> impl ExactSizeIterator<Item = Run> {
        self.0.runs().map(|(heading, steps)| Run {
            direction: Direction::ALL[heading as usize % 4],
            steps,
        })
    }

    /// The start, each cell where it turns, and the end.
    pub fn corners(&self) -> impl Iterator<Item = Cell> {
        self.0.corners()
    }

    /// Every cell, from the start to the end.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.0.cells()
    }

    /// The cells of each run as a box, from the cell that it leaves to the one that it reaches.
    pub fn legs(&self) -> impl Iterator<Item = Rect> {
        self.corners()
            .zip(self.corners().skip(1))
            .map(|(from, to)| Rect::spanning(from, to))
    }

    /// The smallest box that holds it.
    pub fn bounds(&self) -> Rect {
        self.0.bounds()
    }

    /// The path of a route that has only straight steps.
    pub(crate) fn of(route: Route) -> Self {
        Self(route)
    }

    /// A path that has not left `start` yet.
    pub(crate) fn at(start: Cell) -> Self {
        Self(Route::at(start, Moves::Four, 0))
    }

    /// The path through cells of which each spans a free box with the one before. It crosses each
    /// box the way that it is already heading, which saves a turn.
    pub(crate) fn through(start: Cell, cells: impl ExactSizeIterator<Item = Cell>) -> Self {
        let mut path = Self(Route::at(start, Moves::Four, cells.len() + 2));
        for cell in cells {
            if matches!(path.0.heading(), Some(Heading::East | Heading::West)) {
                path.0.advance(cell.x - path.end().x, 0);
            }
            path.extend_to(cell);
        }
        path
    }

    /// Goes on north or south, and then east or west, to `cell`.
    #[inline]
    pub(crate) fn extend_to(&mut self, cell: Cell) {
        self.0.advance(0, cell.y - self.end().y);
        self.0.advance(cell.x - self.end().x, 0);
    }

    /// The finished path, with the cost that a search found for it.
    pub(crate) fn costing(self, cost: u64) -> Self {
        Self(self.0.costing(cost as f64))
    }
}

impl From<Path> for Route {
    fn from(path: Path) -> Self {
        path.0
    }
}

impl fmt::Display for Path {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
