//! The games and worlds in the state folder, as the home screen and the history list them.

use anyhow::Result;
use gridwright_app::study::Entry;
use gridwright_store::saves::Keeper;
use jiff::Timestamp;

use super::context::Context;
use super::destination::Destination;

/// The last world.
#[derive(Clone)]
pub struct KeptWorld {
    file: std::path::PathBuf,
    changed: Timestamp,
}

impl KeptWorld {
    pub fn title(&self) -> String {
        "the last world".to_owned()
    }
}

/// A game or a world that can be opened again.
#[derive(Clone)]
pub enum Kept {
    Game(Entry),
    World(KeptWorld),
}

impl Kept {
    /// These games and all the worlds, newest first, and a sentence for each damaged world.
    pub fn with_worlds(games: Vec<Entry>, context: &Context) -> (Vec<Self>, Vec<String>) {
        let worlds = context.folder.find("world.json").and_then(|file| {
            let changed = file.metadata().ok()?.modified().ok()?.try_into().ok()?;
            Some(Self::World(KeptWorld { file, changed }))
        });
        let mut all: Vec<Self> = games.into_iter().map(Self::Game).chain(worlds).collect();
        all.sort_by_key(|kept| std::cmp::Reverse(kept.date()));
        (all, Vec::new())
    }

    pub fn date(&self) -> Timestamp {
        match self {
            Self::Game(entry) => entry.date,
            Self::World(world) => world.changed,
        }
    }

    pub fn title(&self) -> String {
        match self {
            Self::Game(entry) => entry.title(),
            Self::World(world) => format!("Safepath: {}", world.title()),
        }
    }

    /// The screen on which it goes on.
    pub fn resume(&self, context: &Context) -> Result<Destination> {
        Ok(match self {
            Self::Game(entry) => {
                let mut keeper = Keeper::default();
                keeper.keep_in(context.history());
                Destination::game(keeper.resume(&entry.id)?, keeper)
            }
            Self::World(world) => Destination::Map(Box::new(super::safepath::resume(
                &context.folder,
                &world.file,
            )?)),
        })
    }

    pub fn delete(&self, context: &Context) -> Result<()> {
        match self {
            Self::Game(entry) => context.history().delete(&entry.id),
            Self::World(world) => Ok(std::fs::remove_file(&world.file)?),
        }
    }
}
