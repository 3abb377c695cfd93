//! Winning lines.

use std::iter::successors;

use crate::{Cell, Grid, Player};

/// Level, upright and the two diagonals, as columns to the right and rows up.
const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// An unbroken run of one player's discs that is long enough to win.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Line {
    /// Whose discs they are.
    pub player: Player,
    /// All the cells of the run, from the left or from the bottom.
    pub cells: Vec<Cell>,
}

/// Every run of at least `length` discs that passes through one of the given cells.
pub(crate) fn through(grid: &Grid, cells: impl Iterator<Item = Cell>, length: usize) -> Vec<Line> {
    let mut lines: Vec<Line> = cells
        .flat_map(|cell| DIRECTIONS.map(|direction| run(grid, cell, direction, length)))
        .flatten()
        .collect();
    lines.sort();
    lines.dedup();
    lines
}

/// Every run of at least `length` discs on the grid.
pub(crate) fn all(grid: &Grid, length: usize) -> Vec<Line> {
    let run_from = |cell: Cell, (right, up): (isize, isize)| {
        let before = cell.offset(-right, -up).and_then(|cell| grid.owner(cell));
        (before != grid.owner(cell)).then(|| run(grid, cell, (right, up), length))?
    };
    let runs = grid
        .cells()
        .flat_map(|cell| DIRECTIONS.map(|direction| run_from(cell, direction)));
    let mut lines: Vec<Line> = runs.flatten().collect();
    lines.sort();
    lines
}

fn run(grid: &Grid, cell: Cell, (right, up): (isize, isize), length: usize) -> Option<Line> {
    let player = grid.owner(cell)?;
    let walk = |from: Cell, sign: isize| {
        successors(Some(from), move |cell| cell.offset(sign * right, sign * up))
            .take_while(|&cell| grid.owner(cell) == Some(player))
    };
    let first = walk(cell, -1).last()?;
    (walk(first, 1).count() >= length).then(|| Line {
        player,
        cells: walk(first, 1).collect(),
    })
}
