//! Places on a grid.

use std::fmt;

/// A column. It is shown counted from 1 at the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column(usize);

impl Column {
    /// The column at an index counted from 0.
    pub const fn from_index(index: usize) -> Self {
        Self(index)
    }

    /// Its index, counted from 0.
    pub const fn index(self) -> usize {
        self.0
    }

    /// Its number, counted from 1.
    pub const fn number(self) -> usize {
        self.0.saturating_add(1)
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// A row. It is shown counted from 1 at the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row(usize);

impl Row {
    /// The row at an index counted from 0.
    pub const fn from_index(index: usize) -> Self {
        Self(index)
    }

    /// Its index, counted from 0.
    pub const fn index(self) -> usize {
        self.0
    }

    /// Its number, counted from 1.
    pub const fn number(self) -> usize {
        self.0.saturating_add(1)
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// The place of one disc.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Its column.
    pub column: Column,
    /// Its row.
    pub row: Row,
}

impl Cell {
    /// The cell in a column and a row.
    pub const fn new(column: Column, row: Row) -> Self {
        Self { column, row }
    }

    /// The cell so many columns to the right and rows up, unless that is left of or below any grid.
    pub(crate) fn offset(self, right: isize, up: isize) -> Option<Self> {
        Some(Self {
            column: Column(self.column.0.checked_add_signed(right)?),
            row: Row(self.row.0.checked_add_signed(up)?),
        })
    }

    /// The cells under this one, from the bottom up.
    pub(crate) fn below(self) -> impl DoubleEndedIterator<Item = Self> {
        (0..self.row.0).map(move |row| Self::new(self.column, Row(row)))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "column {}, row {}", self.column, self.row)
    }
}
