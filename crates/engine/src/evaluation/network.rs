//! A small neural network for LineUp on 6×7, in integers so that it is the same everywhere.

use crate::board::{Direction, Hand, Kind, Layout, Standard, ones, runs};

/// The units of the one hidden layer.
pub const UNITS: usize = 64;
/// A unit's sum is stored times this, and clipped to 0 up to this.
pub const UNIT_SCALE: i16 = 255;
/// An output weight is stored times this, and is at most 127, so its product with a unit fits.
pub const OUTPUT_SCALE: i16 = 64;

/// The bits that the standard grid spans.
const BITS: usize = 49;
/// The inputs of one column: its discs' owners as bits, under a bit that marks its height.
pub const COLUMN_STATES: usize = 128;
const THREATS: usize = 7 * COLUMN_STATES;
const PAIRS: usize = THREATS + 4 * BITS;
const SPECIALS: usize = PAIRS + 6 * BITS;
const ORDINARY: usize = SPECIALS + 2 * 27;
const MOST_ORDINARY: usize = 15;
const URGENT: usize = ORDINARY + 2 * (MOST_ORDINARY + 1);
/// How many inputs there are. Each is on or off, and about 25 are on.
pub const INPUTS: usize = URGENT + 2;

/// A position as the network sees it, with the player to move first.
pub struct View {
    pub discs: [u64; 2],
    pub completing: [u64; 2],
    pub hands: [Hand; 2],
    pub urgent: bool,
}

impl View {
    /// Calls `on` with each input that is on: the state of each column, whether a threat must be
    /// answered, and each side's completing cells, open windows with two discs, and hand.
    #[inline(always)]
    pub fn inputs(&self, mut on: impl FnMut(usize)) {
        let occupied = self.discs[0] | self.discs[1];
        let states = self.discs[0] + occupied + Standard.in_every_column(1);
        for column in 0..7 {
            on(column * COLUMN_STATES + (states >> (7 * column)) as usize % COLUMN_STATES);
        }
        on(URGENT + usize::from(self.urgent));
        for side in 0..2 {
            for cell in ones(self.completing[side]) {
                on(THREATS + (2 * side + (occupied >> cell & 1) as usize) * BITS + cell);
            }
            for (way, direction) in [Direction::RIGHT, Direction::RISING, Direction::FALLING]
                .into_iter()
                .enumerate()
            {
                for start in ones(self.pairs(side, direction)) {
                    on(PAIRS + (3 * side + way) * BITS + start);
                }
            }
            let hand = self.hands[side];
            on(SPECIALS
                + Kind::SPECIAL
                    .iter()
                    .fold(side, |code, &kind| 3 * code + hand.count(kind)));
            on(ORDINARY
                + side * (MOST_ORDINARY + 1)
                + hand.count(Kind::Ordinary).min(MOST_ORDINARY));
        }
    }

    /// The starts of a side's open windows that hold two discs or more.
    #[inline(always)]
    fn pairs(&self, side: usize, direction: Direction) -> u64 {
        let open = runs(
            Standard,
            Standard.grid() & !self.discs[1 - side],
            direction,
            4,
        );
        let [a, b, c, d] =
            [0, 1, 2, 3].map(|step| Standard.leading_to(self.discs[side], direction, step));
        open & ((a & b) | (c & d) | ((a | b) & (c | d)))
    }
}

/// The weights.
pub struct Network {
    inputs: Vec<[i16; UNITS]>,
    output: [i16; UNITS],
}

impl Network {
    /// Reads rows of little-endian 16-bit weights: one for each input, and then the output's.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let weights: Vec<i16> = bytes
            .as_chunks()
            .0
            .iter()
            .map(|&pair| i16::from_le_bytes(pair))
            .collect();
        let rows = weights.as_chunks().0;
        Self {
            inputs: rows[..INPUTS].to_vec(),
            output: rows[INPUTS],
        }
    }

    /// The log-odds that the player to move wins, in hundredths.
    #[inline]
    pub fn points(&self, view: &View) -> i32 {
        let mut sums = [0_i16; UNITS];
        view.inputs(
            #[inline(always)]
            |input| {
                for (sum, weight) in sums.iter_mut().zip(&self.inputs[input]) {
                    *sum = sum.wrapping_add(*weight);
                }
            },
        );
        let squared = |(&sum, &weight): (&i16, &i16)| {
            let unit = sum.clamp(0, UNIT_SCALE);
            i32::from(unit.wrapping_mul(weight)) * i32::from(unit)
        };
        let total = sums
            .iter()
            .zip(&self.output)
            .map(squared)
            .fold(0, i32::wrapping_add);
        total / (i32::from(UNIT_SCALE).pow(2) * i32::from(OUTPUT_SCALE) / 100)
    }
}
