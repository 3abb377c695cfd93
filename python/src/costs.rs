//! A grid from an array of costs.

use gridwright_planner::{Grid, Tile};
use numpy::{Element, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::calls::value_error;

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

fn grid_of<T: Element + Copy>(
    array: &PyReadonlyArray2<'_, T>,
    cost: impl Fn(T) -> f64 + Sync,
) -> PyResult<Grid> {
    let (rows, cols, cells) = (array.shape()[0], array.shape()[1], array.as_slice()?);
    let costs = || cells.iter().map(|&cell| cost(cell));
    let grid = array.py().detach(|| Grid::from_costs(cols, rows, costs()));
    grid.map_err(|cause| {
        // The library names a cell as X,Y, where NumPy's users expect (row, col).
        let fault = |(index, cost): (usize, f64)| {
            let (row, col, cause) = (index / cols, index % cols, Tile::from_cost(cost).err()?);
            Some(format!("at ({row}, {col}): {cause}"))
        };
        value_error((costs().enumerate().find_map(fault)).unwrap_or(cause.to_string()))
    })
}
