//! One piece of work: a scene, its files and its entry in the history.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use gridwright_planner::{Grid, Scene};
use jiff::Timestamp;

use super::opening::{Loaded, Opening, UserFile, holds_only_obstacles};
use crate::history::worlds::{Origin, WorldVersion, Worlds};

/// A scene with its file. Opening a file or starting afresh makes a new document, and undoing that
/// brings back the earlier one, so a scene is never paired with another's file.
///
/// A clone is cheap, and shares the entry in the history.
#[derive(Clone, Default)]
pub struct Document {
    /// What is being planned.
    pub scene: Scene,
    /// The world file last opened or saved.
    pub file: Option<UserFile>,
    /// The file that the grid came from, if that is not the world's, and then any that it names.
    pub grid_files: Vec<PathBuf>,
    pub(super) metres: bool,
    /// Names the state of the scene: each edit gives a new number, and undo restores the old one.
    pub(super) version: u64,
    /// The version that nothing is lost by dropping.
    pub(super) saved: Option<u64>,
    /// The number and the time of the last change that belongs in the history, if there was one.
    pub(super) changed: Option<(u64, Timestamp)>,
    entry: Arc<Mutex<Stored>>,
}

/// What the history holds of a document.
#[derive(Default)]
struct Stored {
    version: Option<WorldVersion>,
    change: u64,
}

impl Document {
    pub(super) fn new(opening: Opening) -> Self {
        let version = opening.resumed;
        Self {
            scene: opening.scene,
            file: opening.world_file,
            grid_files: opening.grid_files,
            metres: opening.metres,
            saved: (!opening.is_unsaved).then_some(0),
            entry: Arc::new(Mutex::new(Stored { version, change: 0 })),
            ..Self::default()
        }
    }

    /// Whether it has changes that are in no file of the user's.
    pub fn is_unsaved(&self) -> bool {
        self.saved != Some(self.version)
    }

    /// The last part of its file's name, or else of its grid's.
    pub fn name(&self) -> Option<String> {
        let file = self.path().or(self.grid_files.first())?;
        Some(file.file_name()?.to_string_lossy().into_owned())
    }

    /// The name to offer for saving: its own file, or else one after its grid's.
    pub fn offered_file(&self) -> PathBuf {
        let name = self.name().unwrap_or_else(|| "world".to_owned());
        (self.path().cloned()).unwrap_or_else(|| Path::new(&name).with_extension("json"))
    }

    /// The id of its entry in the history, once it has one.
    pub fn kept_id(&self) -> Option<String> {
        let stored = self.entry.lock().unwrap_or_else(PoisonError::into_inner);
        Some(stored.version.as_ref()?.id.clone())
    }

    pub(super) fn path(&self) -> Option<&PathBuf> {
        self.file.as_ref().map(|file| &file.path)
    }

    /// Whether the two are states of one document.
    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.entry, &other.entry)
    }

    /// A new document with the same scene and grid file, but no file of its own.
    pub(super) fn successor(&self) -> Self {
        Self::new(Opening {
            scene: self.scene.clone(),
            grid_files: self.grid_files.clone(),
            metres: self.metres,
            ..Opening::default()
        })
    }

    /// The document that opening a file leads to. A grid goes under the obstacles that are there.
    /// A file of obstacles alone goes over the grid, unless that belongs to another world file.
    pub(super) fn opening(&self, loaded: Loaded) -> Self {
        let (mut new, mut opened) = (self.successor(), loaded.scene);
        let grid = opened.world.grid().filter(|_| loaded.is_grid);
        let Some(bounds) = grid.map(Grid::bounds) else {
            let grid_is_own = new.grid_files.is_empty() && new.scene.world.grid().is_some();
            if holds_only_obstacles(&opened) && !grid_is_own {
                new.scene.world.take_obstacles_from(opened.world);
            } else {
                (new.scene, new.grid_files) = (opened, Vec::new());
            }
            new.file = Some(loaded.file);
            return new;
        };
        let scene = &mut new.scene;
        scene.start = (opened.start).or(scene.start.filter(|&cell| bounds.contains(cell)));
        scene.via.retain(|&cell| bounds.contains(cell));
        scene.objectives.retain(|&cell| bounds.contains(cell));
        if !opened.objectives.is_empty() {
            scene.objectives = opened.objectives;
        }
        opened.world.take_obstacles_from(scene.world.clone());
        (scene.world, scene.georeference) = (opened.world, opened.georeference);
        scene.travel.within = None;
        // Obstacles on a grid of their user's choice are work that no file holds.
        new.saved = new.saved.filter(|_| scene.world.obstacles().is_empty());
        new.grid_files = loaded.inputs;
        new
    }

    /// Writes it to the history, unless this change or a later one is there already. Any thread
    /// may call this at any time.
    pub(super) fn store(&self, history: &Worlds) -> Result<()> {
        let mut stored = self.entry.lock().unwrap_or_else(PoisonError::into_inner);
        let Some((change, time)) = self.changed.filter(|&(change, _)| change > stored.change)
        else {
            return Ok(());
        };
        let text = |path: &PathBuf| path.to_str().map(str::to_owned);
        let origin = Origin {
            file: self.path().and_then(text),
            file_stamp: self.file.as_ref().and_then(|file| file.stamp.clone()),
            grid_file: self.grid_files.first().and_then(text),
            saved: !self.is_unsaved(),
            metres: self.metres,
        };
        let written = history.put(&mut stored.version, &self.scene, origin, time);
        written.context("this world is not kept in the history")?;
        stored.change = change;
        Ok(())
    }
}
