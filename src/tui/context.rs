//! What every screen is given.

use std::sync::mpsc::Sender;

use super::events::Event;
use super::state_folder::StateFolder;
use super::theme::Theme;

/// The surroundings of a screen.
#[derive(Clone)]
pub struct Context {
    pub theme: Theme,
    pub animate: bool,
    pub folder: StateFolder,
    /// Wakes the main loop from another thread.
    pub events: Sender<Event>,
}
