//! The exact solver.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, ensure};
use gridwright_app::notation::SolverReader;
use gridwright_app::solve::{AnySizeSolver, Query, Solution};
use gridwright_engine::Effort;
use gridwright_solver::{Limits, Options, Position, Size, SolveError};
use gridwright_store::batch;
use numpy::{PyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::calls::{exception, interruptibly, value_error};

/// A lone position is first given this many nodes on the caller's thread. Most need fewer, and
/// take less time than starting a thread does.
const NODES_IN_PLACE: u64 = 4000;
/// How many positions are read between two checks for Ctrl-C.
const READ_AT_ONCE: usize = 4096;
/// Stands for a full column among the scores.
pub const FULL_COLUMN: i32 = i32::MIN;

/// A board's rows and columns. A flat list of cells has none.
type Shape = Option<(usize, usize)>;
/// The scores of all positions in a row, and how many each has.
type Scores<'py> = (Bound<'py, PyArray1<i32>>, usize);

/// One position of a list.
#[derive(FromPyObject)]
enum Item {
    Text(String),
    Board(Vec<u8>, Shape),
}

/// What one call asks of its positions.
#[pyclass(module = "gridwright._native", frozen)]
pub struct Request {
    reader: SolverReader,
    query: Query,
    /// Whether an error names its position's index.
    is_batch: bool,
}

#[pymethods]
impl Request {
    #[new]
    fn new(
        rows: Option<usize>,
        cols: Option<usize>,
        analyze: bool,
        weak: bool,
        is_batch: bool,
    ) -> PyResult<Self> {
        Ok(Self {
            reader: SolverReader::new(rows, cols).map_err(exception)?,
            query: Query { analyze, weak },
            is_batch,
        })
    }

    /// The scores of one position, without the cost of an array.
    fn of_text(&self, py: Python<'_>, text: &Bound<'_, PyString>) -> PyResult<Vec<Option<i32>>> {
        let position = self.reader.read(&text.to_string_lossy());
        let solutions = solve_all(py, &[position.map_err(value_error)?], self.query)?;
        let scores = |found: Solution| found.columns.unwrap_or_else(|| vec![Some(found.score)]);
        Ok(solutions.into_iter().flat_map(scores).collect())
    }

    fn of_items<'py>(&self, py: Python<'py>, items: Vec<Item>) -> PyResult<Scores<'py>> {
        let read = |item: &Item| match item {
            Item::Text(text) => self.reader.read(text),
            Item::Board(cells, shape) => self.reader.read_cells(cells, *shape),
        };
        let positions = self.read_all(py, items.iter().map(read))?;
        self.answer(py, &positions, self.reader.size().cols())
    }

    /// Each row of `cells` is one board.
    fn of_boards<'py>(
        &self,
        cells: PyReadonlyArray2<'py, u8>,
        shape: Shape,
    ) -> PyResult<Scores<'py>> {
        let (count, length, all) = (cells.shape()[0], cells.shape()[1], cells.as_slice()?);
        let boards = (0..count).map(|index| &all[index * length..][..length]);
        let read = |board| self.reader.read_cells(board, shape);
        let positions = self.read_all(cells.py(), boards.map(read))?;
        let cols = shape.map_or(self.reader.size().cols(), |(_, cols)| cols);
        self.answer(cells.py(), &positions, cols)
    }
}

impl Request {
    /// Every position, or the first error. Nothing is solved until all are known to be valid.
    fn read_all(
        &self,
        py: Python<'_>,
        mut unread: impl ExactSizeIterator<Item = Result<Position>> + Send,
    ) -> PyResult<Vec<Position>> {
        let mut all = Vec::new();
        while unread.len() > 0 {
            let mut some = unread.by_ref().take(READ_AT_ONCE);
            py.detach(|| some.try_for_each(|read| read.map(|position| all.push(position))))
                .map_err(|cause| match self.is_batch {
                    true => value_error(format_args!("at index {}: {cause}", all.len())),
                    false => value_error(cause),
                })?;
            py.check_signals()?;
        }
        Ok(all)
    }

    /// `usual_cols` is the width of an analysis of no positions.
    fn answer<'py>(
        &self,
        py: Python<'py>,
        positions: &[Position],
        usual_cols: usize,
    ) -> PyResult<Scores<'py>> {
        let width = |cols: usize| if self.query.analyze { cols } else { 1 };
        let mut widths = positions
            .iter()
            .map(|position| width(position.size().cols()));
        let first = widths.clone().next().unwrap_or(width(usual_cols));
        if let Some(index) = widths.position(|width| width != first) {
            return Err(value_error(format_args!(
                "at index {index}: every board must have {first} columns, as the first has"
            )));
        }
        let mut scores = Vec::new();
        for Solution { score, columns, .. } in solve_all(py, positions, self.query)? {
            match columns {
                Some(columns) => scores.extend(columns.iter().map(|s| s.unwrap_or(FULL_COLUMN))),
                None => scores.push(score),
            }
        }
        Ok((PyArray1::from_vec(py, scores), first))
    }
}

fn solve_all(py: Python<'_>, positions: &[Position], query: Query) -> PyResult<Vec<Solution>> {
    let solver = solver().map_err(exception)?;
    if let [position] = positions
        && let limits = Limits::NONE.nodes(NODES_IN_PLACE)
        && let Ok(solution) = py.detach(|| solver.solve(position, query, limits))
    {
        return Ok(vec![solution]);
    }
    let solutions = interruptibly(py, |cancel| {
        let solve = |position: &Position| {
            // An answer from the book never looks at the limits.
            ensure!(!cancel.load(Relaxed), SolveError::Cancelled);
            solver.solve(position, query, Limits::NONE.cancel(cancel))
        };
        batch::map(positions, solver.threads(), || solve)
    })?;
    solutions.map_err(|(_, error)| exception(error))
}

/// The one solver of the process, whose table is kept from call to call.
fn solver() -> Result<&'static AnySizeSolver> {
    static SOLVER: OnceLock<AnySizeSolver> = OnceLock::new();
    if let Some(solver) = SOLVER.get() {
        return Ok(solver);
    }
    let options = Options::default().threads(Effort::default().threads);
    let made = AnySizeSolver::new(Size::STANDARD, options)?;
    Ok(SOLVER.get_or_init(|| made))
}
