//! Searches that a person at a terminal waits for.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use gridwright_planner::{Explanation, Scene, Watch};
use indicatif::HumanCount;

use crate::output;

/// The wait before progress first shows, and between updates.
const PAUSE: Duration = Duration::from_millis(300);

/// The time that an explanation may take when nobody asked for one.
const UNASKED_TIME: Duration = Duration::from_millis(500);

/// The explanation of a refusal, if it can be found before the user would notice the wait.
pub fn quick_explanation(scene: &Scene) -> Option<Explanation> {
    let cancelled = AtomicBool::new(false);
    let (found, result) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(|| drop(found.send(scene.explain(&cancelled))));
        let explanation = result.recv_timeout(UNASKED_TIME);
        cancelled.store(true, Ordering::Relaxed);
        explanation.ok()?.ok()?
    })
}

/// Runs a search. If it takes a while, a spinner says `what` it does and counts its cells.
pub fn watched<T>(what: &str, search: impl FnOnce(Watch<'_>) -> T) -> T {
    if !io::stderr().is_terminal() {
        return search(Watch::default());
    }
    let visited = &AtomicU64::new(0);
    thread::scope(|scope| {
        // The channel closes when the search returns, which ends the spinner's thread.
        let (_searching, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut spinner = None;
            while done.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
                let spinner = spinner.get_or_insert_with(|| output::progress(what, None));
                match visited.load(Ordering::Relaxed) {
                    0 => {}
                    cells => spinner.set_message(format!("{} cells", HumanCount(cells))),
                }
            }
        });
        search(Watch::default().counting_in(visited))
    })
}
