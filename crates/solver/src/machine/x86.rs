//! Three instructions of x86-64 that portable vector code cannot ask for.
//!
//! SAFETY, for all of this module: a [`Level`] proves that the processor has its instructions, and
//! a vector is plain integers, so it converts to and from any array of its size.

use std::arch::asm;
use std::arch::x86_64::*;
use std::mem::transmute;
use std::sync::atomic::AtomicU64;

use fearless_simd::Level;

/// A vector load. It is assembly because an ordinary load must not race with a write, while to the
/// processor this is several atomic loads of a word.
macro_rules! shared_load {
    ($name:ident, $feature:literal, $register:ident, $vector:ty) => {
        #[inline]
        #[target_feature(enable = $feature)]
        unsafe fn $name(words: *const AtomicU64) -> $vector {
            let vector;
            unsafe {
                asm!("vmovups {}, [{}]", out($register) vector, in(reg) words, options(readonly, nostack, preserves_flags));
            }
            vector
        }
    };
}

shared_load!(load_four, "avx2", ymm_reg, __m256i);
shared_load!(load_eight, "avx512f", zmm_reg, __m512i);

/// See [`super::load_shared`].
#[inline(always)]
pub fn load_shared(level: Level, words: &[AtomicU64; 8]) -> Option<[u64; 8]> {
    let words = words.as_ptr();
    unsafe {
        match level {
            Level::Avx512(_) => Some(transmute::<__m512i, [u64; 8]>(load_eight(words))),
            Level::Avx2(_) => {
                let halves = [load_four(words), load_four(words.add(4))];
                Some(transmute::<[__m256i; 2], [u64; 8]>(halves))
            }
            _ => None,
        }
    }
}

/// See [`super::add_products`].
#[inline(always)]
#[expect(clippy::missing_transmute_annotations)]
pub fn add_products(
    level: Level,
    sums: [i32; 16],
    units: [i8; 64],
    weights: [i8; 64],
) -> Option<[i32; 16]> {
    unsafe {
        match level {
            Level::Avx512(_) => {
                let sums =
                    _mm512_dpbusd_epi32(transmute(sums), transmute(units), transmute(weights));
                Some(transmute(sums))
            }
            Level::Avx2(_) => {
                let mut sums: [__m256i; 2] = transmute(sums);
                let [units, weights]: [[__m256i; 2]; 2] = transmute([units, weights]);
                for half in 0..2 {
                    let pairs = _mm256_maddubs_epi16(units[half], weights[half]);
                    let fours = _mm256_madd_epi16(pairs, _mm256_set1_epi16(1));
                    sums[0] = _mm256_add_epi32(sums[0], fours);
                }
                Some(transmute(sums))
            }
            _ => None,
        }
    }
}

/// See [`super::prefetch`]. Every x86-64 processor has this instruction, and it changes nothing.
#[inline(always)]
pub fn prefetch(word: &AtomicU64) {
    unsafe { _mm_prefetch::<_MM_HINT_T0>(word.as_ptr().cast()) }
}
