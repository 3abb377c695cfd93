//! The limits that a caller puts on one search.

use std::time::Duration;

/// When a search must end. The first limit that is reached ends it.
///
/// ```
/// use std::time::Duration;
///
/// use gridwright_engine::Limits;
///
/// let limits = Limits::NONE.time(Duration::from_millis(200)).depth(12);
/// assert_ne!(limits, Limits::NONE);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) nodes: Option<u64>,
    pub(crate) depth: Option<u32>,
}

impl Limits {
    /// No limit: the search goes on until it has proved its answer or is stopped.
    pub const NONE: Self = Self {
        time: None,
        nodes: None,
        depth: None,
    };

    /// Ends the search after this much time.
    #[must_use]
    pub const fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Ends the search after about this many positions. The search then uses one thread, so that
    /// it repeats on any machine.
    #[must_use]
    pub const fn nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Ends the search once it has looked this many plays ahead, counting both players'.
    #[must_use]
    pub const fn depth(mut self, depth: u32) -> Self {
        self.depth = Some(depth);
        self
    }

    /// These limits with the time and the nodes multiplied by `parts / whole`.
    pub(crate) fn share(self, parts: u32, whole: u32) -> Self {
        let nodes = |nodes: u64| (nodes / u64::from(whole)).saturating_mul(parts.into());
        Self {
            time: self.time.map(|time| (time / whole).saturating_mul(parts)),
            nodes: self.nodes.map(nodes),
            ..self
        }
    }
}
