//! The cells and who owns them.

use crate::{Cell, Column, Player, Row};

/// The discs on the grid. At rest they are all ordinary, so a cell holds only its owner.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Grid {
    rows: usize,
    cols: usize,
    owners: Vec<Option<Player>>,
}

impl Grid {
    pub(crate) fn empty(rows: usize, cols: usize) -> Self {
        Self {
            rows,
            cols,
            owners: vec![None; rows * cols],
        }
    }

    /// The rows, from the bottom up.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Row> + ExactSizeIterator + use<> {
        (0..self.rows).map(Row::from_index)
    }

    /// The columns, from the left.
    pub fn columns(&self) -> impl DoubleEndedIterator<Item = Column> + ExactSizeIterator + use<> {
        (0..self.cols).map(Column::from_index)
    }

    /// Whose disc is in a cell. A cell off the grid is empty.
    pub fn owner(&self, cell: Cell) -> Option<Player> {
        self.owners[self.index(cell)?]
    }

    /// Where a disc dropped in this column would land, unless it is full or off the grid.
    pub fn landing(&self, column: Column) -> Option<Cell> {
        self.cells_of(column)
            .find(|&cell| self.index(cell).is_some() && self.owner(cell).is_none())
    }

    /// How many discs a player has on the grid.
    pub fn count(&self, player: Player) -> usize {
        let is_theirs = |owner: &&Option<Player>| **owner == Some(player);
        self.owners.iter().filter(is_theirs).count()
    }

    /// Every cell, column by column from the bottom left.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let rows = self.rows;
        let cell = move |index: usize| {
            Cell::new(
                Column::from_index(index / rows),
                Row::from_index(index % rows),
            )
        };
        (0..self.owners.len()).map(cell)
    }

    /// Whether no cell is free.
    pub fn is_full(&self) -> bool {
        !self.owners.contains(&None)
    }

    /// The rows as text, from the top down, with `@`, `#` and `.`.
    pub fn to_rows(&self) -> Vec<String> {
        let mark = |cell: Cell| self.owner(cell).map_or('.', Player::mark);
        self.rows()
            .rev()
            .map(|row| self.columns().map(|c| mark(Cell::new(c, row))).collect())
            .collect()
    }

    /// The cells of a column, from the bottom up.
    pub(crate) fn cells_of(&self, column: Column) -> impl Iterator<Item = Cell> + use<> {
        self.rows().map(move |row| Cell::new(column, row))
    }

    pub(crate) fn set(&mut self, cell: Cell, owner: Option<Player>) {
        let index = self.index(cell).expect("the cell is on the grid");
        self.owners[index] = owner;
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let (column, row) = (cell.column.index(), cell.row.index());
        (column < self.cols && row < self.rows).then(|| column * self.rows + row)
    }
}
