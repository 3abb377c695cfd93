//! The file in which a long solve keeps its progress.

use std::path::{Path, PathBuf};

use anyhow::Result;
use gridwright_app::fault::bad_input;
use gridwright_app::solve::AnySizeSolver;
use gridwright_solver::Checkpoint;

use crate::read::{MB, read_file};
use crate::write::{is_stream, write_file};

const CHECKPOINT_LIMIT: u64 = 200 * MB;

/// A checkpoint's file, and what was last written to it.
pub struct CheckpointFile {
    path: PathBuf,
    written: Checkpoint,
}

impl CheckpointFile {
    /// Gives the file's proofs to the solver, or starts the file if it is missing or empty. A file
    /// that holds anything else is refused.
    pub fn resume(path: &Path, solver: &AnySizeSolver) -> Result<Self> {
        let refusal = |cause: &dyn std::fmt::Display| {
            bad_input(format_args!(
                "cannot resume from {}: {cause}",
                path.display()
            ))
        };
        if is_stream(path) {
            return Err(refusal(&"a checkpoint must be a plain file"));
        }
        let written = match path.metadata().is_ok_and(|about| about.len() > 0) {
            true => read_file(path, CHECKPOINT_LIMIT)?.parse(),
            false => Ok(Checkpoint::default()),
        };
        let written = written.map_err(|cause| refusal(&cause))?;
        // Writing now finds out before the search whether it can be done.
        write_file(path, written.to_string())?;
        solver.resume_from(written.clone());
        let path = path.to_owned();
        Ok(Self { path, written })
    }

    /// Writes the solver's proofs in one step, if any are new.
    pub fn keep(&mut self, solver: &AnySizeSolver) -> Result<()> {
        let checkpoint = solver.checkpoint();
        if checkpoint != self.written {
            write_file(&self.path, checkpoint.to_string())?;
            self.written = checkpoint;
        }
        Ok(())
    }
}
