//! The work that a map controller leaves to its front end, which chooses the thread.

use std::sync::atomic::AtomicBool;

use anyhow::Result;
use gridwright_planner::{Explanation, Plan, Planner, Scene, SearchError, Watch};

use super::document::Document;
use crate::history::worlds::Worlds;

/// A search, or a write to the history. Either may be cancelled at any time.
#[derive(Clone)]
pub struct Task {
    /// The controller's revision that it is for.
    pub(super) revision: u64,
    pub(super) work: Work,
}

#[derive(Clone)]
pub enum Work {
    Search(Box<(Scene, Planner)>),
    Store(Worlds, Vec<Document>),
}

/// A result of a task, for [`MapController::accept`](super::MapController::accept).
pub struct Finding {
    pub(super) revision: u64,
    pub(super) found: Found,
}

pub enum Found {
    Plan(Result<Plan, SearchError>),
    /// This follows every plan, and ends the search.
    Explanation(Option<Explanation>),
    Stored(Result<()>),
}

impl PartialEq for Task {
    fn eq(&self, other: &Self) -> bool {
        let kind = |task: &Self| std::mem::discriminant(&task.work);
        self.revision == other.revision && kind(self) == kind(other)
    }
}

impl Task {
    /// Does the work, and passes on each finding as it is made.
    pub fn run(self, cancel: &AtomicBool, mut send: impl FnMut(Finding)) {
        let revision = self.revision;
        let mut send = |found: Found| send(Finding { revision, found });
        match self.work {
            Work::Store(history, documents) => {
                send(Found::Stored(
                    documents.iter().try_for_each(|one| one.store(&history)),
                ));
            }
            Work::Search(search) => {
                let (scene, mut planner) = *search;
                let Some(query) = scene.query() else { return };
                let plan = planner.route(&query.watch(Watch::default().cancelled_by(cancel)));
                let is_refusal = matches!(&plan, Ok(plan) if !matches!(plan, Plan::Found(_) | Plan::Unknown { .. }));
                send(Found::Plan(plan));
                let why = is_refusal.then(|| scene.explain(cancel).ok().flatten());
                send(Found::Explanation(why.flatten()));
            }
        }
    }
}
