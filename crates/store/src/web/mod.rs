//! What `gridwright serve` keeps in the state folder: the owner's secret, the friend games, and
//! the tables that the page's addresses name.

mod copies;
mod journal;
mod secret;
mod tables;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::path::PathBuf;

use anyhow::{Context, Result};

pub use self::journal::{Journal, Record};
pub use self::secret::Secret;
pub use self::tables::{Pacing, Sitting, read_upload};
use crate::folder::StateFolder;
use crate::history::History;
use crate::read::{MB, read_file};
use crate::write::write_file;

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

    /// The secret of the owner's link. It is made once, so the link outlives a restart.
    pub fn owner_secret(&self) -> Result<Secret> {
        let folder = self.folder.make("web")?;
        let path = folder.join("secret");
        let lock = File::create(folder.join(".lock")).and_then(|file| file.lock().map(|()| file));
        let _lock = lock.with_context(|| format!("cannot lock {}", folder.display()))?;
        if !path.exists() {
            write_file(&path, format!("{}\n", Secret::fresh()?))?;
        }
        let secret = read_file(&path, MB)?.trim().parse::<Secret>();
        secret.with_context(|| format!("{} is damaged; delete it for a new link", path.display()))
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
