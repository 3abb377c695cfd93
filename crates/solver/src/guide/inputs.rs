//! What the guide is told of a position: the column heights, each seat's threats, and the discs of
//! every line that a seat can still finish.

use super::Turn;
use crate::board::{Layout, SetBits};

/// The bits of the widest board.
const BITS: usize = 128;
/// More than the lines of any grid.
const MOST_LINES: usize = 320;

// The first input of each kind. Input 0 is always active.
const SURFACE: usize = 1;
const THREATS: usize = SURFACE + BITS;
/// The first input that belongs to a line.
pub(super) const LINES: usize = THREATS + 2 * BITS;
const INPUTS_A_LINE: usize = 32;

/// The discs of each line: four bits for the even seat, and above them four for the odd one.
#[derive(Clone, Copy)]
pub(super) struct Patterns([u8; MOST_LINES]);

/// The inputs of one size of grid.
#[derive(Clone, Debug)]
pub(super) struct Inputs {
    layout: Layout<u128>,
    lines: usize,
    /// For each cell, the lines through it and its bit in their patterns.
    through: Vec<Vec<(usize, u8)>>,
}

impl Inputs {
    pub fn new(layout: Layout<u128>) -> Self {
        let (mut lines, mut through) = (0, vec![Vec::new(); BITS]);
        for step in layout.steps() {
            for start in SetBits(layout.line_starts(layout.cells, step)) {
                for place in 0..4 {
                    through[start + place * step as usize].push((lines, 1 << place));
                }
                lines += 1;
            }
        }
        Self {
            layout,
            lines,
            through,
        }
    }

    /// The number of inputs.
    pub fn count(&self) -> usize {
        LINES + INPUTS_A_LINE * self.lines
    }

    /// Room for the inputs that are active at once.
    pub fn most_active(&self) -> usize {
        self.lines + BITS
    }

    /// Appends the active inputs of a turn, and returns its patterns.
    #[inline(always)]
    pub fn of_turn(&self, turn: &Turn, active: &mut Vec<usize>) -> Patterns {
        let mut patterns = [0; MOST_LINES];
        for (seat, discs) in turn.boards()[0].into_iter().enumerate() {
            for bit in SetBits(discs) {
                for &(line, place) in &self.through[bit] {
                    patterns[line] |= place << (4 * seat);
                }
            }
        }
        active.push(0);
        for (first, cells) in self.marks(turn) {
            active.extend(SetBits(cells).map(|bit| first + bit));
        }
        active.extend((0..self.lines).filter_map(|line| of_line(line, patterns[line])));
        Patterns(patterns)
    }

    /// Gives the changes from a turn to a `later` one: 1 to add an input, and -1 to remove it.
    #[inline(always)]
    pub fn changes(
        &self,
        (turn, Patterns(mut patterns)): (&Turn, Patterns),
        later: &Turn,
        mut change: impl FnMut(usize, f32),
    ) {
        let (before, after) = (turn.boards()[0], later.boards()[0]);
        for seat in 0..2 {
            for bit in SetBits(before[seat] ^ after[seat]) {
                for &(line, place) in &self.through[bit] {
                    if let Some(old) = of_line(line, patterns[line]) {
                        change(old, -1.0);
                        patterns[line] |= place << (4 * seat);
                        if let Some(new) = of_line(line, patterns[line]) {
                            change(new, 1.0);
                        }
                    }
                }
            }
        }
        for ((first, old), (_, new)) in self.marks(turn).into_iter().zip(self.marks(later)) {
            for bit in SetBits(old ^ new) {
                change(first + bit, if new >> bit & 1 == 1 { 1.0 } else { -1.0 });
            }
        }
    }

    /// The boards that have an input for each bit, with the first such input.
    #[inline(always)]
    fn marks(&self, turn: &Turn) -> [(usize, u128); 3] {
        let [discs, threats] = turn.boards();
        [
            (SURFACE, self.layout.surface(discs[0] | discs[1])),
            (THREATS, threats[0]),
            (THREATS + BITS, threats[1]),
        ]
    }
}

/// The input of a line, unless both seats have a disc in it.
#[inline(always)]
fn of_line(line: usize, pattern: u8) -> Option<usize> {
    let (even, odd) = (usize::from(pattern & 15), usize::from(pattern >> 4));
    let kind = if odd == 0 { even } else { 16 + odd };
    (even == 0 || odd == 0).then_some(LINES + INPUTS_A_LINE * line + kind)
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::Size;
    use crate::guide::Next;

    #[test]
    fn the_changes_lead_to_the_inputs_of_the_later_turn() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        let sizes = (4..32).flat_map(|rows| (4..32).flat_map(move |cols| Size::new(rows, cols)));
        for size in sizes {
            let layout = Layout::new(size);
            let inputs = Inputs::new(layout);
            let weigh = |turn: &Turn| {
                let (mut active, mut weights) = (Vec::new(), vec![0.0; inputs.count()]);
                let patterns = inputs.of_turn(turn, &mut active);
                active.iter().for_each(|&input| weights[input] += 1.0);
                (patterns, weights)
            };
            let mut turn = Turn::new(&layout, layout.node_of(0, 0), 0);
            while let Some(bit) = SetBits(turn.node.plays).choose(&mut random)
                && let Next::Open(later) = turn.after(&layout, 1 << bit)
            {
                let (patterns, mut weights) = weigh(&turn);
                let change = |input: usize, sign| weights[input] += sign;
                inputs.changes((&turn, patterns), &later, change);
                assert!(weights == weigh(&later).1, "{size:?} {later:?}");
                turn = later;
            }
        }
    }
}
