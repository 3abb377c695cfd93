//! The dialogs of a game: where to save it, and what to load.

use gridwright_store::read::typed_path;
use ratatui::crossterm::event::KeyEvent;

use super::play::PlayScreen;
use crate::tui::widgets::dialog::{Dialog, Reply};

/// What a file is asked for.
#[derive(Clone, Copy, PartialEq)]
pub enum FileAction {
    Save,
    Load,
}

impl PlayScreen {
    pub(super) fn ask_for_file(&mut self, action: FileAction) {
        let dialog = match action {
            FileAction::Save => {
                Dialog::new("Save the game", "File name:", self.file_name.display())
            }
            FileAction::Load => Dialog::open_file("Load a game", &["json"]),
        };
        self.dialog = Some((action, dialog));
    }

    pub(super) fn dialog_key(&mut self, action: FileAction, mut dialog: Dialog, key: KeyEvent) {
        let replaces =
            |name: &str| action == FileAction::Save && self.keeper.would_replace(&typed_path(name));
        match dialog.key(key) {
            Reply::Cancelled => return,
            Reply::Open => {}
            Reply::Entered(name) if replaces(&name) && !dialog.may_replace(name.as_ref()) => {}
            Reply::Entered(name) => {
                let file = typed_path(&name);
                match self.use_file(action, &file) {
                    Ok(()) => return self.file_name = file,
                    Err(error) => dialog.refuse(error),
                }
            }
        }
        self.dialog = Some((action, dialog));
    }
}
