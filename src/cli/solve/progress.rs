//! What happens while a long search runs: it shows its progress, and keeps it in a checkpoint.

use std::io::Write;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use gridwright_app::solve::AnySizeSolver;
use gridwright_store::checkpoint::CheckpointFile;

use crate::output;
use crate::parallel::Pending;

/// Answers gather for this long, since waking for each would cost more than an easy search.
const NAP: Duration = Duration::from_millis(1);
/// A search shows progress once it has taken this long.
const PATIENCE: Duration = Duration::from_millis(300);
/// The checkpoint is written this often.
const CHECKPOINT_PERIOD: Duration = Duration::from_secs(5);

/// DisplayOptions after a solver while its answers are awaited.
pub struct Progress<'a> {
    solver: &'a AnySizeSolver,
    file: Option<CheckpointFile>,
    last_kept: Instant,
}

impl<'a> Progress<'a> {
    /// Resumes from the `checkpoint`, if one is named.
    pub fn new(solver: &'a AnySizeSolver, checkpoint: Option<&Path>) -> Result<Self> {
        let file = checkpoint.map(|path| CheckpointFile::resume(path, solver));
        Ok(Self {
            solver,
            file: file.transpose()?,
            last_kept: Instant::now(),
        })
    }

    /// Waits for an answer. Earlier ones are first let out.
    pub fn wait<T>(&mut self, pending: &Pending<T>, out: &mut impl Write) -> Result<T> {
        if let Some(answer) = pending.within(Duration::ZERO)? {
            return Ok(answer);
        }
        out.flush()?;
        thread::sleep(NAP);
        let mut spinner = None;
        loop {
            if self.last_kept.elapsed() >= CHECKPOINT_PERIOD {
                self.keep()?;
            }
            if let Some(answer) = pending.within(PATIENCE)? {
                return Ok(answer);
            }
            let millions = self.solver.nodes() as f64 / 1e6;
            spinner
                .get_or_insert_with(|| output::progress("Solving", None))
                .set_message(format!("{millions:.1} million nodes"));
        }
    }

    /// Brings the checkpoint up to date, if there is one.
    pub fn keep(&mut self) -> Result<()> {
        self.last_kept = Instant::now();
        (self.file.as_mut()).map_or(Ok(()), |file| file.keep(self.solver))
    }
}
