//! The built-in kinds of obstacle, one a file.

mod camera;
mod fence;
mod guard;
mod quicksand;
mod sensor;
mod spotlight;

use crate::{Invalid, Registry};

/// Registers each kind, in the order of the menu.
pub(crate) fn register_all(registry: &mut Registry) -> Result<(), Invalid> {
    registry.register::<guard::Guard>()?;
    registry.register::<fence::Fence>()?;
    registry.register::<sensor::Sensor>()?;
    registry.register::<camera::Camera>()?;
    registry.register::<spotlight::Spotlight>()?;
    registry.register::<quicksand::Quicksand>()?;
    Ok(())
}
