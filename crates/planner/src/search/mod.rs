//! The searches, and what they share.

pub(crate) mod any_angle;
mod bits;
mod board;
pub(crate) mod cells;
pub(crate) mod far;
mod graph_search;
pub(crate) mod grid_search;
pub(crate) mod preprocessing;
mod regions;
pub(crate) mod subgoals;
pub(crate) mod surface;
pub(crate) mod timed;

use crate::{Cell, Watch};

/// A question for a search.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    pub(crate) watch: Watch<'a>,
}
