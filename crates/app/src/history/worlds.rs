//! The history of worlds: each one that the user has changed.
//!
//! An entry is a folder `worlds/ID`. Its `world.json` is an ordinary world file with the whole
//! scene, and its `about.json` holds the little that a list shows. Release 0.1.0 kept one world, as
//! `world.json` with its ends in `route.json`. That one moves into an entry at its first change.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use gridwright_planner::{Cell, Registry, Scene, Tile};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::fault::bad_input;
use crate::storage::{Stat, Storage};
use crate::text::{printable, sentence};
use crate::words::count;

/// The id of the world that release 0.1.0 kept.
const OLDEST: &str = "world-0";

/// The largest world file that can be read again.
const FILE_LIMIT: usize = 200_000_000;

/// The kept worlds. Listing and opening them writes nothing.
#[derive(Clone, Debug)]
pub struct Worlds(Arc<dyn Storage>);

/// What is kept beside a world file. Any field may be missing, and unknown ones are passed over.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    /// The user's own world file.
    pub file: Option<String>,
    /// The [`stamp`] of that file when it last held this work.
    pub file_stamp: Option<String>,
    /// Where the grid came from. If the world file holds no grid, it is read from here.
    pub grid_file: Option<String>,
    /// Whether the user's file holds every change.
    pub saved: bool,
    /// Whether places are shown in metres.
    pub metres: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct About {
    /// The stamp of the world file that the figures describe.
    stamp: Option<String>,
    obstacles: usize,
    grid: Option<[u64; 2]>,
    blank_grid: bool,
    #[serde(flatten)]
    origin: Origin,
}

