//! The network's arithmetic on bytes, 32 or 64 at a time.

use std::arch::x86_64::*;
use std::mem::transmute;

use crate::network::{UNITS, Units};

/// Implements a row of the network as an array of vectors of bytes.
macro_rules! units {
    ($name:ident, $vector:ty, $add:ident, $max:ident, $zero:ident, $add_sums:ident, $products:ident, $total:ident) => {
        /// A row of the network.
        #[derive(Clone, Copy)]
        pub(crate) struct $name([$vector; UNITS / size_of::<$vector>()]);

        impl Units for $name {
            intrinsics! {
                fn load(self, row: &[u8; UNITS]) -> Self = Self(transmute::<[u8; UNITS], [$vector; _]>(*row));
                fn saturating_add(self, other: Self) -> Self = {
                    let mut sum = self;
                    for index in 0..sum.0.len() {
                        sum.0[index] = $add(self.0[index], other.0[index]);
                    }
                    sum
                };
                fn rectify(self) -> Self = {
                    let mut positive = self;
                    for index in 0..positive.0.len() {
                        positive.0[index] = $max(self.0[index], $zero());
                    }
                    positive
                };
            }

            #[inline(always)]
            fn dot<const N: usize>(rows: [Self; N], others: [Self; N]) -> i32 {
                const { assert!(N > 0) };
                unsafe {
                    let mut sums = $zero();
                    for row in 0..N {
                        for index in 0..rows[row].0.len() {
                            sums = $add_sums(sums, $products(rows[row].0[index], others[row].0[index]));
                        }
                    }
                    $total(sums)
                }
            }
        }
    };
}

units!(
    Units256,
    __m256i,
    _mm256_adds_epi8,
    _mm256_max_epi8,
    _mm256_setzero_si256,
    _mm256_add_epi32,
    products_256,
    total_256
);
units!(
    Units512,
    __m512i,
    _mm512_adds_epi8,
    _mm512_max_epi8,
    _mm512_setzero_si512,
    _mm512_add_epi32,
    products_512,
    _mm512_reduce_add_epi32
);

// Sums of products of bytes, in fours. Two products of at most 127 × 128 fit in 16 bits.
intrinsics! {
    fn products_256(a: __m256i, b: __m256i) -> __m256i = _mm256_madd_epi16(_mm256_maddubs_epi16(a, b), _mm256_set1_epi16(1));
    fn products_512(a: __m512i, b: __m512i) -> __m512i = _mm512_madd_epi16(_mm512_maddubs_epi16(a, b), _mm512_set1_epi16(1));
    fn total_256(sums: __m256i) -> i32 = transmute::<__m256i, [i32; 8]>(sums).iter().sum();
}
