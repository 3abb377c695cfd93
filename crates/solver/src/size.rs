//! The dimensions of a grid, and its columns.

use std::fmt;

/// A grid that the solver can hold: at least 4×4, with `(rows + 1) × cols ≤ 128`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u8,
    cols: u8,
}

/// The dimensions given to [`Size::new`] are out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "cannot solve a grid of {rows} rows and {cols} columns: \
     it needs at least 4 of each, and (rows + 1) × columns at most 128"
)]
pub struct SizeError {
    rows: usize,
    cols: usize,
}

impl Size {
    /// The usual grid, of 6 rows and 7 columns.
    pub const STANDARD: Self = Self { rows: 6, cols: 7 };

    /// Checks the dimensions.
    pub fn new(rows: usize, cols: usize) -> Result<Self, SizeError> {
        if rows < 4 || cols < 4 || rows.saturating_add(1).saturating_mul(cols) > 128 {
            return Err(SizeError { rows, cols });
        }
        Ok(Self {
            rows: rows as u8,
            cols: cols as u8,
        })
    }

    /// The number of rows.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of columns.
    pub const fn cols(self) -> usize {
        self.cols as usize
    }

    /// The number of cells.
    pub const fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    /// Whether a bitboard, with its spare row, fits 64 bits.
    pub(crate) const fn fits_64_bits(self) -> bool {
        (self.rows() + 1) * self.cols() <= 64
    }

    /// Every column, from left to right.
    pub fn columns(self) -> impl Iterator<Item = Column> {
        (0..self.cols()).map(Column::from_index)
    }
}

/// A column. It is indexed from 0, and displayed from 1 as players count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column(usize);

impl Column {
    /// The column `index` places from the left edge.
    pub const fn from_index(index: usize) -> Self {
        Self(index)
    }

    /// The distance from the left edge.
    pub const fn index(self) -> usize {
        self.0
    }
}

impl fmt::Display for Column {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.saturating_add(1).fmt(formatter)
    }
}
