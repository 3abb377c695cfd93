//! Saves on disk.

mod board;

use std::path::Path;

use anyhow::Result;
use gridwright_app::fault::bad_input;
use gridwright_app::history::SAVE_LIMIT;
use gridwright_app::notation;
use gridwright_rules::{Save, Variant};

pub use self::board::{OpenBoard, SaveFiles};
use crate::read::read_file;

/// Opens a save of either game, or a Kaggle episode.
pub fn load(file: &Path) -> Result<Save> {
    notation::read_save(&read_file(file, SAVE_LIMIT)?)
        .map_err(|cause| bad_input(format_args!("cannot load {}: {cause:#}", file.display())))
}

/// Opens a save that must be of this game.
pub fn load_as(file: &Path, variant: Variant) -> Result<Save> {
    let save = load(file)?;
    let found = save.game.rules().variant();
    if found != variant {
        return Err(bad_input(format_args!(
            "cannot load {}: it is a save of {found}, not {variant}; open it with `gridwright {} --load`",
            file.display(),
            found.id(),
        )));
    }
    Ok(save)
}
