//! A small fitted network that guesses which play is quickest to prove, on the 6×7 grid.
//!
//! It has one hidden layer: the sum of a row of weights for each input that is present, with
//! negative sums cut to zero. A play's merit is the dot product of that layer with the sum of the
//! play's own rows. All arithmetic is on integers, so every machine ranks plays alike. The `fit`
//! example makes the weights.

pub(crate) mod inputs;

use inputs::ROWS;

use crate::board::Node;

/// The width of the hidden layer.
pub const HIDDEN: usize = 256;

/// One input's weights, or the hidden layer.
pub(crate) type Row = [i8; HIDDEN];

#[repr(align(64))]
struct Aligned([u8; ROWS * HIDDEN]);

static WEIGHTS: Aligned = Aligned(*include_bytes!("../../data/network.bin"));

/// A [`Row`] in whatever registers a processor has.
pub(crate) trait Units: Copy {
    /// Reads signed weights. The contents of `self` do not matter.
    fn load(self, row: &[u8; HIDDEN]) -> Self;
    /// Adds unit by unit, and stops at the ends of the range.
    fn saturating_add(self, other: Self) -> Self;
    /// Cuts negative units to zero.
    fn rectify(self) -> Self;
    /// The dot product. No unit of `self` may be negative.
    fn dot(self, other: Self) -> i32;
}

impl Units for Row {
    #[inline(always)]
    fn load(self, row: &[u8; HIDDEN]) -> Self {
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
    fn dot(self, other: Self) -> i32 {
        self.iter()
            .zip(&other)
            .map(|(&unit, &weight)| i32::from(unit) * i32::from(weight))
            .sum()
    }
}

#[inline(always)]
fn weights<U: Units>(units: U, row: usize) -> U {
    units.load(&WEIGHTS.0.as_chunks().0[row])
}

/// The hidden layer for a node and its target, starting from a row of `zeros`.
#[inline(always)]
pub(crate) fn hidden_layer<U: Units>(zeros: U, node: &Node<u64>, target: i32) -> U {
    let mut sum = zeros;
    inputs::of_node(
        node,
        target,
        #[inline(always)]
        |row| sum = sum.saturating_add(weights(zeros, row)),
    );
    sum.rectify()
}

/// The merit of the play with these rows. Its size is under 2²³.
#[inline(always)]
pub(crate) fn merit<U: Units>(hidden: U, [cell, first, second]: [usize; 3]) -> i32 {
    hidden.dot(
        weights(hidden, cell)
            .saturating_add(weights(hidden, first))
            .saturating_add(weights(hidden, second)),
    )
}
