//! Rows with a character for each cell, as in a Moving AI map and a picture in text.

use super::grid_file::GridFile;
use super::lookup::{Lookup, needs_meaning};
use crate::error::quoted;
use crate::grid::GridBuilder;
use crate::{Invalid, Tile};

/// A grid that is filled from rows of characters.
pub(super) struct CharacterGrid<'a, F> {
    grid: GridBuilder,
    width: usize,
    legend: &'a Lookup<'a>,
    meaning: F,
    /// The meaning of each ASCII character is worked out only once.
    known: [Option<Tile>; 128],
}

impl<'a, F: Fn(char) -> Result<Option<Tile>, Invalid>> CharacterGrid<'a, F> {
    /// `meaning` gives a character's tile, if the format or the legend has one for it.
    pub(super) fn new(
        width: usize,
        height: usize,
        legend: &'a Lookup<'a>,
        meaning: F,
    ) -> Result<Self, Invalid> {
        Ok(Self {
            grid: GridBuilder::new(width, height)?,
            width,
            legend,
            meaning,
            known: [None; 128],
        })
    }

    /// Adds the row that is on this line of the file. A short row ends in wall.
    pub(super) fn push_row(&mut self, line: usize, row: &str) -> Result<(), Invalid> {
        let mut column = 0;
        for character in row.chars() {
            column += 1;
            let tile = match self.known.get(character as usize) {
                Some(&Some(tile)) => tile,
                _ => (self.look_up(character))
                    .map_err(|cause| cause.at(format_args!("line {line}, column {column}")))?,
            };
            self.grid.push(tile);
        }
        if column < self.width {
            let tile = self.legend.empty().unwrap_or(Tile::Wall);
            (column..self.width).for_each(|_| self.grid.push(tile));
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<GridFile, Invalid> {
        GridFile::new(self.grid.finish(), self.legend)
    }

    fn look_up(&mut self, character: char) -> Result<Tile, Invalid> {
        let mut buffer = [0; 4];
        let symbol = &*character.encode_utf8(&mut buffer);
        if self.legend.is_place(symbol) {
            return self.legend.locate(symbol, self.grid.next_cell());
        }
        let Some(tile) = (self.meaning)(character)?.or_else(|| self.legend.other()) else {
            let cause = format!("{} has no meaning in this format", quoted(symbol));
            return Err(needs_meaning(Invalid::new(cause), symbol));
        };
        if let Some(known) = self.known.get_mut(character as usize) {
            *known = Some(tile);
        }
        Ok(tile)
    }
}
