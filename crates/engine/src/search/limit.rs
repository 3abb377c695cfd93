//! When a search must end.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The search ran into its limit, and the result in hand is worth nothing.
pub struct Stopped;

/// The bounds of one search. The first that is reached ends it.
#[derive(Clone, Copy)]
pub struct Limit<'a> {
    pub depth: i32,
    /// Nodes for each thread.
    pub nodes: u64,
    pub deadline: Option<Instant>,
    pub cancel: &'a AtomicBool,
}

impl<'a> Limit<'a> {
    /// More than any search reaches, short of the end of the game.
    pub const MAX_DEPTH: i32 = 120;

    /// So much time from now.
    pub fn time(time: Duration, cancel: &'a AtomicBool) -> Self {
        Self {
            deadline: Instant::now().checked_add(time),
            ..Self::nodes(u64::MAX, cancel)
        }
    }

    /// So many nodes, which give the same result on any machine.
    pub fn nodes(nodes: u64, cancel: &'a AtomicBool) -> Self {
        Self {
            depth: Self::MAX_DEPTH,
            nodes,
            deadline: None,
            cancel,
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.load(Relaxed)
    }

    pub fn is_over(&self) -> bool {
        self.is_cancelled() || self.deadline.is_some_and(|end| Instant::now() >= end)
    }
}
