//! The history: every game and analysis as an ordinary save, and the puzzles tried.
//!
//! Each has a file of its own, and there is no index to fall out of step with them.

mod archive;
mod attempts;
mod item;
mod listing;
mod record;
mod tables;
pub mod worlds;

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};
use gridwright_rules::{Level, Save, Status, Variant};
use jiff::{Timestamp, Unit};

pub use self::archive::is_archive;
pub use self::attempts::Attempt;
pub use self::item::HistoryItem;
pub use self::listing::{Entry, Listing, own_side, set_time_zone, when};
pub(crate) use self::record::{Change, Record};
pub use self::tables::parse_table;
use crate::fault::bad_input;
use crate::rating::LevelChoice;
use crate::storage::{Lock, Storage};
use crate::target::{ANALYSES, GAMES, Id, LAST_GAME, Target};
use crate::text::{printable, sentence};

/// The largest save that is opened, in bytes.
pub const SAVE_LIMIT: u64 = 10_000_000;

/// The games, analyses and puzzle tries in a store.
#[derive(Clone, Debug)]
pub struct History {
    /// The store that it is in.
    pub storage: Arc<dyn Storage>,
    is_recording: bool,
}

impl History {
    /// The history in a store.
    pub fn new(storage: impl Storage + 'static) -> Self {
        Self {
            storage: Arc::new(storage),
            is_recording: true,
        }
    }

    /// Sets whether controllers add to it. A script's games and tries leave no trace.
    #[must_use]
    pub fn recording(mut self, is_recording: bool) -> Self {
        self.is_recording = is_recording;
        self
    }

    /// Whether controllers add to it.
    pub fn is_recording(&self) -> bool {
        self.is_recording
    }

    /// All that it holds. A file that does not open is reported and skipped.
    pub fn list(&self) -> Listing {
        let mut faults = Vec::new();
        let games = self.entries(GAMES, &mut faults);
        if self.is_recording {
            self.upgrade_tables(&games, &mut faults);
        }
        let skipped = |cause| printable(format_args!("{} It was skipped.", sentence(cause)));
        let mut listing = Listing {
            games,
            analyses: self.entries(ANALYSES, &mut faults),
            attempts: self.read_attempts(&mut faults),
            worlds: Vec::new(),
            damaged: faults.into_iter().map(skipped).collect(),
        };
        listing.sort_and_rate();
        listing
    }

    /// The level that a choice stands for. Only `auto` reads the history.
    pub fn level(&self, choice: LevelChoice, variant: Variant) -> Level {
        match choice {
            LevelChoice::Fixed(level) => level,
            LevelChoice::Auto => self.list().rating(variant).level(variant),
        }
    }

    /// Opens a game or an analysis, without its date.
    pub fn open(&self, id: &Id) -> Result<Save> {
        let found = self.find(id)?;
        found.ok_or_else(|| bad_input(format_args!("the history has no {id:.70}")))
    }

    /// The board on which a game or an analysis goes on. A finished game is reviewed, and with
    /// `review` any is.
    pub fn target(&self, id: &Id, review: bool) -> Result<Target> {
        let save = self.open(id)?;
        if id.is_analysis() {
            return Ok(Target::study(save, Some(id), review));
        }
        if matches!(save.status(), Status::Next(_)) && !review {
            return Ok(Target::KeptGame { id: id.clone() });
        }
        self.count_as_helped(id)?;
        Ok(Target::study(save, Some(id), true))
    }

    /// Notes that the player has seen a review of a game. If it is unfinished, it stops being rated.
    pub fn count_as_helped(&self, id: &Id) -> Result<()> {
        let save = self.open(id)?;
        match self.is_recording && save.details.rated && matches!(save.status(), Status::Next(_)) {
            true => self.amend(id, |save| save.details.rated = false),
            false => Ok(()),
        }
    }

    /// Deletes a game or an analysis. The ratings are worked out without it from then on.
    pub fn delete(&self, id: &Id) -> Result<()> {
        // Without the lock, an update that is under way would bring it back. A store that cannot
        // be locked, as on a full disk, must still let it go.
        let _lock = self.lock_save(id);
        self.storage.remove(&id.key())
    }

    /// Adds a game under a new name.
    pub fn add(&self, save: &Save, now: Timestamp) -> Result<Id> {
        let _lock = self.lock()?;
        let id = self.unused_id(GAMES, now);
        self.put(&id, save, now).map(|()| id)
    }

