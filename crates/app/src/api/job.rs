//! The work that a screen leaves to another thread, or in a browser to another worker.

use std::sync::atomic::AtomicBool;

use gridwright_engine::Engine;

use crate::map;
use crate::task::{Finding, Task};

/// A search for a board or for a map.
#[derive(Clone, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "a screen has one job at a time")]
pub enum Job {
    /// The engine's work.
    Board(Task),
    /// The planner's work.
    Map(map::Task),
}

/// What a [`Job`] has found.
pub enum Outcome {
    /// What the engine has found.
    Board(Box<Finding>),
    /// What the planner has found.
    Map(Box<map::Finding>),
}

impl Job {
    /// Does the work, and reports each outcome as it is found. Setting `cancel` ends it at once.
    pub fn run(self, engine: &mut Engine, cancel: &AtomicBool, mut report: impl FnMut(Outcome)) {
        match self {
            Self::Board(task) => task.run(engine, cancel, |f| report(Outcome::Board(Box::new(f)))),
            Self::Map(task) => task.run(cancel, |found| report(Outcome::Map(Box::new(found)))),
        }
    }

    /// See [`Task::is_background`].
    pub fn is_background(&self) -> bool {
        matches!(self, Self::Board(task) if task.is_background())
    }
}
