//! All the children of a node at once, one column to a lane.

use crate::board::{Bits, Key, Node, Shape};
use crate::score::win_in;
use crate::table::{Slot, Table};

/// A set of column indices, which iterates from the left.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ColumnSet(u32);

impl ColumnSet {
    #[inline(always)]
    pub fn insert(&mut self, column: usize) {
        self.0 |= 1 << column;
    }
}

impl Iterator for ColumnSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let column = (self.0 != 0).then_some(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(column)
    }
}

/// The positions after each safe play of a node.
pub(super) struct Children<'table, S: Shape> {
    /// The columns of the safe plays. The arrays mean nothing elsewhere.
    pub open: ColumnSet,
    /// Where the disc lands.
    pub cells: S::PerColumn<S::Word>,
    /// The threats of the player who dropped it.
    pub threats: S::PerColumn<S::Word>,
    /// The opponent's safe replies.
    pub replies: S::PerColumn<S::Word>,
    pub slots: S::PerColumn<Slot<'table, S::Word>>,
}

impl<S: Shape> Default for Children<'_, S> {
    #[inline(always)]
    fn default() -> Self {
        Self {
            open: ColumnSet::default(),
            cells: Default::default(),
            threats: Default::default(),
            replies: Default::default(),
            slots: Default::default(),
        }
    }
}

impl<'table, S: Shape> Children<'table, S> {
    /// Makes the children of `parent`, which has at least three `empty` cells. Stops with a lower
    /// bound as soon as one of them reaches `target` without a search.
    #[inline(always)]
    pub fn judge<L: Bits<S::Word>>(
        &mut self,
        shape: &S,
        parent: &Node<S::Word>,
        empty: i32,
        target: i32,
    ) -> Option<i32> {
        let layout = shape.layout();
        for vector in 0..layout.cols.div_ceil(L::LANES) {
            let first = vector * L::LANES;
            let cells = L::splat(parent.plays) & L::load(&shape.column_masks().as_ref()[first..]);
            let open = !cells.empty_lanes() & ((1 << L::LANES) - 1);
            if open == 0 {
                continue;
            }
            let child = layout.child(parent, cells);
            if open & child.plays.empty_lanes() != 0 {
                return Some(win_in(3, empty));
            }
            self.open.0 |= open << first;
            cells.store(&mut self.cells.as_mut()[first..]);
            child
                .their_threats
                .store(&mut self.threats.as_mut()[first..]);
            child.plays.store(&mut self.replies.as_mut()[first..]);

            let mut hopeful = open;
            if (empty - 1) % 2 == 1 {
                hopeful &= !layout.odd_threats(&child).empty_lanes();
            }
            if hopeful == 0 {
                continue;
            }
            let flawless = layout
                .flaws(&child, &layout.plan(&child, empty - 1))
                .empty_lanes();
            for column in ColumnSet((hopeful & flawless) << first) {
                let child = self.node(parent, column);
                let score = layout.guarantee(&child, &layout.plan(&child, empty - 1));
                if score >= target {
                    return Some(score);
                }
            }
        }
        None
    }

    /// Finds every child's place in the table, so that all their memory is fetched together.
    #[inline(always)]
    pub fn locate<L: Bits<S::Word>>(
        &mut self,
        shape: &S,
        parent: &Node<S::Word>,
        table: &'table Table,
    ) {
        let mut mine = S::PerColumn::<S::Word>::default();
        let mut theirs = mine;
        for vector in 0..shape.layout().cols.div_ceil(L::LANES) {
            let first = vector * L::LANES;
            if (self.open.0 >> first) & ((1 << L::LANES) - 1) != 0 {
                let key = shape.layout().key(&self.lanes::<L>(parent, first));
                key.mine.store(&mut mine.as_mut()[first..]);
                key.theirs.store(&mut theirs.as_mut()[first..]);
            }
        }
        for column in self.open {
            let key = Key {
                mine: mine[column],
                theirs: theirs[column],
            };
            self.slots[column] = table.slot(key.either_way(shape));
        }
    }

    /// The child in one column.
    #[inline(always)]
    pub fn node(&self, parent: &Node<S::Word>, column: usize) -> Node<S::Word> {
        self.lanes(parent, column)
    }

    /// The children from column `first` on.
    #[inline(always)]
    fn lanes<L: Bits<S::Word>>(&self, parent: &Node<S::Word>, first: usize) -> Node<L> {
        let cells = L::load(&self.cells.as_ref()[first..]);
        Node {
            mine: L::splat(parent.theirs),
            theirs: L::splat(parent.mine) | cells,
            my_threats: L::splat(parent.their_threats) & !cells,
            their_threats: L::load(&self.threats.as_ref()[first..]),
            plays: L::load(&self.replies.as_ref()[first..]),
        }
    }
}
