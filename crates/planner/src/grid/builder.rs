//! Fills a grid from a file, cell by cell.

use crate::{Cell, Grid, Invalid, Rect, Tile};

/// A grid that is filled row by row, without a second copy of the cells.
pub(crate) struct GridBuilder {
    grid: Grid,
    /// The cells from `start` up to `next` are all `tile`, and are not in the grid yet.
    start: Cell,
    next: i64,
    tile: Tile,
}

impl GridBuilder {
    /// Refuses a size that no grid can have.
    pub(crate) fn check_size(width: usize, height: usize) -> Result<(), Invalid> {
        match width == 0 || height == 0 {
            true => Err(Invalid::new("it has no cells")),
            false => Grid::check_size(width as u64, height as u64),
        }
    }

    /// Refuses a size past the limit before it takes any memory.
    pub(crate) fn new(width: usize, height: usize) -> Result<Self, Invalid> {
        Self::check_size(width, height)?;
        Ok(Self {
            grid: Grid::new(width, height)?,
            start: Cell::default(),
            next: 0,
            tile: Tile::FREE,
        })
    }

    /// The cell that the next tile will fill.
    pub(crate) fn next_cell(&self) -> Cell {
        Cell::new(self.next, self.start.y)
    }

    /// Adds a cell, whose cost has been checked.
    #[inline]
    pub(crate) fn push(&mut self, tile: Tile) {
        if tile != self.tile {
            self.flush();
            self.tile = tile;
        }
        self.next += 1;
        if self.next > self.grid.bounds().right {
            self.flush();
            (self.start, self.next) = (Cell::new(0, self.start.y + 1), 0);
        }
    }

    pub(crate) fn finish(self) -> Grid {
        self.grid
    }

    fn flush(&mut self) {
        if self.next > self.start.x && self.tile != Tile::FREE {
            let run = Rect::spanning(self.start, Cell::new(self.next - 1, self.start.y));
            let filled = self.grid.fill(run, self.tile);
            filled.expect("a reader checks its costs, and gives as many cells as it said");
        }
        self.start.x = self.next;
    }
}
