//! Keys that name a position by what can still happen in it.
//!
//! The rest of a game depends only on the heights of the columns and on the sets of empty cells
//! that would give each player a line. A key spells those out and forgets all else, so many
//! positions share one, and all that do have the same score. It is stored whole, never hashed.

use super::{Bits, Layout, Node, Shape, Word};

/// For each player, the threats and the discs that still matter. Both words also have the lowest
/// free bit of each column, which as the lowest bit that they share gives its height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key<B> {
    pub mine: B,
    pub theirs: B,
}

impl<W: Word> Layout<W> {
    /// The key of a node whose player cannot win at once.
    #[inline(always)]
    pub fn key<B: Bits<W>>(&self, node: &Node<B>) -> Key<B> {
        let discs = node.mine | node.theirs;
        let surface = self.surface(discs);
        let open = self.reachable(node) & !discs;
        // The surface hides a playable threat, so the discs of its line must stay in the key.
        let their_threats = node.their_threats & !surface;
        Key {
            mine: surface | self.prospects(node.mine, node.my_threats, open),
            theirs: surface | self.prospects(node.theirs, their_threats, open),
        }
    }

    /// The cells that a game can reach. None goes past a cell that wins for whoever takes it.
    #[inline(always)]
    pub fn reachable<B: Bits<W>>(&self, node: &Node<B>) -> B {
        self.up_to_lowest(node.my_threats & node.their_threats)
    }

    /// A player's `threats`, and those `discs` that lie on a line which `open` cells can complete.
    ///
    /// A line through one of the player's own threats is left out: taking that cell wins anyway.
    #[inline(always)]
    fn prospects<B: Bits<W>>(&self, discs: B, threats: B, open: B) -> B {
        (self.line_cells(discs | (open & !threats)) & discs) | (threats & open)
    }
}

impl<W: Word> Key<W> {
    /// The same key for a position and its mirror image, whose scores are equal.
    #[inline(always)]
    pub fn either_way(self, shape: &impl Shape<Word = W>) -> Self {
        let mirrored = Self {
            mine: shape.mirror(self.mine),
            theirs: shape.mirror(self.theirs),
        };
        // Any rule that picks the same one of the two will do, and a rare tie costs only time.
        let smaller = mirrored.mine.plus(mirrored.theirs) < self.mine.plus(self.theirs);
        std::hint::select_unpredictable(smaller, mirrored, self)
    }

    /// Well-mixed high bits, which choose a place in a table and prove nothing.
    #[inline(always)]
    pub fn hash(self) -> u64 {
        let mut hash = 0_u64;
        for limb in 0..W::LIMBS {
            let product = u128::from(self.mine.limb(limb) ^ hash ^ 0x9E37_79B9_7F4A_7C15)
                * u128::from(self.theirs.limb(limb) ^ 0xD6E8_FEB8_6659_FD93);
            hash = product as u64 ^ (product >> 64) as u64;
        }
        hash
    }
}
