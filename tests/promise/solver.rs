//! Uses each public item of `gridwright_solver`.
//! Written by `.ci/record_promise.py`.

use gridwright_solver::{
    Column, Instructions, Limits, MemoryError, Options, Outcome, Position, PositionError, Score,
    Size, SizeError, SolveError, Solved, Solver,
};

mod Column_ {
    use super::*;
    const fn from_index(index: usize) -> Column {
        Column::from_index(index)
    }
    const fn index(this: Column) -> usize {
        Column::index(this)
    }
    fn traits(
        this: Column,
    ) -> impl Clone
    + Copy
    + Eq
    + Ord
    + PartialEq
    + PartialOrd
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::fmt::Display
    + std::hash::Hash
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Instructions_ {
    use super::*;
    fn parts(this: Instructions) {
        match this {
            Instructions::Portable => {}
            Instructions::Avx2 => {}
            Instructions::Avx512 => {}
            _ => {}
        }
    }
    fn traits(
        this: Instructions,
    ) -> impl Clone
    + Copy
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::fmt::Display
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Limits_ {
    use super::*;
    const _: Limits<'static> = Limits::NONE;
    fn cancel<'a>(this: Limits<'a>, flag: &'a std::sync::atomic::AtomicBool) -> Limits<'a> {
        Limits::cancel(this, flag)
    }
    fn deadline<'a>(this: Limits<'a>, deadline: std::time::Instant) -> Limits<'a> {
        Limits::deadline(this, deadline)
    }
    fn nodes<'a>(this: Limits<'a>, nodes: u64) -> Limits<'a> {
        Limits::nodes(this, nodes)
    }
    fn traits<'a>(
        this: Limits<'a>,
    ) -> impl Clone
    + Copy
    + Default
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod MemoryError_ {
    use super::*;
    fn traits(
        this: MemoryError,
    ) -> impl Send + Sync + Unpin + std::error::Error + std::fmt::Debug + std::fmt::Display {
        this
    }
}

