//! The log of the puzzles tried: one JSON object a line, only ever appended to.

use anyhow::{Context, Result, ensure};
use gridwright_rules::Variant;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::History;
use crate::rating::Rating;

pub(super) const LOG: &str = "puzzles.jsonl";
const VERSION: u64 = 1;
/// Far above any puzzle, and low enough to keep the arithmetic of ratings in range.
const HIGHEST_RATING: u32 = 10_000;

/// A player's first try at a puzzle, or the first hint that they took for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    /// When it was made.
    pub date: Timestamp,
    /// The game that the puzzle is from.
    #[serde(rename = "game")]
    pub variant: Variant,
    /// The puzzle's position, as a board on one line.
    pub position: String,
    /// The puzzle's rating, unless the try does not count.
    pub rating: Option<i32>,
    /// 1 for the solution, a half for a slower win, and otherwise 0.
    pub score: f64,
}

#[derive(Serialize, Deserialize)]
struct Line {
    version: u64,
    #[serde(flatten)]
    attempt: Attempt,
}

impl Attempt {
    /// Reads one line of the log.
    pub fn parse(line: &str) -> Result<Self> {
        let Line { version, attempt } = serde_json::from_str(line)?;
        ensure!(version == VERSION, "it is from a newer Gridwright");
        ensure!(
            (0.0..=1.0).contains(&attempt.score),
            "a score is from 0 to 1"
        );
        let size = attempt.rating.unwrap_or_default().unsigned_abs();
        ensure!(size <= HIGHEST_RATING, "no puzzle has that rating");
        Ok(attempt)
    }

    /// The puzzle rating that a player has after this try.
    pub fn applied_to(&self, before: Rating) -> Rating {
        let after = |puzzle: i32| before.after(puzzle, self.score);
        self.rating.map_or(before, after)
    }

    /// The puzzle rating in one game after these tries, oldest first.
    pub fn rating_after(attempts: &[Self], variant: Variant) -> Rating {
        let own = attempts.iter().filter(|a| a.variant == variant);
        own.fold(Rating::first_at_puzzles(), |r, a| a.applied_to(r))
    }
}

impl History {
    /// Every try at a puzzle, oldest first.
    pub fn attempts(&self) -> Vec<Attempt> {
        self.read_attempts(&mut Vec::new())
    }

    /// Records a try at a puzzle.
    pub fn record(&self, attempt: &Attempt) -> Result<()> {
        if !self.is_recording {
            return Ok(());
        }
        let (version, attempt) = (VERSION, attempt.clone());
        let line = serde_json::to_string(&Line { version, attempt })?;
        self.storage.append(LOG, &line)
    }

    pub(super) fn read_attempts(&self, faults: &mut Vec<anyhow::Error>) -> Vec<Attempt> {
        let log = self.storage.read(LOG).map_err(|cause| faults.push(cause));
        let log = log.ok().flatten().unwrap_or_default();
        let read = |(line, number): (&str, usize)| {
            let place = || format!("cannot read line {number} of {}", self.storage.locate(LOG));
            let attempt = Attempt::parse(line).with_context(place);
            attempt.map_err(|cause| faults.push(cause)).ok()
        };
        let filled = log.lines().zip(1..).filter(|(l, _)| !l.trim().is_empty());
        filled.filter_map(read).collect()
    }
}
