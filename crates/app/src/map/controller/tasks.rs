//! The searches and the writes that the controller asks for, and what comes of them.

use anyhow::Result;
use gridwright_planner::{Explanation, Plan, SearchError};

use super::{MapController, Message};
use crate::map::task::{Found, Work};
use crate::map::{Document, Finding, Task};

/// How far the search for the scene's route has come.
#[derive(Default)]
pub struct Search {
    /// The revision at which the scene last changed.
    revision: u64,
    /// The latest answer. It stays in view until the next one is there.
    pub plan: Option<Result<Plan, SearchError>>,
    pub is_planned: bool,
    pub is_finished: bool,
    pub why: Option<Explanation>,
    /// Which of the explanation's removals the user has gone to.
    pub visited: Option<usize>,
}

impl MapController {
    /// The search that the route needs now.
    pub fn task(&self) -> Option<Task> {
        let planner = self.planner().ok().filter(|_| !self.search.is_finished)?;
        let work = Work::Search(Box::new((self.scene().clone(), planner.clone())));
        let revision = self.search.revision;
        Some(Task { revision, work })
    }

    /// The write that the history needs now, which should not wait for the search. There is none
    /// in the middle of a stroke or a drag, and one that failed is tried again at the next change.
    pub fn store_task(&self) -> Option<Task> {
        let is_due = self.store_tried < self.revision && !self.is_gesture_open;
        let history = self.history.clone().filter(|_| is_due)?;
        let work = Work::Store(history, self.documents().cloned().collect());
        let revision = self.revision;
        Some(Task { revision, work })
    }

    /// Takes a finding of either task. One that is out of date is passed over.
    pub fn accept(&mut self, Finding { revision, found }: Finding) {
        let search = &mut self.search;
        match found {
            Found::Stored(outcome) if revision == self.revision => {
                self.store_tried = revision;
                match outcome {
                    Ok(()) => self.unstored.clear(),
                    Err(cause) => self.notice = Some(Message::refusal(cause)),
                }
            }
            Found::Plan(plan) if revision == search.revision => {
                (search.plan, search.is_planned) = (Some(plan), true);
                self.canvas.take();
            }
            Found::Explanation(why) if revision == search.revision => {
                self.canvas.get_mut().take_if(|_| why.is_some());
                (search.why, search.is_finished) = (why, true);
            }
            _ => {}
        }
    }

    /// Brings the history up to date on this thread.
    pub fn store(&self) -> Result<()> {
        let store = |history| self.documents().try_for_each(|one| one.store(history));
        self.history.as_ref().map_or(Ok(()), store)
    }

    /// Whether leaving now would lose work that is in no file, because it cannot be stored.
    pub fn would_lose_work(&self) -> bool {
        let mut unsaved = self.documents().filter(|one| one.is_unsaved());
        let loses = |history| unsaved.any(|one| one.store(history).is_err());
        self.history.as_ref().is_some_and(loses)
    }

    fn documents(&self) -> impl Iterator<Item = &Document> {
        self.unstored.iter().chain([&self.document])
    }

    pub(super) fn restart_search(&mut self) {
        let has_ends = self.scene().query().is_some();
        let refusal = match has_ends.then(|| self.planner()) {
            Some(Err(cause)) => Some(SearchError::from(cause)),
            // A front end without undo shows no status, so its edits need no check of the whole world.
            _ => self.undo.as_ref().and_then(|_| self.scene().check().err()),
        };
        let is_finished = !has_ends || refusal.is_some();
        let earlier = self.search.plan.take().filter(|_| has_ends);
        self.search = Search {
            revision: self.revision,
            plan: refusal.map(Err).or(earlier),
            is_planned: is_finished,
            is_finished,
            ..Search::default()
        };
        self.shown.take();
        self.canvas.take();
    }
}
