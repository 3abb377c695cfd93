//! A view, as Python describes it.

use gridwright_app::map::Units;
use gridwright_planner::{Direction, Invalid, View};
use pyo3::prelude::*;

/// The range, the facing and the angle, as far as they were given.
#[derive(FromPyObject)]
pub struct ViewArguments(Option<f64>, Option<Facing>, Option<f64>);

#[derive(FromPyObject)]
enum Facing {
    Degrees(f64),
    Name(String),
}

impl ViewArguments {
    /// Without a facing the view is all round, and without a range it has no end.
    pub fn into_view(self, units: Units) -> Result<View, Invalid> {
        let Self(range, facing, angle) = self;
        let view = View::default();
        let view = range.map_or(Ok(view), |range| view.with_range(units.length(range)))?;
        let facing = match facing {
            Some(Facing::Degrees(degrees)) => degrees,
            Some(Facing::Name(name)) => name.parse::<Direction>()?.degrees(),
            None if angle.is_none_or(|angle| angle == 360.0) => return Ok(view),
            None => return Err(Invalid::new("an angle needs a facing")),
        };
        view.with_cone(facing, angle.unwrap_or(View::DEFAULT_ANGLE))
    }
}
