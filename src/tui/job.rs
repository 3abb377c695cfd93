//! Work on another thread, so that the screen stays live.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use super::context::Context;
use super::events::Event;

/// A result that is being worked out. Dropping the job cancels it.
pub struct Job<T> {
    cancel: Arc<AtomicBool>,
    result: Receiver<T>,
}

impl<T: Send + 'static> Job<T> {
    /// Starts `work`, which is to give up once its flag is set. A result wakes the main loop.
    pub fn spawn(
        context: &Context,
        work: impl FnOnce(&AtomicBool) -> Option<T> + Send + 'static,
    ) -> Self {
        let cancel = Arc::new(AtomicBool::new(false));
        let (sender, result) = mpsc::channel();
        let (flag, events) = (Arc::clone(&cancel), context.events.clone());
        thread::spawn(move || {
            if work(&flag).is_some_and(|value| sender.send(value).is_ok()) {
                let _ = events.send(Event::Wake);
            }
        });
        Self { cancel, result }
    }

    /// Takes the result of the job in `slot`, and the job with it, if it has finished.
    pub fn finish(slot: &mut Option<Self>) -> Option<T> {
        let value = slot.as_ref()?.result.try_recv().ok()?;
        *slot = None;
        Some(value)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}
