//! Makes the opening book of 6×7, whose format `src/book/scores.rs` describes.
//!
//! ```text
//! book JOURNAL BOOK [THREADS]
//! ```
//!
//! It solves every position of [`DISCS`] discs, and works out the earlier ones from those. The
//! journal has a byte for each position that is done, so the same command resumes the work.

use std::collections::HashMap;
use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::num::NonZeroUsize;
use std::thread;

use gridwright_solver::{Limits, Options, Position, Side, Size, Solver};

/// The most discs of a position in the book.
const DISCS: u32 = 12;
/// A score is stored as so much more than itself, which leaves 0 for no score.
const SCORE_OFFSET: i32 = 19;
/// Each thread solves the positions of so many sets of column heights between two writes.
const HEIGHTS_A_BATCH: usize = 4;
/// The table has a bucket for each set of column heights, so a larger one would not help.
const TABLE_BYTES: usize = 256_000_000;

type Failure = Box<dyn Error + Send + Sync>;

/// Two bitboards with a byte for each column, and the bottom cell in its lowest bit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Board {
    discs: u64,
    /// The discs of the player to move.
    mine: u64,
}

impl Board {
    fn mirrored(self) -> Self {
        Self {
            discs: mirror(self.discs),
            mine: mirror(self.mine),
        }
    }

    fn after(self, column: usize) -> Self {
        Self {
            discs: self.discs | (self.discs + (1 << (8 * column))),
            mine: self.discs ^ self.mine,
        }
    }

    /// Whether the players can have dropped these discs in turn.
    fn is_reachable(self) -> bool {
        let theirs = self.discs ^ self.mine;
        let before = |top: u64| Self {
            discs: self.discs ^ top,
            mine: theirs ^ top,
        };
        let tops = (0..7).map(|column| theirs & !(self.discs >> 1) & 0xFF << (8 * column));
        self.discs == 0 || (tops.filter(|&top| top != 0)).any(|top| before(top).is_reachable())
    }

    /// The position, unless the game is won or cannot have come here.
    fn position(self) -> Option<Position> {
        let first = match self.discs.count_ones() % 2 {
            0 => self.mine,
            _ => self.discs ^ self.mine,
        };
        let position = Position::from_board(Size::STANDARD, |column, row| {
            let cell = 1 << (8 * column.index() + row);
            let side = if first & cell != 0 {
                Side::First
            } else {
                Side::Second
            };
            (self.discs & cell != 0).then_some(side)
        });
        position.ok().filter(|_| self.is_reachable())
    }
}

fn mirror(board: u64) -> u64 {
    board.swap_bytes() >> 8
}

/// Each way to stack so many discs, in order. Of two mirror images only the lesser is there.
fn heights(count: u32) -> Vec<u64> {
    let stack =
        |code: u64, column: u32| ((1 << (code / 7_u64.pow(column) % 7)) - 1) << (8 * column);
    (0..7_u64.pow(7))
        .map(|code| (0..7).map(|column| stack(code, column)).sum::<u64>())
        .filter(|&discs| discs.count_ones() == count && discs <= mirror(discs))
        .collect()
}

/// Each way to give half of `discs` to the player to move, in order.
fn boards(discs: u64) -> impl Iterator<Item = Board> {
    let next = move |&mine: &u64| (mine != discs).then(|| mine.wrapping_sub(discs) & discs);
    std::iter::successors(Some(0), next)
        .filter(move |mine| 2 * mine.count_ones() == discs.count_ones())
        .map(move |mine| Board { discs, mine })
}

/// The stored scores of all boards with these column heights.
fn solve(solver: &Solver, heights: &[u64]) -> Result<Vec<u8>, Failure> {
    let code = |board: Board| match board.position() {
        Some(position) => {
            let score = solver.solve(&position, Limits::NONE)?.value;
            Ok((score.value() + SCORE_OFFSET) as u8)
        }
        None => Ok(0),
    };
    heights.iter().copied().flat_map(boards).map(code).collect()
}

/// Adds the scores that the journal lacks.
fn fill_journal(path: &str, heights: &[u64], threads: NonZeroUsize) -> Result<(), Failure> {
    let block = boards(heights[0]).count();
    let mut journal = File::options().create(true).append(true).open(path)?;
    // A kill may have cut the last block short.
    let mut done = journal.metadata()?.len() as usize / block;
    let left = heights.get(done..).ok_or("that file is no journal")?;
    journal.set_len((done * block) as u64)?;

    let options = Options::default().book(false).memory(TABLE_BYTES);
    let solvers = (0..threads.get()).map(|_| Solver::new(Size::STANDARD, options));
    let solvers = solvers.collect::<Result<Vec<_>, _>>()?;
    for batch in left.chunks(HEIGHTS_A_BATCH * threads.get()) {
        thread::scope(|scope| -> Result<(), Failure> {
            let workers: Vec<_> = (batch.chunks(HEIGHTS_A_BATCH).zip(&solvers))
                .map(|(part, solver)| scope.spawn(move || solve(solver, part)))
                .collect();
            for worker in workers {
                journal.write_all(&worker.join().map_err(|_| "a thread failed")??)?;
            }
            Ok(())
        })?;
        done += batch.len();
        eprint!("\r{done} of {} sets of column heights", heights.len());
    }
    eprintln!();
    Ok(())
}

/// The stored score of a board, from those of the boards that follow it.
fn minimax(board: Board, codes: &mut HashMap<Board, u8>) -> u8 {
    if let Some(&code) = codes.get(&board).or(codes.get(&board.mirrored())) {
        return code;
    }
    let Some(position) = board.position() else {
        return 0;
    };
    let mut columns = Size::STANDARD.columns();
    let score = if columns.any(|column| position.wins_with(column)) {
        Some((43 - position.discs() as i32) / 2)
    } else {
        (Size::STANDARD.columns())
            .filter(|&column| position.can_play(column))
            .map(|column| SCORE_OFFSET - i32::from(minimax(board.after(column.index()), codes)))
            .max()
    };
    let code = score.map_or(0, |score| (score + SCORE_OFFSET) as u8);
    codes.insert(board, code);
    code
}

/// The book's file, from the stored scores of the deepest boards.
fn encode(mut codes: HashMap<Board, u8>) -> Vec<u8> {
    let mut all_heights: Vec<u64> = (0..=DISCS).step_by(2).flat_map(heights).collect();
    all_heights.sort_unstable();
    let mut file = (all_heights.len() as u32).to_le_bytes().to_vec();
    let mut scores = Vec::new();
    for discs in all_heights {
        file.extend(discs.to_le_bytes());
        file.extend((scores.len() as u32).to_le_bytes());
        scores.extend(boards(discs).map(|board| u16::from(minimax(board, &mut codes))));
    }
    let word = |three: &[u16]| three.iter().rfold(0, |word, code| 40 * word + code);
    file.extend(scores.chunks(3).map(word).flat_map(u16::to_le_bytes));
    file
}

fn main() -> Result<(), Failure> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (journal, path, threads) = match arguments.as_slice() {
        [journal, path] => (journal, path, thread::available_parallelism()?),
        [journal, path, threads] => (journal, path, threads.parse()?),
        _ => return Err("usage: book JOURNAL BOOK [THREADS]".into()),
    };
    let deepest = heights(DISCS);
    fill_journal(journal, &deepest, threads)?;
    let codes = deepest.into_iter().flat_map(boards).zip(fs::read(journal)?);
    // A kill must not leave half a book.
    let draft = format!("{path}.new");
    fs::write(&draft, encode(codes.collect()))?;
    Ok(fs::rename(draft, path)?)
}
