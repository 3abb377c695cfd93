//! Reading or writing a file on another thread, so that a large one does not freeze the screen.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::Result;
use gridwright_app::map::Loaded;

use crate::tui::context::Context;
use crate::tui::job::Job;

/// What a chore has done.
pub enum Done {
    Opened(Loaded),
    Saved(PathBuf),
    Exported(PathBuf),
}

/// A file that is being read or written. Dropping the chore cancels it.
pub struct Chore {
    /// What to tell the user meanwhile.
    pub doing: String,
    result: Receiver<Result<Done>>,
    _job: Job<()>,
}

impl Chore {
    pub fn start(
        context: &Context,
        doing: String,
        work: impl FnOnce(&AtomicBool) -> Result<Done> + Send + 'static,
    ) -> Self {
        let (sender, result) = mpsc::channel();
        Self {
            doing,
            result,
            _job: Job::spawn(context, move |cancel| sender.send(work(cancel)).ok()),
        }
    }

    /// The result, if it is there within this time.
    pub fn wait(&self, patience: Duration) -> Option<Result<Done>> {
        self.result.recv_timeout(patience).ok()
    }
}
