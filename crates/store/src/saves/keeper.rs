//! The files of the game that is being played.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use gridwright_app::games::Controller;
use gridwright_rules::Variant;

use super::{load_as, store};

/// Looks after the files of one game after another, so that no game is written over another.
#[derive(Clone, Debug, Default)]
pub struct Keeper {
    /// The files that this game was loaded from or saved to, with links resolved.
    own: Vec<PathBuf>,
    exit_file: Option<PathBuf>,
}

impl Keeper {
    /// The keeper of a game that may have come from a file, and may be saved to one on exit.
    pub fn new(loaded_from: Option<&Path>, exit_file: Option<&Path>) -> Self {
        Self {
            own: loaded_from.into_iter().flat_map(fs::canonicalize).collect(),
            exit_file: exit_file.map(Path::to_owned),
        }
    }

    /// The file that this game will be saved to on exit.
    pub fn exit_file(&self) -> Option<&Path> {
        self.exit_file.as_deref()
    }

    /// Whether saving here would replace a file that is not this game's own save.
    pub fn would_replace(&self, file: &Path) -> bool {
        fs::canonicalize(file).is_ok_and(|file| file.is_file() && !self.own.contains(&file))
    }

    /// Writes the game to a file, which is its own from then on.
    pub fn save(&mut self, file: &Path, controller: &Controller) -> Result<()> {
        store(file, controller.save())?;
        self.own.extend(fs::canonicalize(file));
        Ok(())
    }

    /// Opens a save as the first game.
    pub fn open(&mut self, file: &Path, variant: Variant) -> Result<Controller> {
        let save = load_as(file, variant)?;
        self.own = fs::canonicalize(file).into_iter().collect();
        Ok(Controller::resume(save))
    }

    /// Opens a save in place of the game being played.
    pub fn load(&mut self, file: &Path, controller: &mut Controller) -> Result<()> {
        *controller = self.open(file, controller.rules().variant())?;
        Ok(())
    }

    /// Puts the next game in place of the one being played.
    pub fn replace(&mut self, controller: &mut Controller, next: Controller) -> Result<()> {
        self.own.clear();
        *controller = next;
        Ok(())
    }

    /// Brings the kept copies up to date. Call it after every change when a person is playing.
    pub fn keep(&mut self, controller: &Controller) -> Result<()> {
        self.close(controller)
    }

    /// Writes the game to its exit file, if it has one.
    pub fn close(&mut self, controller: &Controller) -> Result<()> {
        match self.exit_file.clone() {
            Some(file) => self.save(&file, controller),
            None => Ok(()),
        }
    }
}
