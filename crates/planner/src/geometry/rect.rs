//! A box of cells.

use std::ops::RangeInclusive;

use crate::Cell;

/// A box of at least one cell, with all four sides included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    pub(crate) left: i64,
    pub(crate) top: i64,
    pub(crate) right: i64,
    pub(crate) bottom: i64,
}

impl Rect {
    /// The box with these opposite corners, in either order.
    pub fn spanning(a: Cell, b: Cell) -> Self {
        Self {
            left: a.x.min(b.x),
            top: a.y.min(b.y),
            right: a.x.max(b.x),
            bottom: a.y.max(b.y),
        }
    }

    /// The square of cells within `reach` columns and rows of `centre`.
    pub fn around(centre: Cell, reach: u32) -> Self {
        Self::from(centre).grown(reach.into())
    }

    /// The north-west corner.
    pub const fn top_left(self) -> Cell {
        Cell::new(self.left, self.top)
    }

    /// The south-east corner.
    pub const fn bottom_right(self) -> Cell {
        Cell::new(self.right, self.bottom)
    }

    /// The number of columns.
    pub const fn width(self) -> u64 {
        self.right.abs_diff(self.left).saturating_add(1)
    }

    /// The number of rows.
    pub const fn height(self) -> u64 {
        self.bottom.abs_diff(self.top).saturating_add(1)
    }

    /// Whether the cell is in the box.
    pub fn contains(self, cell: Cell) -> bool {
        self.columns().contains(&cell.x) && self.rows().contains(&cell.y)
    }

    /// The cells that are in both boxes, if any are.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (shared.left <= shared.right && shared.top <= shared.bottom).then_some(shared)
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.rows()
            .flat_map(move |y| self.columns().map(move |x| Cell::new(x, y)))
    }

    /// The number of cells.
    pub const fn area(self) -> u64 {
        self.width().saturating_mul(self.height())
    }

    pub(crate) const fn grown(self, margin: i64) -> Self {
        Self {
            left: self.left - margin,
            top: self.top - margin,
            right: self.right + margin,
            bottom: self.bottom + margin,
        }
    }

    pub(crate) const fn columns(self) -> RangeInclusive<i64> {
        self.left..=self.right
    }

    pub(crate) const fn rows(self) -> RangeInclusive<i64> {
        self.top..=self.bottom
    }

    /// The cell of the box that is closest to `cell`.
    pub(crate) fn nearest(self, cell: Cell) -> Cell {
        Cell::new(
            cell.x.clamp(self.left, self.right),
            cell.y.clamp(self.top, self.bottom),
        )
    }

    /// Its four corners.
    pub(crate) const fn corners(self) -> [Cell; 4] {
        let (top_right, bottom_left) = (
            Cell::new(self.right, self.top),
            Cell::new(self.left, self.bottom),
        );
        [self.top_left(), top_right, bottom_left, self.bottom_right()]
    }

    /// The steps between the nearest cells of two boxes.
    pub(crate) fn gap(self, other: Self) -> u64 {
        let across = (self.left - other.right)
            .max(other.left - self.right)
            .max(0);
        let down = (self.top - other.bottom)
            .max(other.top - self.bottom)
            .max(0);
        (across + down) as u64
    }

    /// Where a cell of the box comes in [`Rect::cells`].
    pub(crate) const fn position(self, cell: Cell) -> usize {
        ((cell.y - self.top) * (self.right - self.left + 1) + cell.x - self.left) as usize
    }

    /// The positions of each row of `part`, which lies within the box.
    pub(crate) fn positions(self, part: Self) -> impl Iterator<Item = RangeInclusive<usize>> {
        let position = move |x: i64, y: i64| self.position(Cell::new(x, y));
        part.rows()
            .map(move |y| position(part.left, y)..=position(part.right, y))
    }
}

impl From<Cell> for Rect {
    fn from(cell: Cell) -> Self {
        Self::spanning(cell, cell)
    }
}
