//! The questions of a screen that saves and loads.

use std::path::{Path, PathBuf};

use gridwright_store::read::typed_path;
use gridwright_store::write::is_stream;
use ratatui::crossterm::event::KeyEvent;

use crate::tui::widgets::dialog::{Dialog, Reply};

/// Asks which save to open.
pub fn load_dialog() -> Dialog {
    Dialog::open_file("Load a game", &["json", "txt"])
}

/// Gives a key to a dialog that asks for a file. A file that `would_replace` other work is only
/// given once the user has agreed to that.
pub fn file_key(
    dialog: &mut Dialog,
    key: KeyEvent,
    would_replace: impl FnOnce(&Path) -> bool,
) -> Reply<PathBuf> {
    match dialog.key(key).map(|name| typed_path(&name)) {
        Reply::Entered(file) if is_stream(&file) => dialog.refuse("name an ordinary file"),
        Reply::Entered(file) if would_replace(&file) && !dialog.may_replace(&file) => {}
        reply => return reply,
    }
    Reply::Open
}
