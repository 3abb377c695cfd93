//! The grids that the one generic search is compiled for.

use std::ops::IndexMut;

use super::assets::{Assets, Lines};
use super::layout::STANDARD;
use super::{AssetSet, Layout, Word, assets_of};
use crate::Size;

/// A layout, known either when the search is compiled or only when it runs.
pub(crate) trait Shape: Copy + Send + Sync {
    /// The integer that holds a board.
    type Word: Word;
    /// A set of cells and lines.
    type Assets: AssetSet;
    /// An array with room for every column, in a whole number of vectors.
    type PerColumn<T: Copy + Default>: Copy
        + Default
        + AsRef<[T]>
        + AsMut<[T]>
        + IndexMut<usize, Output = T>;
    /// Whether this is the 6×7 grid, for which there is a fitted move order and a book.
    const IS_STANDARD: bool;

    /// The masks.
    fn layout(&self) -> &Layout<Self::Word>;
    /// The cells of each column, and nothing in the places beyond the last.
    fn column_masks(&self) -> &Self::PerColumn<Self::Word>;
    /// Swaps left and right, spare bits included.
    fn mirror(&self, board: Self::Word) -> Self::Word;
    /// Gives each cell and line a bit of its own. `cells` may have the first spare bit of a column.
    fn pack(&self, cells: Self::Word, lines: Lines<Self::Word>) -> Self::Assets;
    /// The assets that one disc gives.
    fn assets_of_cell(&self, cell: Self::Word) -> Self::Assets;

    /// Packs cells alone.
    #[inline(always)]
    fn pack_cells(&self, cells: Self::Word) -> Self::Assets {
        self.pack(cells, [Self::Word::NONE; 4])
    }
}

/// The 6×7 grid, whose masks and shifts the compiler folds into the code.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Standard {
    cell_assets: [Assets<2>; 64],
}

impl Standard {
    /// Works out the assets of each cell.
    pub fn new() -> Self {
        let blank = Self {
            cell_assets: [Assets::NONE; 64],
        };
        Self {
            cell_assets: std::array::from_fn(|bit| assets_of(&blank, STANDARD.cells & 1 << bit)),
        }
    }
}

impl Shape for Standard {
    type Word = u64;
    type Assets = Assets<2>;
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

    /// Sideways lines start in the first four columns, rising ones low and falling ones high, so
    /// all fit in one word. The three upright lines of a column go in spare bits of its bytes.
    #[inline(always)]
    fn pack(&self, cells: u64, [upright, falling, level, rising]: Lines<u64>) -> Assets<2> {
        let lowest = upright & STANDARD.bottom;
        Assets([
            cells | lowest << 7,
            level | (falling | rising) << 32 | (upright ^ lowest) << 5,
        ])
    }

    #[inline(always)]
    fn assets_of_cell(&self, cell: u64) -> Assets<2> {
        self.cell_assets[cell.trailing_zeros() as usize % 64]
    }
}

/// Any grid that fits in `W`. `N` is five times the number of 64-bit words in `W`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AnyShape<W, const N: usize> {
    layout: Layout<W>,
    column_masks: [W; 28],
}

impl<W: Word, const N: usize> AnyShape<W, N> {
    /// The shape of a size that fits in `W`.
    pub fn new(size: Size) -> Self {
        const { assert!(N == 5 * W::LIMBS) };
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

impl<W: Word, const N: usize> Shape for AnyShape<W, N> {
    type Word = W;
    type Assets = Assets<N>;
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

    #[inline(always)]
    fn pack(&self, cells: W, [upright, falling, level, rising]: Lines<W>) -> Assets<N> {
        let boards = [cells, upright, falling, level, rising];
        Assets::from_words(|index| boards[index / W::LIMBS].limb(index % W::LIMBS))
    }

    #[inline(always)]
    fn assets_of_cell(&self, cell: W) -> Assets<N> {
        assets_of(self, cell)
    }
}
