//! A route that was found.

use gridwright_app::map::Units;
use gridwright_planner::{self as planner, Cell, Moves, Plan, Scene, Timing};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::calls::value_error;

/// The most points that a route gives as an array, which then takes 1.6 GB.
const POINT_LIMIT: u64 = 100_000_000;

/// A plan that has a route.
#[pyclass(module = "gridwright._native", frozen)]
pub struct Route {
    pub plan: Plan,
    /// What was asked, as a scene without a world.
    pub question: Scene,
    pub units: Units,
}

#[pymethods]
impl Route {
    #[getter]
    fn status(&self) -> &'static str {
        self.plan.status()
    }

    #[getter]
    fn cost(&self) -> f64 {
        self.units.cost(self.route().cost()).0
    }

    #[getter]
    fn steps(&self) -> u64 {
        match self.route().moves() {
            Moves::Any => self.route().points().len() as u64 - 1,
            _ => self.route().steps(),
        }
    }

    #[getter]
    fn length(&self) -> f64 {
        self.units.cost(self.route().length()).0
    }

    #[getter]
    fn exact(&self) -> bool {
        self.route().is_exact()
    }

    #[getter]
    fn ticks(&self) -> u64 {
        self.steps() + self.route().timing().map_or(0, Timing::waits)
    }

    #[getter]
    fn seen(&self) -> Vec<u64> {
        let seen = self.route().timing().and_then(Timing::seen);
        seen.unwrap_or_default().to_vec()
    }

    #[getter]
    fn turns(&self) -> usize {
        self.route().turns()
    }

    #[getter]
    fn escaped(&self) -> bool {
        self.route().has_escaped()
    }

    fn runs(&self) -> String {
        if self.route().moves() != Moves::Any {
            return self.route().to_string();
        }
        let corners = self.corner_places().into_iter();
        Vec::from_iter(corners.map(|[first, second]| format!("({first}, {second})"))).join(" ")
    }

    /// An (n, 2) array of floats.
    fn corners<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let corners = self.corner_places();
        let array = PyArray1::from_slice(py, corners.as_flattened());
        Ok(array.reshape([corners.len(), 2])?.into_any())
    }

    /// An (n, 2) array: integers for cells, and floats for metres.
    fn points<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match self.units {
            _ if self.route().moves() == Moves::Any => self.corners(py),
            Units::Cells => self.array(py, |cell| [cell.y, cell.x]),
            Units::Metres(_) => self.array(py, |cell| self.units.point(cell)),
        }
    }
}

impl Route {
    fn route(&self) -> &planner::Route {
        self.plan.route().expect("only a plan with a route is kept")
    }

    fn corner_places(&self) -> Vec<[f64; 2]> {
        let mut corners = self.units.corners(self.route());
        if self.units == Units::Cells {
            corners.iter_mut().for_each(|corner| corner.reverse());
        }
        corners
    }

    fn array<'py, T: numpy::Element>(
        &self,
        py: Python<'py>,
        point: impl Fn(Cell) -> [T; 2],
    ) -> PyResult<Bound<'py, PyAny>> {
        let count = self.route().ticks() + 1;
        if count > POINT_LIMIT {
            return Err(value_error(format_args!(
                "the route has {count} points, over the limit of {POINT_LIMIT}; str(route) gives its runs"
            )));
        }
        let mut numbers = Vec::new();
        numbers
            .try_reserve_exact(2 * count as usize)
            .map_err(|cause| PyMemoryError::new_err(cause.to_string()))?;
        numbers.extend(self.route().cells().flat_map(point));
        Ok(PyArray1::from_vec(py, numbers)
            .reshape([count as usize, 2])?
            .into_any())
    }
}