    /// Stores a save under a name that only the caller uses, or whose lock it holds.
    pub fn put(&self, id: &Id, save: &Save, now: Timestamp) -> Result<()> {
        let mut save = save.clone();
        save.details.date = Some(now.round(Unit::Millisecond)?.to_string());
        let text = save.to_json();
        ensure!(
            text.len() as u64 <= SAVE_LIMIT,
            "it is over the limit of 10 MB for a save"
        );
        self.storage.write(&id.key(), &text)
    }

    /// Replaces a game that still stands as `before`, and gives whether it did.
    pub fn update(&self, id: &Id, before: &Save, save: &Save, now: Timestamp) -> Result<bool> {
        let _lock = self.lock_save(id)?;
        if !self.open(id).is_ok_and(|found| found == *before) {
            return Ok(false);
        }
        self.put(id, save, now).map(|()| true)
    }

    /// Changes a save's details, and keeps its date.
    fn amend(&self, id: &Id, change: impl FnOnce(&mut Save)) -> Result<()> {
        let _lock = self.lock_save(id)?;
        let Some(mut entry) = self.entry(id)? else {
            return Ok(());
        };
        change(&mut entry.save);
        self.put(id, &entry.save, entry.date)
    }

    /// Keeps others from changing a save. There are many such locks, so that the games of a server
    /// seldom wait for each other's disk.
    fn lock_save(&self, id: &Id) -> Result<Lock> {
        let number = id.as_str().bytes().map(usize::from).sum::<usize>() % 64;
        self.storage.lock(&format!("{GAMES}/.locks/{number}"))
    }

    /// Keeps others from taking a new name.
    fn lock(&self) -> Result<Lock> {
        self.storage.lock(&format!("{GAMES}/.lock"))
    }

    /// A name in a folder that nothing has, for as long as the lock is held. No new game takes the
    /// name of an analysis either, since that would pass for the game's own.
    fn unused_id(&self, folder: &str, now: Timestamp) -> Id {
        let time = now.strftime("%Y%m%d-%H%M%S-%3f");
        let named = |folder: &str, number: u64| format!("{folder}/{time}-{number}.json");
        let is_free = |key: String| self.storage.stat(&key).is_none();
        let unused = (1..).find(|&n| is_free(named(GAMES, n)) && is_free(named(ANALYSES, n)));
        Id::of_key(&named(folder, unused.unwrap_or_default()))
    }

    fn find(&self, id: &Id) -> Result<Option<Save>> {
        Ok(self.entry(id)?.map(|entry| entry.save))
    }

    fn entry(&self, id: &Id) -> Result<Option<Entry>> {
        let key = id.key();
        let Some(stat) = self.storage.stat(&key) else {
            return Ok(None);
        };
        let read = || {
            ensure!(stat.size <= SAVE_LIMIT, "it is over the limit of 10 MB");
            Ok(Save::parse(&self.storage.read(&key)?.unwrap_or_default())?)
        };
        let mut save =
            read().with_context(|| format!("cannot load {}", self.storage.locate(&key)))?;
        // A save that the user copied in need not have a date of its own.
        let date = save.details.date.take().and_then(|date| date.parse().ok());
        Ok(Some(Entry {
            id: id.clone(),
            date: date.unwrap_or(stat.modified),
            save,
            rating: None,
        }))
    }

    /// Reads a folder on every core, because each save is checked by replaying it.
    fn entries(&self, folder: &str, faults: &mut Vec<anyhow::Error>) -> Vec<Entry> {
        let names = self.storage.list(folder).map_err(|e| faults.push(e));
        let keys = names.iter().flatten().map(|n| format!("{folder}/{n}"));
        let last_game = (folder == GAMES).then(|| LAST_GAME.to_owned());
        let ids: Vec<Id> = keys.chain(last_game).map(|k| Id::of_key(&k)).collect();
        let slots: Vec<OnceLock<_>> = ids.iter().map(|_| OnceLock::new()).collect();
        let read = |index: usize| drop(slots[index].set(self.entry(&ids[index])));
        self.storage.read_many(ids.len(), &read);
        let found = slots.into_iter().filter_map(OnceLock::into_inner);
        found
            .filter_map(|entry| entry.map_err(|e| faults.push(e)).ok()?)
            .collect()
    }
}
