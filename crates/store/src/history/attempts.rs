//! The log of the puzzles tried: one JSON object a line, only ever appended to.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};

use anyhow::{Context, Result, ensure};
use gridwright_app::study::Attempt;
use gridwright_rules::Variant;
use jiff::{Timestamp, Unit};
use serde::{Deserialize, Serialize};

use crate::folder::StateFolder;
use crate::read::{MB, read_bytes};

const LOG: &str = "puzzles.jsonl";
const VERSION: u64 = 1;
/// Room for half a million puzzles.
const LOG_LIMIT: u64 = 100 * MB;

/// Far above any puzzle, and low enough to keep the arithmetic of ratings in range.
const HIGHEST_RATING: u32 = 10_000;

#[derive(Serialize, Deserialize)]
struct Line {
    version: u64,
    date: Timestamp,
    game: String,
    position: String,
    rating: Option<i32>,
    score: f64,
}

/// Every try, oldest first. Each line that does not read goes to `skip`.
pub(super) fn read(folder: &StateFolder, mut skip: impl FnMut(anyhow::Error)) -> Vec<Attempt> {
    let Some(log) = folder.find(LOG) else {
        return Vec::new();
    };
    let bytes = read_bytes(&log, LOG_LIMIT).map_err(&mut skip);
    let bytes = bytes.unwrap_or_default();
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let lines = bytes.split(|&byte| byte == b'\n').zip(1_usize..);
    let read = |(line, number): (&[u8], usize)| {
        let place = || format!("cannot read line {number} of {}", log.display());
        parse_attempt(line)
            .with_context(place)
            .map_err(&mut skip)
            .ok()
    };
    let filled = lines.filter(|(line, _)| !line.trim_ascii().is_empty());
    filled.filter_map(read).collect()
}

/// Reads one line of the log of puzzles.
pub fn parse_attempt(line: &[u8]) -> Result<Attempt> {
    let line: Line = serde_json::from_slice(line)?;
    ensure!(line.version == VERSION, "it is from a newer Gridwright");
    ensure!((0.0..=1.0).contains(&line.score), "a score is from 0 to 1");
    let is_sane = line
        .rating
        .is_none_or(|rating| rating.unsigned_abs() <= HIGHEST_RATING);
    ensure!(is_sane, "no puzzle has that rating");
    let variant = Variant::ALL.iter().find(|known| known.id() == line.game);
    Ok(Attempt {
        variant: *variant.context("\"game\" must be lineup or connect4")?,
        position: line.position,
        rating: line.rating,
        score: line.score,
    })
}

pub(super) fn append(folder: &StateFolder, attempt: &Attempt) -> Result<()> {
    let line = serde_json::to_string(&Line {
        version: VERSION,
        date: Timestamp::now().round(Unit::Second)?,
        game: attempt.variant.id().to_owned(),
        position: attempt.position.clone(),
        rating: attempt.rating,
        score: attempt.score,
    })?;
    let log = folder.make("")?.join(LOG);
    let write = || {
        let mut file = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(&log)?;
        file.lock()?;
        // A full disk can leave half a line, which must not swallow this one.
        let mut last = *b"\n";
        if file.seek(SeekFrom::End(-1)).is_ok() {
            file.read_exact(&mut last)?;
        }
        let gap = if last == *b"\n" { "" } else { "\n" };
        file.write_all(format!("{gap}{line}\n").as_bytes())
    };
    write().with_context(|| format!("cannot write {}", log.display()))
}
