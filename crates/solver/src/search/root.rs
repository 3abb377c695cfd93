//! Searches a root on the caller's thread, and on whatever threads other callers leave idle.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::parallel::{POLL_NODES, Worker};
use super::{Compiled, NullWindow, RootResult, Search, SearchContext};
use crate::SolveError;
use crate::board::Shape;

/// Searches `root`.
///
/// When the number of idle threads changes, the search restarts. Little is lost, because the table
/// holds what it has proved.
pub(crate) fn search_root<S: Shape>(
    context: &SearchContext,
    compiled: &Compiled<S>,
    root: &NullWindow<S>,
) -> Result<RootResult, SolveError> {
    let mut helpers = 0;
    context.check()?;
    loop {
        let over = AtomicBool::new(false);
        let tables = &context.shared.tables;
        let work = || {
            tables.with_own::<S, _>(|own, history| {
                let worker = Worker::new(compiled, context, &over, helpers);
                let mut search = Search::new(compiled, [own, &tables.shared], history, worker);
                let answer = search.answer(root);
                over.store(true, Relaxed);
                context.count(search.nodes % POLL_NODES);
                answer
            })
        };
        let answer = if helpers == 0 {
            work()
        } else {
            first_answer(helpers, &work)
        };
        context.shared.release(helpers);
        if let Some(answer) = answer {
            return Ok(answer);
        }
        context.check()?;
        helpers = context.shared.reserve_idle();
    }
}

/// Runs `work` here and on `helpers` more threads, or as many as the system will start.
fn first_answer(
    helpers: usize,
    work: &(dyn Fn() -> Option<RootResult> + Sync),
) -> Option<RootResult> {
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let handles: Vec<_> = (0..helpers).map_while(spawn).collect();
        handles.into_iter().map(join).fold(work(), Option::or)
    })
}

/// Waits for a helper's result, and passes on its panic.
fn join<T>(handle: thread::ScopedJoinHandle<T>) -> T {
    handle
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
