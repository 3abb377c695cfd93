//! The file in which a long solve keeps its progress.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridwright_app::fault::bad_input;
use gridwright_app::solve::AnySizeSolver;
use gridwright_solver::Checkpoint;

use crate::read::{MB, read_file};
use crate::write::{check_writable, is_stream, write_file};

const CHECKPOINT_LIMIT: u64 = 200 * MB;

/// A checkpoint's file, and what was last written to it.
pub struct CheckpointFile {
    path: PathBuf,
    written: Checkpoint,
    _lock: Lock,
}

/// Keeps other solves off a checkpoint. It locks a file beside it, because each write puts a new
/// file in the checkpoint's place.
struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    /// There is none if another process has it.
    fn take(checkpoint: &Path) -> Result<Option<Self>> {
        let real = fs::canonicalize(checkpoint).unwrap_or_else(|_| checkpoint.to_owned());
        let name = real.file_name().unwrap_or_default().display();
        let path = real.with_file_name(format!(".{name}.gridwright-lock"));
        let file = File::create(&path);
        let file = file.with_context(|| format!("cannot write {}", path.display()))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            locked => Ok(locked.map(|()| Some(Self { path, _file: file }))?),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

impl CheckpointFile {
    /// Gives the file's proofs to the solver, or starts the file if it is missing or empty. A file
    /// that holds anything else is refused, and so is one that another solve is using.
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
        check_writable(path)?;
        let lock = Lock::take(path)?.ok_or_else(|| refusal(&"another solve is using it"))?;
        let written = match path.metadata().is_ok_and(|about| about.len() > 0) {
            true => read_file(path, CHECKPOINT_LIMIT)?.parse(),
            false => Ok(Checkpoint::default()),
        };
        let written = written.map_err(|cause| refusal(&cause))?;
        write_file(path, written.to_string())?;
        solver.resume_from(written.clone());
        let path = path.to_owned();
        Ok(Self {
            path,
            written,
            _lock: lock,
        })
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
