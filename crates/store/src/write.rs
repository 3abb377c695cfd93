//! Writes files so that a failure never leaves half of one.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;

/// Replaces a file in one step: after a kill or on a full disk, the old one is whole.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    replace(path, contents.as_ref()).with_context(|| format!("cannot write {}", path.display()))
}

/// Refuses a file that could not be written, before there is any work to lose.
pub fn check_writable(path: &Path) -> Result<()> {
    begin(path)
        .and_then(|file| Ok(file.discard()?))
        .with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let mut file = begin(path)?;
    file.write_all(contents)?;
    Ok(file.commit()?)
}

fn begin(path: &Path) -> Result<AtomicWriteFile> {
    // A rename replaces whatever has the name, so look through links and spare devices.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if let Ok(existing) = fs::metadata(&path) {
        ensure!(existing.is_file(), "it is not a plain file");
        ensure!(!existing.permissions().readonly(), "it is read-only");
    }
    Ok(AtomicWriteFile::open(&path)?)
}
