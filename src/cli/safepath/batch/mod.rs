//! `gridwright safepath batch`: many queries on one world, answered in order as they arrive.

mod jobs;
mod scenario;
mod worker;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::Args;
use gridwright_app::fault::bad_input;
use gridwright_store::STANDARD_STREAM;
use indicatif::ProgressBar;

use self::jobs::{Job, Jobs};
use self::scenario::ExpectedMap;
use self::worker::{Answers, Worker};
use super::flags::{Opened, RouteFlags};
use crate::cli::map_printer::RouteFormat;
use crate::output::{self, note};
use crate::parallel::{self, Pending, ThreadsFlag};

/// How many jobs for each thread may be read before the oldest is printed.
const JOBS_AHEAD: usize = 8;

/// Answer many queries, one a line, in order.
///
/// A query is `X,Y X,Y`, `X,Y,X,Y` or a row of a Moving AI .scen file. Its answer is the cost and
/// the path as runs, or no_path, start_blocked or objective_blocked. A line that is no query is
/// answered with `invalid`, and makes the status 2 once the rest are done. So is a .scen row for
/// another map. A .scen row has eight moves, unless --moves is given.
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright safepath batch --grid arena.map arena.map.scen
  echo 3,5 7,1 | gridwright safepath batch --world base.json --json")]
pub struct Batch {
    /// The queries. Without it they are read from standard input.
    #[arg(default_value = STANDARD_STREAM, hide_default_value = true)]
    file: PathBuf,
    #[command(flatten)]
    route: RouteFlags,
    /// Print each answer as JSON, on one line.
    #[arg(long)]
    json: bool,
    /// Add every cell of each path to its JSON.
    #[arg(long, requires = "json")]
    points: bool,
    /// Give each path as its start, its turns and its end.
    #[arg(long)]
    corners: bool,
    /// Answer .scen rows that name another map than --grid, if it has the same size.
    #[arg(long)]
    any_map_name: bool,
    #[command(flatten)]
    threads: ThreadsFlag,
}

impl Batch {
    /// Whether the queries come from standard input.
    pub fn reads_standard_input(&self) -> bool {
        self.file == Path::new(STANDARD_STREAM)
    }

    /// Answers every query.
    pub fn run(self, mut opened: Opened) -> Result<()> {
        self.route.apply(&mut opened.scene);
        let threads = self.threads.count();
        let jobs = Jobs::open(&self.file, threads)?;
        let expected_map = ExpectedMap::of(&opened, self.any_map_name);
        let format = RouteFormat {
            json: self.json,
            points: self.points,
            corners: self.corners,
            explain: false,
        };
        let mut worker = Worker::new(opened, expected_map, format)?;
        let progress = match self.reads_standard_input() && io::stdin().is_terminal() {
            true => ProgressBar::hidden(),
            false => output::progress("Planning", None),
        };
        let answer = move |job: Job| worker.answer(job);
        if threads.get() == 1 {
            return print(jobs.map(answer).map(Ok), &progress);
        }
        let answers = parallel::in_order(jobs, threads, JOBS_AHEAD * threads.get(), answer)?;
        print(answers.into_iter().map(Pending::wait), &progress)
    }
}

fn print(all: impl Iterator<Item = Result<Answers>>, progress: &ProgressBar) -> Result<()> {
    let (mut out, shares_screen) = (io::stdout().lock(), io::stdout().is_terminal());
    let (mut queries, mut bad_lines, mut complaints) = (0, 0, 0);
    let mut has_warned = false;
    for answers in all {
        let answers = answers?;
        let warning = answers.warning.as_ref().filter(|_| !has_warned);
        has_warned |= warning.is_some();
        let notes: Vec<&String> = warning.into_iter().chain(&answers.complaints).collect();
        let mut write = || {
            notes.iter().for_each(note);
            out.write_all(&answers.text).and_then(|()| out.flush())
        };
        if shares_screen || !notes.is_empty() {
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
