//! All the children of a node, computed at once with one vector lane for each column.

use super::NullWindow;
use crate::board::{Bits, Node, Shape, Word};

/// A set of column indices, which iterates from the left.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ColumnSet(u32);

impl ColumnSet {
    #[cfg_attr(optimised, inline(always))]
    pub fn insert(&mut self, column: usize) {
        self.0 |= 1 << column;
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn remove(&mut self, column: usize) {
        self.0 &= !(1 << column);
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// Drops the columns to the right of the middle of `cols`.
    pub fn keep_left_half(&mut self, cols: usize) {
        self.0 &= (1 << cols.div_ceil(2)) - 1;
    }
}

impl Iterator for ColumnSet {
    type Item = usize;

    #[cfg_attr(optimised, inline(always))]
    fn next(&mut self) -> Option<usize> {
        let column = (self.0 != 0).then_some(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(column)
    }
}

/// The positions after each safe play of a node.
pub(super) struct Children<'a, S: Shape> {
    shape: &'a S,
    parent: &'a NullWindow<S>,
    /// The columns of the safe plays. The arrays below are meaningless for other columns.
    pub columns: ColumnSet,
    /// The safe plays that leave the opponent no safe reply.
    winning: ColumnSet,
    /// Where the disc lands.
    pub cells: S::PerColumn<S::Word>,
    /// The threats of the player who dropped it.
    pub threats: S::PerColumn<S::Word>,
    /// The opponent's safe replies.
    pub replies: S::PerColumn<S::Word>,
    /// What stops the player from following up, once [`Self::with_plan`] has looked.
    pub flaws: S::PerColumn<S::Word>,
    /// The disc, and the reply too if it is forced.
    steps: S::PerColumn<S::Word>,
}

impl<'a, S: Shape> Children<'a, S> {
    /// The children of `parent`, which has at least two empty cells.
    #[cfg_attr(optimised, inline(always))]
    pub fn new<L: Bits<S::Word>>(vector: L, shape: &'a S, parent: &'a NullWindow<S>) -> Self {
        let (none, blank) = (ColumnSet::default(), S::per_column(S::Word::NONE));
        let mut children = Self {
            shape,
            parent,
            columns: none,
            winning: none,
            cells: blank,
            threats: blank,
            replies: blank,
            flaws: blank,
            steps: blank,
        };
        for index in 0..shape.layout().cols.div_ceil(L::LANES) {
            let first = index * L::LANES;
            let columns = vector.load(&shape.column_masks().as_ref()[first..]);
            let cells = vector.splat(parent.node.plays) & columns;
            let lanes = !cells.empty_lanes() & ((1 << L::LANES) - 1);
            let child = shape.layout().child(&parent.node, cells);
            let forced = child.plays.unless(child.plays.without_lowest());
            children.columns.0 |= lanes << first;
            children.winning.0 |= (lanes & child.plays.empty_lanes()) << first;
            cells.store(&mut children.cells.as_mut()[first..]);
            child
                .their_threats
                .store(&mut children.threats.as_mut()[first..]);
            child.plays.store(&mut children.replies.as_mut()[first..]);
            (cells | forced).store(&mut children.steps.as_mut()[first..]);
        }
        children
    }

    /// A column whose play leaves the opponent no safe reply.
    #[cfg_attr(optimised, inline(always))]
    pub fn without_reply(&self) -> Option<usize> {
        { self.winning }.next()
    }

    /// The columns after which the player can follow up, and so cannot lose.
    #[cfg_attr(optimised, inline(always))]
    pub fn with_plan<L: Bits<S::Word>>(&mut self, vector: L) -> ColumnSet {
        let layout = self.shape.layout();
        let mut columns = 0;
        for index in 0..layout.cols.div_ceil(L::LANES) {
            let first = index * L::LANES;
            let flaws = layout.plan_flaws(&self.nodes(vector, first), self.parent.empty - 1);
            columns |= flaws.empty_lanes() << first;
            flaws.store(&mut self.flaws.as_mut()[first..]);
        }
        ColumnSet(columns & self.columns.0)
    }

    /// The discs on the grid after the play in `column` and, if it is forced, the reply.
    #[cfg_attr(optimised, inline(always))]
    pub fn discs_at_next_choice(&self, column: usize) -> S::Word {
        self.parent.discs() | self.steps[column]
    }

    /// The opponent's window after the play in `column`.
    #[cfg_attr(optimised, inline(always))]
    pub fn window(&self, column: usize) -> NullWindow<S> {
        self.parent.after(
            self.shape,
            self.cells[column],
            self.nodes(S::Word::NONE, column),
        )
    }

    /// The children from column `first` on.
    #[cfg_attr(optimised, inline(always))]
    fn nodes<L: Bits<S::Word>>(&self, vector: L, first: usize) -> Node<L> {
        let (parent, cells) = (
            &self.parent.node,
            vector.load(&self.cells.as_ref()[first..]),
        );
        Node {
            mine: vector.splat(parent.theirs),
            theirs: vector.splat(parent.mine) | cells,
            my_threats: vector.splat(parent.their_threats) & !cells,
            their_threats: vector.load(&self.threats.as_ref()[first..]),
            plays: vector.load(&self.replies.as_ref()[first..]),
        }
    }
}
