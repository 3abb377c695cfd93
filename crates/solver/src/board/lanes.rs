//! Several boards in the lanes of a vector register, or of a pair of them for 128-bit boards.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::prelude::*;

use super::{Bits, Word};

/// A board whose formulas can work on a whole vector of boards.
pub(crate) trait Vectorize: Word {
    /// As many boards as the processor has 64-bit lanes.
    type Lanes<V: Simd>: Bits<Self>;

    /// Empty boards, from which other values of the type are made.
    fn lanes<V: Simd>(simd: V) -> Self::Lanes<V>;
}

/// Implements methods that are each one inlined expression.
macro_rules! inlined {
    ($(fn $name:ident$(<$simd:ident>)?($($parameters:tt)*) -> $result:ty = $body:expr;)+) => {$(
        #[inline(always)]
        fn $name$(<$simd: Simd>)?($($parameters)*) -> $result {
            $body
        }
    )+};
}

/// Implements the bitwise operators of a tuple of vectors, field by field.
macro_rules! operators {
    ($lanes:ident: $($field:tt)+) => {
        impl<V: Simd> BitAnd for $lanes<V> {
            type Output = Self;
            inlined! { fn bitand(self, other: Self) -> Self = Self($(self.$field & other.$field),+); }
        }
        impl<V: Simd> BitOr for $lanes<V> {
            type Output = Self;
            inlined! { fn bitor(self, other: Self) -> Self = Self($(self.$field | other.$field),+); }
        }
        impl<V: Simd> BitXor for $lanes<V> {
            type Output = Self;
            inlined! { fn bitxor(self, other: Self) -> Self = Self($(self.$field ^ other.$field),+); }
        }
        impl<V: Simd> Not for $lanes<V> {
            type Output = Self;
            inlined! { fn not(self) -> Self = Self($(!self.$field),+); }
        }
    };
}

/// Boards of 64 bits.
#[derive(Clone, Copy)]
pub(crate) struct Narrow<V: Simd>(V::u64s);

operators!(Narrow: 0);

impl Vectorize for u64 {
    type Lanes<V: Simd> = Narrow<V>;
    inlined! { fn lanes<V>(simd: V) -> Narrow<V> = Narrow(V::u64s::splat(simd, 0)); }
}

impl<V: Simd> Bits<u64> for Narrow<V> {
    const LANES: usize = V::u64s::LEN;

    inlined! {
        fn splat(self, board: u64) -> Self = Self(V::u64s::splat(self.0.token(), board));
        fn load(self, boards: &[u64]) -> Self = Self(V::u64s::from_slice(self.0.token(), &boards[..Self::LANES]));
        fn store(self, boards: &mut [u64]) -> () = self.0.store_slice(&mut boards[..Self::LANES]);
        fn up(self, bits: u32) -> Self = Self(self.0 << bits);
        fn down(self, bits: u32) -> Self = Self(self.0 >> bits);
        fn plus(self, other: Self) -> Self = Self(self.0 + other.0);
        fn minus(self, other: Self) -> Self = Self(self.0 - other.0);
        fn unless(self, test: Self) -> Self = Self(test.0.simd_eq(0).select(self.0, self.splat(0).0));
        fn empty_lanes(self) -> u32 = self.0.simd_eq(0).to_bitmask() as u32;
        fn without_lowest(self) -> Self = Self(self.0 & (self.0 - 1));
    }
}

/// The low and the high halves of boards of 128 bits.
#[derive(Clone, Copy)]
pub(crate) struct Wide<V: Simd>(Narrow<V>, Narrow<V>);

operators!(Wide: 0 1);

impl Vectorize for u128 {
    type Lanes<V: Simd> = Wide<V>;
    inlined! { fn lanes<V>(simd: V) -> Wide<V> = Wide(u64::lanes(simd), u64::lanes(simd)); }
}

/// Which of the two words of a `u128` in memory is its low half.
const LOW: usize = cfg!(target_endian = "big") as usize;

impl<V: Simd> Bits<u128> for Wide<V> {
    const LANES: usize = V::u64s::LEN;

    inlined! {
        fn splat(self, board: u128) -> Self = Self(self.0.splat(board.limb(0)), self.0.splat(board.limb(1)));
        fn load(self, boards: &[u128]) -> Self = {
            let words: &[u64] = bytemuck::cast_slice(boards);
            let halves: [_; 2] = self.0.load(words).0.deinterleave(self.0.load(&words[Self::LANES..]).0).into();
            Self(Narrow(halves[LOW]), Narrow(halves[1 - LOW]))
        };
        fn store(self, boards: &mut [u128]) -> () = {
            let (words, halves): (&mut [u64], _) = (bytemuck::cast_slice_mut(boards), [self.0.0, self.1.0]);
            let (left, right) = halves[LOW].interleave(halves[1 - LOW]);
            Narrow::<V>(left).store(words);
            Narrow::<V>(right).store(&mut words[Self::LANES..]);
        };
        fn up(self, bits: u32) -> Self = Self(self.0.up(bits), self.1.up(bits) | self.0.down(64 - bits));
        fn down(self, bits: u32) -> Self = Self(self.0.down(bits) | self.1.up(64 - bits), self.1.down(bits));
        fn plus(self, other: Self) -> Self = {
            let low = self.0.plus(other.0);
            let carry = ((self.0 & other.0) | ((self.0 | other.0) & !low)).down(63);
            Self(low, self.1.plus(other.1).plus(carry))
        };
        fn minus(self, other: Self) -> Self = !(!self).plus(other);
        fn unless(self, test: Self) -> Self = Self(self.0.unless(test.0 | test.1), self.1.unless(test.0 | test.1));
        fn empty_lanes(self) -> u32 = (self.0 | self.1).empty_lanes();
        fn without_lowest(self) -> Self = {
            let borrow = self.0.splat(1).unless(self.0);
            Self(self.0.without_lowest(), self.1 & self.1.minus(borrow))
        };
    }
}
