//! The files of one kept world.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use gridwright_app::map::{Opening, Resumed};
use gridwright_planner::{Legend, Scene};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{KeptWorld, SUBFOLDER};
use crate::folder::StateFolder;
use crate::read::{MB, read_file};
use crate::worlds::{load_grid, load_scene, save_scene};
use crate::write::write_file;

const PREFIX: &str = "world-";

/// What a world file does not say, and what a list needs without reading one. Any field may be
/// missing, and unknown ones are passed over.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct About {
    /// The [`stamp`] of the world file that `obstacles` and `grid` describe.
    pub stamp: Option<String>,
    pub obstacles: usize,
    pub grid: Option<[u64; 2]>,
    /// The user's own world file, and its stamp when it last held this work.
    pub file: Option<String>,
    pub file_stamp: Option<String>,
    /// Where the grid came from. If the world file holds no grid, it is read from here.
    pub grid_file: Option<String>,
    pub saved: bool,
    pub metres: bool,
}

impl About {
    /// The same, with the figures of a scene.
    pub fn counting(self, scene: &Scene) -> Self {
        let bounds = scene.world.grid().map(|grid| grid.bounds());
        Self {
            obstacles: scene.world.obstacles().len(),
            grid: bounds.map(|bounds| [bounds.width(), bounds.height()]),
            ..self
        }
    }

    /// The line in a list for the world that is kept in `world_file`.
    pub fn listed(self, id: &str, world_file: &Path) -> Result<KeptWorld> {
        let named = self.file.as_ref().or(self.grid_file.as_ref());
        let name = named.and_then(|file| Path::new(file).file_name()?.to_str());
        Ok(KeptWorld {
            id: id.to_owned(),
            changed: fs::metadata(world_file)?.modified()?.try_into()?,
            name: name.map(str::to_owned),
            file: self.file.map(PathBuf::from),
            unsaved: !self.saved,
            obstacles: self.obstacles,
            grid: self.grid,
        })
    }

    /// Reads the world that is kept in `world_file`. A grid that has gone is only a warning.
    pub fn open(self, id: &str, world_file: &Path) -> Result<Opening> {
        // The stamp is taken first, so that a write during the reading counts as a later one.
        let own_stamp = stamp(world_file).unwrap_or_default();
        let mut opening = Opening {
            scene: load_scene(world_file)?,
            metres: self.metres,
            world_file: self.file.map(PathBuf::from),
            grid_file: self.grid_file.map(PathBuf::from),
            ..Opening::default()
        };
        if let Some(file) = &opening.grid_file {
            opening.inputs.push(file.clone());
            if opening.scene.world.grid().is_none() {
                match load_grid(file, &Legend::default()) {
                    Ok(loaded) => {
                        opening.scene.world.set_grid(Some(loaded.grid));
                        opening.warnings = loaded.warnings;
                    }
                    Err(cause) => opening.warnings.push(format!(
                        "the world is here without its grid, so open the grid from where it is now ({cause:#})"
                    )),
                }
            }
        }
        let file_stamp = opening.world_file.as_deref().and_then(stamp);
        let owns_file = file_stamp.is_some() && file_stamp == self.file_stamp;
        opening.resumed = Some(Resumed {
            id: id.to_owned(),
            stamp: own_stamp,
            unsaved: !(self.saved && owns_file),
            owns_file,
        });
        Ok(opening)
    }
}

/// A text that changes whenever the file does. There is none if the file is missing.
pub fn stamp(file: &Path) -> Option<String> {
    let about = fs::metadata(file).ok()?;
    let changed = Timestamp::try_from(about.modified().ok()?).ok()?;
    Some(format!("{} bytes at {changed}", about.len()))
}

/// The folder of one kept world.
pub struct Entry {
    id: String,
    folder: PathBuf,
}

impl Entry {
    /// The entry with this id, which may be any text that a user typed.
    pub fn find(state: &StateFolder, id: &str) -> Option<Self> {
        let is_plain = |letter: char| letter.is_ascii_digit() || letter == '-';
        id.strip_prefix(PREFIX)
            .filter(|rest| rest.chars().all(is_plain))?;
        let folder = state.find(Path::new(SUBFOLDER).join(id))?;
        let id = id.to_owned();
        Some(Self { id, folder })
    }

    /// Makes a new, empty entry. No other copy of the program can get the same one.
    pub fn create(state: &StateFolder) -> Result<Self> {
        let parent = state.make(SUBFOLDER)?;
        let now = Timestamp::now().strftime("%Y%m%d-%H%M%S").to_string();
        for number in 1_u32.. {
            let id = format!("{PREFIX}{now}-{number}");
            let folder = parent.join(&id);
            match fs::create_dir(&folder) {
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {}
                made => {
                    made.with_context(|| format!("cannot make {}", folder.display()))?;
                    return Ok(Self { id, folder });
                }
            }
        }
        bail!("{} is full", parent.display())
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn world_file(&self) -> PathBuf {
        self.folder.join("world.json")
    }

    fn about_file(&self) -> PathBuf {
        self.folder.join("about.json")
    }

    fn about(&self) -> Result<About> {
        let file = self.about_file();
        serde_json::from_str(&read_file(&file, MB)?).with_context(|| file.display().to_string())
    }

    /// Its line in a list. There is none while another copy is making its first write.
    pub fn describe(&self) -> Result<Option<KeptWorld>> {
        let (file, about) = (self.world_file(), self.about());
        let about = match (stamp(&file), about) {
            (None, Err(_)) => return Ok(None),
            (now @ Some(_), Ok(about)) if about.stamp == now => about,
            // Something else has changed one of the files, so the world itself must tell.
            (_, about) => about.unwrap_or_default().counting(&load_scene(&file)?),
        };
        about.listed(&self.id, &file).map(Some)
    }

    /// Reads the world. Without its `about.json` it is whole, but has no name.
    pub fn open(&self) -> Result<Opening> {
        let about = self.about();
        let damage = about.as_ref().err();
        let warning = damage.map(|cause| format!("the world's file name is lost: {cause:#}"));
        let mut opening = about
            .unwrap_or_default()
            .open(&self.id, &self.world_file())?;
        opening.warnings.extend(warning);
        Ok(opening)
    }

    /// Replaces the world, if its stamp is still `expected`, and gives the new stamp. It gives
    /// none, and writes nothing, if another copy has changed the entry or is changing it.
    pub fn write(
        &self,
        scene: &Scene,
        about: &About,
        expected: Option<&str>,
    ) -> Result<Option<String>> {
        let lock = File::create(self.folder.join("lock"))?;
        let file = self.world_file();
        // On a file system without locks, the stamp alone has to do.
        let is_busy = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        if is_busy || stamp(&file).as_deref() != expected {
            return Ok(None);
        }
        save_scene(&file, scene)?;
        let mut about = about.clone().counting(scene);
        about.stamp = stamp(&file);
        write_file(&self.about_file(), serde_json::to_string(&about)? + "\n")?;
        Ok(about.stamp)
    }

    pub fn delete(&self) -> io::Result<()> {
        fs::remove_dir_all(&self.folder)
    }
}
