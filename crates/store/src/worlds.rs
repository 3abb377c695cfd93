//! World files and grid files on the disk.

use std::path::Path;

use anyhow::Result;
use gridwright_app::advice::Syntax;
use gridwright_app::history::worlds::{stamp, world_text};
use gridwright_app::map::UserFile;
use gridwright_app::map::files::{FILE_LIMIT, Files};
use gridwright_planner::{Scene, WorldOptions};

use crate::folder::stat;
use crate::read::read_bytes;
use crate::write::write_file;

/// The user's own files.
pub const DISK: &dyn Files = &Disk;

struct Disk;

impl Files for Disk {
    fn bytes(&self, path: &Path) -> Result<Vec<u8>> {
        read_bytes(path, FILE_LIMIT)
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn user_file(&self, path: &Path) -> UserFile {
        UserFile {
            path: std::path::absolute(path).unwrap_or_else(|_| path.to_owned()),
            stamp: path.metadata().ok().and_then(stat).map(stamp),
        }
    }
}

/// Reads a world file of any version, or standard input for `-`.
pub fn load_scene(path: &Path) -> Result<Scene> {
    DISK.read_scene(path, WorldOptions::default(), Syntax::Flags)
}

/// Writes a world file in one step, unless it would be too large to load again.
pub fn save_scene(path: &Path, scene: &Scene) -> Result<()> {
    write_file(path, world_text(scene)?)
}
