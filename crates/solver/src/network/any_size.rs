//! The network for every grid but 6×7. It is convolutional: all columns share its weights.
//!
//! Each column has a row of hidden units, to which one more row, the same for the whole grid, is
//! added. An input has a row of weights for the whole grid, and then one for each column that it
//! touches. Cells are described by their depth, which is how many discs must land before them, so
//! the same weights serve any height.

use fearless_simd::prelude::*;

use super::{Row, UNITS, Weights};
use crate::board::{Layout, Node, SetBits, Shape, Word};
use crate::bounds::horizon;
use crate::data::DataFile;

/// The patterns of a line: two bits for each cell.
pub const PATTERNS: usize = 256;
/// The rows of a line.
pub const LINE_ROWS: usize = 5;

// The first row of each kind of input. Lines come first.
/// The first row that belongs to no line.
pub const NODES: usize = LINE_ROWS * PATTERNS * 3 * 8;
const STACKS: usize = NODES + 4 * (8 + 32);
const EDGES: usize = STACKS + 2 * (4 * 10 * 5);
const SLOPES: usize = EDGES + 2 * (16 * 4 * 5);
const THREATS: usize = SLOPES + 2 * (2 * 7 * 7);
/// The first row that belongs to a play, and not to a node.
pub const PLAYS: usize = THREATS + 2 * (4 * 3 * 2 * 8);
const NEW_THREATS: usize = PLAYS + 4 * 4 * 16;
/// The number of rows of weights.
pub const ROWS: usize = NEW_THREATS + 4 * ROLE_THREATS;
const ROLE_THREATS: usize = 4 * 2 * 4 + 1;

/// What takes the inputs of a node.
pub(crate) trait Inputs {
    /// Takes the `N` rows from `first` on: one for the grid, and then those of `column` onwards.
    fn add<const N: usize>(&mut self, first: usize, column: usize);
}

/// The hidden layer.
pub(crate) struct Hidden<S: Shape, V: Simd> {
    weights: Weights<{ ROWS * UNITS }>,
    grid: Row<V>,
    columns: S::PerColumn<Row<V>>,
}

impl<S: Shape, V: Simd> Inputs for Hidden<S, V> {
    #[inline(always)]
    fn add<const N: usize>(&mut self, first: usize, column: usize) {
        let rows: [_; N] = self.weights.rows(self.grid.token(), first);
        self.grid = self.grid.saturating_add(rows[0]);
        let columns = &mut self.columns.as_mut()[column..][..N - 1];
        for index in 1..N {
            columns[index - 1] = columns[index - 1].saturating_add(rows[index]);
        }
    }
}

impl<S: Shape, V: Simd> Hidden<S, V> {
    /// The layer before any input, if the weights are there.
    #[inline(always)]
    pub fn new(simd: V) -> Option<Self> {
        Some(Self {
            weights: Weights(DataFile::Network.bytes()?.try_into().ok()?),
            grid: Row::splat(simd, 0),
            columns: S::per_column(Row::splat(simd, 0)),
        })
    }

    /// The merit of the play in `column`, which has these rows.
    #[inline(always)]
    pub fn merit(&self, column: usize, rows: [usize; 3]) -> i32 {
        let hidden = self.columns[column].saturating_add(self.grid).max(0);
        self.weights.merit([hidden], rows)
    }
}

/// A node and its target, as the network sees them.
pub(crate) struct View<'a, W> {
    layout: &'a Layout<W>,
    node: &'a Node<W>,
    target: i32,
    empty: i32,
    /// The empty cells that the game can reach: none lies above a threat of both players.
    open: W,
    /// The lowest free bit of each column.
    surface: W,
}

impl<'a, W: Word> View<'a, W> {
    #[inline(always)]
    pub fn new(layout: &'a Layout<W>, node: &'a Node<W>, target: i32) -> Self {
        let discs = node.mine | node.theirs;
        Self {
            layout,
            node,
            target,
            empty: layout.empty(discs).count(),
            open: layout.up_to_lowest(node.my_threats & node.their_threats) & !discs,
            surface: layout.surface(discs),
        }
    }

    /// Whether the player would get the upper cells as the grid fills, and whether the aim is to
    /// win or to hold out.
    #[inline(always)]
    fn role(&self) -> usize {
        2 * (self.empty as usize % 2) + usize::from(self.target > 0)
    }

    /// Gives each input of the node.
    #[inline(always)]
    pub fn of_node(&self, inputs: &mut impl Inputs) {
        let rows = NODES + (8 + 32) * self.role();
        let margin = (self.target - 1).max(-self.target);
        let horizon = horizon(self.empty, self.target);
        inputs.add::<1>(rows + (margin as usize).min(7), 0);
        inputs.add::<1>(rows + 8 + (horizon / 2).clamp(0, 31) as usize, 0);
        self.columns(inputs);
        self.threats(inputs);
        self.lines(inputs);
    }

