//! One piece of work, and the reversible edits that change it.

use std::mem::{replace, swap};
use std::path::PathBuf;

use anyhow::{Context, Result};
use gridwright_planner::{Cell, Grid, Placed, Rect, Scene, Tile};

/// Undo keeps the tiles under a painted box of up to this many cells. For a larger box it is
/// quicker to keep the whole grid.
const LARGEST_PATCH: u64 = 1 << 18;

/// Tells apart the documents of one controller.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct DocumentId(pub(super) u64);

/// A scene with its file. Opening a file or starting afresh makes a new document, and undoing that
/// brings back the earlier one, so a scene is never paired with another's file.
///
/// A clone is cheap.
#[derive(Clone, Default)]
pub struct Document {
    /// Which document it is.
    pub id: DocumentId,
    /// What is being planned.
    pub scene: Scene,
    /// The world file last opened or saved.
    pub file: Option<PathBuf>,
    /// The file that the grid came from, if that is not the world's.
    pub grid_file: Option<PathBuf>,
    /// Names the state of the scene: each edit gives a new number, and undo restores the old one.
    pub(super) version: u64,
    /// The version that nothing is lost by dropping.
    pub(super) saved: Option<u64>,
    pub(super) touched: bool,
}

impl Document {
    /// Whether it has changes that are in no file of the user's.
    pub fn is_unsaved(&self) -> bool {
        self.saved != Some(self.version)
    }

    /// Whether the user has changed or saved it. Until then it does not belong in the history.
    pub fn is_touched(&self) -> bool {
        self.touched
    }

    /// The last part of its file's name, or else of its grid's.
    pub fn name(&self) -> Option<String> {
        let file = self.file.as_ref().or(self.grid_file.as_ref())?;
        Some(file.file_name()?.to_string_lossy().into_owned())
    }

    /// Makes an edit, and gives the edit that takes it back.
    pub(super) fn apply(&mut self, edit: Edit) -> Result<Edit> {
        let world = &mut self.scene.world;
        Ok(match edit {
            Edit::Insert(index, new) => world.insert(index, new).map(|()| Edit::Remove(index))?,
            Edit::Remove(index) => Edit::Insert(index, world.remove(index)),
            Edit::Replace(index, new) => Edit::Replace(index, world.replace(index, new)),
            Edit::Fill(area, tile) => {
                let grid = world.grid_mut().context("there is no grid")?;
                let back = Edit::restoring(grid, area)?;
                grid.fill(area, tile)?;
                back
            }
            Edit::Patch(area, patch) => {
                let grid = world.grid_mut().context("there is no grid")?;
                let back = Edit::restoring(grid, area)?;
                for (cell, tile) in area.cells().zip(patch.tiles()) {
                    grid.set(cell, tile)?;
                }
                back
            }
            Edit::Grid(grid) => {
                let before = world.grid().cloned();
                world.set_grid(grid);
                Edit::Grid(before)
            }
            Edit::Question(mut other) => {
                swap(world, &mut other.world);
                swap(&mut self.scene, &mut other);
                Edit::Question(other)
            }
            Edit::Version(version) => {
                self.touched = true;
                Edit::Version(replace(&mut self.version, version))
            }
            Edit::Document(mut other) => {
                swap(self, &mut other);
                Edit::Document(other)
            }
        })
    }
}

/// The smallest change that can be taken back.
pub(super) enum Edit {
    Insert(usize, Placed),
    Remove(usize),
    Replace(usize, Placed),
    /// Paints a box that lies within the grid.
    Fill(Rect, Tile),
    /// Copies a small grid into a box of its size.
    Patch(Rect, Grid),
    Grid(Option<Grid>),
    /// Takes all of this scene but its world: the markers and the movement.
    Question(Box<Scene>),
    Version(u64),
    Document(Box<Document>),
}

impl Edit {
    /// The edit that puts a box of the grid back as it is now.
    fn restoring(grid: &Grid, area: Rect) -> Result<Self> {
        if area.width() * area.height() > LARGEST_PATCH {
            return Ok(Self::Grid(Some(grid.clone())));
        }
        let tiles = area.cells().map(|cell: Cell| grid.tile(cell));
        let patch = Grid::from_tiles(area.width() as usize, area.height() as usize, tiles)?;
        Ok(Self::Patch(area, patch))
    }

    /// Whether a planner made before this edit is out of date, even if the movement is the same.
    pub(super) fn changes_world(&self) -> bool {
        !matches!(self, Self::Question(_) | Self::Version(_))
    }
}
