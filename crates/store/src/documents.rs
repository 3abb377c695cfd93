//! The user's own files of a world that is being edited.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridwright_app::advice::Syntax;
use gridwright_app::history::worlds::{Worlds, stamp};
use gridwright_app::map::{Document, Loaded, Opening, TypedFile, Units, UserFile};
use gridwright_app::storage::Stat;
use gridwright_planner::{Legend, Scene, WorldOptions};

use crate::STANDARD_STREAM;
use crate::read::typed_path;
use crate::replace::FileKind;
use crate::worlds::{is_grid_file, read_grid, read_scene, reopen_grid};
use crate::write::{OwnFiles, same_file};

/// A path that names the same file from any folder.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// A path as short as the current folder allows.
pub fn relative(path: &Path) -> &Path {
    let folder = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(folder).unwrap_or(path)
}

/// A file as it is now.
pub fn user_file(path: &Path) -> UserFile {
    let stat = |about: std::fs::Metadata| {
        let modified = about.modified().ok()?.try_into().ok()?;
        Some(Stat {
            size: about.len(),
            modified,
        })
    };
    UserFile {
        path: absolute(path),
        stamp: path.metadata().ok().and_then(stat).map(stamp),
    }
}

/// Opens a kept world, and checks it against the user's files. A grid that has gone is only a
/// warning.
pub fn resume(history: &Worlds, id: &str) -> Result<Opening> {
    let mut opening = Opening::from(history.open(id)?);
    let is_intact = |file: &UserFile| file.stamp.is_some() && user_file(&file.path) == *file;
    opening.is_unsaved |= !opening.world_file.as_ref().is_some_and(is_intact);
    if let (Some(file), None) = (opening.grid_files.first(), opening.scene.world.grid()) {
        match reopen_grid(file) {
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
    let is_unchanged = own.is_some_and(|own| own.stamp == user_file(file).stamp);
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
    let world = || {
        ensure!(typed.name == answer, "a world takes no flags");
        let options = WorldOptions {
            georeference: current.georeference,
            keeps_own_grid: true,
            user_has_metres: units != Units::Cells,
        };
        anyhow::Ok(Loaded {
            scene: read_scene(&file, options, Syntax::Flags)?,
            is_grid: false,
            file: user_file(&file),
            inputs: vec![absolute(&file)],
            warnings: Vec::new(),
        })
    };
    let grid = || {
        let loaded = read_grid(&file, &typed.options, Syntax::Flags)?;
        let mut scene = loaded.scene;
        let units = Units::of(&scene, units != Units::Cells).unwrap_or_default();
        let place = |text: &String| {
            let marked = loaded.places.iter().find(|(symbol, _)| symbol == text);
            marked.map_or_else(|| units.cell(text), |&(_, cell)| Ok(cell))
        };
        scene.start = typed.from.as_ref().map(place).transpose()?;
        scene.objectives = typed.to.iter().map(place).collect::<Result<_, _>>()?;
        anyhow::Ok(Loaded {
            scene,
            is_grid: true,
            file: user_file(&file),
            inputs: loaded.files.iter().map(|file| absolute(file)).collect(),
            warnings: loaded.warnings,
        })
    };
    // A world or a Moving AI map may have any extension, which only decides whose fault is told.
    match (file.is_file(), typed.name != answer || is_grid_file(&file)) {
        (true, true) => grid().or_else(|fault| world().map_err(|_| fault)),
        (true, false) => world().or_else(|fault| grid().map_err(|_| fault)),
        (false, true) => grid(),
        (false, false) => world(),
    }
}
