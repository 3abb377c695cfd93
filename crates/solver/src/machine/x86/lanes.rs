//! Four 64-bit boards in an AVX2 register, or eight in an AVX-512 one.

use std::arch::asm;
use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not};
use std::sync::atomic::AtomicU64;

use crate::board::Bits;
use crate::machine::SharedWords;

/// Implements the bitwise operators of a vector type.
macro_rules! operators {
    ($lanes:ty, $and:ident, $or:ident, $xor:ident) => {
        impl BitAnd for $lanes {
            type Output = Self;
            intrinsics! { fn bitand(self, other: Self) -> Self = Self($and(self.0, other.0)); }
        }
        impl BitOr for $lanes {
            type Output = Self;
            intrinsics! { fn bitor(self, other: Self) -> Self = Self($or(self.0, other.0)); }
        }
        impl BitXor for $lanes {
            type Output = Self;
            intrinsics! { fn bitxor(self, other: Self) -> Self = Self($xor(self.0, other.0)); }
        }
        impl Not for $lanes {
            type Output = Self;
            intrinsics! { fn not(self) -> Self = self ^ self.splat(!0); }
        }
    };
}

/// Four 64-bit boards.
#[derive(Clone, Copy)]
pub(crate) struct Four(pub(super) __m256i);

operators!(Four, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl Four {
    intrinsics! {
        fn is_empty(self) -> Self = Self(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()));
    }
}

impl Bits<u64> for Four {
    const LANES: usize = 4;

    intrinsics! {
        fn splat(self, board: u64) -> Self = Self(_mm256_set1_epi64x(board as i64));
        fn load(self, boards: &[u64]) -> Self = Self(_mm256_loadu_si256(boards[..4].as_ptr().cast()));
        fn store(self, boards: &mut [u64]) -> () = _mm256_storeu_si256(boards[..4].as_mut_ptr().cast(), self.0);
        fn up(self, bits: u32) -> Self = Self(_mm256_sllv_epi64(self.0, self.splat(bits.into()).0));
        fn down(self, bits: u32) -> Self = Self(_mm256_srlv_epi64(self.0, self.splat(bits.into()).0));
        fn plus(self, other: Self) -> Self = Self(_mm256_add_epi64(self.0, other.0));
        fn minus(self, other: Self) -> Self = Self(_mm256_sub_epi64(self.0, other.0));
        fn unless(self, test: Self) -> Self = self & test.is_empty();
        fn empty_lanes(self) -> u32 = _mm256_movemask_pd(_mm256_castsi256_pd(self.is_empty().0)) as u32;
        fn without_lowest(self) -> Self = self & self.plus(self.splat(!0));
    }
}

/// Eight 64-bit boards.
#[derive(Clone, Copy)]
pub(crate) struct Eight(pub(super) __m512i);

operators!(Eight, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl Bits<u64> for Eight {
    const LANES: usize = 8;

    intrinsics! {
        fn splat(self, board: u64) -> Self = Self(_mm512_set1_epi64(board as i64));
        fn load(self, boards: &[u64]) -> Self = Self(_mm512_loadu_si512(boards[..8].as_ptr().cast()));
        fn store(self, boards: &mut [u64]) -> () = _mm512_storeu_si512(boards[..8].as_mut_ptr().cast(), self.0);
        fn up(self, bits: u32) -> Self = Self(_mm512_sllv_epi64(self.0, self.splat(bits.into()).0));
        fn down(self, bits: u32) -> Self = Self(_mm512_srlv_epi64(self.0, self.splat(bits.into()).0));
        fn plus(self, other: Self) -> Self = Self(_mm512_add_epi64(self.0, other.0));
        fn minus(self, other: Self) -> Self = Self(_mm512_sub_epi64(self.0, other.0));
        fn unless(self, test: Self) -> Self = Self(_mm512_maskz_mov_epi64(test.empty_lanes() as u8, self.0));
        fn empty_lanes(self) -> u32 = _mm512_testn_epi64_mask(self.0, self.0).into();
        fn without_lowest(self) -> Self = self & self.plus(self.splat(!0));
    }
}

/// Implements a vector load from the table. It is assembly because an ordinary load must not race
/// with a write, while to the processor this is several atomic loads of a word.
macro_rules! shared_words {
    ($lanes:ident, $feature:literal, $register:ident) => {
        impl SharedWords for $lanes {
            #[inline(always)]
            fn read(self, words: &[AtomicU64]) -> Self {
                #[inline]
                #[target_feature(enable = $feature)]
                unsafe fn load(words: *const AtomicU64) -> $lanes {
                    let vector;
                    unsafe {
                        asm!("vmovups {}, [{}]", out($register) vector, in(reg) words, options(readonly, nostack, preserves_flags));
                    }
                    $lanes(vector)
                }
                unsafe { load(words[..Self::LANES].as_ptr()) }
            }
        }
    };
}

shared_words!(Four, "avx2", ymm_reg);
shared_words!(Eight, "avx512f", zmm_reg);
