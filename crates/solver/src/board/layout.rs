//! Which bit is which cell.
//!
//! A column is a run of bits from its bottom cell upwards, followed by at least one spare bit, so
//! that no line wraps from one column into the next and a carry stops at the top.

use super::{Bits, Word};
use crate::Size;

/// The masks of one size of grid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout<W> {
    pub rows: u32,
    pub cols: usize,
    /// The distance in bits from a cell to its right-hand neighbour.
    pub stride: u32,
    /// 2¹⁶ over the stride, rounded up, which divides by it in one multiplication.
    reciprocal: usize,
    /// The bottom cell of each column.
    pub bottom: W,
    /// Every cell.
    pub cells: W,
    /// The top row and every second row below it: on 6×7, the even rows.
    pub upper: W,
}

/// The standard grid gives each column a whole byte, so that a byte swap mirrors it.
pub(crate) const STANDARD: Layout<u64> = {
    let bottom = 0x01_0101_0101_0101;
    Layout {
        rows: 6,
        cols: 7,
        stride: 8,
        reciprocal: 1 << 13,
        bottom,
        cells: bottom * 0b11_1111,
        upper: bottom * 0b10_1010,
    }
};

impl<W: Word> Layout<W> {
    /// The layout of a size that fits in `W`.
    pub fn new(size: Size) -> Self {
        let (rows, cols) = (size.rows() as u32, size.cols());
        let stride = if size == Size::STANDARD {
            STANDARD.stride
        } else {
            rows + 1
        };
        let bottom: u128 = (0..cols as u32).map(|column| 1 << (column * stride)).sum();
        Self {
            rows,
            cols,
            stride,
            reciprocal: (1_usize << 16).div_ceil(stride as usize),
            bottom: W::narrow(bottom),
            cells: W::narrow((bottom << rows) - bottom),
            upper: W::narrow(bottom * (0xAAAA_AAAA >> (32 - rows))),
        }
    }

    /// The cells of one column.
    #[inline(always)]
    pub fn column(&self, index: usize) -> W {
        W::narrow((1 << self.rows) - 1) << (index as u32 * self.stride)
    }

    /// The column that a bit belongs to.
    #[inline(always)]
    pub fn column_of(&self, bit: usize) -> usize {
        (bit * self.reciprocal) >> 16
    }

    /// Swaps left and right, spare bits included.
    pub fn mirror(&self, mut board: W) -> W {
        let first_column = W::narrow((1 << self.stride) - 1);
        let mut mirrored = W::NONE;
        for _ in 0..self.cols {
            mirrored = mirrored.up(self.stride) | (board & first_column);
            board = board.down(self.stride);
        }
        mirrored
    }

    /// The lowest free bit of each column: a spare bit, where the column is full.
    #[inline(always)]
    pub fn surface<B: Bits<W>>(&self, discs: B) -> B {
        discs.plus(discs.splat(self.bottom))
    }

    /// The cells where a disc can land.
    #[inline(always)]
    pub fn playable<B: Bits<W>>(&self, discs: B) -> B {
        self.surface(discs) & discs.splat(self.cells)
    }

    /// In each column, the lowest of `marks` or else the top cell, and all that lies below it.
    #[inline(always)]
    pub fn up_to_lowest<B: Bits<W>>(&self, marks: B) -> B {
        let stops = marks | marks.splat(self.bottom.up(self.rows - 1));
        stops ^ stops.minus(marks.splat(self.bottom))
    }

    /// The whole of each column that holds one of `marks`.
    #[inline(always)]
    pub fn columns_of<B: Bits<W>>(&self, marks: B) -> B {
        let carries = marks.plus(marks.splat(self.cells)) & marks.splat(self.bottom.up(self.rows));
        carries.minus(carries.down(self.rows))
    }
}
