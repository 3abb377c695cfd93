//! Writes to the history on a thread of its own, so that a large world holds nothing up.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Error, Result};
use gridwright_app::map::{DocumentId, Resumed};
use gridwright_planner::Scene;

use super::entry::{About, Entry, stamp};
use super::release;
use crate::folder::StateFolder;

/// What the two threads share.
#[derive(Default)]
struct Shared {
    /// The newest state of each document that is not written yet. Older ones are skipped.
    pending: BTreeMap<DocumentId, (Scene, About)>,
    /// The documents whose last write failed.
    failed: BTreeMap<DocumentId, (Scene, About)>,
    /// A failure that the user has not been told of.
    failure: Option<Error>,
}

/// Where a document was last written.
struct Place {
    id: String,
    stamp: String,
}

/// The thread that writes. Dropping it waits for the last write.
pub struct Writer {
    shared: Arc<Mutex<Shared>>,
    thread: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Writer {
    /// Starts the thread. If the first document was resumed, it goes on in that entry.
    pub fn start(state: StateFolder, resumed: Option<&Resumed>) -> Self {
        let place = resumed
            .cloned()
            .map(|Resumed { id, stamp, .. }| Place { id, stamp });
        let mut places = BTreeMap::from_iter(place.map(|place| (DocumentId::default(), place)));
        let (wake, woken) = mpsc::channel();
        let shared = Arc::<Mutex<Shared>>::default();
        let queue = Arc::clone(&shared);
        let next = move || {
            let mut shared = lock(&queue);
            let (document, state) = shared.pending.pop_first()?;
            shared.failed.remove(&document);
            Some((document, state))
        };
        let outcomes = Arc::clone(&shared);
        let thread = thread::spawn(move || {
            for () in woken {
                while let Some((document, (scene, about))) = next() {
                    let written = write(&state, places.get(&document), &scene, &about);
                    let mut shared = lock(&outcomes);
                    match written.context("this world is not kept in the history") {
                        Ok(place) => _ = places.insert(document, place),
                        Err(failure) => {
                            shared.failure = Some(failure);
                            shared.failed.insert(document, (scene, about));
                        }
                    }
                }
            }
        });
        Self {
            shared,
            thread: Some((wake, thread)),
        }
    }

    pub fn send(&self, document: DocumentId, scene: Scene, about: About) {
        lock(&self.shared).pending.insert(document, (scene, about));
        if let Some((wake, _)) = &self.thread {
            let _ = wake.send(());
        }
    }

    pub fn take_failure(&self) -> Option<Error> {
        lock(&self.shared).failure.take()
    }

    pub fn is_failing(&self) -> bool {
        !lock(&self.shared).failed.is_empty()
    }

    /// Tries once more what has failed, and returns when all is written.
    pub fn finish(&mut self) -> Result<()> {
        if let Some((wake, thread)) = self.thread.take() {
            let mut shared = lock(&self.shared);
            shared.failure = None;
            while let Some((document, state)) = shared.failed.pop_first() {
                shared.pending.entry(document).or_insert(state);
            }
            drop(shared);
            let _ = wake.send(());
            drop(wake);
            let _ = thread.join();
        }
        self.take_failure().map_or(Ok(()), Err)
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        let _ = self.finish();
    }
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Writes over the document's entry. If it has none, or another copy of the program has changed or
/// deleted it, the document gets a new one, and so both copies' work is kept.
fn write(state: &StateFolder, last: Option<&Place>, scene: &Scene, about: &About) -> Result<Place> {
    if let Some(last) = last
        && let Some(entry) = Entry::find(state, &last.id)
        && let Some(stamp) = entry.write(scene, about, Some(&last.stamp))?
    {
        let id = last.id.clone();
        return Ok(Place { id, stamp });
    }
    let entry = Entry::create(state)?;
    let written = entry
        .write(scene, about, None)
        .inspect_err(|_| _ = entry.delete())?;
    let place = Place {
        id: entry.id().to_owned(),
        stamp: written.context("its new entry is in use")?,
    };
    if let Some(last) = last.filter(|last| last.id == release::ID)
        && release::world_file(state)
            .and_then(|file| stamp(&file))
            .as_ref()
            == Some(&last.stamp)
    {
        // If it cannot be deleted it is listed twice, which loses nothing.
        let _ = release::delete(state);
    }
    Ok(place)
}
