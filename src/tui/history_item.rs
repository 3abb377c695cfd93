//! The games, analyses and worlds in the state folder, as the home screen and the history list them.

use anyhow::Result;
use gridwright_app::history::worlds::KeptWorld;
use gridwright_app::history::{Entry, Listing, when};
use gridwright_store::documents;
use jiff::Timestamp;

use super::context::Context;
use super::destination::{Destination, Tab};

/// Something that can be opened again.
#[derive(Clone)]
pub enum HistoryItem {
    /// A game or an analysis.
    Board(Box<Entry>),
    World(KeptWorld),
}

impl HistoryItem {
    /// All that a tab lists, newest first. Damaged worlds are added to the listing's damaged files.
    pub fn all(tab: Tab, listing: &mut Listing, context: &Context) -> Vec<Self> {
        let games = listing.games.iter();
        let games = games.filter(|entry| tab == Tab::Games || entry.is_unfinished());
        let boards = games.chain(&listing.analyses).cloned().map(Box::new);
        let mut all: Vec<Self> = boards.map(Self::Board).collect();
        if tab == Tab::Continue {
            let found = context.worlds().list();
            all.extend(found.worlds.into_iter().map(Self::World));
            listing.damaged.extend(found.damaged);
        }
        all.sort_by_key(|item| std::cmp::Reverse(item.date()));
        all
    }

    pub fn id(&self) -> &str {
        match self {
            Self::Board(entry) => entry.id.as_str(),
            Self::World(world) => &world.id,
        }
    }

    pub fn date(&self) -> Timestamp {
        match self {
            Self::Board(entry) => entry.date,
            Self::World(world) => world.changed,
        }
    }

    pub fn title(&self) -> String {
        match self {
            Self::Board(entry) => entry.title(),
            Self::World(world) => format!("Safepath: {}", world.title()),
        }
    }

    /// The screen on which it goes on, or on which a game is reviewed.
    pub fn open(&self, context: &Context, review: bool) -> Result<Destination> {
        match self {
            Self::Board(entry) => {
                Destination::board(context, context.history.target(&entry.id, review)?)
            }
            Self::World(world) => {
                let opening = documents::resume(&context.worlds(), &world.id)?;
                Ok(Destination::Map(Box::new(opening)))
            }
        }
    }

    pub fn delete_question(&self) -> String {
        let (title, date) = (self.title(), when(self.date()));
        match self {
            Self::Board(entry) => entry.delete_question(),
            Self::World(_) => format!("Delete {title}, of {date}? This cannot be undone."),
        }
    }

    pub fn delete(&self, context: &Context) -> Result<()> {
        match self {
            Self::Board(entry) => context.history.delete(&entry.id),
            Self::World(world) => context.worlds().delete(&world.id),
        }
    }
}
