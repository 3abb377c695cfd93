//! How hard the engine may work.

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::thread::available_parallelism;
use std::time::Duration;

static CORES: LazyLock<NonZeroUsize> =
    LazyLock::new(|| available_parallelism().unwrap_or(NonZeroUsize::MIN));

/// The time and the threads for one play at [`Level::Best`](gridwright_rules::Level::Best), or one
/// hint. The default is a second on every core.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// How long it may think.
    pub time: Duration,
    /// How many threads may think at once. No more are started than there are cores.
    pub threads: NonZeroUsize,
}

impl Effort {
    /// So much time on so many threads.
    pub const fn new(time: Duration, threads: NonZeroUsize) -> Self {
        Self { time, threads }
    }

    /// Threads beyond the cores would only wait, and wake too late to keep the time.
    pub(crate) fn useful_threads(self) -> NonZeroUsize {
        self.threads.min(*CORES)
    }
}

impl Default for Effort {
    fn default() -> Self {
        Self::new(Duration::from_secs(1), *CORES)
    }
}
