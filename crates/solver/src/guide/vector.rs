//! Arithmetic on rows of floats, written so that the compiler puts it in vector registers. Every
//! set of instructions rounds it alike.

use rand::Rng;

const LANES: usize = 16;

/// `N` floats, where `N` is a multiple of 16 and at most 128.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Vector<const N: usize>(pub [f32; N]);

impl<const N: usize> Vector<N> {
    pub const ZERO: Self = Self([0.0; N]);

    /// Floats between `most` and its negative.
    pub fn random(most: f32, random: &mut impl Rng) -> Self {
        Self(std::array::from_fn(|_| random.random_range(-most..most)))
    }

    /// Adds so many `times` another vector.
    #[inline(always)]
    pub fn add(&mut self, other: &Self, times: f32) {
        for index in 0..N {
            self.0[index] += times * other.0[index];
        }
    }

    #[inline(always)]
    pub fn dot(&self, other: &Self) -> f32 {
        let mut sums = [0.0; LANES];
        for (a, b) in (self.0.as_chunks::<LANES>().0.iter()).zip(other.0.as_chunks::<LANES>().0) {
            for lane in 0..LANES {
                sums[lane] += a[lane] * b[lane];
            }
        }
        for half in [8, 4, 2, 1] {
            for lane in 0..half {
                sums[lane] += sums[lane + half];
            }
        }
        sums[0]
    }

    /// Cuts negative floats to zero.
    #[inline(always)]
    pub fn rectified(mut self) -> Self {
        for float in &mut self.0 {
            *float = if *float > 0.0 { *float } else { 0.0 };
        }
        self
    }

    /// A bit for each positive float.
    #[inline(always)]
    pub fn positive(&self) -> u128 {
        let mut bits = 0;
        for (index, floats) in self.0.as_chunks::<LANES>().0.iter().enumerate() {
            let mut lanes = 0_u32;
            for (lane, &float) in floats.iter().enumerate() {
                lanes |= u32::from(float > 0.0) << lane;
            }
            bits |= u128::from(lanes) << (LANES * index);
        }
        bits
    }
}
