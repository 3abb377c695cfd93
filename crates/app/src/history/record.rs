//! The place in the history of the game or the analysis that a controller has open.

use anyhow::Result;
use gridwright_rules::Save;
use jiff::Timestamp;

use super::History;
use crate::target::Id;
use crate::text::{printable, sentence};

/// One save in the history, as its controller last saw it. It never replaces another program's work.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    history: History,
    /// The folder in which it gets a name, when it needs one.
    folder: &'static str,
    pub id: Option<Id>,
    pub stored: Option<Save>,
    /// The save that could not be stored, and why.
    failure: Option<(Save, String)>,
}

/// What another program has done to a save.
pub(crate) enum Change {
    Replaced(Box<Save>),
    Deleted,
}

impl Record {
    /// The record under a name, which need not be in use yet. A damaged file is left alone.
    pub fn open(history: &History, folder: &'static str, id: Option<Id>) -> Self {
        let found = id.and_then(|id| Some((history.find(&id).ok()?, id)));
        let (stored, id) = found.unzip();
        Self {
            history: history.clone(),
            folder,
            id,
            stored: stored.flatten(),
            failure: None,
        }
    }

    /// The name that it is stored under, once it is.
    pub fn stored_id(&self) -> Option<&Id> {
        self.stored.as_ref().and(self.id.as_ref())
    }

    /// Leaves the stored save as it is. The next one gets another name.
    pub fn detach(&mut self) {
        (self.id, self.stored, self.failure) = (None, None, None);
    }

    /// Notes what another program has done, unless there are changes here that are not stored.
    pub fn refresh(&mut self) -> Option<Change> {
        let id = self.id.as_ref().filter(|_| self.failure.is_none())?;
        let found = self.history.find(id).ok().filter(|f| *f != self.stored)?;
        self.stored.clone_from(&found);
        Some(found.map_or(Change::Deleted, |save| Change::Replaced(Box::new(save))))
    }

    /// Stores a save. If another program has changed or deleted the earlier one, this one gets a new
    /// name and is not rated.
    pub fn store(&mut self, save: &mut Save, now: Timestamp) {
        let is_due = self.history.is_recording && self.stored.as_ref() != Some(save);
        let cause = is_due.then(|| self.write(save, now)).and_then(Result::err);
        self.failure = cause.map(|cause| (save.clone(), format!("{cause:#}")));
    }

    /// Tries again to store a save that could not be stored.
    pub fn retry(&mut self, now: Timestamp) {
        if let Some((mut save, _)) = self.failure.take() {
            self.store(&mut save, now);
        }
    }

    fn write(&mut self, save: &mut Save, now: Timestamp) -> Result<()> {
        let _lock = self.history.lock()?;
        if let Some(id) = &self.id {
            let found = self.history.find(id);
            let is_own = match (&found, &self.stored) {
                (Ok(Some(found)), Some(stored)) => {
                    save.details.rated &= found.details.rated;
                    (&found.game, &found.variations, found.status())
                        == (&stored.game, &stored.variations, stored.status())
                }
                (found, stored) => matches!((found, stored), (Ok(None), None)),
            };
            if !is_own {
                self.detach();
                save.details.rated = false;
            }
        }
        let new_id = || self.history.unused_id(self.folder, now);
        let id = self.id.clone().unwrap_or_else(new_id);
        self.history.put(&id, save, now)?;
        (self.id, self.stored) = (Some(id), Some(save.clone()));
        Ok(())
    }

    /// Whether the latest changes are stored nowhere, because a write failed.
    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// That failure as a sentence about `what`, such as "this game".
    pub fn warning(&self, what: &str) -> Option<String> {
        let (_, cause) = self.failure.as_ref()?;
        let warning = format_args!("{what} is not kept in the history: {cause}");
        Some(printable(sentence(warning)))
    }
}