impl About {
    fn new(scene: &Scene, origin: Origin, stamp: Option<String>) -> Self {
        let grid = scene.world.grid();
        Self {
            stamp,
            obstacles: scene.world.obstacles().len(),
            grid: grid.map(|grid| [grid.bounds().width(), grid.bounds().height()]),
            blank_grid: grid.is_some_and(|grid| grid.tiles().all(|tile| tile == Tile::FREE)),
            origin,
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct RouteFile {
    start: Option<[i64; 2]>,
    objective: Option<[i64; 2]>,
    grid: Option<String>,
}

/// An entry as it was when this program last read or wrote it.
#[derive(Clone)]
pub struct WorldVersion {
    pub(crate) id: String,
    stat: Option<Stat>,
}

/// A kept world that has been read.
pub struct StoredWorld {
    /// The world and the question.
    pub scene: Scene,
    /// Its files.
    pub origin: Origin,
    /// What [`Worlds::put`] takes to go on in the same entry.
    pub version: WorldVersion,
    /// A phrase about what could not be read.
    pub warning: Option<String>,
}

/// One world in a list.
#[derive(Clone, Debug, Serialize)]
pub struct KeptWorld {
    /// What [`Worlds::open`] and [`Worlds::delete`] take.
    pub id: String,
    /// When it was last changed.
    pub changed: Timestamp,
    /// The last part of the name of its own file, or else of its grid's.
    pub name: Option<String>,
    /// The user's file that it was opened from or saved to.
    pub file: Option<String>,
    /// Whether it has changes that no file of the user's holds.
    pub unsaved: bool,
    /// The number of obstacles.
    pub obstacles: usize,
    /// The width and height of its grid.
    pub grid: Option<[u64; 2]>,
    /// Whether it has no obstacle and no paint, so that it is not worth offering to continue.
    #[serde(skip)]
    pub is_empty: bool,
}

impl KeptWorld {
    /// One line that is safe for a terminal, such as `base.json, 12 obstacles`.
    pub fn title(&self) -> String {
        let mut parts = Vec::from_iter(self.name.clone());
        parts.extend(self.grid.map(|[x, y]| format!("{x}x{y} grid")));
        parts.push(count(self.obstacles, "obstacle"));
        printable(parts.join(", "))
    }
}

/// The worlds in the history.
#[derive(Debug, Default)]
pub struct WorldListing {
    /// The worlds, the last changed first.
    pub worlds: Vec<KeptWorld>,
    /// A sentence for each entry that was skipped.
    pub damaged: Vec<String>,
}

pub(super) fn missing(name: &str) -> anyhow::Error {
    bad_input(format_args!(
        "there is no kept world {name}: `gridwright history` lists them"
    ))
}

/// A text that changes whenever the file does.
pub fn stamp(file: Stat) -> String {
    format!("{} bytes at {}", file.size, file.modified)
}

/// The text of a world file, unless it would be too large to load again.
pub fn world_text(scene: &Scene) -> Result<String> {
    let text = scene.to_json();
    ensure!(
        text.len() <= FILE_LIMIT,
        "the world would be over the limit of 200 MB"
    );
    Ok(text)
}

/// The keys of a world file and of the file beside it. The id may be any text that a user typed.
fn keys(id: &str) -> Result<[String; 2]> {
    let is_plain = |rest: &str| rest.chars().all(|c| c.is_ascii_digit() || c == '-');
    match id.strip_prefix("world-") {
        _ if id == OLDEST => Ok(["world.json", "route.json"].map(str::to_owned)),
        Some(rest) if is_plain(rest) => {
            Ok(["world", "about"].map(|name| format!("worlds/{id}/{name}.json")))
        }
        _ => Err(missing(id)),
    }
}

impl Worlds {
    /// The worlds in a storage.
    pub fn new(storage: Arc<dyn Storage>) -> Self {
        Self(storage)
    }

    /// Every kept world, and what was wrong with those that cannot be opened.
    pub fn list(&self) -> WorldListing {
        let (mut listing, mut faults) = (WorldListing::default(), Vec::new());
        let ids = self.0.list("worlds").map_err(|cause| faults.push(cause));
        for id in ids.iter().flatten().map(String::as_str).chain([OLDEST]) {
            match self.describe(id) {
                Ok(world) => listing.worlds.extend(world),
                Err(cause) => faults.push(cause.context(format!("the kept world {id} is skipped"))),
            }
        }
        listing.damaged = faults.iter().map(sentence).map(printable).collect();
        (listing.worlds).sort_by(|a, b| (b.changed, &b.id).cmp(&(a.changed, &a.id)));
        listing
    }

    /// An entry's line in a list. There is none while another program makes its first write.
    fn describe(&self, id: &str) -> Result<Option<KeptWorld>> {
        let (Some(stat), Ok([_, about])) = (self.stat(id), keys(id)) else {
            return Ok(None);
        };
        let about = match self.read_json::<About>(&about) {
            Ok(about) if about.stamp == Some(stamp(stat)) => about,
            // Something else has changed one of the files, so the world itself must tell.
            _ => self
                .open(id)
                .map(|world| About::new(&world.scene, world.origin, None))?,
        };
        let (file, grid_file) = (about.origin.file, about.origin.grid_file);
        let name = file.as_ref().or(grid_file.as_ref()).map(Path::new);
        let has_no_grid = about.grid.is_none() && grid_file.is_none();
        Ok(Some(KeptWorld {
            id: id.to_owned(),
            changed: stat.modified,
            name: name.and_then(|file| Some(file.file_name()?.to_str()?.to_owned())),
            file,
            unsaved: !about.origin.saved,
            obstacles: about.obstacles,
            grid: about.grid,
            is_empty: about.obstacles == 0 && (about.blank_grid || has_no_grid),
        }))
    }

    /// Where the ordinary world file of an entry is.
    pub fn locate(&self, id: &str) -> Result<String> {
        Ok(self.0.locate(&keys(id)?[0]))
    }

    /// Reads a world. Without the file beside it, it is whole but has no name.
    pub fn open(&self, id: &str) -> Result<StoredWorld> {
        // The stat is taken first, so that a write during the reading counts as a later one.
        let ([world, beside], stat) = (keys(id)?, self.stat(id));
        let text = self.0.read(&world)?.ok_or_else(|| missing(id))?;
        let mut scene = Scene::from_json(&text, &Registry::default())
            .map_err(|cause| bad_input(format_args!("{}: {cause}", self.0.locate(&world))))?;
        let origin = match id {
            OLDEST => self.read_json(&beside).map(|route: RouteFile| {
                let cell = |[x, y]: [i64; 2]| Cell::new(x, y).checked().ok();
                scene.start = route.start.and_then(cell);
                scene.objectives = Vec::from_iter(route.objective.and_then(cell));
                Origin {
                    grid_file: route.grid,
                    ..Origin::default()
                }
            }),
            _ => self.read_json(&beside).map(|about: About| about.origin),
        };
        let damage = origin.as_ref().err();
        Ok(StoredWorld {
            scene,
            warning: damage
                .map(|cause| format!("the names of the world's files are lost: {cause:#}")),
            origin: origin.unwrap_or_default(),
            version: WorldVersion {
                id: id.to_owned(),
                stat,
            },
        })
    }

    /// Writes a world over the version that `last` names, and updates that. If there is none, or
    /// another program has changed or deleted it, the world gets a new entry, so both are kept.
    pub fn put(
        &self,
        last: &mut Option<WorldVersion>,
        scene: &Scene,
        origin: Origin,
        now: Timestamp,
    ) -> Result<()> {
        let text = world_text(scene)?;
        let _lock = self.0.lock(".worlds.lock")?;
        let unchanged = last.clone().filter(|last| self.stat(&last.id) == last.stat);
        let unchanged = unchanged.map(|last| last.id);
        let mut unused = (1_u64..)
            .map(|number| format!("world-{}-{number}", now.strftime("%Y%m%d-%H%M%S")))
            .filter(|id| self.stat(id).is_none());
        let id = unchanged.clone().filter(|id| id != OLDEST);
        let id = id
            .or_else(|| unused.next())
            .context("there is no free name")?;
        let [world, about] = keys(&id)?;
        self.0.write(&world, &text)?;
        let stat = self.0.stat(&world);
        *last = Some(WorldVersion { id, stat });
        let figures = About::new(scene, origin, stat.map(stamp));
        self.0
            .write(&about, &(serde_json::to_string(&figures)? + "\n"))?;
        if unchanged.as_deref() == Some(OLDEST) {
            // If it cannot be deleted it is listed twice, which loses nothing.
            let _ = self.delete(OLDEST);
        }
        Ok(())
    }

    /// Deletes an entry, even a damaged one. The user's own files stay.
    pub fn delete(&self, id: &str) -> Result<()> {
        self.stat(id).ok_or_else(|| missing(id))?;
        match id {
            OLDEST => keys(id)?.iter().try_for_each(|key| self.0.remove(key)),
            _ => self.0.remove(&format!("worlds/{id}")),
        }
    }

    fn stat(&self, id: &str) -> Option<Stat> {
        self.0.stat(&keys(id).ok()?[0])
    }

    fn read_json<T: Default + for<'a> Deserialize<'a>>(&self, key: &str) -> Result<T> {
        let value = self.0.read(key)?.map(|text| serde_json::from_str(&text));
        Ok((value.transpose().with_context(|| self.0.locate(key))?).unwrap_or_default())
    }
}
