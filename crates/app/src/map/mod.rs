//! What Safepath's front ends share: a controller with undo, and every answer in words.

mod command;
mod controller;
mod document;
mod draft;
mod marker;
mod opening;
pub mod overview;
pub mod report;
#[cfg(test)]
mod tests;
mod units;
pub mod words;

use gridwright_planner::Registry;

pub use self::command::{Command, Setting};
pub use self::controller::{MapController, holds_only_obstacles};
pub use self::document::{Document, DocumentId};
pub use self::draft::Draft;
pub use self::marker::Marker;
pub use self::opening::{Contents, Loaded, Opening, Resumed};
pub use self::units::Units;

/// The kinds of obstacle that this program offers.
pub fn kinds() -> Registry {
    Registry::default()
}
