//! Safepath on the full screen: a map to pan, zoom and edit, with a path that follows.

mod canvas;
mod editor;
mod help;
mod keeper;
mod mouse;
mod questions;
mod route;
mod screen;
mod tool;
mod view;
mod viewport;

pub use self::keeper::resume;
pub use self::screen::{MapScreen, Opening};
