//! A folder that keeps every game of a match as a save.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result};
use gridwright_rules::Save;
use jiff::{Timestamp, Unit};

use crate::write::{check_writable, write_file};

/// Writes `game-0001.json` and so on. Its numbers follow those already in the folder, and skip
/// any that another match takes meanwhile, so it replaces nothing.
#[derive(Debug)]
pub struct Recorder {
    folder: PathBuf,
    first_number: u128,
    skipped: AtomicUsize,
}

impl Recorder {
    /// Makes the folder if need be, and checks that it can be written.
    pub fn new(folder: &Path) -> Result<Self> {
        let entries = fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder));
        let entries = entries.with_context(|| format!("cannot record in {}", folder.display()))?;
        let number = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?.to_ascii_lowercase();
            let digits = name.strip_prefix("game-")?.strip_suffix(".json")?;
            digits.parse::<u64>().ok()
        };
        let last = entries.flatten().filter_map(number).max().unwrap_or(0);
        let recorder = Self {
            folder: folder.to_owned(),
            first_number: u128::from(last) + 1,
            skipped: AtomicUsize::new(0),
        };
        check_writable(&recorder.file(0))?;
        Ok(recorder)
    }

    /// Keeps the game that has this place in the match, counted from 0, with the date.
    pub fn keep(&self, index: usize, mut save: Save) -> Result<()> {
        save.details.date = Some(Timestamp::now().round(Unit::Second)?.to_string());
        let file = self.reserve(index)?;
        write_file(&file, save.to_json()).inspect_err(|_| drop(fs::remove_file(&file)))
    }

    /// Makes an empty file under the first free name, which only one process can succeed in.
    fn reserve(&self, index: usize) -> Result<PathBuf> {
        loop {
            let file = self.file(index + self.skipped.load(Relaxed));
            match File::create_new(&file) {
                Ok(_) => return Ok(file),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    self.skipped.fetch_add(1, Relaxed);
                }
                Err(error) => {
                    return Err(error).context(format!("cannot write {}", file.display()));
                }
            }
        }
    }

    fn file(&self, index: usize) -> PathBuf {
        let number = self.first_number + index as u128;
        self.folder.join(format!("game-{number:04}.json"))
    }
}
