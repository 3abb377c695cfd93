//! The game as the guide sees it, in which only the turns that offer a choice count.

use crate::board::{Bits, Layout, Node, Word};
use crate::bounds::win_in;

/// One of the players, by whether they move with an even or an odd number of cells empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    Even,
    Odd,
}

impl Seat {
    /// The opponent.
    pub fn other(self) -> Self {
        match self {
            Self::Even => Self::Odd,
            Self::Odd => Self::Even,
        }
    }

    pub(super) fn index(self) -> usize {
        self as usize
    }
}

/// A position whose player has a safe play, and that player's target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub node: Node<u128>,
    pub target: i32,
    empty: i32,
    /// How many cells and lines stop the opponent from following up.
    pub(super) flaws: usize,
}

/// What a play leads to, once the forced plays after it are made.
#[derive(Clone, Copy, Debug)]
pub(super) enum Next {
    /// This seat reaches its target, which takes no search to see.
    Won(Seat),
    Open(Turn),
}

impl Turn {
    #[inline(always)]
    pub fn new(layout: &Layout<u128>, node: Node<u128>, target: i32) -> Self {
        let empty = layout.empty(node.mine | node.theirs).count();
        Self {
            node,
            target,
            empty,
            flaws: layout.plan_flaws(&node, empty).count() as usize,
        }
    }

    /// The player to move.
    #[inline(always)]
    pub fn mover(&self) -> Seat {
        [Seat::Even, Seat::Odd][self.empty as usize % 2]
    }

    /// The seat that reaches its target, given whether the mover does.
    #[inline(always)]
    pub(super) fn winner(&self, mover_succeeds: bool) -> Seat {
        match mover_succeeds {
            true => self.mover(),
            false => self.mover().other(),
        }
    }

    /// Each seat's discs, and each seat's threats.
    #[inline(always)]
    pub(super) fn boards(&self) -> [[u128; 2]; 2] {
        let node = &self.node;
        match self.mover() {
            Seat::Even => [
                [node.mine, node.theirs],
                [node.my_threats, node.their_threats],
            ],
            Seat::Odd => [
                [node.theirs, node.mine],
                [node.their_threats, node.my_threats],
            ],
        }
    }

    /// Makes the safe play on `cell`, and every forced play after it.
    #[inline(always)]
    pub(super) fn after(&self, layout: &Layout<u128>, mut cell: u128) -> Next {
        let mut turn = *self;
        loop {
            turn.node = layout.child(&turn.node, cell);
            (turn.empty, turn.target) = (turn.empty - 1, 1 - turn.target);
            cell = turn.node.plays;
            let (least, most) = match cell {
                0 => (-win_in(2, turn.empty), -win_in(2, turn.empty)),
                _ => (-win_in(4, turn.empty), win_in(3, turn.empty)),
            };
            if least >= turn.target || most < turn.target {
                return Next::Won(turn.winner(least >= turn.target));
            }
            if cell.without_lowest() != 0 {
                break;
            }
        }
        let turn = Self::new(layout, turn.node, turn.target);
        let node = &turn.node;
        if turn.flaws == 0 && -layout.guarantee(node, &layout.plan(node, turn.empty)) < turn.target
        {
            return Next::Won(turn.winner(false));
        }
        Next::Open(turn)
    }
}
