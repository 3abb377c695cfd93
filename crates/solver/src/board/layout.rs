//! Which bit is which cell.
//!
//! A column is a run of bits from its bottom cell upwards, followed by at least one spare bit, so
//! that no line wraps from one column into the next and a carry stops at the top.

use std::ops::IndexMut;

use super::{Bits, Word};
use crate::Size;

/// The masks of one size of grid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout<W> {
    pub rows: u32,
    pub cols: usize,
    /// The distance in bits from a cell to its right-hand neighbour.
    pub stride: u32,
    /// The bottom cell of each column.
    pub bottom: W,
    /// Every cell.
    pub cells: W,
    /// The top row and every second row below it: on 6×7, the even rows.
    pub upper: W,
}

/// The standard grid gives each column a whole byte, so that a byte swap mirrors it.
const STANDARD: Layout<u64> = {
    let bottom = 0x01_0101_0101_0101;
    Layout {
        rows: 6,
        cols: 7,
        stride: 8,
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
            bottom: W::narrow(bottom),
            cells: W::narrow((bottom << rows) - bottom),
            upper: W::narrow(bottom * (0xAAAA_AAAA >> (32 - rows))),
        }
    }

    /// The cells of one column.
    #[inline(always)]
    pub fn column(&self, index: usize) -> W {
        W::narrow((1 << self.rows) - 1).up(index as u32 * self.stride)
    }

    /// The lowest free bit of each column: a spare bit, where the column is full.
    #[inline(always)]
    pub fn surface<B: Bits<W>>(&self, discs: B) -> B {
        discs.plus(B::splat(self.bottom))
    }

    /// The cells where a disc can land.
    #[inline(always)]
    pub fn playable<B: Bits<W>>(&self, discs: B) -> B {
        self.surface(discs) & B::splat(self.cells)
    }

    /// In each column, the lowest of `marks` or else the top cell, and all that lies below it.
    #[inline(always)]
    pub fn up_to_lowest<B: Bits<W>>(&self, marks: B) -> B {
        let stops = marks | B::splat(self.bottom.up(self.rows - 1));
        stops ^ stops.minus(B::splat(self.bottom))
    }

    /// The whole of each column that holds one of `marks`.
    #[inline(always)]
    pub fn columns_of<B: Bits<W>>(&self, marks: B) -> B {
        let carries = marks.plus(B::splat(self.cells)) & B::splat(self.bottom.up(self.rows));
        carries.minus(carries.down(self.rows))
    }
}

/// A layout, known either when the search is compiled or only when it runs.
pub(crate) trait Shape: Copy + Send + Sync {
    /// The integer that holds a board.
    type Word: Word;
    /// An array with room for every column, in a whole number of vectors.
    type PerColumn<T: Copy + Default>: Copy
        + Default
        + AsRef<[T]>
        + AsMut<[T]>
        + IndexMut<usize, Output = T>;
    /// Whether this is the 6×7 grid, for which there is a fitted move order and a book.
    #[allow(dead_code)]
    const IS_STANDARD: bool;

    /// The masks.
    fn layout(&self) -> &Layout<Self::Word>;
    /// The cells of each column, and nothing in the places beyond the last.
    fn column_masks(&self) -> &Self::PerColumn<Self::Word>;
    /// Swaps left and right, spare bits included.
    fn mirror(&self, board: Self::Word) -> Self::Word;
}

/// The 6×7 grid, whose masks and shifts the compiler folds into the code.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Standard;

impl Shape for Standard {
    type Word = u64;
    type PerColumn<T: Copy + Default> = [T; 8];
    const IS_STANDARD: bool = true;

    #[inline(always)]
    fn layout(&self) -> &Layout<u64> {
        &STANDARD
    }

    #[inline(always)]
    fn column_masks(&self) -> &[u64; 8] {
        &[
            63,
            63 << 8,
            63 << 16,
            63 << 24,
            63 << 32,
            63 << 40,
            63 << 48,
            0,
        ]
    }

    #[inline(always)]
    fn mirror(&self, board: u64) -> u64 {
        board.swap_bytes() >> 8
    }
}

/// Any grid that fits in `W`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AnyShape<W> {
    layout: Layout<W>,
    column_masks: [W; 28],
}

impl<W: Word> AnyShape<W> {
    /// The shape of a size that fits in `W`.
    pub fn new(size: Size) -> Self {
        let layout = Layout::new(size);
        let mask = |index| {
            if index < layout.cols {
                layout.column(index)
            } else {
                W::NONE
            }
        };
        Self {
            layout,
            column_masks: std::array::from_fn(mask),
        }
    }
}

impl<W: Word> Shape for AnyShape<W> {
    type Word = W;
    type PerColumn<T: Copy + Default> = [T; 28];
    const IS_STANDARD: bool = false;

    #[inline(always)]
    fn layout(&self) -> &Layout<W> {
        &self.layout
    }

    #[inline(always)]
    fn column_masks(&self) -> &[W; 28] {
        &self.column_masks
    }

    #[inline(always)]
    fn mirror(&self, mut board: W) -> W {
        let Layout { cols, stride, .. } = self.layout;
        let first_column = W::narrow((1 << stride) - 1);
        let mut mirrored = W::NONE;
        for _ in 0..cols {
            mirrored = mirrored.up(stride) | (board & first_column);
            board = board.down(stride);
        }
        mirrored
    }
}
