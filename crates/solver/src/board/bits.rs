//! The operations that the formulas need, and their plain integer forms.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// One or more bitboards of type `W`, side by side. Every operation acts on each lane alone.
///
/// A vector is made from another one, whose existence shows that the processor has its instructions.
pub(crate) trait Bits<W>:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// How many boards there are.
    const LANES: usize;

    /// The same board in every lane. The contents of `self` do not matter.
    fn splat(self, board: W) -> Self;
    /// The first [`Self::LANES`] boards. The contents of `self` do not matter.
    fn load(self, boards: &[W]) -> Self;
    /// Overwrites the first [`Self::LANES`] boards.
    fn store(self, boards: &mut [W]);
    /// Shifts towards the high bits, by 1 to 63.
    fn up(self, bits: u32) -> Self;
    /// Shifts towards the low bits, by 1 to 63.
    fn down(self, bits: u32) -> Self;
    /// Wrapping addition.
    fn plus(self, other: Self) -> Self;
    /// Wrapping subtraction.
    fn minus(self, other: Self) -> Self;
    /// `self` in the lanes where `test` is empty, and nothing in the others.
    fn unless(self, test: Self) -> Self;
    /// A bit for each lane that is empty.
    fn empty_lanes(self) -> u32;
    /// Clears the lowest bit that is set.
    fn without_lowest(self) -> Self;
}

/// The integer that holds one bitboard.
pub(crate) trait Word:
    Bits<Self> + Shl<u32, Output = Self> + Shr<u32, Output = Self> + Default + Ord + Debug + Send + Sync
{
    /// How many 64-bit parts it has.
    const LIMBS: usize;
    /// No cell.
    const NONE: Self;

    /// Drops the bits that do not fit.
    fn narrow(board: u128) -> Self;
    /// The same board in 128 bits.
    fn widen(self) -> u128;
    /// One 64-bit part.
    fn limb(self, index: usize) -> u64;
    /// The number of cells.
    fn count(self) -> i32;
    /// The index of the lowest bit that is set.
    fn lowest_bit(self) -> u32;

    /// Well-mixed high bits. They choose a place in a table, and prove nothing.
    #[inline(always)]
    fn hash(self) -> u64 {
        let mut hash = 0_u64;
        for limb in 0..Self::LIMBS {
            hash = (hash.rotate_left(32) ^ self.limb(limb)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        }
        hash
    }
}

macro_rules! impl_word {
    ($word:ty) => {
        impl Bits<$word> for $word {
            const LANES: usize = 1;

            #[inline(always)]
            fn splat(self, board: Self) -> Self {
                board
            }
            #[inline(always)]
            fn load(self, boards: &[Self]) -> Self {
                boards[0]
            }
            #[inline(always)]
            fn store(self, boards: &mut [Self]) {
                boards[0] = self;
            }
            #[inline(always)]
            fn up(self, bits: u32) -> Self {
                self << (bits % 64)
            }
            #[inline(always)]
            fn down(self, bits: u32) -> Self {
                self >> (bits % 64)
            }
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
            #[inline(always)]
            fn unless(self, test: Self) -> Self {
                if test == 0 { self } else { 0 }
            }
            #[inline(always)]
            fn empty_lanes(self) -> u32 {
                u32::from(self == 0)
            }
            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }

        impl Word for $word {
            const LIMBS: usize = size_of::<Self>() / 8;
            const NONE: Self = 0;

            #[inline(always)]
            fn narrow(board: u128) -> Self {
                board as Self
            }
            #[inline(always)]
            fn widen(self) -> u128 {
                self.into()
            }
            #[inline(always)]
            fn limb(self, index: usize) -> u64 {
                (self >> (64 * index)) as u64
            }
            #[inline(always)]
            fn count(self) -> i32 {
                self.count_ones() as i32
            }
            #[inline(always)]
            fn lowest_bit(self) -> u32 {
                self.trailing_zeros()
            }
        }
    };
}

impl_word!(u64);
impl_word!(u128);

/// The indices of the bits that are set in a board.
pub(crate) struct SetBits<W>(pub W);

impl<W: Word> Iterator for SetBits<W> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let bit = (self.0 != W::NONE).then_some(self.0.lowest_bit() as usize)?;
        self.0 = self.0.without_lowest();
        Some(bit)
    }
}
