//! A planner that Python's threads share, and that a forked child can go on using.

use std::process;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};

use gridwright_planner::{Planner, Travel, World};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;

/// A search holds the planner's lock without the GIL. If the process forks then, the child has the
/// lock but not the thread that would release it, and needs a new planner.
///
/// Python forks only with the GIL. So the state here, from which that planner is made, is read and
/// changed only with the GIL, and a child always finds it whole.
pub struct SharedPlanner(Mutex<State>);

struct State {
    planner: Arc<Mutex<Planner>>,
    /// The process whose threads may hold the planner's lock.
    process: u32,
    world: World,
    travel: Travel,
}

impl SharedPlanner {
    pub fn new(planner: Planner) -> Self {
        Self(Mutex::new(State {
            process: process::id(),
            world: planner.world().clone(),
            travel: planner.travel(),
            planner: Arc::new(Mutex::new(planner)),
        }))
    }

    /// The world as it is now. It never waits for a search.
    pub fn world(&self, _gil: Python<'_>) -> World {
        lock(&self.0).world.clone()
    }

    /// The planner, for a search that leaves its world as it is. Lock it without the GIL.
    pub fn handle(&self, _gil: Python<'_>) -> Arc<Mutex<Planner>> {
        let mut state = lock(&self.0);
        let is_child = std::mem::replace(&mut state.process, process::id()) != state.process;
        if is_child && matches!(state.planner.try_lock(), Err(TryLockError::WouldBlock)) {
            let planner = Planner::with_travel(&state.world, state.travel);
            state.planner = Arc::new(Mutex::new(planner.expect("it was made from these before")));
        }
        Arc::clone(&state.planner)
    }

    /// Changes the planner's world, once no search is using it.
    pub fn change<T>(&self, py: Python<'_>, change: impl FnOnce(&mut Planner) -> T) -> T {
        let handle = self.handle(py);
        let planner = handle.lock_py_attached(py);
        let (mut planner, mut state) = (
            planner.unwrap_or_else(PoisonError::into_inner),
            lock(&self.0),
        );
        // Once our copy is gone, the world can change without being copied.
        state.world = World::default();
        let result = change(&mut planner);
        state.world = planner.world().clone();
        result
    }
}

/// Takes a lock, even if a panic has poisoned it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
