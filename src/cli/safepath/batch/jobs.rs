//! Cuts a batch's input into jobs for its threads.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::Result;
use gridwright_store::STANDARD_STREAM;
use gridwright_store::read::Lines;

/// A job is sized to take this long, which is far more than handing it over does.
const JOB_TIME: Duration = Duration::from_millis(2);

/// The most lines in a job, in case the queries suddenly get slower.
const LINE_LIMIT: usize = 256;

/// Consecutive lines of the input, and the failure to read any more, if that came next.
pub struct Job {
    pub first_number: usize,
    pub lines: Vec<String>,
    pub unreadable: Option<anyhow::Error>,
    /// About how many lines each thread has left from this job on, if the input's size is known.
    pub lines_left: Option<usize>,
    next_size: Arc<AtomicUsize>,
}

impl Job {
    /// Sizes the next jobs by the time that this one took.
    pub fn took(&self, time: Duration) {
        let lines = self.lines.len() as f64 * JOB_TIME.div_duration_f64(time);
        let most = (2 * self.lines.len()).clamp(1, LINE_LIMIT);
        (self.next_size).store((lines as usize).clamp(1, most), Ordering::Relaxed);
    }
}

/// The jobs of a file or of standard input. A job never waits for a line that has not arrived.
pub struct Jobs {
    lines: Lines,
    size: Arc<AtomicUsize>,
    threads: NonZeroUsize,
    bytes_read: u64,
    file_bytes: Option<u64>,
}

impl Jobs {
    pub fn open(file: &Path, threads: NonZeroUsize) -> Result<Self> {
        let about = file.metadata().ok();
        let about = about.filter(|about| about.is_file() && file != Path::new(STANDARD_STREAM));
        Ok(Self {
            lines: Lines::open(file)?,
            size: Arc::new(AtomicUsize::new(1)),
            threads,
            bytes_read: 0,
            file_bytes: about.map(|about| about.len()),
        })
    }
}

impl Iterator for Jobs {
    type Item = Job;

    fn next(&mut self) -> Option<Job> {
        let (before, size) = (self.lines.number(), self.size.load(Ordering::Relaxed));
        let (mut lines, mut unreadable) = (Vec::with_capacity(size), None);
        loop {
            match self.lines.next()? {
                Ok(line) => {
                    self.bytes_read += line.len() as u64 + 1;
                    lines.push(line);
                }
                Err(cause) => unreadable = Some(cause),
            }
            if unreadable.is_some() || lines.len() == size || !self.lines.is_ready() {
                break;
            }
        }
        let lines_per_byte = self.lines.number() as f64 / self.bytes_read.max(1) as f64;
        let all_lines = (self.file_bytes).map(|bytes| (bytes as f64 * lines_per_byte) as usize);
        Some(Job {
            first_number: before + 1,
            lines,
            unreadable,
            lines_left: all_lines.map(|all| all.saturating_sub(before) / self.threads),
            next_size: Arc::clone(&self.size),
        })
    }
}
