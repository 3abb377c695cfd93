//! Makes a book of lines, for a size that [`Lines::of`] names.
//!
//! ```text
//! lines ROWS COLS BOOK
//! ```
//!
//! It follows every reply to its own plays. A line ends where a new solver, with a small table,
//! finds a play within [`LEAF_NODES`]. Elsewhere a solver with a large table proves the next play.

use std::collections::HashSet;
use std::error::Error;
use std::sync::Mutex;
use std::{fs, thread};

use gridwright_solver::book::Lines;
use gridwright_solver::{Column, Limits, Options, Outcome, Position, Size, Solver};

/// About a third of a second on one thread, which leaves room for later plays that take longer.
const LEAF_NODES: u64 = 1_000_000;
const LEAF_TABLE_BYTES: usize = 64_000_000;
const LARGE_TABLE_BYTES: usize = 4_000_000_000;

type Failure = Box<dyn Error + Send + Sync>;

struct Maker {
    outcome: Outcome,
    prover: Solver,
    /// The keys of the positions that some thread has taken on.
    taken: Mutex<HashSet<u64>>,
}

fn main() -> Result<(), Failure> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [rows, cols, path] = arguments.as_slice() else {
        return Err("usage: lines ROWS COLS BOOK".into());
    };
    let size = Size::new(rows.parse()?, cols.parse()?)?;
    let lines = Lines::of(size).ok_or("that size has no book of lines")?;
    let threads = thread::available_parallelism()?;
    let options = Options::default().book(false).memory(LARGE_TABLE_BYTES);
    let maker = Maker {
        outcome: lines.outcome,
        prover: Solver::new(size, options)?,
        taken: Mutex::default(),
    };
    let empty = Position::empty(size);
    let first = lines.has_first_player().then_some(empty);
    let (mut level, mut plays) = (Vec::from_iter(replies(empty).chain(first)), Vec::new());
    while !level.is_empty() {
        eprintln!(
            "{} plays so far, and {} positions next",
            plays.len(),
            level.len()
        );
        let found: Vec<Vec<_>> = thread::scope(|scope| {
            let spawn = |_| scope.spawn(|| maker.plays(&level));
            let workers: Vec<_> = (0..threads.get()).map(spawn).collect();
            let results = workers.into_iter().map(|worker| worker.join());
            results
                .map(|result| result.map_err(|_| "a thread failed")?)
                .collect::<Result<_, Failure>>()
        })?;
        level.clear();
        for (position, column) in found.concat() {
            level.extend(replies(position.play(column)?));
            plays.push((position, column));
        }
    }
    Ok(fs::write(path, Lines::encode(plays))?)
}

impl Maker {
    /// The plays for those positions that no other thread takes, and that need the book.
    fn plays(&self, level: &[Position]) -> Result<Vec<(Position, Column)>, Failure> {
        let mut plays = Vec::new();
        for position in level {
            let is_new =
                (self.taken.lock().map_err(|_| "a thread failed")?).insert(Lines::key(position).0);
            if is_new && !self.is_leaf(position)? {
                let solved = self
                    .prover
                    .column_for(position, self.outcome, Limits::NONE)?;
                plays.push((
                    *position,
                    solved.value.ok_or("no play keeps the outcome")?.0,
                ));
            }
        }
        Ok(plays)
    }

    fn is_leaf(&self, position: &Position) -> Result<bool, Failure> {
        let options = Options::default().book(false).memory(LEAF_TABLE_BYTES);
        let solver = Solver::new(position.size(), options)?;
        match solver.column_for(position, self.outcome, Limits::NONE.nodes(LEAF_NODES)) {
            Ok(solved) if solved.value.is_none() => Err("a line has lost the outcome".into()),
            solved => Ok(solved.is_ok()),
        }
    }
}

fn replies(position: Position) -> impl Iterator<Item = Position> {
    let columns = position.size().columns();
    columns.filter_map(move |column| position.play(column).ok())
}
