//! What depends on the processor and the operating system. All the crate's `unsafe` is here.
//!
//! The vector code is written once, over `fearless_simd`. A value of its [`Simd`] trait proves that
//! the processor has a set of instructions, and [`Simd::vectorize`] compiles a call with them. They
//! reach only the code that is inlined into that call, which is why the search says
//! `#[inline(always)]` so often.
#![allow(unsafe_code)]

mod clock;
mod memory;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, i32x16, u64x8};

pub use clock::Instant;
pub(crate) use memory::Memory;

/// Eight words that other threads may write, each read as if by a relaxed atomic load.
#[inline(always)]
pub(crate) fn load_shared<V: Simd>(simd: V, words: &[AtomicU64; 8]) -> u64x8<V> {
    let mut loaded = [0; 8];
    #[cfg(target_arch = "x86_64")]
    if let Some(loaded) = x86::load_shared(simd.level(), words) {
        return loaded.simd_into(simd);
    }
    for lane in 0..8 {
        loaded[lane] = words[lane].load(Relaxed);
    }
    loaded.simd_into(simd)
}

/// Adds the products of `units`, which are not negative, and `weights` to `sums`, in any lanes.
#[inline(always)]
pub(crate) fn add_products<V: Simd>(
    simd: V,
    sums: i32x16<V>,
    units: i8x64<V>,
    weights: i8x64<V>,
) -> i32x16<V> {
    #[cfg(target_arch = "x86_64")]
    if let Some(sums) = x86::add_products(simd.level(), *sums, *units, *weights) {
        return sums.simd_into(simd);
    }
    // Two products of at most 127 × 128 fit in 16 bits.
    let ((low, high), (left, right)) = (simd.widen_i8x64(units), simd.widen_i8x64(weights));
    sums + (low * left + high * right).pairwise_widening_add()
}

/// Starts to fetch a word into the cache, on processors where Rust can ask for that.
#[inline(always)]
pub(crate) fn prefetch(word: &AtomicU64) {
    #[cfg(target_arch = "x86_64")]
    x86::prefetch(word);
    #[cfg(not(target_arch = "x86_64"))]
    let _ = word;
}
