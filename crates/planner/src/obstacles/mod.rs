//! The built-in kinds of obstacle, one a file.
#![allow(
    clippy::new_ret_no_self,
    reason = "a world holds every kind as a `Placed`"
)]

mod camera;
mod fence;
mod guard;
mod quicksand;
mod sensor;
mod spotlight;

pub use self::camera::Camera;
pub use self::fence::Fence;
pub use self::guard::Guard;
pub use self::quicksand::Quicksand;
pub use self::sensor::Sensor;
pub use self::spotlight::Spotlight;
use crate::{Invalid, Kind, Obstacle, Placed, Registry, Value};

/// Checks the values of a kind's fields, and makes the obstacle.
fn place<T: Obstacle>(values: impl IntoIterator<Item = Value>) -> Result<Placed, Invalid> {
    let built = Kind::of::<T>().build(values.into_iter().collect());
    built.map_err(Invalid::detailed)
}

/// Registers each kind, in the order of the menu.
pub(crate) fn register_all(registry: &mut Registry) -> Result<(), Invalid> {
    registry.register::<Guard>()?;
    registry.register::<Fence>()?;
    registry.register::<Sensor>()?;
    registry.register::<Camera>()?;
    registry.register::<Spotlight>()?;
    registry.register::<Quicksand>()?;
    Ok(())
}
