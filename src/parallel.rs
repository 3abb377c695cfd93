//! How many threads to use, and a way to work through a stream on them and keep its order.

use std::num::NonZeroUsize;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::{Args, value_parser};

const FAILED: &str = "a search thread failed";

/// The flag of every command that searches on several threads.
#[derive(Args, Default, PartialEq)]
pub struct ThreadsFlag {
    /// Threads to search with, up to 256 [default: every core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl ThreadsFlag {
    /// The number asked for, or else that of the cores.
    pub fn count(&self) -> NonZeroUsize {
        let asked = self
            .threads
            .and_then(|threads| NonZeroUsize::new(threads.into()));
        asked.unwrap_or_else(|| thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
    }
}

/// One result, which a thread may still be working on.
pub struct Pending<T>(Receiver<T>);

impl<T> Pending<T> {
    /// The result, however long it takes.
    pub fn wait(self) -> Result<T> {
        self.0.recv().context(FAILED)
    }

    /// The result, if it comes in time.
    pub fn within(&self, time: Duration) -> Result<Option<T>> {
        match self.0.recv_timeout(time) {
            Ok(result) => Ok(Some(result)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => bail!(FAILED),
        }
    }
}

/// The next of the results to come, or `None` at the end of the stream. Calls `before_waiting` if it
/// must wait.
pub fn next<T>(
    results: &Receiver<T>,
    before_waiting: impl FnOnce() -> Result<()>,
) -> Result<Option<T>> {
    if let Ok(pending) = results.try_recv() {
        return Ok(Some(pending));
    }
    before_waiting()?;
    Ok(results.recv().ok())
}

/// Starts `threads` that each take the next item and do `work` on it. They run at most `lead`
/// items ahead of the result that is awaited, which bounds their memory.
///
/// They are never joined, so the program can end while one waits for input or searches.
pub fn in_order<I, T: Send + 'static>(
    items: impl Iterator<Item = I> + Send + 'static,
    threads: NonZeroUsize,
    lead: usize,
    work: impl FnMut(I) -> T + Clone + Send + 'static,
) -> Result<Receiver<Pending<T>>> {
    let (queue, results) = mpsc::sync_channel(lead);
    let source = Arc::new(Mutex::new((items.fuse(), queue)));
    for _ in 0..threads.get() {
        let (source, mut work) = (Arc::clone(&source), work.clone());
        let worker = move || {
            while let Some((item, reply)) = take(&source) {
                // Nobody listens if the program is already ending.
                let _ = reply.send(work(item));
            }
        };
        thread::Builder::new()
            .spawn(worker)
            .context("cannot start a thread; try fewer with --threads")?;
    }
    Ok(results)
}

/// Takes an item and queues the place for its result, under one lock so that their orders agree.
fn take<I, T>(
    source: &Mutex<(impl Iterator<Item = I>, SyncSender<Pending<T>>)>,
) -> Option<(I, SyncSender<T>)> {
    let (items, queue) = &mut *source.lock().ok()?;
    let item = items.next()?;
    let (reply, pending) = mpsc::sync_channel(1);
    queue.send(Pending(pending)).ok()?;
    Some((item, reply))
}
