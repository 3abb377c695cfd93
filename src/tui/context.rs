//! What every screen is given.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use gridwright_app::history::worlds::Worlds;
use gridwright_store::folder::StateFolder;
use gridwright_store::history::History;

use super::events::Event;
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

impl Context {
    /// The worlds that are kept in the state folder.
    pub fn worlds(&self) -> Worlds {
        Worlds::new(Arc::new(self.folder.clone()))
    }

    /// The games that are kept in the state folder.
    pub fn history(&self) -> History {
        History::new(self.folder.clone())
    }
}
