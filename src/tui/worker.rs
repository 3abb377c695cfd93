//! The engine on another thread, doing what the screen in view needs.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};

use gridwright_app::task::{Finding, Task};
use gridwright_engine::{Effort, Engine};

use super::context::Context;
use super::events::Event;
use super::job::Job;

/// One engine, which works on one task at a time.
pub struct Worker {
    context: Context,
    engine: Arc<Mutex<Engine>>,
    running: Option<Running>,
}

struct Running {
    task: Task,
    findings: Receiver<Finding>,
    _job: Job<()>,
}

impl Worker {
    pub fn new(context: &Context, effort: Effort) -> Self {
        Self {
            context: context.clone(),
            engine: Arc::new(Mutex::new(Engine::new(effort))),
            running: None,
        }
    }

    /// Makes `task` the one that runs. Any other is cancelled.
    pub fn follow(&mut self, task: Option<Task>) {
        if task.as_ref() != self.running.as_ref().map(|running| &running.task) {
            self.running = task.map(|task| self.start(task));
        }
    }

    /// The running task's next finding, if one is waiting.
    pub fn finding(&self) -> Option<Finding> {
        self.running.as_ref()?.findings.try_recv().ok()
    }

    fn start(&self, task: Task) -> Running {
        let (sender, findings) = mpsc::channel();
        let (engine, events) = (Arc::clone(&self.engine), self.context.events.clone());
        let work = task.clone();
        let job = Job::spawn(&self.context, move |cancel| {
            // This waits for a cancelled task to let go of the engine.
            work.run(&mut *engine.lock().ok()?, cancel, |finding| {
                if sender.send(finding).is_ok() {
                    let _ = events.send(Event::Wake);
                }
            });
            None
        });
        Running {
            task,
            findings,
            _job: job,
        }
    }
}
