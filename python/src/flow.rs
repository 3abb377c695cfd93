//! Flows, and fields of costs as arrays.

use gridwright_app::map::Units;
use gridwright_planner::{self as planner, DistanceField, Watch};
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::calls::{exception, interruptibly, search_fault};
use crate::places::Places;

/// The costs of a box, and the row and the column of its top-left cell.
pub type Field<'py> = (Bound<'py, PyArray2<f64>>, (i64, i64));

/// A flow, and how its planner gives places.
#[pyclass(module = "gridwright._native", frozen)]
pub struct Flow {
    pub flow: planner::Flow,
    #[pyo3(get)]
    pub places: Places,
}

#[pymethods]
impl Flow {
    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Field<'py>> {
        field(py, self.flow.field().clone(), self.places.units)
    }

    fn step<'py>(
        &self,
        py: Python<'py>,
        places: PyReadonlyArray2<'py, f64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let mut cells = self.places.read(&places)?;
        py.detach(|| (cells.iter_mut()).for_each(|cell| *cell = self.flow.step(*cell)));
        self.places.array(py, &cells)
    }

    fn flee(&self, py: Python<'_>, daring: f64) -> PyResult<Self> {
        let flow = interruptibly(py, |cancel| {
            self.flow
                .flee(daring, Watch::default().cancelled_by(cancel))
        })?;
        Ok(Self {
            flow: flow.map_err(search_fault).map_err(exception)?,
            places: self.places,
        })
    }
}

/// A field in the user's units.
pub fn field(py: Python<'_>, field: DistanceField, units: Units) -> PyResult<Field<'_>> {
    let (bounds, mut costs) = (field.bounds(), field.into_costs());
    if units != Units::Cells {
        py.detach(|| (costs.iter_mut()).for_each(|cost| *cost = units.cost(*cost).0));
    }
    let shape = [bounds.height(), bounds.width()].map(|length| length as usize);
    let corner = (bounds.top_left().y, bounds.top_left().x);
    Ok((PyArray1::from_vec(py, costs).reshape(shape)?, corner))
}
