//! What depends on the processor and the operating system. All the crate's `unsafe` is here.
#![allow(unsafe_code)]

mod memory;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use memory::{Memory, prefetch};
#[cfg(target_arch = "x86_64")]
pub(crate) use x86::{Avx2, Avx512};

use crate::board::{Bits, Word};

/// A set of instructions for searching boards of type `W`. A value proves that they are there.
pub(crate) trait Cpu<W>: Copy + Send + Sync {
    /// As many boards as one register holds. Use it only where a value of `Self` is at hand.
    type Lanes: Bits<W>;

    /// Calls `job` from a function that is compiled with these instructions. They reach only the
    /// code that is inlined into it, which is why the search says `#[inline(always)]` so often.
    fn run<T>(self, job: impl FnOnce() -> T) -> T;
}

/// Plain integers, on any processor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl<W: Word> Cpu<W> for Portable {
    type Lanes = W;

    #[inline(never)]
    fn run<T>(self, job: impl FnOnce() -> T) -> T {
        job()
    }
}
