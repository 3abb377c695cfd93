//! Safepath without a screen: the editor's controller, and the answer to every question.

mod body;
mod canvas;
mod controller;
mod document;
mod draft;
mod edit;
mod fields;
pub mod files;
mod input;
mod marker;
mod opening;
mod raster;
pub mod report;
mod setting;
mod task;
mod timeline;
mod tool;
mod typed_file;
mod undo;
mod units;
mod viewport;
pub mod words;

use gridwright_planner::Registry;

pub use self::body::Body;
pub use self::canvas::{Canvas, Layers, Links, Role, Waymark};
pub(crate) use self::controller::corners;
pub use self::controller::{
    Button, Command, Drawing, Form, MapController, Message, Preview, Prompt, Question, Tone, View,
};
pub use self::document::Document;
pub use self::draft::Draft;
pub use self::edit::Edit;
pub(crate) use self::input::tool_name;
pub use self::input::{Input, MapRequest};
pub use self::marker::Marker;
pub use self::opening::{Loaded, Opening, UserFile, holds_only_obstacles};
pub use self::raster::Raster;
pub use self::setting::Setting;
pub use self::task::{Finding, Task};
pub use self::timeline::TimeBar;
pub use self::tool::{Brush, Selection, Tool};
pub use self::typed_file::TypedFile;
pub use self::units::Units;
pub use self::viewport::{Spot, Viewport};

/// The kinds of obstacle that this program offers.
pub fn kinds() -> Registry {
    Registry::default()
}
