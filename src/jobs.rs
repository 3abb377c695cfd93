//! Runs work on other threads, so that the full screen and the server stay live.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::Duration;

/// A worker ends, and frees its state, when it has had no job for this long.
const IDLE: Duration = Duration::from_secs(120);
const UNPOISONED: &str = "nothing panics while it holds the queue";

type Work<S> = Box<dyn FnOnce(&mut S, &AtomicBool) + Send>;

/// A bounded number of threads, which start when they are needed. Each job borrows a state `S`,
/// such as an engine with its tables.
pub struct Pool<S>(Arc<Shared<S>>);

struct Shared<S> {
    most_workers: usize,
    new_state: Box<dyn Fn() -> S + Send + Sync>,
    queue: Mutex<Queue<S>>,
    arrival: Condvar,
}

struct Queue<S> {
    jobs: VecDeque<(Work<S>, Arc<AtomicBool>)>,
    /// The states that no job has. The last one used is used next, since it knows the game at hand.
    states: Vec<S>,
    workers: usize,
    idle_workers: usize,
}

/// A job that is waiting or running. Dropping this cancels it.
pub struct Ticket(Arc<AtomicBool>);

impl Drop for Ticket {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl<S: Send + 'static> Pool<S> {
    pub fn new(most_workers: usize, new_state: impl Fn() -> S + Send + Sync + 'static) -> Self {
        Self(Arc::new(Shared {
            most_workers,
            new_state: Box::new(new_state),
            queue: Mutex::new(Queue {
                jobs: VecDeque::new(),
                states: Vec::new(),
                workers: 0,
                idle_workers: 0,
            }),
            arrival: Condvar::new(),
        }))
    }

    /// Queues `work`, which is to give up once its flag is set.
    pub fn submit(&self, work: impl FnOnce(&mut S, &AtomicBool) + Send + 'static) -> Ticket {
        let cancel = Arc::new(AtomicBool::new(false));
        let mut queue = self.0.queue.lock().expect(UNPOISONED);
        queue.jobs.retain(|(_, cancel)| !cancel.load(Relaxed));
        queue.jobs.push_back((Box::new(work), cancel.clone()));
        if queue.jobs.len() > queue.idle_workers && queue.workers < self.0.most_workers {
            let shared = self.0.clone();
            thread::spawn(move || shared.work());
            queue.workers += 1;
        }
        self.0.arrival.notify_one();
        Ticket(cancel)
    }
}

impl<S> Shared<S> {
    fn work(&self) {
        let mut queue = self.queue.lock().expect(UNPOISONED);
        loop {
            queue.idle_workers += 1;
            let is_empty = |queue: &mut Queue<S>| queue.jobs.is_empty();
            let waited = self.arrival.wait_timeout_while(queue, IDLE, is_empty);
            (queue, _) = waited.expect(UNPOISONED);
            queue.idle_workers -= 1;
            let state = queue.states.pop();
            let Some((work, cancel)) = queue.jobs.pop_front() else {
                return queue.workers -= 1;
            };
            drop(queue);
            let mut state = state.unwrap_or_else(&self.new_state);
            // A panic costs its own job and state, but not the pool one of its few threads.
            let outcome = catch_unwind(AssertUnwindSafe(|| work(&mut state, &cancel)));
            queue = self.queue.lock().expect(UNPOISONED);
            queue.states.extend(outcome.ok().map(|()| state));
        }
    }
}

/// Keeps the job running that does a controller's present task.
pub struct Runner<T>(Option<(T, Ticket)>);

impl<T> Default for Runner<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Clone + PartialEq> Runner<T> {
    /// Cancels the running job and starts another, unless the same task is still wanted.
    pub fn follow(&mut self, wanted: Option<T>, start: impl FnOnce(T) -> Ticket) {
        if wanted.as_ref() != self.0.as_ref().map(|(task, _)| task) {
            self.0 = None;
            self.0 = wanted.map(|task| (task.clone(), start(task)));
        }
    }
}
