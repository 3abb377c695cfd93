//! What work on a world starts from.

use std::path::PathBuf;

use gridwright_planner::{Georeference, Grid, Legend, Scene};

/// What the menu and the editor open with. The default is an empty, endless world.
#[derive(Clone, Default)]
pub struct Opening {
    /// The world, with whatever the flags add to it.
    pub scene: Scene,
    /// Whether places and costs are in metres, on a grid that has them.
    pub metres: bool,
    /// The file that the world came from.
    pub world_file: Option<PathBuf>,
    /// The file that the grid came from, if that is not the world's.
    pub grid_file: Option<PathBuf>,
    /// Every file that was read.
    pub inputs: Vec<PathBuf>,
    /// The meanings with which further grid files are read.
    pub legend: Legend,
    /// Makes quicksand and guards' names repeat.
    pub seed: Option<u64>,
    /// Phrases that the user should read first.
    pub warnings: Vec<String>,
    /// Set if the world comes from the history.
    pub resumed: Option<Resumed>,
}

/// What the history knows of a world that is continued.
#[derive(Clone)]
pub struct Resumed {
    /// Its entry.
    pub id: String,
    /// Identifies the entry's contents when they were read.
    pub stamp: String,
    /// Whether it has changes that its file lacks.
    pub unsaved: bool,
    /// Whether nothing else has changed that file since.
    pub owns_file: bool,
}

/// A file that the user has opened.
pub struct Loaded {
    /// Where it is.
    pub file: PathBuf,
    /// What it holds.
    pub contents: Contents,
    /// Every file that was read for it.
    pub inputs: Vec<PathBuf>,
    /// Phrases about what may have been misread.
    pub warnings: Vec<String>,
}

/// The two kinds of file that can be opened.
pub enum Contents {
    /// A world file.
    World(Box<Scene>),
    /// A grid in any format, and where it lies in metres if it is a ROS map.
    Grid(Grid, Option<Georeference>),
}
