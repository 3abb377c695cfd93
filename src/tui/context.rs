//! What every screen is given.

use std::sync::mpsc::Sender;

use gridwright_app::history::History;

use super::events::Event;
use super::theme::Theme;

/// The surroundings of a screen.
#[derive(Clone)]
pub struct Context {
    pub theme: Theme,
    pub animate: bool,
    pub history: History,
    /// Wakes the main loop from another thread.
    pub events: Sender<Event>,
}
