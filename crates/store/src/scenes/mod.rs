//! The history of worlds: each one that was worked on at a terminal, kept in the state folder.
//!
//! An entry is a folder `worlds/ID`. Its `world.json` is an ordinary world file with the whole
//! scene, and its `about.json` holds the little that a list shows.

mod entry;
mod keeper;
mod release;
#[cfg(test)]
mod tests;
mod writer;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use gridwright_app::fault::bad_input;
use gridwright_app::map::{Opening, words};
use gridwright_app::text::{printable, sentence};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;

use self::entry::Entry;
pub use self::keeper::{Keeper, open_typed};
use crate::folder::StateFolder;

const SUBFOLDER: &str = "worlds";

/// The kept worlds. Listing and opening them writes nothing.
///
/// ```
/// use gridwright_app::map::{Command, MapController, Opening};
/// use gridwright_planner::{Cell, Guard};
/// use gridwright_store::folder::StateFolder;
/// use gridwright_store::scenes::{Keeper, Scenes};
///
/// let home = tempfile::tempdir()?;
/// let scenes = Scenes::new(&StateFolder::at(home.path()));
/// let opening = Opening::default();
/// let mut controller = MapController::new(&opening, 1);
/// let mut keeper = Keeper::new(&opening, Some(scenes.clone()));
///
/// keeper.apply(&mut controller, Command::Add(Guard::new(Cell::new(2, 1))?))?;
/// keeper.close(&controller)?;
/// assert_eq!(scenes.list().worlds[0].title(), "1 obstacle");
/// # Ok::<(), anyhow::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scenes(StateFolder);

/// What the history holds.
#[derive(Debug, Default, Serialize)]
pub struct Listing {
    /// The worlds, the last changed first.
    pub worlds: Vec<KeptWorld>,
    /// A sentence for each entry that was skipped.
    pub damaged: Vec<String>,
}

impl Listing {
    /// Whether a name is meant for a world, and not for a game.
    pub fn is_name(name: &str) -> bool {
        let rest = name.strip_prefix(['w', 'W']).unwrap_or("-");
        name.starts_with("world-") || rest.starts_with(|digit: char| digit.is_ascii_digit())
    }

    /// Each world with its short name: `w1` for the latest, then `w2` and so on.
    pub fn numbered(&self) -> impl Iterator<Item = (String, &KeptWorld)> {
        (1_usize..)
            .map(|number| format!("w{number}"))
            .zip(&self.worlds)
    }

    /// The world with this short name or id.
    pub fn find(&self, name: &str) -> Result<&KeptWorld> {
        let mut worlds = self.numbered();
        let found =
            worlds.find(|(short, world)| short.eq_ignore_ascii_case(name) || world.id == name);
        let missing = || {
            bad_input(format_args!(
                "there is no kept world {name}: `gridwright history` lists them"
            ))
        };
        Ok(found.ok_or_else(missing)?.1)
    }
}

/// One world in a list.
#[derive(Clone, Debug, Serialize)]
pub struct KeptWorld {
    /// What [`Scenes::open`] and [`Scenes::delete`] take.
    pub id: String,
    /// When it was last changed.
    pub changed: Timestamp,
    /// The last part of the name of its own file, or else of its grid's.
    pub name: Option<String>,
    /// The user's file that it was opened from or saved to.
    pub file: Option<PathBuf>,
    /// Whether it has changes that no file of the user's holds.
    pub unsaved: bool,
    /// The number of obstacles.
    pub obstacles: usize,
    /// The width and height of its grid.
    pub grid: Option<[u64; 2]>,
}

impl KeptWorld {
    /// One line that is safe for a terminal, such as `base.json, 12 obstacles`.
    pub fn title(&self) -> String {
        let grid = self
            .grid
            .map(|[width, height]| format!("{width}x{height} grid"));
        let obstacles = words::count(self.obstacles, "obstacle");
        let parts = self.name.clone().into_iter().chain(grid).chain([obstacles]);
        printable(Vec::from_iter(parts).join(", "))
    }

    /// The local date and time of its last change.
    pub fn when(&self) -> String {
        let local = self.changed.to_zoned(TimeZone::system());
        local.strftime("%Y-%m-%d %H:%M").to_string()
    }
}

impl Scenes {
    /// The history in a state folder.
    pub fn new(folder: &StateFolder) -> Self {
        Self(folder.clone())
    }

    /// Every kept world, and what was wrong with those that cannot be opened.
    pub fn list(&self) -> Listing {
        let mut listing = Listing::default();
        let mut add = |id: &str, found: Result<Option<KeptWorld>>| match found {
            Ok(world) => listing.worlds.extend(world),
            Err(cause) => listing.damaged.push(printable(sentence(format_args!(
                "the kept world {id} is skipped: {cause:#}"
            )))),
        };
        add(release::ID, release::describe(&self.0));
        match self.0.find(SUBFOLDER).map(fs::read_dir) {
            None => {}
            Some(Err(cause)) => add("folder", Err(cause.into())),
            Some(Ok(names)) => {
                let ids = names.filter_map(|name| name.ok()?.file_name().into_string().ok());
                for entry in ids.filter_map(|id| Entry::find(&self.0, &id)) {
                    add(entry.id(), entry.describe());
                }
            }
        }
        listing
            .worlds
            .sort_by(|a, b| (b.changed, &b.id).cmp(&(a.changed, &a.id)));
        listing.damaged.sort();
        listing
    }

    /// The ordinary world file of an entry, if there is such an entry.
    pub fn path(&self, id: &str) -> Option<PathBuf> {
        match id {
            release::ID => release::world_file(&self.0),
            _ => Entry::find(&self.0, id).map(|entry| entry.world_file()),
        }
    }

    /// A kept world, to go on with.
    pub fn open(&self, id: &str) -> Result<Opening> {
        match id {
            release::ID => release::open(&self.0),
            _ => self.entry(id)?.open(),
        }
    }

    /// Deletes an entry, even a damaged one. The user's own files stay.
    pub fn delete(&self, id: &str) -> Result<()> {
        let deleted = match id {
            release::ID if self.path(id).is_some() => release::delete(&self.0),
            _ => self.entry(id)?.delete(),
        };
        deleted.with_context(|| format!("cannot delete the kept world {id}"))
    }

    fn entry(&self, id: &str) -> Result<Entry> {
        Entry::find(&self.0, id)
            .ok_or_else(|| bad_input(format_args!("there is no kept world {id}")))
    }
}
