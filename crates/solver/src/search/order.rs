//! The order in which plays are tried. It decides how long a search takes, never its result.

use super::NullWindow;
use super::children::{Children, ColumnSet};
use crate::board::{Bits, Shape, Word};
use crate::network::{self, Units, inputs};

/// Plays are ordered carefully only at this horizon or beyond. Nearer, it costs more than it saves.
const CAREFUL_HORIZON: i32 = 9;
const COLUMN_BITS: u32 = 5;

/// The plays not yet tried. Each is a positive ordering score, with its column in the low bits.
pub(super) struct MovePicker<S: Shape>(S::PerColumn<i32>);

impl<S: Shape> MovePicker<S> {
    /// Ranks the children in the columns `open`.
    #[cfg_attr(optimised, inline(always))]
    pub fn new<U: Units>(
        zeros: U,
        shape: &S,
        window: &NullWindow<S>,
        children: &Children<S>,
        open: ColumnSet,
    ) -> Self {
        let mut picker = Self(Default::default());
        let is_careful = open.len() > 1 && window.horizon() >= CAREFUL_HORIZON;
        if is_careful && S::IS_STANDARD {
            let (node, target) = (window.node.to_u64(), window.target);
            let hidden = network::hidden_layer(zeros, &node, target);
            for column in open {
                let (cell, threats) = (children.cells[column], children.threats[column]);
                let rows = inputs::of_play(&node, target, cell.limb(0), threats.limb(0));
                picker.set(column, network::merit(hidden, rows) + (1 << 23));
            }
            return picker;
        }
        for column in open {
            // A threat straight above one of the opponent's is seldom reached.
            let threats = children.threats[column] & !window.node.their_threats.up(1);
            let mut merit = threats.count();
            if is_careful {
                merit = 7
                    * (merit + strong_threats(shape, window, children.cells[column], threats))
                    + open_lines(shape, window, children.cells[column]);
            }
            let from_edge = column.min(shape.layout().cols - 1 - column) as i32;
            picker.set(column, 16 * merit + from_edge + 1);
        }
        picker
    }

    #[cfg_attr(optimised, inline(always))]
    fn set(&mut self, column: usize, merit: i32) {
        self.0[column] = merit << COLUMN_BITS | column as i32;
    }

    /// Takes the most promising play.
    #[cfg_attr(optimised, inline(always))]
    pub fn pop(&mut self) -> Option<usize> {
        let mut best = 0;
        for &rank in self.0.as_ref() {
            best = best.max(rank);
        }
        let column = (best & ((1 << COLUMN_BITS) - 1)) as usize;
        self.0[column] = 0;
        (best != 0).then_some(column)
    }
}

/// How many of `threats` are on the rows that the player would get as the grid fills, plus how
/// many are one disc from playable once `cell` is taken.
#[cfg_attr(optimised, inline(always))]
fn strong_threats<S: Shape>(
    shape: &S,
    window: &NullWindow<S>,
    cell: S::Word,
    threats: S::Word,
) -> i32 {
    let layout = shape.layout();
    let own_rows = if window.empty % 2 == 0 {
        !layout.upper
    } else {
        layout.upper
    };
    let near = layout.surface(window.discs() | cell).up(1);
    (threats & own_rows).count() + (threats & near).count()
}

/// How many sideways lines through `cell` are open to the player, plus how many to the opponent.
#[cfg_attr(optimised, inline(always))]
fn open_lines<S: Shape>(shape: &S, window: &NullWindow<S>, cell: S::Word) -> i32 {
    let layout = shape.layout();
    let mut lines = 0;
    for step in layout.sideways() {
        let pair = cell | cell.down(step);
        let through = pair | pair.down(2 * step);
        for blockers in [window.node.mine, window.node.theirs] {
            lines += (layout.line_starts(layout.empty(blockers), step) & through).count();
        }
    }
    lines
}
