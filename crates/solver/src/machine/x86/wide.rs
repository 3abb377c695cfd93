//! 128-bit boards in a pair of registers: four with AVX2, or eight with AVX-512.

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::{Eight, Four};
use crate::board::Bits;

/// The low and the high halves of several boards.
#[derive(Clone, Copy)]
pub(crate) struct Wide<V>(V, V);

/// A register that holds one half of each board.
pub(crate) trait Half: Bits<u64> {
    /// The low and the high halves of the first [`Bits::LANES`] boards.
    fn split(self, boards: &[u128]) -> Wide<Self>;
    /// Overwrites the first [`Bits::LANES`] boards, whose low halves are `self`.
    fn join(self, high: Self, boards: &mut [u128]);
}

/// Swaps the middle two of four words.
const SWAP_MIDDLE: i32 = 0b11_01_10_00;

impl Half for Four {
    intrinsics! {
        fn split(self, boards: &[u128]) -> Wide<Self> = {
            let [left, right] = boards[..4].as_ptr().cast::<[__m256i; 2]>().read_unaligned();
            let low = _mm256_permute4x64_epi64::<SWAP_MIDDLE>(_mm256_unpacklo_epi64(left, right));
            let high = _mm256_permute4x64_epi64::<SWAP_MIDDLE>(_mm256_unpackhi_epi64(left, right));
            Wide(Self(low), Self(high))
        };
        fn join(self, high: Self, boards: &mut [u128]) -> () = {
            let low = _mm256_permute4x64_epi64::<SWAP_MIDDLE>(self.0);
            let high = _mm256_permute4x64_epi64::<SWAP_MIDDLE>(high.0);
            let pairs = [_mm256_unpacklo_epi64(low, high), _mm256_unpackhi_epi64(low, high)];
            boards[..4].as_mut_ptr().cast::<[__m256i; 2]>().write_unaligned(pairs);
        };
    }
}

impl Half for Eight {
    intrinsics! {
        fn split(self, boards: &[u128]) -> Wide<Self> = {
            let [left, right] = boards[..8].as_ptr().cast::<[__m512i; 2]>().read_unaligned();
            let low = _mm512_permutex2var_epi64(left, _mm512_setr_epi64(0, 2, 4, 6, 8, 10, 12, 14), right);
            let high = _mm512_permutex2var_epi64(left, _mm512_setr_epi64(1, 3, 5, 7, 9, 11, 13, 15), right);
            Wide(Self(low), Self(high))
        };
        fn join(self, high: Self, boards: &mut [u128]) -> () = {
            let left = _mm512_permutex2var_epi64(self.0, _mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11), high.0);
            let right = _mm512_permutex2var_epi64(self.0, _mm512_setr_epi64(4, 12, 5, 13, 6, 14, 7, 15), high.0);
            boards[..8].as_mut_ptr().cast::<[__m512i; 2]>().write_unaligned([left, right]);
        };
    }
}

impl<V: Half> BitAnd for Wide<V> {
    type Output = Self;
    intrinsics! { fn bitand(self, other: Self) -> Self = Self(self.0 & other.0, self.1 & other.1); }
}

impl<V: Half> BitOr for Wide<V> {
    type Output = Self;
    intrinsics! { fn bitor(self, other: Self) -> Self = Self(self.0 | other.0, self.1 | other.1); }
}

impl<V: Half> BitXor for Wide<V> {
    type Output = Self;
    intrinsics! { fn bitxor(self, other: Self) -> Self = Self(self.0 ^ other.0, self.1 ^ other.1); }
}

impl<V: Half> Not for Wide<V> {
    type Output = Self;
    intrinsics! { fn not(self) -> Self = Self(!self.0, !self.1); }
}

// A vector shift by 64 or more, as a negative count becomes, gives nothing. So of the two ways in
// which bits cross between the halves, the wrong one drops out without a branch.
impl<V: Half> Bits<u128> for Wide<V> {
    const LANES: usize = V::LANES;

    intrinsics! {
        fn splat(self, board: u128) -> Self = Self(self.0.splat(board as u64), self.0.splat((board >> 64) as u64));
        fn load(self, boards: &[u128]) -> Self = self.0.split(boards);
        fn store(self, boards: &mut [u128]) -> () = self.0.join(self.1, boards);
        fn up(self, bits: u32) -> Self = {
            let crossing = self.0.down(64_u32.wrapping_sub(bits)) | self.0.up(bits.wrapping_sub(64));
            Self(self.0.up(bits), self.1.up(bits) | crossing)
        };
        fn down(self, bits: u32) -> Self = {
            let crossing = self.1.up(64_u32.wrapping_sub(bits)) | self.1.down(bits.wrapping_sub(64));
            Self(self.0.down(bits) | crossing, self.1.down(bits))
        };
        fn plus(self, other: Self) -> Self = {
            let low = self.0.plus(other.0);
            let carry = ((self.0 & other.0) | ((self.0 | other.0) & !low)).down(63);
            Self(low, self.1.plus(other.1).plus(carry))
        };
        fn minus(self, other: Self) -> Self = !(!self).plus(other);
        fn unless(self, test: Self) -> Self = Self(self.0.unless(test.0 | test.1), self.1.unless(test.0 | test.1));
        fn empty_lanes(self) -> u32 = (self.0 | self.1).empty_lanes();
        fn without_lowest(self) -> Self = self & self.minus(self.splat(1));
    }
}
