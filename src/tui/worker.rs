//! The engine on another thread, doing what the screen in view needs.

use std::sync::mpsc::{self, Receiver, Sender};

use gridwright_app::task::{Finding, Task};
use gridwright_engine::{Effort, Engine};

use super::context::Context;
use super::events::Event;
use crate::jobs::{Pool, Runner};

/// One engine, which works on one task at a time.
pub struct Worker {
    pool: Pool<Engine>,
    runner: Runner<Task>,
    events: Sender<Event>,
    /// What the latest task has found.
    findings: Option<Receiver<Finding>>,
}

impl Worker {
    pub fn new(context: &Context, effort: Effort) -> Self {
        Self {
            pool: Pool::new(1, move || Engine::new(effort)),
            runner: Runner::default(),
            events: context.events.clone(),
            findings: None,
        }
    }

    /// Makes `task` the one that runs. Any other is cancelled.
    pub fn follow(&mut self, task: Option<Task>) {
        self.findings.take_if(|_| task.is_none());
        self.runner.follow(task, |task| {
            let ((sender, findings), events) = (mpsc::channel(), self.events.clone());
            self.findings = Some(findings);
            self.pool.submit(move |engine, cancel| {
                task.run(engine, cancel, |finding| {
                    let _ = sender.send(finding);
                    let _ = events.send(Event::Wake);
                });
            })
        });
    }

    /// The running task's next finding, if one is waiting.
    pub fn finding(&self) -> Option<Finding> {
        self.findings.as_ref()?.try_recv().ok()
    }
}
