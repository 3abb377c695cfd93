//! Runs the engine on a bounded number of threads.
//!
//! There are two lanes, so that a long analysis never holds up an answer that somebody waits for.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use gridwright_app::task::{Finding, Task};
use gridwright_engine::{Effort, Engine};

/// The tasks that one lane runs at once.
const WORKERS: usize = 4;
/// An engine's tables are freed when its lane has been idle for this long.
const IDLE: Duration = Duration::from_secs(120);
const UNPOISONED: &str = "nothing panics while it holds a lane";

/// The engine's threads.
pub struct Pool {
    /// The computer's plays, hints and puzzles, which take about a second at most.
    answers: Arc<Lane>,
    /// Analyses and reviews.
    studies: Arc<Lane>,
}

/// A task that is waiting or running. Dropping this cancels it.
pub struct Ticket(Arc<AtomicBool>);

impl Drop for Ticket {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

struct Job {
    task: Task,
    cancel: Arc<AtomicBool>,
    report: Box<dyn FnMut(Finding) + Send>,
}

#[derive(Default)]
struct Lane {
    state: Mutex<LaneState>,
    arrival: Condvar,
}

#[derive(Default)]
struct LaneState {
    waiting: VecDeque<Job>,
    /// The engines at rest. The last one used is used next, since it knows the game at hand.
    engines: Vec<Engine>,
}

impl Pool {
    pub fn start() -> Result<Self> {
        let full = Effort::default();
        let half = NonZeroUsize::new(full.threads.get() / 2).unwrap_or(NonZeroUsize::MIN);
        Ok(Self {
            answers: Lane::start(full, || ())?,
            studies: Lane::start(Effort::new(full.time, half), yield_to_games)?,
        })
    }

    /// Queues a task. `report` hears each finding, on the engine's thread.
    pub fn submit(&self, task: Task, report: impl FnMut(Finding) + Send + 'static) -> Ticket {
        let lane = match task {
            Task::Analyze(_) | Task::Review(_) | Task::FindMistakes(..) => &self.studies,
            _ => &self.answers,
        };
        let cancel = Arc::new(AtomicBool::new(false));
        let mut state = lane.state.lock().expect(UNPOISONED);
        state.waiting.retain(|job| !job.cancel.load(Relaxed));
        state.waiting.push_back(Job {
            task,
            cancel: cancel.clone(),
            report: Box::new(report),
        });
        lane.arrival.notify_one();
        Ticket(cancel)
    }
}

impl Lane {
    fn start(effort: Effort, prepare: fn()) -> Result<Arc<Self>> {
        let lane = Arc::new(Self::default());
        for _ in 0..WORKERS {
            let lane = lane.clone();
            thread::Builder::new()
                .name("engine".into())
                .spawn(move || {
                    prepare();
                    loop {
                        lane.run_next(effort);
                    }
                })?;
        }
        Ok(lane)
    }

    fn run_next(&self, effort: Effort) {
        let state = self.state.lock().expect(UNPOISONED);
        let is_idle = |state: &mut LaneState| state.waiting.is_empty();
        let waited = self.arrival.wait_timeout_while(state, IDLE, is_idle);
        let (mut state, _) = waited.expect(UNPOISONED);
        let Some(job) = state.waiting.pop_front() else {
            return state.engines.clear();
        };
        let rested = state.engines.pop();
        drop(state);
        let mut engine = rested.unwrap_or_else(|| Engine::new(effort));
        let work = AssertUnwindSafe(|| job.task.run(&mut engine, &job.cancel, job.report));
        // A panic costs its own task and engine, but not the pool one of its few threads.
        if catch_unwind(work).is_ok() {
            self.state.lock().expect(UNPOISONED).engines.push(engine);
        }
    }
}

/// Lowers the priority of this thread and of those that it starts. Only Linux has one per thread.
fn yield_to_games() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
}
