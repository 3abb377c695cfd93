//! Two small fitted networks that guess which play is quickest to prove.
//!
//! Each has one hidden layer: the sum of some rows of weights for each input that is present, with
//! negative sums cut to zero. A play's merit is the dot product of that layer with the sum of the
//! play's own rows. All arithmetic is on integers, so every machine ranks plays alike. The `fit`
//! example makes the weights.

pub(crate) mod any_size;
pub(crate) mod standard;

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, i32x16, u8x64};

use crate::machine::add_products;

/// The number of weights in a row.
pub const UNITS: usize = 64;

/// Weights, or units of a hidden layer.
type Row<V> = i8x64<V>;

/// The weights of a network, as signed bytes.
#[derive(Clone, Copy)]
pub(crate) struct Weights<const BYTES: usize>(&'static [u8; BYTES]);

impl<const BYTES: usize> Weights<BYTES> {
    /// `N` rows from `first` on.
    #[inline(always)]
    fn rows<V: Simd, const N: usize>(self, simd: V, first: usize) -> [Row<V>; N] {
        let bytes = &self.0.as_chunks().0[first..][..N];
        let mut rows = [Row::splat(simd, 0); N];
        for index in 0..N {
            rows[index] = u8x64::load_array_ref(simd, &bytes[index]).bitcast();
        }
        rows
    }

    /// The merit of a play, whose own rows start at `firsts`. Its size is under 2²³.
    #[inline(always)]
    fn merit<V: Simd, const N: usize>(self, hidden: [Row<V>; N], firsts: [usize; 3]) -> i32 {
        let simd = hidden[0].token();
        let weights = add(self.rows(simd, firsts[0]), self.rows(simd, firsts[1]));
        let weights: [_; N] = add(weights, self.rows(simd, firsts[2]));
        let mut sums = i32x16::splat(simd, 0);
        for index in 0..N {
            sums = add_products(simd, sums, hidden[index], weights[index]);
        }
        sums.reduce_sum()
    }
}

/// Adds rows one by one, and stops at the ends of a unit's range.
#[inline(always)]
fn add<V: Simd, const N: usize>(mut rows: [Row<V>; N], others: [Row<V>; N]) -> [Row<V>; N] {
    for index in 0..N {
        rows[index] = rows[index].saturating_add(others[index]);
    }
    rows
}