    /// Each column's room and top discs, its place on the grid, and its neighbours' heights.
    #[inline(always)]
    fn columns(&self, inputs: &mut impl Inputs) {
        /// The difference in height to a neighbour, with 6 for none.
        const WALL: usize = 6;
        let Layout {
            rows, cols, stride, ..
        } = *self.layout;
        let (mut surface, mut mine) = (self.surface, self.node.mine);
        let (mut height, mut left) = (surface.limb(0).trailing_zeros(), WALL);
        for column in 0..cols {
            let top_two = ((mine.limb(0) << 2 >> height) & 3) as usize;
            (surface, mine) = (surface.down(stride), mine.down(stride));
            let next = surface.limb(0).trailing_zeros();
            let is_last = column + 1 == cols;
            let right = if is_last { WALL } else { slope(height, next) };

            let room = (rows - height) as usize;
            let stack = if height == 0 { 4 } else { top_two };
            let stack = (self.role() * 10 + room.min(8 + room % 2)) * 5 + stack;
            inputs.add::<2>(STACKS + 2 * stack, column);
            let edges = 4 * column.min(3) + (cols - 1 - column).min(3);
            let place = (4 * edges + (height as usize).min(3)) * 5 + room.min(4);
            inputs.add::<2>(EDGES + 2 * place, column);
            inputs.add::<2>(SLOPES + 2 * ((7 * left + right) * 2 + room % 2), column);
            (height, left) = (next, slope(next, height));
        }
    }

    /// Each threat: whose it is, its depth, and whether it is an upper cell.
    #[inline(always)]
    fn threats(&self, inputs: &mut impl Inputs) {
        let Node {
            my_threats,
            their_threats,
            ..
        } = *self.node;
        for bit in SetBits((my_threats | their_threats) & self.open) {
            let owners = at(my_threats, bit) + 2 * at(their_threats, bit) - 1;
            let column = self.layout.column_of(bit);
            let depth = ((self.open & W::narrow((1 << bit) - 1))
                >> (column as u32 * self.layout.stride))
                .limb(0)
                .count_ones() as usize;
            let kind = (3 * self.role() + owners) * 2 + at(self.layout.upper, bit);
            inputs.add::<2>(THREATS + 2 * (8 * kind + depth.min(7)), column);
        }
    }

    /// Each sideways line that a player has begun and can finish. Each of its cells is a disc, or
    /// has a depth of 0, 1 or more.
    #[inline(always)]
    fn lines(&self, inputs: &mut impl Inputs) {
        let (layout, node) = (self.layout, self.node);
        let (playable, next) = (self.surface, (self.surface & layout.cells).up(1));
        let (low, high) = (self.open & !next, self.open & !playable);
        let players = [
            (node.mine, node.my_threats),
            (node.theirs, node.their_threats),
        ];
        for (player, &(discs, threats)) in players.iter().enumerate() {
            let usable = self.open & !threats;
            for direction in 0..3 {
                let step = layout.sideways()[direction];
                let begun =
                    layout.line_starts(discs | usable, step) & !layout.line_starts(usable, step);
                let kind = 8 * direction + 4 * player + 2 * (self.empty as usize % 2);
                let cells = 1 | 1 << step;
                let cells = cells | u64::wrapping_shl(cells, 2 * step);
                for bit in SetBits(begun) {
                    let (low, high) = (low >> bit as u32, high >> bit as u32);
                    let spread = (low.limb(0) & cells) | (high.limb(0) & cells) << 1;
                    let pairs = spread | spread >> (step - 2);
                    let pattern = (pairs & 15) | (pairs.wrapping_shr(2 * step) & 15) << 4;
                    let line = (kind + at(layout.upper, bit)) * PATTERNS + pattern as usize;
                    inputs.add::<LINE_ROWS>(LINE_ROWS * line, layout.column_of(bit));
                }
            }
        }
    }

    /// The rows of the play on `cell`, which leaves its player with `threats`, the opponent with
    /// `replies`, and `flaws` in the plan to follow up. One row is for the play, and one each for
    /// the first two threats that are new.
    #[inline(always)]
    pub fn of_play(&self, cell: W, threats: W, replies: W, flaws: W) -> [usize; 3] {
        let is_forcing = usize::from(replies.without_lowest() == W::NONE);
        let is_upper = usize::from(cell & self.layout.upper != W::NONE);
        let kind = 4 * self.role() + 2 * is_forcing + is_upper;
        let play = PLAYS + 16 * kind + (flaws.count() as usize).min(15);

        let new = threats & !self.node.my_threats & self.open;
        let rows = NEW_THREATS + ROLE_THREATS * self.role();
        let others = new.without_lowest();
        let second = others ^ others.without_lowest();
        [
            play,
            rows + self.new_threat(cell, threats, new ^ others),
            rows + self.new_threat(cell, threats, second),
        ]
    }

    /// The depth of a new `threat`, whether it is an upper cell, and what threats are near it.
    #[inline(always)]
    fn new_threat(&self, cell: W, threats: W, threat: W) -> usize {
        if threat == W::NONE {
            return ROLE_THREATS - 1;
        }
        let is_in = |area: W| usize::from(threat & area != W::NONE);
        let surface = self.surface.plus(cell) & self.layout.cells;
        let near = surface | surface.up(1);
        let depth = is_in(!surface) + is_in(!near) + is_in(!(near | surface.up(2)));
        let theirs = self.node.their_threats;
        let company = is_in(!self.layout.up_to_lowest(theirs))
            .max(2 * is_in(threats.up(1) | threats.down(1)))
            .max(3 * is_in(theirs.up(1)));
        4 * (2 * depth + is_in(self.layout.upper)) + company
    }
}

/// One bit of a board.
#[inline(always)]
fn at(board: impl Word, bit: usize) -> usize {
    (board >> bit as u32).limb(0) as usize & 1
}

/// How much higher a `neighbour` is, from 0 for two or more lower, to 5 for three or more higher.
#[inline(always)]
fn slope(height: u32, neighbour: u32) -> usize {
    (neighbour + 2).saturating_sub(height).min(5) as usize
}
