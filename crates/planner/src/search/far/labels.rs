//! The ways into intervals that a search has found.
//!
//! A path moves sideways only when a wall pushes it, so a way into an interval is one column and
//! one cost. Every other cell of the interval is that cost plus the steps to it.

use super::cost::Cost;
use super::intervals::IntervalId;
use super::tiles::Spot;
use crate::Cell;

/// Names a [`Label`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LabelId(u32);

/// A place that a search has reached.
#[derive(Clone, Copy)]
pub(super) enum Node {
    Label(LabelId),
    Walked(Spot),
}

/// A way into an interval.
#[derive(Clone, Copy)]
pub(super) struct Label {
    pub(super) interval: IntervalId,
    pub(super) cell: Cell,
    pub(super) cost: Cost,
    pub(super) parent: Option<Node>,
}

impl Label {
    /// The cost of going on to a cell with nothing in the way.
    pub(super) fn cost_to(&self, cell: Cell) -> Cost {
        self.cost + Cost::plain(self.cell.steps_to(cell))
    }

    /// Whether going sideways from here is no worse than arriving as `other` does.
    fn dominates(&self, other: &Self) -> bool {
        self.cost_to(other.cell) <= other.cost
    }
}

/// The labels of one search.
#[derive(Default)]
pub(super) struct Labels {
    all: Vec<Label>,
    /// For each interval, the labels that no other dominates.
    undominated: Vec<Vec<LabelId>>,
}

impl Labels {
    pub(super) fn get(&self, id: LabelId) -> Label {
        self.all[id.0 as usize]
    }

    /// Whether a later label has made this one needless.
    pub(super) fn is_dominated(&self, id: LabelId) -> bool {
        !self.undominated[self.get(id).interval.index()].contains(&id)
    }

    /// Keeps a label, unless an earlier one dominates it.
    pub(super) fn add(&mut self, label: Label) -> Option<LabelId> {
        let interval = label.interval.index();
        if self.undominated.len() <= interval {
            self.undominated.resize_with(interval + 1, Vec::new);
        }
        let (rivals, all) = (&mut self.undominated[interval], &self.all);
        if rivals
            .iter()
            .any(|rival| all[rival.0 as usize].dominates(&label))
        {
            return None;
        }
        rivals.retain(|rival| !label.dominates(&all[rival.0 as usize]));
        let id = LabelId(self.all.len() as u32);
        rivals.push(id);
        self.all.push(label);
        Some(id)
    }
}
