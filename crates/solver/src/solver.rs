//! The solver, and what a caller can ask of it.

use std::io;
use std::num::NonZeroUsize;

use crate::backend::{self, Backend};
use crate::board::Layout;
use crate::bounds::{Bounds, win_in};
use crate::budget::MemoryBudget;
use crate::search::{SearchContext, Shared, Tables, find_score};
use crate::{
    Checkpoint, Column, Instructions, Limits, Options, Outcome, Position, PositionError, Score,
    Size, SolveError, book,
};

/// Solves positions of one size, and remembers what it proves from one to the next.
///
/// It is cheap to make, since its table takes memory only as it fills. Threads may share it and
/// ask at the same time. Each caller searches on its own thread, and gets helpers while fewer
/// than [`Options::threads`] are at work.
///
/// ```
/// use gridwright_solver::{Limits, Options, Outcome, Position, Size, SolveError, Solver};
///
/// let solver = Solver::new(Size::STANDARD, Options::default())?;
/// let position = Position::parse(Size::STANDARD, "4453")?;
/// assert_eq!(solver.solve(&position, Limits::NONE)?.value.value(), -2);
/// assert_eq!(solver.solve_weak(&position, Limits::NONE)?.value, Outcome::Loss);
///
/// // The opening of a large grid is out of reach, so limit the search.
/// let large = Size::new(9, 9)?;
/// let solver = Solver::new(large, Options::default())?;
/// let result = solver.solve(&Position::empty(large), Limits::NONE.nodes(10_000));
/// assert_eq!(result, Err(SolveError::OutOfNodes));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Solver {
    size: Size,
    shared: Shared,
    backend: Box<dyn Backend>,
    instructions: Instructions,
    uses_book: bool,
}

/// An answer, and what it cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solved<T> {
    /// What was asked for.
    pub value: T,
    /// The number of positions whose plays were examined.
    pub nodes: u64,
}

/// The system would not give the memory for a table.
#[derive(Debug, thiserror::Error)]
#[error("cannot allocate a table of {} MB", bytes / 1_000_000)]
pub struct MemoryError {
    bytes: usize,
    source: io::Error,
}

/// The scores that matter to a weak solve.
const SIGNS: Bounds = Bounds {
    lower: -1,
    upper: 1,
};

impl Solver {
    /// A solver with an empty table.
    pub fn new(size: Size, options: Options) -> Result<Self, MemoryError> {
        let bytes = options.memory;

        let (backend, instructions) = backend::choose(size, options.instructions);
        let MemoryBudget {
            threads,
            table_bytes,
        } = MemoryBudget::new(size, bytes, options.threads);
        let tables = Tables::new(table_bytes, threads.get(), backend.asset_words())
            .map_err(|source| MemoryError { bytes, source })?;
        let shared = Shared::new(tables, threads);

        Ok(Self {
            size,
            shared,
            backend,
            instructions,
            uses_book: options.book,
        })
    }

    /// How many threads it keeps at work: those of [`Options::threads`], or fewer if their
    /// stacks would not fit its memory.
    pub fn threads(&self) -> NonZeroUsize {
        self.shared.threads
    }

    /// The exact score.
    pub fn solve(&self, position: &Position, limits: Limits) -> Result<Solved<Score>, SolveError> {
        self.answer(position, limits, |context| {
            self.score(context, position, Bounds::UNKNOWN)
        })
    }

    /// Only who wins, which is quicker to prove than how soon.
    pub fn solve_weak(
        &self,
        position: &Position,
        limits: Limits,
    ) -> Result<Solved<Outcome>, SolveError> {
        self.answer(position, limits, |context| {
            Ok(self.score(context, position, SIGNS)?.outcome())
        })
    }

    /// The score that each column gives the player to move, or `None` where it is full.
    pub fn analyze(
        &self,
        position: &Position,
        limits: Limits,
    ) -> Result<Solved<Vec<Option<Score>>>, SolveError> {
        self.answer(position, limits, |context| {
            let score = |column| self.score_of_play(context, position, column, Bounds::UNKNOWN);
            self.size.columns().map(score).collect()
        })
    }

    /// The outcome that each column gives the player to move, or `None` where it is full.
    pub fn analyze_weak(
        &self,
        position: &Position,
        limits: Limits,
    ) -> Result<Solved<Vec<Option<Outcome>>>, SolveError> {
        self.answer(position, limits, |context| {
            let outcome = |column| {
                Ok(self
                    .score_of_play(context, position, column, SIGNS)?
                    .map(Score::outcome))
            };
            self.size.columns().map(outcome).collect()
        })
    }

    /// The exact score and every column that keeps it. This is quicker than [`Self::analyze`].
    pub fn best_columns(
        &self,
        position: &Position,
        limits: Limits,
    ) -> Result<Solved<(Score, Vec<Column>)>, SolveError> {
        self.answer(position, limits, |context| {
            let best = self.score(context, position, Bounds::UNKNOWN)?;
            let range = Bounds {
                lower: best.0 - 1,
                upper: best.0,
            };
            let mut columns = Vec::new();
            for column in self.size.columns() {
                if self.score_of_play(context, position, column, range)? == Some(best) {
                    columns.push(column);
                }
            }
            Ok((best, columns))
        })
    }

