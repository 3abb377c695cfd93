//! The engine's threads, in two pools, so that a long analysis never holds up a computer's play.

use std::num::NonZeroUsize;

use gridwright_app::api::{Job, Outcome};
use gridwright_engine::{Effort, Engine};

use super::limits::ENGINE_TASKS;
use crate::jobs::{Pool, Ticket};

pub struct Engines {
    foreground: Pool<Engine>,
    background: Pool<Engine>,
}

impl Default for Engines {
    fn default() -> Self {
        let full = Effort::default();
        let half = NonZeroUsize::new(full.threads.get() / 2).unwrap_or(NonZeroUsize::MIN);
        Self {
            foreground: Pool::new(ENGINE_TASKS, move || Engine::new(full)),
            background: Pool::new(ENGINE_TASKS, move || {
                Engine::new(Effort::new(full.time, half))
            }),
        }
    }
}

impl Engines {
    /// Queues a task. `report` hears each finding, on the engine's thread.
    pub fn submit(&self, task: Job, report: impl FnMut(Outcome) + Send + 'static) -> Ticket {
        if !task.is_background() {
            return self
                .foreground
                .submit(move |engine, cancel| task.run(engine, cancel, report));
        }
        self.background.submit(move |engine, cancel| {
            // This lowers the priority of this thread alone, which only Linux can do.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::setpriority_process(None, 5);
            task.run(engine, cancel, report);
        })
    }
}
