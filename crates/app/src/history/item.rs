//! Anything that the history lists: a game, an analysis or a world.

use std::cmp::Reverse;

use anyhow::Result;
use jiff::Timestamp;

use super::worlds::{KeptWorld, Worlds, missing};
use super::{Entry, History, Listing, when};

/// Something that can be opened again.
#[derive(Clone, Debug)]
pub enum HistoryItem {
    /// A game or an analysis.
    Board(Box<Entry>),
    /// A Safepath world.
    World(KeptWorld),
}

impl HistoryItem {
    /// Its lasting name.
    pub fn id(&self) -> &str {
        match self {
            Self::Board(entry) => entry.id.as_str(),
            Self::World(world) => &world.id,
        }
    }

    /// When it was last changed.
    pub fn date(&self) -> Timestamp {
        match self {
            Self::Board(entry) => entry.date,
            Self::World(world) => world.changed,
        }
    }

    /// One line by which to choose it.
    pub fn title(&self) -> String {
        match self {
            Self::Board(entry) => entry.title(),
            Self::World(world) => format!("Safepath: {}", world.title()),
        }
    }

    /// What to ask before it is deleted.
    pub fn delete_question(&self) -> String {
        let warning = match self {
            Self::Board(entry) if entry.rating.is_some() => {
                "Your rating will be worked out without it."
            }
            _ => "This cannot be undone.",
        };
        format!("Delete {}? {warning}", self.dated_title())
    }

    /// Deletes it, and gives a sentence that says so.
    pub fn delete(&self, history: &History) -> Result<String> {
        match self {
            Self::Board(entry) => history.delete(&entry.id)?,
            Self::World(world) => history.worlds().delete(&world.id)?,
        }
        Ok(format!("Deleted {}.", self.dated_title()))
    }

    fn dated_title(&self) -> String {
        format!("{}, of {}", self.title(), when(self.date()))
    }
}

impl From<&Entry> for HistoryItem {
    fn from(entry: &Entry) -> Self {
        Self::Board(Box::new(entry.clone()))
    }
}

impl History {
    /// The worlds in the same store.
    pub fn worlds(&self) -> Worlds {
        Worlds::new(self.storage.clone())
    }

    /// As [`History::list`], with the worlds too.
    pub fn list_with_worlds(&self) -> Listing {
        let (mut listing, found) = (self.list(), self.worlds().list());
        listing.worlds = found.worlds;
        listing.damaged.extend(found.damaged);
        listing
    }
}

impl Listing {
    /// The analyses, the worlds and the games, or only the unfinished ones, newest first.
    pub fn items(&self, with_finished: bool) -> Vec<HistoryItem> {
        let games = self
            .games
            .iter()
            .filter(|e| with_finished || e.is_unfinished());
        let worlds = self.worlds.iter().cloned().map(HistoryItem::World);
        let mut all = Vec::from_iter(games.chain(&self.analyses).map(Into::into).chain(worlds));
        all.sort_by_key(|item| Reverse(item.date()));
        all
    }

    /// As [`Listing::find`], with `w1` for the latest world.
    pub fn item(&self, name: &str) -> Result<HistoryItem> {
        let number = name.strip_prefix(['w', 'W']).and_then(|n| n.parse().ok());
        let mut worlds = self.worlds.iter().zip(1_usize..);
        match worlds.find(|&(world, place)| world.id == name || number == Some(place)) {
            Some((world, _)) => Ok(HistoryItem::World(world.clone())),
            None if number.is_some() => Err(missing(name)),
            None => self.find(name).map(Into::into),
        }
    }
}
