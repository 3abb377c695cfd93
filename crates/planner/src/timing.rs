//! When a route is walked, and where it waits.

/// The ticks of a route among lookouts and doors. A step takes one tick, and so does a wait.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Timing {
    start_tick: u64,
    /// For each place where the agent waits, the steps before it and the ticks spent there.
    pub(crate) waits: Vec<(u64, u64)>,
    seen: Option<Vec<u64>>,
}

impl Timing {
    pub(crate) fn new(start_tick: u64, may_be_seen: bool) -> Self {
        Self {
            start_tick,
            waits: Vec::new(),
            seen: may_be_seen.then(Vec::new),
        }
    }

    /// The tick at which the agent is on the start.
    pub fn start_tick(&self) -> u64 {
        self.start_tick
    }

    /// The number of ticks for which it waits.
    pub fn waits(&self) -> u64 {
        self.waits.iter().map(|&(_, ticks)| ticks).sum()
    }

    /// The ticks at which it is in view, in order, if the query let it be seen.
    pub fn seen(&self) -> Option<&[u64]> {
        self.seen.as_deref()
    }

    /// Adds a wait after so many steps.
    pub(crate) fn wait(&mut self, steps: u64, ticks: u64) {
        match self.waits.last_mut() {
            _ if ticks == 0 => {}
            Some(last) if last.0 == steps => last.1 += ticks,
            _ => self.waits.push((steps, ticks)),
        }
    }

    pub(crate) fn note_seen(&mut self, tick: u64) {
        self.seen.get_or_insert_default().push(tick);
    }
}
