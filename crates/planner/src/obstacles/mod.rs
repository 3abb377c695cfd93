//! The built-in kinds of obstacle, one a file.
#![allow(
    clippy::new_ret_no_self,
    reason = "a world holds every kind as a `Placed`"
)]

mod blocker;
mod camera;
mod door;
mod fence;
mod guard;
mod key;
mod lookout;
mod quicksand;
mod sensor;
mod spotlight;

pub use self::camera::Camera;
pub use self::door::Door;
pub use self::fence::Fence;
pub use self::guard::Guard;
pub use self::key::Key;
pub use self::lookout::{Lookout, Pose};
pub use self::quicksand::Quicksand;
pub use self::sensor::Sensor;
pub use self::spotlight::Spotlight;
use crate::Kind;

/// The built-in kinds, in the order of the menu.
pub(crate) const BUILT_IN: &[Kind] = &[
    Kind::of::<Guard>(),
    Kind::of::<Fence>(),
    Kind::of::<Sensor>(),
    Kind::of::<Camera>(),
    Kind::of::<Spotlight>(),
    Kind::of::<Quicksand>(),
    Kind::of::<Lookout>(),
    Kind::of::<Door>(),
    Kind::of::<Key>(),
];