    /// A column that is sure of at least `outcome`, if any is, and a score that it is sure of.
    ///
    /// This takes one search, and so is far quicker than finding the best column.
    pub fn column_for(
        &self,
        position: &Position,
        outcome: Outcome,
        limits: Limits,
    ) -> Result<Solved<Option<(Column, Score)>>, SolveError> {
        self.answer(position, limits, |context| {
            let lines = self
                .lines(position)
                .filter(|lines| lines.outcome >= outcome);
            if let Some(lines) = lines
                && let Some(column) = lines.column(position)
            {
                return Ok(Some((column, Score(lines.outcome.value()))));
            }
            let layout = Layout::<u128>::new(self.size);
            let node = position.node(&layout);
            let known = layout.first_bounds(&node);
            let target = match outcome {
                Outcome::Loss => known.lower,
                _ => outcome.value(),
            };
            let mut columns = self.size.columns();
            if let Some(column) = columns.find(|&column| position.wins_with(column)) {
                return Ok(Some((column, Score(known.lower))));
            }
            if node.plays == 0 {
                // The grid is full, or every play loses at once.
                let column = self
                    .size
                    .columns()
                    .find(|&column| position.can_play(column));
                let column = column.filter(|_| known.lower >= target);
                return Ok(column.map(|column| (column, Score(known.lower))));
            }
            let answer = self.backend.search(context, position, target)?;
            Ok(answer.column.map(|column| (column, Score(answer.bound))))
        })
    }

    /// The outcome that the book of lines is playing for, if its own plays can have led here.
    ///
    /// 7×7 has such a book for a draw, and 6×8 for the second player's win. Wherever a game that
    /// follows [`Self::column_for`] leaves the book, a search of about a second keeps that outcome.
    pub fn book_outcome(&self, position: &Position) -> Option<Outcome> {
        let lines = self.lines(position)?;
        lines.covers(position).then_some(lines.outcome)
    }

    /// Whether [`Self::column_for`] has a play from the book of lines for this position.
    pub fn is_in_book(&self, position: &Position) -> bool {
        let lines = self.lines(position);
        lines.is_some_and(|lines| lines.column(position).is_some())
    }

    /// Puts its largest proofs in a checkpoint, in place of those for this size. Searches may be
    /// running meanwhile.
    pub fn save_to(&self, checkpoint: &mut Checkpoint) {
        checkpoint.update(self.size, &self.shared.proof_cache);
    }

    /// Takes over a checkpoint's proofs for this size.
    pub fn resume_from(&self, checkpoint: &Checkpoint) {
        checkpoint.restore(self.size, &self.shared.proof_cache);
    }

    /// The nodes of all searches so far, those still running included: a measure of progress.
    pub fn nodes(&self) -> u64 {
        self.shared.nodes()
    }

    /// The instructions that its searches use.
    pub fn instructions(&self) -> Instructions {
        self.instructions
    }

    /// The book of lines that may be asked about a position.
    fn lines(&self, position: &Position) -> Option<book::Lines> {
        book::Lines::of(self.size).filter(|_| self.uses_book && position.size() == self.size)
    }

    fn answer<T>(
        &self,
        position: &Position,
        limits: Limits,
        work: impl FnOnce(&SearchContext) -> Result<T, SolveError>,
    ) -> Result<Solved<T>, SolveError> {
        if position.size() != self.size {
            return Err(SolveError::WrongSize);
        }
        let context = SearchContext::new(&self.shared, limits);
        Ok(Solved {
            value: work(&context)?,
            nodes: context.nodes(),
        })
    }

    /// The score, or the nearer end of `range` if it lies outside.
    fn score(
        &self,
        context: &SearchContext,
        position: &Position,
        range: Bounds,
    ) -> Result<Score, SolveError> {
        if self.uses_book
            && let Some(score) = book::score(position)
        {
            return Ok(Score(range.clamp(score)));
        }
        let layout = Layout::<u128>::new(self.size);
        let known = layout.first_bounds(&position.node(&layout));
        let bounds = Bounds {
            lower: range.clamp(known.lower),
            upper: range.clamp(known.upper),
        };
        let ask = |target| Ok(range.clamp(self.backend.search(context, position, target)?.bound));
        let empty = self.size.cells() - position.discs();
        find_score(bounds, self.size, empty as i32, ask).map(Score)
    }

    /// Like [`Self::score`], if the player to move must play `column`.
    fn score_of_play(
        &self,
        context: &SearchContext,
        position: &Position,
        column: Column,
        range: Bounds,
    ) -> Result<Option<Score>, SolveError> {
        match position.play(column) {
            Ok(next) => {
                let range = Bounds {
                    lower: -range.upper,
                    upper: -range.lower,
                };
                Ok(Some(-self.score(context, &next, range)?))
            }
            Err(PositionError::AlreadyWon { .. }) => {
                let empty = self.size.cells() - position.discs();
                Ok(Some(Score(range.clamp(win_in(1, empty as i32)))))
            }
            Err(_) => Ok(None),
        }
    }
}
