//! Keeps the threads' stacks within the memory that a solver is given.

use std::num::NonZeroUsize;

use crate::Size;
use crate::search::History;

/// What the stacks may take on top of the table.
const FREE_STACK_BYTES: usize = 8 << 20;
/// Further stacks may take one part in so many of the table's memory.
const TABLE_SHARE: usize = 4;

/// How a solver spends its memory.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct MemoryBudget {
    pub threads: NonZeroUsize,
    pub table_bytes: usize,
}

impl MemoryBudget {
    /// As many of the `wanted` threads as there is room for, and what they leave of `bytes`.
    pub fn new(size: Size, bytes: usize, wanted: NonZeroUsize) -> Self {
        let stack = stack_bytes(size);
        let room = NonZeroUsize::new((FREE_STACK_BYTES + bytes / TABLE_SHARE) / stack);
        let threads = wanted.min(room.unwrap_or(NonZeroUsize::MIN));
        Self {
            threads,
            table_bytes: bytes - (threads.get() * stack).saturating_sub(FREE_STACK_BYTES),
        }
    }
}

/// A thread's stack with a frame for every cell, and its history. The frames are measured ones,
/// rounded well up.
fn stack_bytes(size: Size) -> usize {
    match size {
        Size::STANDARD => size.cells() * (3 << 10),
        _ if size.fits_64_bits() => size.cells() * (6 << 10) + History::BYTES,
        _ => size.cells() * (10 << 10) + History::BYTES,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stacks_take_from_the_table_and_then_limit_the_threads() {
        let budget = |rows, cols, bytes, threads: usize| {
            let budget = MemoryBudget::new(
                Size::new(rows, cols).unwrap(),
                bytes,
                threads.try_into().unwrap(),
            );
            (budget.threads.get(), budget.table_bytes / 1_000_000)
        };
        assert_eq!(budget(6, 7, 64_000_000, 64), (64, 64));
        assert_eq!(budget(9, 12, 64_000_000, 16), (16, 51));
        assert_eq!(budget(9, 12, 64_000_000, 256), (18, 48));
        assert_eq!(budget(31, 4, 0, 256), (5, 0));
    }
}
