//! The games and worlds in the state folder, as the home screen and the history list them.

use anyhow::Result;
use gridwright_app::history::worlds::KeptWorld;
use gridwright_app::study::Entry;
use gridwright_store::documents;
use gridwright_store::saves::Keeper;
use jiff::Timestamp;

use super::context::Context;
use super::destination::Destination;

/// A game or a world that can be opened again.
#[derive(Clone)]
pub enum Kept {
    Game(Entry),
    World(KeptWorld),
}

impl Kept {
    /// These games and all the worlds, newest first, and a sentence for each damaged world.
    pub fn with_worlds(games: Vec<Entry>, context: &Context) -> (Vec<Self>, Vec<String>) {
        let listing = context.worlds().list();
        let worlds = listing.worlds.into_iter().map(Self::World);
        let mut all: Vec<Self> = games.into_iter().map(Self::Game).chain(worlds).collect();
        all.sort_by_key(|kept| std::cmp::Reverse(kept.date()));
        (all, listing.damaged)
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
            Self::World(world) => {
                Destination::Map(Box::new(documents::resume(&context.worlds(), &world.id)?))
            }
        })
    }

    pub fn delete(&self, context: &Context) -> Result<()> {
        match self {
            Self::Game(entry) => context.history().delete(&entry.id),
            Self::World(world) => context.worlds().delete(&world.id),
        }
    }
}
