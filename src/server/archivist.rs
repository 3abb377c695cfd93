//! Keeps the history's copies of friend games up to date, on a thread of its own.
//!
//! A play is confirmed once it is in the game's journal. The copy costs far more to write, so no
//! play waits for it, and one that a kill leaves behind is caught up at the next start.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use gridwright_store::web::{Secret, WebStore};

use crate::output::note;

/// The rest after each copy, which leaves the disk to the journals when many games are played.
const PAUSE: Duration = Duration::from_millis(20);
/// The longest wait for the copies. Past it they are a little behind, and no more.
const PATIENCE: Duration = Duration::from_millis(500);

enum Request {
    Update(Secret),
    /// Asks for an answer once the earlier requests are done.
    Finish(Sender<()>),
}

/// The way to that thread.
pub struct Archivist(Sender<Request>);

impl Archivist {
    pub fn start(store: WebStore) -> Result<Self> {
        let (sender, requests) = mpsc::channel();
        let thread = thread::Builder::new().name("archivist".into());
        thread.spawn(move || work(&store, &requests))?;
        Ok(Self(sender))
    }

    /// Notes that a friend game has changed.
    pub fn update(&self, invitation: Secret) {
        let _ = self.0.send(Request::Update(invitation));
    }

    /// Waits a moment for the copies to catch up.
    pub fn finish(&self) {
        let (done, finished) = mpsc::channel();
        let _ = self.0.send(Request::Finish(done));
        let _ = finished.recv_timeout(PATIENCE);
    }
}

fn work(store: &WebStore, requests: &Receiver<Request>) {
    let mut stale: VecDeque<Secret> = store.invitations().into_iter().rev().collect();
    let mut waiting = Vec::new();
    loop {
        if stale.is_empty() {
            // Dropping a sender is its answer.
            waiting.clear();
        }
        let first = stale.is_empty().then(|| requests.recv());
        let Ok(first) = first.transpose() else {
            return;
        };
        for request in first.into_iter().chain(requests.try_iter()) {
            match request {
                Request::Update(game) if stale.contains(&game) => {}
                Request::Update(game) => stale.push_back(game),
                Request::Finish(done) => waiting.push(done),
            }
        }
        let Some(game) = stale.pop_front().filter(|&game| store.is_invitation(game)) else {
            continue;
        };
        match store.update_copies(game) {
            Ok(true) if waiting.is_empty() => thread::sleep(PAUSE),
            Ok(_) => {}
            Err(cause) => note(format_args!(
                "warning: a friend game is not up to date in the history: {cause:#}"
            )),
        }
    }
}
