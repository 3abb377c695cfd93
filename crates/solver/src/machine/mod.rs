//! What depends on the processor and the operating system. All the crate's `unsafe` is here.
#![allow(unsafe_code)]

mod memory;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::atomic::{AtomicU64, Ordering};

pub(crate) use memory::{Memory, prefetch};
#[cfg(target_arch = "x86_64")]
pub(crate) use x86::{Avx2, Avx512};

use crate::board::{Bits, Word};
use crate::network::{Row, UNITS, Units};

/// A set of instructions for searching boards of type `W`. A value proves that they are there.
pub(crate) trait Cpu<W>: Copy + Send + Sync {
    /// As many boards as one register holds.
    type Lanes: Bits<W>;
    /// A row of the network.
    type Units: Units;
    /// Words of the table.
    type Words: SharedWords;

    /// Empty boards, from which other values of the type are made.
    fn lanes(self) -> Self::Lanes;
    /// A row of zeros, from which other rows are made.
    fn units(self) -> Self::Units;
    /// Words of zero, from which the table's words are read.
    fn words(self) -> Self::Words;

    /// Calls `work` from a function that is compiled with these instructions. They reach only the
    /// code that is inlined into it, which is why the search says `#[inline(always)]` so often.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;
}

/// Words that can be read from memory which other threads write.
pub(crate) trait SharedWords: Bits<u64> {
    /// The first [`Bits::LANES`] words, each as if by a relaxed atomic load.
    fn read(self, words: &[AtomicU64]) -> Self;
}

impl SharedWords for u64 {
    #[inline(always)]
    fn read(self, words: &[AtomicU64]) -> Self {
        words[0].load(Ordering::Relaxed)
    }
}

/// Plain integers, on any processor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl<W: Word> Cpu<W> for Portable {
    type Lanes = W;
    type Units = Row;
    type Words = u64;

    #[inline(always)]
    fn lanes(self) -> W {
        W::NONE
    }

    #[inline(always)]
    fn units(self) -> Row {
        [0; UNITS]
    }

    #[inline(always)]
    fn words(self) -> u64 {
        0
    }

    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}
