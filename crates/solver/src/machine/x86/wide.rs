//! Four 128-bit boards in two AVX2 registers.

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::Four;
use crate::board::Bits;

/// The low and the high halves of four boards.
#[derive(Clone, Copy)]
pub(crate) struct FourWide(Four, Four);

impl BitAnd for FourWide {
    type Output = Self;
    intrinsics! { fn bitand(self, other: Self) -> Self = Self(self.0 & other.0, self.1 & other.1); }
}

impl BitOr for FourWide {
    type Output = Self;
    intrinsics! { fn bitor(self, other: Self) -> Self = Self(self.0 | other.0, self.1 | other.1); }
}

impl BitXor for FourWide {
    type Output = Self;
    intrinsics! { fn bitxor(self, other: Self) -> Self = Self(self.0 ^ other.0, self.1 ^ other.1); }
}

impl Not for FourWide {
    type Output = Self;
    intrinsics! { fn not(self) -> Self = Self(!self.0, !self.1); }
}

/// Swaps the middle two of four words.
const SWAP_MIDDLE: i32 = 0b11_01_10_00;

// A vector shift by 64 or more, as a negative count becomes, gives nothing. So of the two ways in
// which bits cross between the halves, the wrong one drops out without a branch.
impl Bits<u128> for FourWide {
    const LANES: usize = 4;

    intrinsics! {
        fn splat(self, board: u128) -> Self = Self(self.0.splat(board as u64), self.0.splat((board >> 64) as u64));
        fn load(self, boards: &[u128]) -> Self = {
            let [left, right] = boards[..4].as_ptr().cast::<[__m256i; 2]>().read_unaligned();
            let low = _mm256_permute4x64_epi64::<SWAP_MIDDLE>(_mm256_unpacklo_epi64(left, right));
            let high = _mm256_permute4x64_epi64::<SWAP_MIDDLE>(_mm256_unpackhi_epi64(left, right));
            Self(Four(low), Four(high))
        };
        fn store(self, boards: &mut [u128]) -> () = {
            let low = _mm256_permute4x64_epi64::<SWAP_MIDDLE>(self.0.0);
            let high = _mm256_permute4x64_epi64::<SWAP_MIDDLE>(self.1.0);
            let pairs = [_mm256_unpacklo_epi64(low, high), _mm256_unpackhi_epi64(low, high)];
            boards[..4].as_mut_ptr().cast::<[__m256i; 2]>().write_unaligned(pairs);
        };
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
