//! The discs that a player has left.

use crate::{Disc, Specials};

const OF_EACH_SPECIAL: usize = 2;

/// The discs that a player has left to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Hand([usize; Disc::ALL.len()]);

impl Hand {
    /// A hand without a disc.
    pub const EMPTY: Self = Self([0; Disc::ALL.len()]);

    /// This hand, but with `count` discs of a kind.
    #[must_use]
    pub const fn with(mut self, disc: Disc, count: usize) -> Self {
        self.0[disc as usize] = count;
        self
    }

    /// A hand of `total` discs, with two of each special kind among them.
    pub(crate) fn deal(total: usize, specials: Specials) -> Self {
        let deal = |hand: Self, disc: Disc| hand.with(disc, OF_EACH_SPECIAL);
        let hand = specials.iter().fold(Self::EMPTY, deal);
        hand.with(Disc::Ordinary, total - hand.total())
    }

    /// How many discs of a kind it holds.
    pub fn count(&self, disc: Disc) -> usize {
        self.0[disc as usize]
    }

    /// How many discs it holds in all.
    pub fn total(&self) -> usize {
        self.0.into_iter().fold(0, usize::saturating_add)
    }

    pub(crate) fn spend(&mut self, disc: Disc) {
        self.0[disc as usize] -= 1;
    }

    /// Takes back a disc from the grid, where every disc is ordinary.
    pub(crate) fn take_back(&mut self) {
        self.0[Disc::Ordinary as usize] += 1;
    }
}
