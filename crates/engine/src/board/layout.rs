//! Sets of cells as bits, in the smallest form that holds the grid.

use std::ops::{BitAnd, BitOr, BitXor, Not};
use std::{array, iter};

use gridwright_rules::Rules;

/// A step between neighbouring cells, as columns to the right and rows up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Direction(i32, i32);

impl Direction {
    pub const UP: Self = Self(0, 1);
    pub const RIGHT: Self = Self(1, 0);
    pub const RISING: Self = Self(1, 1);
    pub const FALLING: Self = Self(1, -1);
    pub const ALL: [Self; 4] = [Self::UP, Self::RIGHT, Self::RISING, Self::FALLING];
}

/// The size of a grid and of its line.
#[derive(Clone, Copy)]
pub struct Shape {
    pub rows: usize,
    pub cols: usize,
    pub line: usize,
}

impl Shape {
    pub fn of(rules: Rules) -> Self {
        Self {
            rows: rules.rows(),
            cols: rules.cols(),
            line: rules.win_length(),
        }
    }

    /// Whether a whole line fits on the grid in this direction.
    #[inline]
    pub fn fits(self, Direction(right, up): Direction) -> bool {
        (right == 0 || self.line <= self.cols) && (up == 0 || self.line <= self.rows)
    }

    /// The bits of a full column.
    #[inline]
    pub fn full_column(self) -> u64 {
        u64::MAX >> (64 - self.rows)
    }
}

/// A set of cells. It may hold bits that are off the grid, after a `!` or a shift.
pub trait Cells:
    Copy
    + Eq
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const NONE: Self;

    fn words(&self) -> impl Iterator<Item = u64>;

    #[inline]
    fn any(&self) -> bool {
        self.words().fold(0, |all, word| all | word) != 0
    }

    #[inline]
    fn count(&self) -> i32 {
        self.words()
            .map(|word| u64::from(word.count_ones()))
            .sum::<u64>() as i32
    }
}

/// Where each cell of a grid lies among the bits.
pub trait Layout: Copy + Send + Sync {
    type Cells: Cells;

    /// How many nodes a search can visit in well under a millisecond.
    const NODES_BETWEEN_POLLS: u64;

    fn shape(self) -> Shape;

    /// The cells whose column has these bits, in every column.
    fn in_every_column(self, bits: u64) -> Self::Cells;

    /// The cells from which so many steps lead into the set. Steps may wrap round the grid's edge,
    /// but only through a cell that is off the grid, so an unbroken run of cells never does.
    fn leading_to(self, cells: Self::Cells, direction: Direction, steps: i32) -> Self::Cells;

    /// One column of a set, with its bottom row in bit 0.
    fn column(self, cells: &Self::Cells, column: usize) -> u64;

    fn set_column(self, cells: &mut Self::Cells, column: usize, bits: u64);

    /// The columns that hold a cell of the set, from the left.
    #[inline]
    fn columns_of(self, cells: Self::Cells) -> impl Iterator<Item = usize> {
        let flag = |column: usize| u64::from(self.column(&cells, column) != 0) << column;
        ones((0..self.shape().cols).map(flag).sum())
    }

    /// The set as [`Standard`] has it, if this is that layout.
    #[inline]
    fn as_standard(_cells: &Self::Cells) -> Option<u64> {
        None
    }

    #[inline]
    fn grid(self) -> Self::Cells {
        self.in_every_column(self.shape().full_column())
    }
}

/// The indices of the bits that are set, from the lowest.
#[inline]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The methods of a layout in one integer: column after column, each with a spare bit on top.
macro_rules! in_one_integer {
    ($bits:ty) => {
        type Cells = $bits;

        #[inline]
        fn leading_to(self, cells: $bits, Direction(right, up): Direction, steps: i32) -> $bits {
            let distance = (right * (self.shape().rows as i32 + 1) + up) * steps.abs();
            if steps >= 0 {
                cells >> distance
            } else {
                cells << distance
            }
        }

        #[inline]
        fn column(self, cells: &$bits, column: usize) -> u64 {
            (cells >> (column * (self.shape().rows + 1))) as u64 & self.shape().full_column()
        }

        #[inline]
        fn set_column(self, cells: &mut $bits, column: usize, bits: u64) {
            let change = <$bits>::from(self.column(cells, column) ^ bits);
            *cells ^= change << (column * (self.shape().rows + 1));
        }
    };
}

