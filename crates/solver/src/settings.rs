//! How a solver is set up, and when one of its searches gives up.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::Instant;

/// The resources of a [`Solver`](crate::Solver). None of them changes a score.
///
/// ```
/// use gridwright_solver::{Options, Size, Solver};
///
/// let options = Options::default().memory(8_000_000).threads(2.try_into()?);
/// assert_eq!(Solver::new(Size::STANDARD, options)?.threads().get(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub(crate) memory: usize,
    pub(crate) threads: NonZeroUsize,
    pub(crate) book: bool,
    pub(crate) instructions: Option<Instructions>,
}

impl Default for Options {
    /// A table of 64 MB, one thread, the opening book, and the processor's best instructions.
    fn default() -> Self {
        Self {
            memory: 64_000_000,
            threads: NonZeroUsize::MIN,
            book: true,
            instructions: None,
        }
    }
}

impl Options {
    /// Sets the size of the table, in bytes.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Self {
            memory: bytes,
            ..self
        }
    }

    /// Sets how many threads search.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Turns the opening books on or off. They are for 6×7, 7×7 and 6×8.
    #[must_use]
    pub fn book(self, book: bool) -> Self {
        Self { book, ..self }
    }

    /// Uses nothing beyond these instructions, even if the processor has more.
    #[must_use]
    pub fn instructions(self, at_most: Instructions) -> Self {
        Self {
            instructions: Some(at_most),
            ..self
        }
    }
}

/// The instructions that a search uses. On one thread, all visit the very same nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Instructions {
    /// Those that every processor of its kind has: SSE2, NEON or WebAssembly's `simd128`.
    Portable,
    /// AVX2, on x86-64.
    Avx2,
    /// AVX-512, on x86-64 from Ice Lake and Zen 4 on.
    Avx512,
}

impl fmt::Display for Instructions {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Portable => "portable",
            Self::Avx2 => "AVX2",
            Self::Avx512 => "AVX-512",
        })
    }
}

/// When a search gives up. It notices within a millisecond, and the table keeps what it proved.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits<'a> {
    cancel: Option<&'a AtomicBool>,
    deadline: Option<Instant>,
    nodes: Option<u64>,
}

impl<'a> Limits<'a> {
    /// Never gives up.
    pub const NONE: Self = Self {
        cancel: None,
        deadline: None,
        nodes: None,
    };

    /// Gives up once another thread sets `flag`.
    #[must_use]
    pub fn cancel(self, flag: &'a AtomicBool) -> Self {
        Self {
            cancel: Some(flag),
            ..self
        }
    }

    /// Gives up at `deadline`.
    #[must_use]
    pub fn deadline(self, deadline: Instant) -> Self {
        Self {
            deadline: Some(deadline),
            ..self
        }
    }

    /// Gives up soon after this many nodes. On one thread, that is the same point on every machine.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self {
            nodes: Some(nodes),
            ..self
        }
    }

    /// Fails if a search of `nodes` so far should stop.
    pub(crate) fn check(&self, nodes: u64) -> Result<(), SolveError> {
        if self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            Err(SolveError::Cancelled)
        } else if self
            .deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
        {
            Err(SolveError::OutOfTime)
        } else if self.nodes.is_some_and(|limit| nodes >= limit) {
            Err(SolveError::OutOfNodes)
        } else {
            Ok(())
        }
    }
}

/// Why a search gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The flag of [`Limits::cancel`] was set.
    #[error("the search was cancelled")]
    Cancelled,
    /// [`Limits::deadline`] passed.
    #[error("the search ran out of time")]
    OutOfTime,
    /// [`Limits::nodes`] was reached.
    #[error("the search ran out of nodes")]
    OutOfNodes,
    /// The solver was made for another size of grid.
    #[error("the position and the solver have grids of different sizes")]
    WrongSize,
}
