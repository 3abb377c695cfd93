//! A grid from an array of costs.

use gridwright_planner::{Cell, Grid, Invalid, Rect, Tile};
use numpy::{Element, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::calls::value_error;

/// Filling a run of equal costs takes about as long as reading this many cells one by one.
const CELLS_PER_FILL: usize = 32;

/// A contiguous array, of a type that is read without being converted first.
#[derive(FromPyObject)]
pub enum Costs<'py> {
    Single(PyReadonlyArray2<'py, f32>),
    Double(PyReadonlyArray2<'py, f64>),
    Bytes(PyReadonlyArray2<'py, u8>),
    Ints(PyReadonlyArray2<'py, i32>),
    Longs(PyReadonlyArray2<'py, i64>),
}

impl Costs<'_> {
    /// The grid, or an error that names the first bad cell.
    pub fn grid(&self) -> PyResult<Grid> {
        match self {
            Self::Single(array) => grid_of(array, f64::from),
            Self::Double(array) => grid_of(array, f64::from),
            Self::Bytes(array) => grid_of(array, f64::from),
            Self::Ints(array) => grid_of(array, f64::from),
            Self::Longs(array) => grid_of(array, |cost| cost as f64),
        }
    }
}

fn grid_of<T: Element + Copy + PartialEq>(
    array: &PyReadonlyArray2<'_, T>,
    cost: impl Fn(T) -> f64 + Sync,
) -> PyResult<Grid> {
    let (rows, cols, cells) = (array.shape()[0], array.shape()[1], array.as_slice()?);
    let costs = || cells.iter().map(|&cell| cost(cell));
    let grid = array.py().detach(|| match has_long_runs(cells) {
        true => by_runs(cols, rows, cells, &cost),
        false => Grid::from_costs(cols, rows, costs()),
    });
    grid.map_err(|cause| {
        // The library names a cell as X,Y, where NumPy's users expect (row, col).
        let fault = |(index, cost): (usize, f64)| {
            let (row, col, cause) = (index / cols, index % cols, Tile::from_cost(cost).err()?);
            Some(format!("at ({row}, {col}): {cause}"))
        };
        value_error((costs().enumerate().find_map(fault)).unwrap_or(cause.to_string()))
    })
}

fn has_long_runs<T: PartialEq>(cells: &[T]) -> bool {
    let pairs = cells.iter().zip(cells.get(1..).unwrap_or_default());
    let changes: u32 = pairs.map(|(cell, next)| u32::from(cell != next)).sum();
    changes as usize * CELLS_PER_FILL < cells.len()
}

/// The same grid as [`Grid::from_costs`] gives, filled one run of equal costs at a time.
fn by_runs<T: Copy + PartialEq>(
    cols: usize,
    rows: usize,
    cells: &[T],
    cost: impl Fn(T) -> f64,
) -> Result<Grid, Invalid> {
    let mut grid = Grid::new(cols, rows)?;
    for (y, row) in (0..).zip(cells.chunks(cols)) {
        let mut x = 0;
        while let Some(&first) = row.get(x) {
            let end = x + run_length(&row[x..]);
            let tile = Tile::from_cost(cost(first))?;
            if tile != Tile::FREE {
                let [left, right] = [x, end - 1].map(|x| Cell::new(x as i64, y));
                grid.fill(Rect::spanning(left, right), tile)?;
            }
            x = end;
        }
    }
    Ok(grid)
}

/// The length of the run that starts with the first cell. Whole blocks are compared at once.
fn run_length<T: Copy + PartialEq>(cells: &[T]) -> usize {
    const BLOCK: usize = 8;
    let (first, rest) = (cells[0], &cells[1..]);
    let is_same = |block: &&[T; BLOCK]| block.iter().fold(true, |all, &cell| all & (cell == first));
    let blocks = BLOCK * rest.as_chunks().0.iter().take_while(is_same).count();
    let tail = rest[blocks..].iter().take_while(|&&cell| cell == first);
    1 + blocks + tail.count()
}
