//! What work on a world starts from.

use std::path::PathBuf;

use gridwright_planner::{Legend, Scene, World};

use crate::history::worlds::{StoredWorld, WorldVersion};

/// What the menu and the editor open with. The default is an empty, endless world.
#[derive(Clone, Default)]
pub struct Opening {
    /// The world, with whatever the flags add to it.
    pub scene: Scene,
    /// Whether places and costs are in metres, on a grid that has them.
    pub metres: bool,
    /// The file that the world came from.
    pub world_file: Option<UserFile>,
    /// Whether the world has changes that its file lacks.
    pub is_unsaved: bool,
    /// The file that the grid came from, if that is not the world's, and then any that it names.
    pub grid_files: Vec<PathBuf>,
    /// The meanings with which further grid files are read.
    pub legend: Legend,
    /// Whether saving from the menu may replace any file unasked.
    pub force: bool,
    /// Makes quicksand and guards' names repeat.
    pub seed: Option<u64>,
    /// Phrases that the user should read first.
    pub warnings: Vec<String>,
    /// Its entry, if the world comes from the history.
    pub resumed: Option<WorldVersion>,
}

impl From<StoredWorld> for Opening {
    fn from(stored: StoredWorld) -> Self {
        let origin = stored.origin;
        Self {
            scene: stored.scene,
            metres: origin.metres,
            world_file: origin.file.map(|path| UserFile {
                path: path.into(),
                stamp: origin.file_stamp,
            }),
            is_unsaved: !origin.saved,
            grid_files: Vec::from_iter(origin.grid_file.map(PathBuf::from)),
            warnings: Vec::from_iter(stored.warning),
            resumed: Some(stored.version),
            ..Self::default()
        }
    }
}

/// A file of the user's, as it was when it was read or written.
#[derive(Clone, Debug, PartialEq)]
pub struct UserFile {
    /// Where it is, from any folder.
    pub path: PathBuf,
    /// A text that changes whenever the file does.
    pub stamp: Option<String>,
}

/// A file that the user has opened.
pub struct Loaded {
    /// Where it is.
    pub file: UserFile,
    /// What it holds. For a grid file that is the grid, and the ends that were named with it.
    pub scene: Scene,
    /// Whether it is a grid file, and not a world file.
    pub is_grid: bool,
    /// Every file that was read for it, itself first.
    pub inputs: Vec<PathBuf>,
    /// Phrases that the user should read.
    pub warnings: Vec<String>,
}

/// Whether a scene has no grid, marker or setting.
pub fn holds_only_obstacles(scene: &Scene) -> bool {
    let mut rest = scene.clone();
    rest.world.take_obstacles_from(World::default());
    rest == Scene::default()
}
