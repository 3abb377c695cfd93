//! A folder that keeps every game of a match as a save.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridwright_rules::Save;
use jiff::{Timestamp, Unit};

use crate::saves;
use crate::write::check_writable;

/// Writes `game-0001.json` and so on. Its numbers follow those already in the folder, so it
/// replaces nothing.
#[derive(Debug)]
pub struct Recorder {
    folder: PathBuf,
    first_number: u128,
}

impl Recorder {
    /// Makes the folder if need be, and checks that it can be written.
    pub fn new(folder: &Path) -> Result<Self> {
        let entries = fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder));
        let entries = entries.with_context(|| format!("cannot record in {}", folder.display()))?;
        let number = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?.to_ascii_lowercase();
            name.strip_prefix("game-")?
                .strip_suffix(".json")?
                .parse::<u64>()
                .ok()
        };
        let last = entries.flatten().filter_map(number).max().unwrap_or(0);
        let recorder = Self {
            folder: folder.to_owned(),
            first_number: u128::from(last) + 1,
        };
        check_writable(&recorder.file(0))?;
        Ok(recorder)
    }

    /// Keeps the game that has this place in the match, counted from 0, with the date.
    pub fn keep(&self, index: usize, mut save: Save) -> Result<()> {
        save.details.date = Some(Timestamp::now().round(Unit::Second)?.to_string());
        saves::store(&self.file(index), &save)
    }

    fn file(&self, index: usize) -> PathBuf {
        let number = self.first_number + index as u128;
        self.folder.join(format!("game-{number:04}.json"))
    }
}
