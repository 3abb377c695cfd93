//! What `gridwright serve` keeps in the state folder: the owner's browsers, the friend games, and
//! the tables that the page's addresses name.

mod browsers;
mod copies;
mod journal;
mod secret;
mod tables;
#[cfg(test)]
mod tests;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;

pub use self::browsers::Browser;
pub use self::journal::{Journal, Record};
pub use self::secret::Secret;
pub use self::tables::{Pacing, Sitting, read_upload};
use crate::folder::StateFolder;
use crate::history::History;

/// The server's part of a state folder.
#[derive(Clone, Debug)]
pub struct WebStore {
    folder: StateFolder,
}

impl WebStore {
    /// The server's files in a state folder.
    pub fn new(folder: StateFolder) -> Self {
        Self { folder }
    }

    /// The history in the same folder.
    pub fn history(&self) -> History {
        History::new(self.folder.clone())
    }

    /// Deletes the lasting secret that earlier releases put in the owner's link.
    pub fn remove_old_secret(&self) {
        let _ = self.folder.find("web/secret").map(fs::remove_file);
    }

    /// The files with this extension in a subfolder.
    fn files(&self, subfolder: &str, extension: &str) -> Vec<PathBuf> {
        let listing = self
            .folder
            .find(subfolder)
            .and_then(|f| fs::read_dir(f).ok());
        let paths = listing.into_iter().flatten().flatten().map(|f| f.path());
        let is_wanted = |path: &PathBuf| path.extension().is_some_and(|e| e == extension);
        paths.filter(is_wanted).collect()
    }
}

/// Writes a file that holds a secret, so that nobody else can ever read it.
fn write_private(path: &Path, text: &str) -> Result<()> {
    let write = || {
        let options = &mut AtomicWriteFile::options();
        #[cfg(unix)]
        {
            use atomic_write_file::unix::OpenOptionsExt as _;
            use std::os::unix::fs::OpenOptionsExt as _;
            options.preserve_mode(false).mode(0o600);
        }
        let mut file = options.open(path)?;
        file.write_all(text.as_bytes())?;
        file.commit()
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Sorts files from the one that was written longest ago.
fn oldest_first(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    paths.sort_by_cached_key(|path| path.metadata().and_then(|about| about.modified()).ok());
    paths
}

/// Refuses a file of another kind, or one that only a later release can read.
fn check_format(found: (&str, u64), format: &str) -> Result<()> {
    match found {
        (name, 1) if name == format => Ok(()),
        (name, 2..) if name == format => anyhow::bail!("it is from a newer Gridwright"),
        _ => anyhow::bail!("it is not a {format} file"),
    }
}
