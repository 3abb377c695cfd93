//! The folder where the last game and the last world wait for "Continue".

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use directories::ProjectDirs;
use gridwright_store::write::write_file;

/// What is kept. The game and the world are ordinary files of their kinds.
#[derive(Clone, Copy)]
pub enum Kept {
    Game,
    World,
    /// The ends and the grid that go with the world.
    Route,
}

/// The user's state folder, if the system has one for them.
#[derive(Clone)]
pub struct StateFolder(Option<PathBuf>);

impl StateFolder {
    pub fn of_user() -> Self {
        let dirs = ProjectDirs::from("", "", "gridwright");
        Self(dirs.map(|dirs| dirs.state_dir().unwrap_or(dirs.data_local_dir()).to_owned()))
    }

    #[cfg(test)]
    pub fn at(folder: &Path) -> Self {
        Self(Some(folder.to_owned()))
    }

    /// The file, if there is one.
    pub fn find(&self, kept: Kept) -> Option<PathBuf> {
        Some(file(self.0.as_ref()?, kept)).filter(|file| file.exists())
    }

    /// Replaces the file in one step. Of two running copies, the later to write wins whole.
    pub fn keep(&self, kept: Kept, text: &str) -> Result<()> {
        let folder = self.0.as_ref().context("there is no home folder")?;
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        write_file(&file(folder, kept), text)
    }
}

fn file(folder: &Path, kept: Kept) -> PathBuf {
    folder.join(match kept {
        Kept::Game => "game.json",
        Kept::World => "world.json",
        Kept::Route => "route.json",
    })
}
