//! The user's own files of a world that is being edited.

use std::path::Path;

use anyhow::{Result, ensure};
use gridwright_app::history::worlds::Worlds;
use gridwright_app::map::{Document, Loaded, Opening, TypedFile, Units, UserFile};
use gridwright_planner::{Legend, Scene};

use crate::STANDARD_STREAM;
use crate::read::typed_path;
use crate::replace::FileKind;
use crate::worlds::DISK;
use crate::write::{OwnFiles, same_file};

/// A path as short as the current folder allows.
pub fn relative(path: &Path) -> &Path {
    let folder = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(folder).unwrap_or(path)
}

/// Opens a kept world, and checks it against the user's files. A grid that has gone is only a
/// warning.
pub fn resume(history: &Worlds, id: &str) -> Result<Opening> {
    let mut opening = Opening::from(history.open(id)?);
    let is_intact = |file: &UserFile| file.stamp.is_some() && DISK.user_file(&file.path) == *file;
    opening.is_unsaved |= !opening.world_file.as_ref().is_some_and(is_intact);
    if let (Some(file), None) = (opening.grid_files.first(), opening.scene.world.grid()) {
        match DISK.reopen_grid(file) {
            Ok(grid) => opening.scene.world.set_grid(grid),
            Err(cause) => opening.warnings.push(format!(
                "the world is here without its grid, so open the grid from where it is now ({cause:#})"
            )),
        }
    }
    Ok(opening)
}

/// Whether writing a document, or a picture of it, would replace other work, so that a person must
/// be asked. It refuses the file of the document's grid, and for a picture that of its world.
pub fn would_replace(document: &Document, file: &Path, kind: FileKind) -> Result<bool> {
    let name = file.display();
    let is_grid = document.grid_files.iter().any(|grid| same_file(grid, file));
    ensure!(
        !is_grid,
        "the file {name} holds the grid, so choose another name"
    );
    let own = document
        .file
        .as_ref()
        .filter(|own| same_file(&own.path, file));
    ensure!(
        own.is_none() || kind == FileKind::World,
        "the file {name} holds the world, so choose another name"
    );
    let is_unchanged = own.is_some_and(|own| own.stamp == DISK.user_file(file).stamp);
    Ok(!is_unchanged && OwnFiles::default().would_replace(file))
}

/// Reads the world or the grid that a person has named, with the flags of a [`TypedFile`]. A world
/// in metres is laid on the grid of the `current` scene, unless it has its own.
pub fn open_typed(answer: &str, legend: &Legend, current: &Scene, units: Units) -> Result<Loaded> {
    let typed = TypedFile::parse(answer, legend)?;
    let file = typed_path(typed.name);
    ensure!(
        file.as_os_str() != STANDARD_STREAM,
        "standard input is in use, so name a file"
    );
    DISK.open(&file, &typed, current, units)
}
