//! What a proof depends on, so that it can serve other positions (Ginsberg's partition search).
//!
//! A player's *assets* are the cells that they hold, and the lines that they have blocked by
//! holding one of their cells. A proof that a player reaches some score uses only a few assets:
//! the discs of the threats that it relies on, and the blocks on those lines that the opponent
//! gets to fill. Its *requirements* are that subset. In any position with the same column heights where
//! that player has those assets, the same plays prove the same score.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, Not};

use super::{Bits, Layout, Node, Shape, Word};

/// A set of cells and lines, packed as a [`Shape`] sees fit.
pub(crate) trait AssetSet:
    Copy + Debug + Send + Sync + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    /// The number of words.
    const WORDS: usize;
    /// The empty set.
    const NONE: Self;

    /// The set whose words `word` gives.
    fn from_words(word: impl FnMut(usize) -> u64) -> Self;
    /// One of the words.
    fn word(&self, index: usize) -> u64;
}

/// A set of cells and lines in `N` words.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Assets<const N: usize>(pub [u64; N]);

impl<const N: usize> AssetSet for Assets<N> {
    const WORDS: usize = N;
    const NONE: Self = Self([0; N]);

    #[inline(always)]
    fn from_words(word: impl FnMut(usize) -> u64) -> Self {
        Self(std::array::from_fn(word))
    }

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.0[index]
    }
}

impl<const N: usize> BitAnd for Assets<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::from_words(|index| self.0[index] & other.0[index])
    }
}

impl<const N: usize> BitOr for Assets<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::from_words(|index| self.0[index] | other.0[index])
    }
}

impl<const N: usize> Not for Assets<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_words(|index| !self.0[index])
    }
}

/// Lines by their first cells, in the order of [`Layout::steps`].
pub(crate) type Lines<W> = [W; 4];

/// The assets that holding `discs` gives.
#[inline(always)]
pub(crate) fn assets_of<S: Shape>(shape: &S, discs: S::Word) -> S::Assets {
    let layout = shape.layout();
    let blocked = |step| {
        layout.line_starts(layout.cells, step) ^ layout.line_starts(layout.empty(discs), step)
    };
    shape.pack(discs, layout.steps().map(blocked))
}

/// What the opponent needs so that the player to move, with `discs` on the grid, has no line and
/// makes none with the next disc: a block on each line that is full or that one play would fill.
#[inline(always)]
pub(crate) fn assets_to_survive<S: Shape>(shape: &S, discs: S::Word) -> S::Assets {
    let layout: &Layout<S::Word> = shape.layout();
    let soon = discs | layout.playable(discs);
    let mut lines = [S::Word::NONE; 4];
    for (lines, step) in lines.iter_mut().zip(layout.steps()) {
        let both = discs & discs.down(step);
        let all_but_one = (discs & soon.down(step)) | (soon & discs.down(step));
        *lines = (both & all_but_one.down(2 * step)) | (all_but_one & both.down(2 * step));
    }
    shape.pack(S::Word::NONE, lines)
}

/// What the opponent needs to win at once after each play that is not safe.
#[inline(always)]
pub(crate) fn assets_to_punish<S: Shape>(shape: &S, node: &Node<S::Word>) -> S::Assets {
    let (layout, discs) = (shape.layout(), node.mine | node.theirs);
    let playable = layout.playable(discs);
    if node.plays == playable {
        return S::Assets::NONE;
    }
    let urgent = node.their_threats & playable;
    let uncovered = (urgent | playable.unless(urgent)).up(1);
    let threats = urgent | (node.their_threats & uncovered);
    let their_lines = layout.line_cells(node.theirs | threats) & node.theirs;
    shape.pack_cells(their_lines) | assets_to_survive(shape, discs)
}
