//! The engine's work, as data that a front end runs on a thread of its choice.
//!
//! Nothing else in this crate thinks. A game, an analysis board or a training session gives the
//! [`Task`] that it needs now, and accepts each [`Finding`] of it. After every command or finding,
//! a front end compares that task with the one that is running, and restarts if they differ.

use std::sync::atomic::AtomicBool;

use gridwright_engine::{Engine, Hint, Value};
use gridwright_rules::{Computer, Play, Position};

/// Work for the engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task {
    /// Choose the computer's play.
    Play(Position, Computer),
    /// Find a hint, and the value of every play.
    Advise(Position),
}

/// What the engine found. It names its position, so that a late one can be told and dropped.
#[derive(Clone, Debug)]
pub enum Finding {
    /// The computer's play.
    Play(Position, Play),
    /// A hint, and the value of every play, best first.
    Advice(Position, Hint, Vec<(Play, Value)>),
}

impl Task {
    /// Does the work, and reports each finding as it is made. Setting `cancel` ends it at once.
    pub fn run(&self, engine: &mut Engine, cancel: &AtomicBool, mut report: impl FnMut(Finding)) {
        if let Some(last) = self.work(engine, cancel) {
            report(last);
        }
    }

    /// What the engine is doing, for a status line.
    pub fn doing(&self) -> &'static str {
        match self {
            Self::Play(..) => "The computer is thinking",
            Self::Advise(_) => "Weighing the plays",
        }
    }

    fn work(&self, engine: &mut Engine, cancel: &AtomicBool) -> Option<Finding> {
        Some(match self {
            Self::Play(position, computer) => {
                let choice = engine.choose(position, computer.level, computer.seed, cancel)?;
                Finding::Play(position.clone(), choice.play)
            }
            Self::Advise(position) => {
                let hint = engine.hint(position, cancel)?;
                let mut values = engine.values(position, cancel)?;
                values.sort_by_key(|&(play, value)| (-value.score(), play != hint.play));
                Finding::Advice(position.clone(), hint, values)
            }
        })
    }
}
