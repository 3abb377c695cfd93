//! What the screens that save and load a game share.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use gridwright_store::read::typed_path;
use gridwright_store::write::is_stream;

use crate::tui::screen::Flow;
use crate::tui::widgets::dialog::Dialog;

/// Asks which save to open.
pub fn ask_for_save() -> Flow {
    Flow::Ask(Dialog::open_file("Load a game", &["json", "txt"]).into())
}

/// The file that was typed. The screen is using the standard streams.
pub fn typed_file(text: &str) -> Result<PathBuf> {
    let file = typed_path(text);
    ensure!(!is_stream(&file), "name an ordinary file");
    Ok(file)
}
