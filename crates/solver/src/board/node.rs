//! A position as the search holds it.

use super::{Bits, Layout, Word};
use crate::bounds::{Bounds, win_in};

/// A position from the side of the player to move, or one such position in each lane.
///
/// A *threat* is an empty cell that would complete a line, playable yet or not.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Node<B> {
    pub mine: B,
    pub theirs: B,
    pub my_threats: B,
    pub their_threats: B,
    /// The plays that do not lose at once.
    pub plays: B,
}

impl<W: Word> Node<W> {
    /// A hash of the whole position.
    pub fn hash(&self) -> u64 {
        (self.mine.hash().rotate_left(32) ^ self.theirs.hash()).hash()
    }

    /// The same node, of a grid that fits in 64 bits.
    #[inline(always)]
    pub fn to_u64(self) -> Node<u64> {
        self.map(|board| board.limb(0))
    }

    /// The node with each board converted.
    #[inline(always)]
    pub fn map<B>(self, convert: impl Fn(W) -> B) -> Node<B> {
        Node {
            mine: convert(self.mine),
            theirs: convert(self.theirs),
            my_threats: convert(self.my_threats),
            their_threats: convert(self.their_threats),
            plays: convert(self.plays),
        }
    }
}

impl<W: Word> Layout<W> {
    /// The node where the player to move has the discs `mine`.
    pub fn node_of(&self, mine: W, theirs: W) -> Node<W> {
        let empty = self.cells ^ (mine | theirs);
        let their_threats = self.completions(theirs) & empty;
        Node {
            mine,
            theirs,
            my_threats: self.completions(mine) & empty,
            their_threats,
            plays: self.safe_plays(self.playable(mine | theirs), their_threats),
        }
    }

    /// The nodes after dropping a disc on `cell`, which differs from lane to lane.
    #[inline(always)]
    pub fn child<B: Bits<W>>(&self, parent: &Node<W>, cell: B) -> Node<B> {
        let (mine, theirs) = (cell.splat(parent.theirs), cell.splat(parent.mine) | cell);
        let their_threats = self.completions(theirs) & self.empty(mine | theirs);
        Node {
            mine,
            theirs,
            my_threats: cell.splat(parent.their_threats) & !cell,
            their_threats,
            plays: self.safe_plays(self.playable(mine | theirs), their_threats),
        }
    }

    /// The cells that hold none of `discs`.
    #[inline(always)]
    pub fn empty<B: Bits<W>>(&self, discs: B) -> B {
        discs.splat(self.cells) ^ discs
    }

    /// What the next two plays show of a score. Unless that is exact, the node can be searched:
    /// its player cannot win at once, and need not lose at once.
    pub fn first_bounds(&self, node: &Node<W>) -> Bounds {
        let discs = node.mine | node.theirs;
        let empty = self.empty(discs).count();
        if node.my_threats & self.playable(discs) != W::NONE {
            Bounds::exactly(win_in(1, empty))
        } else if node.plays == W::NONE {
            Bounds::exactly(-win_in(2, empty))
        } else {
            Bounds {
                lower: -win_in(4, empty),
                upper: win_in(3, empty),
            }
        }
    }
}
