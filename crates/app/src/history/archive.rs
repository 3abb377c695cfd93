//! The whole history as one file, which another browser or the program can take in.
//!
//! It is JSON with a `format`, a `version`, the `saves` by id, the `puzzles` tried and the `worlds`.
//! Each of those is the text that is stored for it.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use gridwright_planner::{Registry, Scene};
use gridwright_rules::Save;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::attempts::LOG;
use super::worlds::Origin;
use super::{Attempt, History};
use crate::fault::bad_input;
use crate::target::{ANALYSES, GAMES, Id};
use crate::words::count;

const FORMAT: &str = "gridwright-history";
const VERSION: u64 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Archive {
    format: String,
    version: u64,
    saves: BTreeMap<Id, String>,
    puzzles: Vec<String>,
    worlds: Vec<ArchivedWorld>,
}

#[derive(Serialize, Deserialize)]
struct ArchivedWorld {
    name: Option<String>,
    changed: Timestamp,
    text: String,
}

/// Whether a text says that it is a whole history.
pub fn is_archive(text: &str) -> bool {
    serde_json::from_str(text).is_ok_and(|archive: Archive| archive.format == FORMAT)
}

impl History {
    /// Everything that opens, as one file.
    pub fn export(&self) -> Result<String> {
        let listing = self.list_with_worlds();
        let mut archive = Archive {
            format: FORMAT.to_owned(),
            version: VERSION,
            puzzles: self.attempt_lines()?,
            ..Archive::default()
        };
        for entry in listing.games.iter().chain(&listing.analyses) {
            // Listing a folder of an earlier release may have added to its saves.
            let mut save = self.open(&entry.id)?;
            save.details.date = Some(entry.date.to_string());
            archive.saves.insert(entry.id.clone(), save.to_json());
        }
        for world in listing.worlds {
            archive.worlds.push(ArchivedWorld {
                name: world.name,
                changed: world.changed,
                text: self.worlds().open(&world.id)?.scene.to_json(),
            });
        }
        Ok(serde_json::to_string(&archive)? + "\n")
    }

    /// Adds what an exported history has and this one lacks, and says what that was. It replaces
    /// nothing, and a file with any damage adds nothing.
    pub fn import(&self, text: &str, now: Timestamp) -> Result<String> {
        let (archive, saves, scenes) = parse(text).map_err(bad_input)?;
        let (listing, mut added) = (self.list_with_worlds(), [0; 3]);
        for (id, mut save) in archive.saves.keys().zip(saves) {
            let date = save.details.date.take().and_then(|date| date.parse().ok());
            let (date, _lock) = (date.unwrap_or(now), self.lock()?);
            let is_known = |known: &super::Entry| known.date == date && known.save == save;
            if !listing.games.iter().chain(&listing.analyses).any(is_known) {
                let folder = if id.is_analysis() { ANALYSES } else { GAMES };
                let key = id.key();
                let is_free =
                    key.starts_with(&format!("{folder}/")) && self.storage.stat(&key).is_none();
                let id = if is_free {
                    id.clone()
                } else {
                    self.unused_id(folder, date)
                };
                self.put(&id, &save, date)?;
                added[0] += 1;
            }
        }
        let known = self.attempt_lines()?;
        for line in archive.puzzles.iter().filter(|line| !known.contains(line)) {
            self.storage.append(LOG, line)?;
            added[1] += 1;
        }
        let worlds = self.worlds();
        let known = Vec::from_iter(listing.worlds.iter().flat_map(|w| worlds.open(&w.id)));
        // The oldest goes first, so that the list keeps its order.
        for (world, scene) in archive.worlds.iter().zip(scenes).rev() {
            if !known.iter().any(|known| known.scene == scene) {
                // Only the last part of a name is taken, since a path is where saving would write.
                let last_part = |name: &str| name.rsplit(['/', '\\']).next().map(str::to_owned);
                let origin = Origin {
                    file: world.name.as_deref().and_then(last_part),
                    ..Origin::default()
                };
                worlds.put(&mut None, &scene, origin, world.changed)?;
                added[2] += 1;
            }
        }
        let [saves, puzzles, worlds] =
            [0, 1, 2].map(|kind| count(added[kind], ["save", "puzzle", "world"][kind]));
        Ok(format!("Added {saves}, {puzzles} and {worlds}."))
    }

    fn attempt_lines(&self) -> Result<Vec<String>> {
        let log = self.storage.read(LOG)?.unwrap_or_default();
        let whole = log.lines().filter(|line| Attempt::parse(line).is_ok());
        Ok(whole.map(str::to_owned).collect())
    }
}

fn parse(text: &str) -> Result<(Archive, Vec<Save>, Vec<Scene>)> {
    let archive: Archive = serde_json::from_str(text).context("it is not a whole history")?;
    ensure!(archive.format == FORMAT, "it is not a whole history");
    ensure!(archive.version <= VERSION, "it is from a newer Gridwright");
    for line in &archive.puzzles {
        ensure!(!line.contains('\n'), "a puzzle's try has two lines");
        Attempt::parse(line).context("a puzzle's try is damaged")?;
    }
    let save = |(id, text): (&Id, &String)| Save::parse(text).context(format!("{id} is damaged"));
    let scene = |world: &ArchivedWorld| {
        Scene::from_json(&world.text, &Registry::default()).context("a world is damaged")
    };
    let saves = archive.saves.iter().map(save).collect::<Result<_>>()?;
    let scenes = archive.worlds.iter().map(scene).collect::<Result<_>>()?;
    Ok((archive, saves, scenes))
}
