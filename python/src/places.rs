//! Places as Python has them: (row, col), or (x, y) in metres.

use anyhow::Result;
use gridwright_app::fault::bad_input;
use gridwright_app::map::Units;
use gridwright_planner::{Cell, Rect};
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::calls::exception;

/// A place as Python gives it.
pub type Place = (f64, f64);

/// A place as Python gets it.
#[derive(IntoPyObject)]
enum Point {
    Index(i64, i64),
    Metres(f64, f64),
}

/// How one planner's places and lengths stand to its cells.
#[pyclass(module = "gridwright._native", frozen)]
#[derive(Clone, Copy)]
pub struct Places {
    pub units: Units,
    pub grid: Option<Rect>,
}

#[pymethods]
impl Places {
    #[getter]
    fn shape(&self) -> Option<(u64, u64)> {
        self.grid.map(|grid| (grid.height(), grid.width()))
    }

    #[getter]
    fn metres(&self) -> bool {
        self.units.georeference().is_some()
    }

    /// A place's cell, as a world file has it.
    fn xy_of(&self, place: Place) -> PyResult<(i64, i64)> {
        let cell = self.cell(place).map_err(exception)?;
        Ok((cell.x, cell.y))
    }

    fn place_of(&self, xy: [i64; 2]) -> Point {
        let cell = Cell::new(xy[0], xy[1]);
        match (self.units, self.units.point(cell)) {
            (Units::Cells, _) => Point::Index(cell.y, cell.x),
            (Units::Metres(_), [x, y]) => Point::Metres(x, y),
        }
    }

    fn cells_of(&self, length: f64) -> f64 {
        self.units.length(length)
    }

    fn length_of(&self, cells: f64) -> f64 {
        self.units.cost(cells).0
    }
}

impl Places {
    /// The cell at a place.
    pub fn cell(self, place: Place) -> Result<Cell> {
        let is_index = |number: f64| number.fract() == 0.0 && number.abs() <= Cell::LIMIT as f64;
        match (self.units, place) {
            (Units::Metres(metres), (x, y)) => metres.cell_at(x, y).map_err(bad_input),
            (Units::Cells, (row, col)) if is_index(row) && is_index(col) => {
                Ok(Cell::new(col as i64, row as i64))
            }
            (Units::Cells, _) => Err(bad_input(format_args!(
                "a place is two whole numbers within ±{}, not {place:?}",
                Cell::LIMIT
            ))),
        }
    }

    /// The cell at a place, which must be on the grid if there is one.
    pub fn on_grid(self, place: Place) -> Result<Cell> {
        let (cell, (first, second)) = (self.cell(place)?, place);
        match self.grid {
            Some(grid) if !grid.contains(cell) => Err(bad_input(format_args!(
                "({first}, {second}) is outside the grid, which has {} rows and {} columns",
                grid.height(),
                grid.width()
            ))),
            _ => Ok(cell),
        }
    }

    /// [`Self::on_grid`] for each row of a contiguous (n, 2) array.
    pub fn read(self, places: &PyReadonlyArray2<'_, f64>) -> PyResult<Vec<Cell>> {
        let cell = |(index, &[first, second]): (usize, &[f64; 2])| {
            let cell = self.on_grid((first, second));
            cell.map_err(|error| exception(error.context(format!("at index {index}"))))
        };
        places
            .as_slice()?
            .as_chunks()
            .0
            .iter()
            .enumerate()
            .map(cell)
            .collect()
    }

    /// Cells as an (n, 2) array: integers for cells, and floats for metres.
    pub fn array<'py>(self, py: Python<'py>, cells: &[Cell]) -> PyResult<Bound<'py, PyAny>> {
        let (shape, cells) = ([cells.len(), 2], cells.iter());
        Ok(match self.units {
            Units::Cells => PyArray1::from_iter(py, cells.flat_map(|cell| [cell.y, cell.x]))
                .reshape(shape)?
                .into_any(),
            units => PyArray1::from_iter(py, cells.flat_map(|&cell| units.point(cell)))
                .reshape(shape)?
                .into_any(),
        })
    }

    /// [`Self::on_grid`] for each of some places.
    pub fn all_on_grid(self, places: &[Place]) -> Result<Vec<Cell>> {
        places.iter().map(|&place| self.on_grid(place)).collect()
    }
}
