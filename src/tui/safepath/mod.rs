//! Safepath's editor: a map to pan, zoom and edit, with a route that follows each change.
//!
//! `state` is what the editor holds, `update` changes it on input, and `view` draws it. Neither of
//! the last two knows the other, and `screen` joins them.

mod chore;
mod route;
mod screen;
mod state;
mod tool;
mod update;
mod view;
mod viewport;

pub use self::screen::MapScreen;
