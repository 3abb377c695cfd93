//! Two small fitted networks that guess which play is quickest to prove.
//!
//! Each has one hidden layer: the sum of some rows of weights for each input that is present, with
//! negative sums cut to zero. A play's merit is the dot product of that layer with the sum of the
//! play's own rows. All arithmetic is on integers, so every machine ranks plays alike. The `fit`
//! example makes the weights.

pub(crate) mod any_size;
pub(crate) mod standard;

/// The number of weights in a row.
pub const UNITS: usize = 64;

/// Weights, or units of a hidden layer.
pub(crate) type Row = [i8; UNITS];

/// The weights of a network, as signed bytes.
#[repr(align(64))]
struct Weights<const BYTES: usize>([u8; BYTES]);

impl<const BYTES: usize> Weights<BYTES> {
    /// `N` rows from `first` on, in the same kind of registers as `units`.
    #[inline(always)]
    fn rows<U: Units, const N: usize>(&self, units: U, first: usize) -> [U; N] {
        let bytes = &self.0.as_chunks().0[first..][..N];
        let mut rows = [units; N];
        for index in 0..N {
            rows[index] = units.load(&bytes[index]);
        }
        rows
    }
}

/// A [`Row`] in whatever registers a processor has.
pub(crate) trait Units: Copy {
    /// Reads signed weights. The contents of `self` do not matter.
    fn load(self, row: &[u8; UNITS]) -> Self;
    /// Adds unit by unit, and stops at the ends of the range.
    fn saturating_add(self, other: Self) -> Self;
    /// Cuts negative units to zero.
    fn rectify(self) -> Self;
    /// The dot product. No unit of `rows` may be negative.
    fn dot<const N: usize>(rows: [Self; N], others: [Self; N]) -> i32;
}

impl Units for Row {
    #[inline(always)]
    fn load(self, row: &[u8; UNITS]) -> Self {
        row.map(u8::cast_signed)
    }

    #[inline(always)]
    fn saturating_add(mut self, other: Self) -> Self {
        self.iter_mut()
            .zip(&other)
            .for_each(|(unit, &weight)| *unit = unit.saturating_add(weight));
        self
    }

    #[inline(always)]
    fn rectify(self) -> Self {
        self.map(|unit| unit.max(0))
    }

    #[inline(always)]
    fn dot<const N: usize>(rows: [Self; N], others: [Self; N]) -> i32 {
        rows.as_flattened()
            .iter()
            .zip(others.as_flattened())
            .map(|(&unit, &weight)| i32::from(unit) * i32::from(weight))
            .sum()
    }
}

/// Adds rows one by one.
#[inline(always)]
fn add<U: Units, const N: usize>(mut rows: [U; N], others: [U; N]) -> [U; N] {
    for index in 0..N {
        rows[index] = rows[index].saturating_add(others[index]);
    }
    rows
}
