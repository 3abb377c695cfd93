//! A labelled position, and what a network sees of it.

use crate::Size;
use crate::board::Layout;
use crate::network::any_size::{self, Inputs, LINE_ROWS, PATTERNS, View};
use crate::network::standard::{self, WIDTH};

/// A position in which some play reaches the target.
#[derive(Clone, Debug)]
pub struct Sample {
    /// The grid.
    pub size: Size,
    /// The discs of the player to move, as a bitboard.
    pub mine: u128,
    /// The opponent's discs.
    pub theirs: u128,
    /// The score to reach.
    pub target: i32,
    /// For each column, the nodes to search its play from an empty table. That is negative if the
    /// play did not reach the target, and 0 if it is not safe.
    pub costs: Vec<i32>,
}

/// One of the two networks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// The one for 6×7.
    Standard,
    /// The one for all other grids.
    AnySize,
}

impl Model {
    /// The network that orders plays on a grid.
    pub fn of(size: Size) -> Self {
        match size {
            Size::STANDARD => Self::Standard,
            _ => Self::AnySize,
        }
    }

    /// The number of rows of weights, and the first that belongs to a play.
    pub fn rows(self) -> (usize, usize) {
        match self {
            Self::Standard => (standard::ROWS, WIDTH * standard::PLAYS),
            Self::AnySize => (any_size::ROWS, any_size::PLAYS),
        }
    }

    /// Two numbers that a row shares with similar rows, if it has any. Training gives each such
    /// group weights of its own, so that a rare line learns from its common relatives.
    pub fn groups(self, row: usize) -> Option<[usize; 2]> {
        let (line, part) = (row / LINE_ROWS, row % LINE_ROWS);
        let (kind, pattern) = (line / PATTERNS, line % PATTERNS);
        let without_parities = kind / 4 * PATTERNS + pattern;
        let without_depths = (6 + kind) * PATTERNS + ((pattern | pattern >> 1) & 0b0101_0101);
        let groups = [without_parities, without_depths].map(|group| group * LINE_ROWS + part);
        (self == Self::AnySize && row < any_size::NODES).then_some(groups)
    }
}

/// The sums that a network works out for a sample.
#[derive(Debug, Default)]
pub struct Features {
    /// Each row of weights, and the row of the hidden layer that it is added to. Row 0 of that
    /// layer is then added to all the others.
    pub sums: Vec<(usize, usize)>,
    /// The parts of the plays' merits.
    pub terms: Vec<Term>,
}

/// One dot product in the merit of a play.
#[derive(Debug)]
pub struct Term {
    /// The play.
    pub column: usize,
    /// The row of the hidden layer.
    pub hidden: usize,
    /// The rows of weights whose sum it is multiplied by.
    pub rows: [usize; 3],
}

impl Inputs for Features {
    fn add<const N: usize>(&mut self, first: usize, column: usize) {
        self.sums.push((first, 0));
        self.sums
            .extend((1..N).map(|index| (first + index, column + index)));
    }
}

impl Sample {
    /// Swaps left and right.
    pub fn mirror(&mut self) {
        let layout = Layout::<u128>::new(self.size);
        (self.mine, self.theirs) = (layout.mirror(self.mine), layout.mirror(self.theirs));
        self.costs.reverse();
    }

    /// Overwrites `features` with those of this sample.
    pub fn describe(&self, features: &mut Features) {
        features.sums.clear();
        features.terms.clear();
        let layout = Layout::<u128>::new(self.size);
        let node = layout.node_of(self.mine, self.theirs);
        let view = View::new(&layout, &node, self.target);
        match Model::of(self.size) {
            Model::AnySize => view.of_node(features),
            Model::Standard => standard::of_node(&node.to_u64(), self.target, |input| {
                let sums = (0..WIDTH).map(|part| (WIDTH * input + part, 1 + part));
                features.sums.extend(sums);
            }),
        }
        let empty = layout.empty(self.mine | self.theirs).count_ones() as i32;
        for column in (0..layout.cols).filter(|&column| self.costs[column] != 0) {
            let cell = node.plays & layout.column(column);
            let child = layout.child(&node, cell);
            let mut add = |hidden, rows| {
                features.terms.push(Term {
                    column,
                    hidden,
                    rows,
                })
            };
            match Model::of(self.size) {
                Model::AnySize => {
                    let flaws = layout.plan_flaws(&child, empty - 1);
                    add(
                        1 + column,
                        view.of_play(cell, child.their_threats, child.plays, flaws),
                    );
                }
                Model::Standard => {
                    let threats = child.their_threats as u64;
                    let inputs =
                        standard::of_play(&node.to_u64(), self.target, cell as u64, threats);
                    (0..WIDTH)
                        .for_each(|part| add(1 + part, inputs.map(|input| WIDTH * input + part)));
                }
            }
        }
    }
}