/// Six rows, seven columns and a line of four, where every shift is a constant.
#[derive(Clone, Copy)]
pub struct Standard;

impl Layout for Standard {
    const NODES_BETWEEN_POLLS: u64 = 512;

    in_one_integer!(u64);

    #[inline]
    fn shape(self) -> Shape {
        Shape {
            rows: 6,
            cols: 7,
            line: 4,
        }
    }

    #[inline]
    fn in_every_column(self, bits: u64) -> u64 {
        bits * 0b0000001_0000001_0000001_0000001_0000001_0000001_0000001
    }

    #[inline]
    fn as_standard(cells: &u64) -> Option<u64> {
        Some(*cells)
    }
}

impl Cells for u64 {
    const NONE: Self = 0;

    #[inline]
    fn words(&self) -> impl Iterator<Item = u64> {
        [*self].into_iter()
    }
}

/// Any grid that fits in 128 bits.
#[derive(Clone, Copy)]
pub struct Packed {
    shape: Shape,
    bottom_row: u128,
}

impl Packed {
    pub fn new(shape: Shape) -> Self {
        let bottom_cell = |column: usize| 1 << (column * (shape.rows + 1));
        Self {
            shape,
            bottom_row: (0..shape.cols).map(bottom_cell).sum(),
        }
    }
}

impl Layout for Packed {
    const NODES_BETWEEN_POLLS: u64 = 128;

    in_one_integer!(u128);

    #[inline]
    fn shape(self) -> Shape {
        self.shape
    }

    #[inline]
    fn in_every_column(self, bits: u64) -> u128 {
        u128::from(bits) * self.bottom_row
    }
}

impl Cells for u128 {
    const NONE: Self = 0;

    #[inline]
    fn words(&self) -> impl Iterator<Item = u64> {
        [*self as u64, (self >> 64) as u64].into_iter()
    }
}

/// Any grid of up to `N` columns, with a word for each.
#[derive(Clone, Copy)]
pub struct Wide<const N: usize>(pub Shape);

/// The cells of a [`Wide`] grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Columns<const N: usize>([u64; N]);

impl<const N: usize> Layout for Wide<N> {
    type Cells = Columns<N>;

    const NODES_BETWEEN_POLLS: u64 = 256 / N as u64;

    fn shape(self) -> Shape {
        self.0
    }

    fn in_every_column(self, bits: u64) -> Columns<N> {
        let mut columns = [0; N];
        columns[..self.0.cols].fill(bits);
        Columns(columns)
    }

    #[inline]
    fn leading_to(
        self,
        cells: Columns<N>,
        Direction(right, up): Direction,
        steps: i32,
    ) -> Columns<N> {
        let [left, right] = [-right, right].map(|way| (way * steps).max(0) as usize);
        let [down, up] = [-up, up].map(|way| (way * steps).max(0));
        let mut columns = [0; N];
        for (to, from) in columns[left..].iter_mut().zip(&cells.0[right..]) {
            *to = from >> up << down;
        }
        Columns(columns)
    }

    fn column(self, cells: &Columns<N>, column: usize) -> u64 {
        cells.0[column]
    }

    fn set_column(self, cells: &mut Columns<N>, column: usize, bits: u64) {
        cells.0[column] = bits;
    }
}

impl<const N: usize> Cells for Columns<N> {
    const NONE: Self = Self([0; N]);

    fn words(&self) -> impl Iterator<Item = u64> {
        self.0.iter().copied()
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl<const N: usize> $operator for Columns<N> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(|i| self.0[i].$method(other.0[i])))
            }
        }
    )*};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize> Not for Columns<N> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(array::from_fn(|i| !self.0[i]))
    }
}
