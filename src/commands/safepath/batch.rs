//! `gridwright safepath batch`: many queries on one world, answered in order as they arrive.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use gridwright_app::fault::bad_input;
use gridwright_planner::{Answer, Movement, Planner, World};
use gridwright_store::read::Lines;
use indicatif::ProgressBar;

use super::query;
use crate::output::{self, note};
use crate::parallel::{self, Pending, ThreadsFlag};

/// The lines that are answered together on a grid without quicksand, where one takes less time
/// than handing it over.
const LINES_PER_JOB_ON_GRID: usize = 256;

/// How many jobs for each thread may be read before the oldest is printed.
const JOBS_AHEAD: usize = 8;

/// Answer many queries, one a line, in order.
///
/// A query is `X,Y X,Y` or a row of a Moving AI .scen file. Its answer is the cost and the path as
/// runs, or no_path, start_blocked or objective_blocked. A line that is no query is answered with
/// `invalid`, and makes the status 2 once the rest are done.
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright safepath batch --grid arena.map arena.map.scen
  echo 3,5 7,1 | gridwright safepath batch --world base.json")]
pub struct Batch {
    /// The queries. Without it they are read from standard input.
    file: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadsFlag,
}

impl Batch {
    /// Answers every query.
    pub fn run(self, world: &World) -> Result<()> {
        let file = self.file.filter(|file| file.as_os_str() != "-");
        let lines = file
            .as_deref()
            .map_or_else(|| Ok(Lines::stdin()), Lines::open)?;
        let is_typed = file.is_none() && io::stdin().is_terminal();
        let progress = if is_typed {
            ProgressBar::hidden()
        } else {
            output::progress("Planning", None)
        };
        let mut planner = Planner::new(world);
        progress.set_message("preparing");
        planner.prepare();

        let only_blockers = world
            .obstacles()
            .iter()
            .all(|obstacle| obstacle.movement() == Movement::Blocked);
        let size = if world.grid().is_some() && only_blockers {
            LINES_PER_JOB_ON_GRID
        } else {
            1
        };
        let jobs = Jobs { lines, size };
        let (threads, answer) = (self.threads.count(), move |job: Job| {
            job.answer(&mut planner)
        });
        if threads.get() == 1 {
            return print(jobs.map(answer).map(Ok), &progress);
        }
        let answers = parallel::in_order(jobs, threads, JOBS_AHEAD * threads.get(), answer)?;
        print(answers.into_iter().map(Pending::wait), &progress)
    }
}

/// Consecutive lines of the input, and the failure to read any more, if that came next.
struct Job {
    first_number: usize,
    lines: Vec<String>,
    unreadable: Option<anyhow::Error>,
}

/// What is to be printed for a job.
#[derive(Default)]
struct Answers {
    text: Vec<u8>,
    queries: usize,
    bad_lines: usize,
    complaints: Vec<String>,
    unreadable: Option<anyhow::Error>,
}

/// Cuts the input into jobs. A job never waits for a line that has not arrived.
struct Jobs {
    lines: Lines,
    size: usize,
}

impl Iterator for Jobs {
    type Item = Job;

    fn next(&mut self) -> Option<Job> {
        let mut job = Job {
            first_number: self.lines.number() + 1,
            lines: Vec::new(),
            unreadable: None,
        };
        loop {
            match self.lines.next()? {
                Ok(line) => job.lines.push(line),
                Err(cause) => job.unreadable = Some(cause),
            }
            if job.unreadable.is_some() || job.lines.len() == self.size || !self.lines.is_ready() {
                return Some(job);
            }
        }
    }
}

impl Job {
    fn answer(self, planner: &mut Planner) -> Answers {
        let mut answers = Answers {
            unreadable: self.unreadable,
            ..Answers::default()
        };
        for (number, line) in (self.first_number..).zip(&self.lines) {
            let Some(query) = query::read(line).transpose() else {
                continue;
            };
            match query.map(|[from, to]| planner.path(from, to)) {
                Ok(Ok(answer)) => write_answer(&answer, &mut answers.text),
                Ok(Err(cause)) => {
                    answers.text.extend(b"failed");
                    answers.complaints.push(format!("line {number}: {cause}"));
                }
                Err(cause) => {
                    answers.text.extend(b"invalid");
                    answers.complaints.push(format!("line {number}: {cause}"));
                    answers.bad_lines += 1;
                }
            }
            answers.text.push(b'\n');
            answers.queries += 1;
        }
        answers
    }
}

/// Formats with `itoa`, because `write!` would take longer than a search on a grid.
fn write_answer(answer: &Answer, text: &mut Vec<u8>) {
    let Answer::Found(path) = answer else {
        return text.extend(
            gridwright_planner::Plan::from(answer.clone())
                .status()
                .as_bytes(),
        );
    };
    let mut digits = itoa::Buffer::new();
    text.extend(digits.format(path.cost()).as_bytes());
    text.extend((path.steps() > 0).then_some(b' '));
    for run in path.runs() {
        match run.steps {
            steps @ ..10 => text.push(b'0' + steps as u8),
            steps => text.extend(digits.format(steps).as_bytes()),
        }
        text.push(run.direction.letter() as u8);
    }
}

fn print(all: impl Iterator<Item = Result<Answers>>, progress: &ProgressBar) -> Result<()> {
    let (mut out, shares_screen) = (io::stdout().lock(), io::stdout().is_terminal());
    let (mut queries, mut bad_lines, mut complaints) = (0, 0, 0);
    for answers in all {
        let answers = answers?;
        let mut write = || {
            answers.complaints.iter().for_each(note);
            out.write_all(&answers.text).and_then(|()| out.flush())
        };
        if shares_screen || !answers.complaints.is_empty() {
            progress.suspend(write)
        } else {
            write()
        }?;
        queries += answers.queries;
        bad_lines += answers.bad_lines;
        complaints += answers.complaints.len();
        progress.set_message(format!("{queries} answered"));
        answers.unreadable.map_or(Ok(()), Err)?;
    }
    match (bad_lines, complaints) {
        (0, 0) => Ok(()),
        (0, _) => Err(anyhow!("{complaints} of {queries} searches failed")),
        _ => Err(bad_input(format_args!(
            "{bad_lines} of {queries} lines held no valid query"
        ))),
    }
}
