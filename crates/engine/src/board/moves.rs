//! Plays and hands in their compact forms.

use gridwright_rules::{Column, Disc, Play};

/// A kind of disc. A new [`Disc`] needs one here, and its effect in `Board::drop_disc`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Ordinary,
    Boring,
    Magnetic,
    Exploding,
}

impl Kind {
    pub const ALL: [Self; 4] = [
        Self::Ordinary,
        Self::Boring,
        Self::Magnetic,
        Self::Exploding,
    ];
    pub const SPECIAL: [Self; 3] = [Self::Boring, Self::Magnetic, Self::Exploding];

    pub fn disc(self) -> Disc {
        Disc::ALL[self as usize]
    }
}

const _: () = assert!(Kind::ALL.len() == Disc::ALL.len());

/// A play in one byte: two bits of kind over six of column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(pub u8);

impl Move {
    #[inline]
    pub fn new(kind: Kind, column: usize) -> Self {
        Self((kind as u8) << 6 | column as u8)
    }

    pub fn of(play: Play) -> Self {
        Self::new(Kind::ALL[play.disc as usize], play.column.index())
    }

    #[inline]
    pub fn kind(self) -> Kind {
        Kind::ALL[usize::from(self.0 >> 6)]
    }

    #[inline]
    pub fn column(self) -> usize {
        usize::from(self.0 & 63)
    }

    pub fn play(self) -> Play {
        Play::new(self.kind().disc(), Column::from_index(self.column()))
    }
}

/// A hand, with 16 bits for the count of each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hand(pub u64);

impl Hand {
    pub fn of(hand: gridwright_rules::Hand) -> Self {
        let held = |kind: Kind| hand.count(kind.disc()) as u64 * Self::one(kind);
        Self(Kind::ALL.map(held).iter().sum())
    }

    #[inline]
    fn one(kind: Kind) -> u64 {
        1 << (16 * kind as u32)
    }

    #[inline]
    pub fn count(self, kind: Kind) -> usize {
        usize::from((self.0 >> (16 * kind as u32)) as u16)
    }

    #[inline]
    pub fn has(self, kind: Kind) -> bool {
        self.count(kind) > 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(super) fn spend(&mut self, kind: Kind) {
        self.0 -= Self::one(kind);
    }

    #[inline]
    pub(super) fn take_back(&mut self, discs: u32) {
        self.0 += u64::from(discs) * Self::one(Kind::Ordinary);
    }
}
