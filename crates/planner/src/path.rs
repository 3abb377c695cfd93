//! The short form of a question and its answer, for worlds whose costs are whole.

use std::fmt;
use std::ops::Deref;

use crate::{Plan, Route};

/// What [`Planner::path`](crate::Planner::path) gives: a [`Plan`] for one start and one objective.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// The agent cannot be where it starts.
    StartBlocked,
    /// The objective cannot be entered.
    ObjectiveBlocked,
    /// It is proved that no path joins the two.
    NoPath,
    /// See [`Plan::Unknown`].
    Unknown,
    /// A cheapest path.
    Found(Path),
}

impl From<Plan> for Answer {
    fn from(plan: Plan) -> Self {
        match plan {
            Plan::StartBlocked => Self::StartBlocked,
            Plan::ObjectiveBlocked | Plan::WaypointBlocked(_) => Self::ObjectiveBlocked,
            Plan::NoPath | Plan::Nearest(_) => Self::NoPath,
            Plan::Unknown { .. } => Self::Unknown,
            Plan::Found(route) => Self::Found(Path(route)),
        }
    }
}

/// A [`Route`] whose cost is given as a whole number.
#[derive(Clone, Debug, PartialEq)]
pub struct Path(Route);

impl Path {
    /// The route's cost, rounded.
    pub fn cost(&self) -> u64 {
        self.0.cost().round() as u64
    }
}

impl Deref for Path {
    type Target = Route;

    fn deref(&self) -> &Route {
        &self.0
    }
}

impl fmt::Display for Path {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
