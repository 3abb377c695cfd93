//! The grids that the one generic search is compiled for.

use std::ops::IndexMut;

use super::assets::{Assets, Lines};
use super::layout::STANDARD;
use super::{AssetSet, Layout, Vectorize, Word};
use crate::Size;

/// A layout, known either when the search is compiled or only when it runs.
pub(crate) trait Shape: Copy + Send + Sync {
    /// The integer that holds a board.
    type Word: Vectorize;
    /// A set of cells and lines.
    type Assets: AssetSet;
    /// An array with room for every column, in a whole number of vectors.
    type PerColumn<T: Copy>: Copy + AsRef<[T]> + AsMut<[T]> + IndexMut<usize, Output = T>;
    /// Whether this is the 6×7 grid, which has a network of its own.
    const IS_STANDARD: bool;

    /// The same value for every column.
    fn per_column<T: Copy>(value: T) -> Self::PerColumn<T>;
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
    type PerColumn<T: Copy> = [T; 8];
    const IS_STANDARD: bool = true;

    #[inline(always)]
    fn per_column<T: Copy>(value: T) -> [T; 8] {
        [value; 8]
    }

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

/// Any grid that fits in `W` and has at most `COLS` columns, with asset sets of `N` words.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AnyShape<W, const N: usize, const COLS: usize> {
    layout: Layout<W>,
    column_masks: [W; COLS],
    cell_assets: [Assets<N>; 128],
}

/// A grid that fits in 64 bits.
pub(crate) type Small<const COLS: usize> = AnyShape<u64, 5, COLS>;
/// A grid for which [`is_medium`] holds.
pub(crate) type Medium<const COLS: usize> = AnyShape<u128, 6, COLS>;
/// Any grid at all.
pub(crate) type Large = AnyShape<u128, 10, 32>;

/// Whether a board has at most 96 bits, and all its sideways lines start in the first 64.
pub(crate) fn is_medium(size: Size) -> bool {
    let stride = size.rows() + 1;
    stride * size.cols() <= 96 && stride * (size.cols() - 3) <= 64
}

impl<W: Vectorize, const N: usize, const COLS: usize> AnyShape<W, N, COLS> {
    /// The shape of a size that fits it.
    pub fn new(size: Size) -> Self {
        let layout = Layout::new(size);
        let mut column_masks = [W::NONE; COLS];
        for (column, mask) in column_masks[..layout.cols].iter_mut().enumerate() {
            *mask = layout.column(column);
        }
        let blank = Self {
            layout,
            column_masks,
            cell_assets: [Assets::NONE; 128],
        };
        let assets = |bit| assets_of(&blank, layout.cells & W::narrow(1_u128 << bit));
        Self {
            cell_assets: std::array::from_fn(assets),
            ..blank
        }
    }
}

impl<W: Vectorize, const N: usize, const COLS: usize> Shape for AnyShape<W, N, COLS> {
    type Word = W;
    type Assets = Assets<N>;
    type PerColumn<T: Copy> = [T; COLS];
    const IS_STANDARD: bool = false;

    #[inline(always)]
    fn per_column<T: Copy>(value: T) -> [T; COLS] {
        [value; COLS]
    }

    #[inline(always)]
    fn layout(&self) -> &Layout<W> {
        &self.layout
    }

    #[inline(always)]
    fn column_masks(&self) -> &[W; COLS] {
        &self.column_masks
    }

    #[inline(always)]
    fn mirror(&self, board: W) -> W {
        self.layout.mirror(board)
    }

    /// The low words of all five boards come first. A medium grid needs only one more word.
    #[inline(always)]
    fn pack(&self, cells: W, [upright, falling, level, rising]: Lines<W>) -> Assets<N> {
        let boards = [cells, level, falling, rising, upright];
        Assets::from_words(|index| match (N, index) {
            (6, 5) => cells.limb(1) | upright.limb(1) << 32,
            _ => boards[index % 5].limb(index / 5),
        })
    }

    #[inline(always)]
    fn assets_of_cell(&self, cell: W) -> Assets<N> {
        self.cell_assets[cell.lowest_bit() as usize % 128]
    }
}

/// The assets that holding `discs` gives.
#[inline(always)]
pub(crate) fn assets_of<S: Shape>(shape: &S, discs: S::Word) -> S::Assets {
    let layout = shape.layout();
    let blocked = |step| {
        layout.line_starts(layout.cells, step) ^ layout.line_starts(layout.empty(discs), step)
    };
    shape.pack(discs, layout.steps().map(blocked))
}