mod Options_ {
    use super::*;
    fn memory(this: Options, bytes: usize) -> Options {
        Options::memory(this, bytes)
    }
    fn threads(this: Options, threads: std::num::NonZeroUsize) -> Options {
        Options::threads(this, threads)
    }
    fn book(this: Options, book: bool) -> Options {
        Options::book(this, book)
    }
    fn instructions(this: Options, at_most: Instructions) -> Options {
        Options::instructions(this, at_most)
    }
    fn traits(
        this: Options,
    ) -> impl Clone
    + Copy
    + Default
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Outcome_ {
    use super::*;
    fn parts(this: Outcome) {
        match this {
            Outcome::Loss => {}
            Outcome::Draw => {}
            Outcome::Win => {}
        }
    }
    const fn value(this: Outcome) -> i32 {
        Outcome::value(this)
    }
    fn traits(
        this: Outcome,
    ) -> impl Clone
    + Copy
    + Eq
    + Ord
    + PartialEq
    + PartialOrd
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::hash::Hash
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Position_ {
    use super::*;
    const fn empty(size: Size) -> Position {
        Position::empty(size)
    }
    fn from_columns(
        size: Size,
        columns: impl IntoIterator<Item = Column>,
    ) -> Result<Position, PositionError> {
        Position::from_columns(size, columns)
    }
    fn parse(size: Size, text: &str) -> Result<Position, PositionError> {
        Position::parse(size, text)
    }
    fn play(this: Position, column: Column) -> Result<Position, PositionError> {
        Position::play(this, column)
    }
    fn can_play(this: &Position, column: Column) -> bool {
        Position::can_play(this, column)
    }
    fn wins_with(this: &Position, column: Column) -> bool {
        Position::wins_with(this, column)
    }
    const fn size(this: &Position) -> Size {
        Position::size(this)
    }
    const fn discs(this: &Position) -> usize {
        Position::discs(this)
    }
    fn traits(
        this: Position,
    ) -> impl Clone
    + Copy
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::hash::Hash
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod PositionError_ {
    use super::*;
    fn parts(this: PositionError) {
        match this {
            PositionError::NotAColumn { play, text } => {
                let _: usize = play;
                let _: String = text;
            }
            PositionError::NoSuchColumn { play, column } => {
                let _: usize = play;
                let _: Column = column;
            }
            PositionError::FullColumn { play, column } => {
                let _: usize = play;
                let _: Column = column;
            }
            PositionError::AlreadyWon { play } => {
                let _: usize = play;
            }
            _ => {}
        }
    }
    fn traits(
        this: PositionError,
    ) -> impl Clone
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::error::Error
    + std::fmt::Debug
    + std::fmt::Display
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Score_ {
    use super::*;
    const fn value(this: Score) -> i32 {
        Score::value(this)
    }
    fn outcome(this: Score) -> Outcome {
        Score::outcome(this)
    }
    fn plays_to_end(this: Score, position: &Position) -> usize {
        Score::plays_to_end(this, position)
    }
    fn traits(
        this: Score,
    ) -> impl Clone
    + Copy
    + Eq
    + Ord
    + PartialEq
    + PartialOrd
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::fmt::Display
    + std::hash::Hash
    + std::ops::Neg<Output = Score>
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Size_ {
    use super::*;
    const _: Size = Size::STANDARD;
    fn new(rows: usize, cols: usize) -> Result<Size, SizeError> {
        Size::new(rows, cols)
    }
    const fn rows(this: Size) -> usize {
        Size::rows(this)
    }
    const fn cols(this: Size) -> usize {
        Size::cols(this)
    }
    const fn cells(this: Size) -> usize {
        Size::cells(this)
    }
    fn columns(this: Size) -> impl Iterator<Item = Column> {
        Size::columns(this)
    }
    fn traits(
        this: Size,
    ) -> impl Clone
    + Copy
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::hash::Hash
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod SizeError_ {
    use super::*;
    fn traits(
        this: SizeError,
    ) -> impl Clone
    + Copy
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::error::Error
    + std::fmt::Debug
    + std::fmt::Display
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod SolveError_ {
    use super::*;
    fn parts(this: SolveError) {
        match this {
            SolveError::Cancelled => {}
            SolveError::OutOfTime => {}
            SolveError::OutOfNodes => {}
            SolveError::WrongSize => {}
            _ => {}
        }
    }
    fn traits(
        this: SolveError,
    ) -> impl Clone
    + Copy
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::error::Error
    + std::fmt::Debug
    + std::fmt::Display
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Solved_ {
    use super::*;
    fn parts(this: Solved<u8>) {
        match this {
            Solved { value, nodes, .. } => {
                let _: u8 = value;
                let _: u64 = nodes;
            }
        }
    }
    fn traits(
        this: Solved<u8>,
    ) -> impl Clone
    + Eq
    + PartialEq
    + Send
    + Sync
    + Unpin
    + std::fmt::Debug
    + std::panic::RefUnwindSafe
    + std::panic::UnwindSafe {
        this
    }
}

mod Solver_ {
    use super::*;
    fn new(size: Size, options: Options) -> Result<Solver, MemoryError> {
        Solver::new(size, options)
    }
    fn threads(this: &Solver) -> std::num::NonZeroUsize {
        Solver::threads(this)
    }
    fn solve(
        this: &Solver,
        position: &Position,
        limits: Limits<'_>,
    ) -> Result<Solved<Score>, SolveError> {
        Solver::solve(this, position, limits)
    }
    fn solve_weak(
        this: &Solver,
        position: &Position,
        limits: Limits<'_>,
    ) -> Result<Solved<Outcome>, SolveError> {
        Solver::solve_weak(this, position, limits)
    }
    fn analyze(
        this: &Solver,
        position: &Position,
        limits: Limits<'_>,
    ) -> Result<Solved<Vec<Option<Score>>>, SolveError> {
        Solver::analyze(this, position, limits)
    }
    fn analyze_weak(
        this: &Solver,
        position: &Position,
        limits: Limits<'_>,
    ) -> Result<Solved<Vec<Option<Outcome>>>, SolveError> {
        Solver::analyze_weak(this, position, limits)
    }
    fn best_columns(
        this: &Solver,
        position: &Position,
        limits: Limits<'_>,
    ) -> Result<Solved<(Score, Vec<Column>)>, SolveError> {
        Solver::best_columns(this, position, limits)
    }
    fn nodes(this: &Solver) -> u64 {
        Solver::nodes(this)
    }
    fn instructions(this: &Solver) -> Instructions {
        Solver::instructions(this)
    }
    fn traits(this: Solver) -> impl Send + Sync + Unpin + std::fmt::Debug {
        this
    }
}
