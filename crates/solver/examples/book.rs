//! Makes the opening book.
//!
//! ```text
//! book JOURNAL BOOK [THREADS]
//! ```
//!
//! It solves the positions of each number of discs in turn. It goes on from all of them up to
//! [`FULL_DEPTH`], and after that only from the hard ones. Every result is added to the journal at
//! once, so running the command again resumes the work. The book is written after each depth.

use std::collections::{BTreeMap, HashMap};
use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::thread;

use gridwright_solver::{Limits, Options, Position, Size, Solver, book};

/// Every position of this many discs or fewer is solved.
const FULL_DEPTH: usize = 7;
/// Beyond that, a position is solved if one before it took this many nodes.
const HARD_NODES: u64 = 300_000;
/// The book keeps the costliest positions, up to this many. Each takes eight bytes.
const ENTRIES: usize = 240_000;
/// Neighbours in a large table would make a hard position look easy.
const TABLE_BYTES: usize = 16_000_000;

type Failure = Box<dyn Error + Send + Sync>;

/// A position with the plays that lead to it.
type Line = (String, Position);

/// A position's score, and the nodes that it took.
#[derive(Clone, Copy)]
struct Finding {
    position: Position,
    score: i8,
    nodes: u64,
}

/// The findings so far by key, and the file that keeps them as lines of `PLAYS SCORE NODES.`
struct Journal {
    findings: HashMap<u64, Finding>,
    file: File,
}

impl Journal {
    fn open(path: &str) -> Result<Self, Failure> {
        let mut file = File::options().create(true).append(true).open(path)?;
        // A line that a kill cut short has no full stop, and the next must not run on from it.
        writeln!(file)?;
        let finding = |line: &str| {
            let mut fields = line.strip_suffix('.')?.split(' ');
            let position = Position::parse(Size::STANDARD, fields.next()?).ok()?;
            let (score, nodes) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
            Some((
                book::key(&position),
                Finding {
                    position,
                    score,
                    nodes,
                },
            ))
        };
        let findings = fs::read_to_string(path)?
            .lines()
            .filter_map(finding)
            .collect();
        Ok(Self { findings, file })
    }

    fn add(&mut self, plays: &str, finding: Finding) -> Result<(), Failure> {
        let plays = if plays.is_empty() { "empty" } else { plays };
        self.file
            .write_all(format!("{plays} {} {}.\n", finding.score, finding.nodes).as_bytes())?;
        self.findings.insert(book::key(&finding.position), finding);
        Ok(())
    }

    fn get(&self, position: &Position) -> Option<&Finding> {
        self.findings.get(&book::key(position))
    }

    /// Writes the book in one step, so that a kill leaves the last one whole.
    fn write_book(&self, path: &str) -> Result<(), Failure> {
        let mut findings: Vec<_> = self.findings.iter().collect();
        findings.sort_by_key(|&(key, finding)| {
            (finding.position.discs() > FULL_DEPTH, !finding.nodes, key)
        });
        let kept = findings
            .iter()
            .take(ENTRIES)
            .map(|(_, finding)| (finding.position, finding.score));
        let draft = format!("{path}.new");
        fs::write(&draft, book::encode(kept))?;
        Ok(fs::rename(draft, path)?)
    }
}

fn main() -> Result<(), Failure> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (journal, path, threads) = match arguments.as_slice() {
        [journal, path] => (journal, path, thread::available_parallelism()?),
        [journal, path, threads] => (journal, path, threads.parse()?),
        _ => return Err("usage: book JOURNAL BOOK [THREADS]".into()),
    };
    let mut journal = Journal::open(journal)?;
    let mut level = vec![(String::new(), Position::empty(Size::STANDARD))];
    while !level.is_empty() {
        solve_all(&level, &mut journal, threads)?;
        journal.write_book(path)?;
        level.retain(|(_, position)| {
            position.discs() < FULL_DEPTH
                || journal
                    .get(position)
                    .is_some_and(|finding| finding.nodes >= HARD_NODES)
        });
        level = next_level(&level);
    }
    Ok(())
}

/// The positions one play on, each once.
fn next_level(level: &[Line]) -> Vec<Line> {
    let mut next = BTreeMap::new();
    for (plays, position) in level {
        for column in Size::STANDARD.columns() {
            if let Ok(child) = position.play(column) {
                next.entry(book::key(&child))
                    .or_insert_with(|| (format!("{plays}{column}"), child));
            }
        }
    }
    next.into_values().collect()
}

/// Solves the positions that the journal lacks.
fn solve_all(level: &[Line], journal: &mut Journal, threads: NonZeroUsize) -> Result<(), Failure> {
    let unsolved: Vec<&Line> = level
        .iter()
        .filter(|(_, position)| journal.get(position).is_none())
        .collect();
    let state = Mutex::new((unsolved.into_iter(), journal));
    let lock = || state.lock().map_err(|_| "a thread failed");
    let work = || -> Result<(), Failure> {
        let solver = Solver::new(
            Size::STANDARD,
            Options::default().book(false).memory(TABLE_BYTES),
        )?;
        loop {
            let Some(&(ref plays, position)) = lock()?.0.next() else {
                return Ok(());
            };
            let solved = solver.solve(&position, Limits::NONE)?;
            let (unsolved, journal) = &mut *lock()?;
            journal.add(
                plays,
                Finding {
                    position,
                    score: solved.value.value().try_into()?,
                    nodes: solved.nodes,
                },
            )?;
            if unsolved.len() % 16 == 0 {
                eprint!(
                    "\r{} discs: {} of {}",
                    position.discs(),
                    level.len() - unsolved.len(),
                    level.len()
                );
            }
        }
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..threads.get()).map(|_| scope.spawn(work)).collect();
        workers
            .into_iter()
            .try_for_each(|worker| worker.join().map_err(|_| "a thread failed")?)
    })?;
    eprintln!();
    Ok(())
}
