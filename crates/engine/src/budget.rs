//! What a running search may still spend.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gridwright_solver::Instant;

use crate::Limits;

/// The search ran out of its budget, so the score that it was working on is unknown.
pub struct Stopped;

/// A search's [`Limits`] from the moment that it starts, and the flag that stops it.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub depth: i32,
    /// Nodes for each thread.
    pub nodes: u64,
    pub deadline: Option<Instant>,
    pub stop: &'a AtomicBool,
}

impl<'a> Budget<'a> {
    /// More than any search reaches, short of the end of the game.
    const MAX_DEPTH: u32 = 120;

    /// Starts the clock.
    pub fn new(limits: Limits, stop: &'a AtomicBool) -> Self {
        Self {
            depth: limits.depth.unwrap_or(u32::MAX).min(Self::MAX_DEPTH) as i32,
            nodes: limits.nodes.unwrap_or(u64::MAX),
            deadline: limits.time.and_then(|t| Instant::now().checked_add(t)),
            stop,
        }
    }

    /// This budget with no more than so many nodes.
    pub fn at_most(self, nodes: u64) -> Self {
        Self {
            nodes: self.nodes.min(nodes),
            ..self
        }
    }

    /// What is left after so many nodes.
    pub fn after(self, nodes: u64) -> Self {
        self.at_most(self.nodes.saturating_sub(nodes))
    }

    /// Half of the nodes, and half of the time that is left.
    pub fn half(self) -> Self {
        let now = Instant::now();
        let halfway = |end: Instant| now + end.saturating_duration_since(now) / 2;
        Self {
            deadline: self.deadline.map(halfway),
            ..self.at_most(self.nodes / 2)
        }
    }

    /// Whether the flag is set or the time is up. The search counts its own nodes.
    pub fn is_spent(&self) -> bool {
        self.stop.load(Relaxed) || self.deadline.is_some_and(|end| Instant::now() >= end)
    }
}
