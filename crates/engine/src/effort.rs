//! How hard the engine may work.

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::thread::available_parallelism;
use std::time::Duration;

use crate::Limits;

static CORES: LazyLock<NonZeroUsize> =
    LazyLock::new(|| available_parallelism().unwrap_or(NonZeroUsize::MIN));

/// The time and the threads for one play at [`Level::Best`](gridwright_rules::Level::Best), or one
/// hint. The default is a second on every core.
///
/// ```
/// use gridwright_engine::{Effort, Engine};
///
/// // This engine gives the same answers on any machine, however busy.
/// let engine = Engine::new(Effort::default().with_nodes(100_000));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    /// How long it may think.
    pub time: Duration,
    /// How many threads may think at once. No more are started than there are cores.
    pub threads: NonZeroUsize,
    pub(crate) nodes: Option<u64>,
    pub(crate) memory: Option<usize>,
}

impl Effort {
    /// So much time on so many threads.
    pub const fn new(time: Duration, threads: NonZeroUsize) -> Self {
        Self {
            time,
            threads,
            nodes: None,
            memory: None,
        }
    }

    /// Counts positions on one thread instead of time, so that every answer repeats.
    #[must_use]
    pub const fn with_nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Sets the size of the engine's table in bytes. If the system refuses that much, the engine
    /// takes a smaller table, which only makes it slower.
    #[must_use]
    pub const fn with_memory(mut self, bytes: usize) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// The limits of one play or hint.
    pub(crate) fn limits(self) -> Limits {
        match self.nodes {
            Some(nodes) => Limits::NONE.nodes(nodes),
            None => Limits::NONE.time(self.time),
        }
    }

    /// Threads beyond the cores would only wait, and wake too late to keep the time.
    pub(crate) fn useful_threads(self) -> NonZeroUsize {
        match self.nodes {
            Some(_) => NonZeroUsize::MIN,
            None => self.threads.min(*CORES),
        }
    }
}

impl Default for Effort {
    fn default() -> Self {
        Self::new(Duration::from_secs(1), *CORES)
    }
}
