//! What a proof depends on, so that it can serve other positions (Ginsberg's partition search).
//!
//! A player's *assets* are the cells that they hold, and the lines that they have blocked by
//! holding one of their cells. A proof that a player reaches some score uses only a few assets:
//! the discs of the threats that it relies on, and the blocks on those lines that the opponent
//! gets to fill. Its *requirements* are that subset. In any position with the same column heights where
//! that player has those assets, the same plays prove the same score.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, Not};

/// A set of cells and lines, packed as a [`Shape`](super::Shape) sees fit.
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

/// Lines by their first cells, in the order of [`Layout::steps`](super::Layout::steps).
pub(crate) type Lines<W> = [W; 4];
