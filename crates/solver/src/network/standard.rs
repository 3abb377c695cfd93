//! The network for 6×7, which has weights of its own for every cell and line.
//!
//! Its inputs describe only what can still matter to the game. Each has [`WIDTH`] rows of weights.

use fearless_simd::prelude::*;

use super::{Row, UNITS, Weights, add};
use crate::board::{Layout, Node, STANDARD, SetBits};
use crate::bounds::horizon;
use crate::data::Aligned;

/// The rows of the hidden layer, and of each input.
pub const WIDTH: usize = 4;

// Where each kind of input starts.
const TARGETS: usize = 0;
const HORIZONS: usize = TARGETS + 2 * 16;
const COLUMNS: usize = HORIZONS + 2 * 32;
const THREATS: usize = COLUMNS + 7 * 28;
const MY_LINES: usize = THREATS + 3 * 56;
const THEIR_LINES: usize = MY_LINES + 2 * 64;
/// The first input that belongs to a play, and not to a node.
pub const PLAYS: usize = THEIR_LINES + 2 * 64;
/// The inputs of plays in one role: one for each cell, one for each new threat, and one for none.
const ROLE_INPUTS: usize = 2 * 56 + 1;
/// The number of rows of weights.
pub const ROWS: usize = WIDTH * (PLAYS + 4 * ROLE_INPUTS);

static FILE: Aligned<[u8; ROWS * UNITS]> = Aligned(*include_bytes!("../../data/network-6x7.bin"));
static WEIGHTS: Weights<{ ROWS * UNITS }> = Weights(&FILE.0);

/// The hidden layer for a node and its target.
#[inline(always)]
pub(crate) fn hidden_layer<V: Simd>(simd: V, node: &Node<u64>, target: i32) -> [Row<V>; WIDTH] {
    let mut sums = [Row::splat(simd, 0); WIDTH];
    of_node(
        node,
        target,
        #[inline(always)]
        |input| sums = add(sums, WEIGHTS.rows(simd, WIDTH * input)),
    );
    for sum in &mut sums {
        *sum = sum.max(0);
    }
    sums
}

/// The merit of the play with these inputs.
#[inline(always)]
pub(crate) fn merit<V: Simd>(hidden: [Row<V>; WIDTH], [cell, first, second]: [usize; 3]) -> i32 {
    WEIGHTS.merit(hidden, [WIDTH * cell, WIDTH * first, WIDTH * second])
}

/// Gives each input of a node.
#[inline(always)]
pub(crate) fn of_node(node: &Node<u64>, target: i32, mut add: impl FnMut(usize)) {
    let layout = &STANDARD;
    let discs = node.mine | node.theirs;
    let empty = layout.empty(discs).count_ones() as i32;
    add(TARGETS + 2 * (target.clamp(-7, 8) + 7) as usize + empty as usize % 2);
    add(HORIZONS + 2 * horizon(empty, target).clamp(0, 31) as usize + usize::from(target > 0));

    // Each column's height, and who owns its top two discs.
    for column in 0..7 {
        let height = (!discs >> (8 * column)).trailing_zeros() as usize;
        let top_two = (usize::from((node.mine >> (8 * column)) as u8) << 2 >> height) & 3;
        add(COLUMNS + 28 * column + 4 * height + top_two);
    }

    // Each threat, and whose it is.
    let open = layout.up_to_lowest(node.my_threats & node.their_threats) & !discs;
    for bit in SetBits((node.my_threats | node.their_threats) & open) {
        let owners = (node.my_threats >> bit & 1) + 2 * (node.their_threats >> bit & 1);
        add(THREATS + 3 * bit + owners as usize - 1);
    }

    // Each sideways line that a player has begun and can finish, and whether it has two discs.
    let mine = begun_lines(layout, node.mine, open & !node.my_threats);
    let theirs = begun_lines(layout, node.theirs, open & !node.their_threats);
    for (rows, (begun, half_done)) in [(MY_LINES, mine), (THEIR_LINES, theirs)] {
        for bit in SetBits(begun) {
            add(rows + 2 * bit + (half_done >> bit & 1) as usize);
        }
    }
}

/// The inputs of the play on `cell`, which leaves its player with `threats`: one for the cell, and
/// one each for the first two threats that are new.
#[inline(always)]
pub(crate) fn of_play(node: &Node<u64>, target: i32, cell: u64, threats: u64) -> [usize; 3] {
    // Whether the player began the game, and whether the aim is to win or to hold out.
    let role = 2 * ((node.mine | node.theirs).count_ones() as usize % 2) + usize::from(target > 0);
    let rows = PLAYS + role * ROLE_INPUTS;
    let new = threats & !node.my_threats;
    let first = (new | 1 << 56).trailing_zeros();
    let others = new & new.wrapping_sub(1);
    let second = (others | 1 << 56).trailing_zeros();
    [
        rows + cell.trailing_zeros() as usize,
        rows + 56 + first as usize,
        rows + 56 + second as usize,
    ]
}

/// The lines of `discs` and `open` cells with at least one disc, and those with at least two.
///
/// Level lines have the low 32 bits. Rising lines start in the low rows and falling ones in the
/// high rows, so they share the rest.
#[inline(always)]
fn begun_lines(layout: &Layout<u64>, discs: u64, open: u64) -> (u64, u64) {
    let (mut begun, mut half_done) = (0, 0);
    for step in layout.sideways() {
        let lines = layout.line_starts(discs | open, step);
        let (either, both) = (discs | discs >> step, discs & discs >> step);
        let (far_either, far_both) = (either >> (2 * step), both >> (2 * step));
        let place = if step == layout.stride { 0 } else { 32 };
        begun |= (lines & (either | far_either)) << place;
        half_done |= (lines & (both | far_both | (either & far_either))) << place;
    }
    (begun, half_done)
}
