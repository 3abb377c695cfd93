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
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Finding {
    pub(super) revision: u64,
    pub(super) found: Found,
}

#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Found {
    Plan(#[cfg_attr(feature = "transfer", serde(with = "transfer"))] Result<Plan, SearchError>),
    /// This follows every plan, and ends the search.
    Explanation(Option<Explanation>),
    #[cfg_attr(feature = "transfer", serde(skip))]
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
                let stored = documents.iter().try_for_each(|one| one.store(&history));
                send(Found::Stored(stored));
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

/// A search travels as its world file, and a refusal as its text.
#[cfg(feature = "transfer")]
mod transfer {
    use gridwright_planner::{Invalid, Plan, Scene, SearchError};
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

    use super::{Task, Work};

    type Planned = Result<Plan, SearchError>;

    impl Serialize for Task {
        fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
            match &self.work {
                Work::Search(search) => (self.revision, search.0.to_json()).serialize(to),
                Work::Store(..) => Err(ser::Error::custom("a write stays with its storage")),
            }
        }
    }

    impl<'de> Deserialize<'de> for Task {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            let (revision, text): (u64, String) = Deserialize::deserialize(from)?;
            let scene = Scene::from_json(&text, &crate::map::kinds()).map_err(de::Error::custom)?;
            let planner = scene.planner().map_err(de::Error::custom)?;
            let work = Work::Search(Box::new((scene, planner)));
            Ok(Self { revision, work })
        }
    }

    pub fn serialize<S: Serializer>(plan: &Planned, to: S) -> Result<S::Ok, S::Error> {
        plan.as_ref().map_err(SearchError::to_string).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Planned, D::Error> {
        let plan: Result<Plan, String> = Deserialize::deserialize(from)?;
        Ok(plan.map_err(|cause| Invalid::new(cause).into()))
    }
}
