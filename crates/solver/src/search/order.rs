//! The order in which plays are tried. It decides how long a search takes, never its result.

use super::children::Children;
use crate::board::{Bits, Node, Shape, Word};

/// The plays not yet tried. Each is a positive merit with its column in the low bits.
pub(super) struct Ranking<S: Shape> {
    ranks: S::PerColumn<i32>,
    is_done: bool,
}

const COLUMN_BITS: u32 = 5;

impl<S: Shape> Ranking<S> {
    /// Ranks the children of a node with `empty` cells.
    #[inline(always)]
    pub fn new(shape: &S, node: &Node<S::Word>, children: &Children<S>, empty: i32) -> Self {
        let layout = shape.layout();
        let mut ranks = S::PerColumn::<i32>::default();
        let my_rows = if empty % 2 == 0 {
            !layout.upper
        } else {
            layout.upper
        };
        for column in children.open {
            let (cell, threats) = (children.cells[column], children.threats[column]);
            let useful = threats & !node.their_threats.up(1);
            let near = layout.surface(node.mine | node.theirs | cell).up(1);
            let mut lines = 0;
            for step in layout.sideways() {
                let pair = cell | cell.down(step);
                let through = pair | pair.down(2 * step);
                lines += (layout.line_starts(layout.empty(node.mine), step) & through).count();
                lines += (layout.line_starts(layout.empty(node.theirs), step) & through).count();
            }
            let merit =
                7 * (useful.count() + (useful & my_rows).count() + (useful & near).count()) + lines;
            let centre = column.min(layout.cols - 1 - column) as i32;
            ranks[column] = (1 + 16 * merit + centre) << COLUMN_BITS | column as i32;
        }
        Self {
            ranks,
            is_done: false,
        }
    }

    /// Drops a play that needs no search.
    #[inline(always)]
    pub fn remove(&mut self, column: usize) {
        self.ranks[column] = 0;
    }

    /// Takes the most promising play.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        let mut best = 0;
        for &rank in self.ranks.as_ref() {
            best = best.max(rank);
        }
        self.is_done = best == 0;
        let column = (best & ((1 << COLUMN_BITS) - 1)) as usize;
        self.remove(column);
        (best != 0).then_some(column)
    }

    /// Whether [`Self::pop`] has run out.
    #[inline(always)]
    pub fn is_done(&self) -> bool {
        self.is_done
    }
}
