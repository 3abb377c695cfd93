//! Fills a grid from a file, cell by cell.

use std::ops::Range;

use crate::{Cell, Grid, Invalid, Tile};

/// A grid that is filled row by row, without a second copy of the cells.
pub(crate) struct GridBuilder {
    grid: Grid,
    /// The latest cells, which are all `tile` and are not in the grid yet.
    run: Range<usize>,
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
            run: 0..0,
            tile: Tile::FREE,
        })
    }

    /// The cell that the next tile will fill.
    pub(crate) fn next_cell(&self) -> Cell {
        let (position, width) = (self.run.end as i64, self.grid.bounds.right + 1);
        Cell::new(position % width, position / width)
    }

    /// Adds a cell, whose cost has been checked.
    #[inline]
    pub(crate) fn push(&mut self, tile: Tile) {
        if tile != self.tile {
            self.flush();
            (self.run.start, self.tile) = (self.run.end, tile);
        }
        self.run.end += 1;
    }

    pub(crate) fn finish(mut self) -> Grid {
        self.flush();
        self.grid
    }

    fn flush(&mut self) {
        if self.tile != Tile::FREE {
            self.grid.numbers.fill(self.run.clone(), self.tile.number());
        }
    }
}
