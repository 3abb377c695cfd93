//! The graph of free intervals, which is built as the search reaches it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::free_space::{FreeSpace, Walls};
use crate::{Cell, Rect};

/// Names a [`Interval`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct IntervalId(u32);

impl IntervalId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// The free cells of one row between two walls.
pub(super) struct Interval<'a> {
    pub(super) cells: Rect,
    pub(super) walls: Walls<'a>,
    /// Where its neighbours to the north and to the south are listed, once they are known.
    links: [Option<Range<u32>>; 2],
}

/// The intervals found so far, and how they are joined.
pub(super) struct Intervals<'a> {
    space: &'a FreeSpace<'a>,
    /// The ends of the query. No link passes over their intervals.
    stops: [Cell; 2],
    all: Vec<Interval<'a>>,
    by_row_and_right: BTreeMap<(i32, i32), IntervalId>,
    links: Vec<IntervalId>,
}

impl<'a> Intervals<'a> {
    pub(super) fn new(space: &'a FreeSpace<'a>, stops: [Cell; 2]) -> Self {
        Self {
            space,
            stops,
            all: Vec::new(),
            by_row_and_right: BTreeMap::new(),
            links: Vec::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    pub(super) fn get(&self, id: IntervalId) -> &Interval<'a> {
        &self.all[id.index()]
    }

    /// The interval that holds a cell, or else a column through which its row is blocked.
    pub(super) fn holding(&mut self, cell: Cell) -> Result<IntervalId, i64> {
        let known = self
            .by_row_and_right
            .range((cell.y as i32, cell.x as i32)..)
            .next();
        if let Some((_, &id)) = known.filter(|&(_, &id)| self.get(id).cells.contains(cell)) {
            return Ok(id);
        }
        let walls = self.space.probe(cell)?;
        let (id, cells) = (IntervalId(self.all.len() as u32), walls.cells(cell.y));
        self.all.push(Interval {
            cells,
            walls,
            links: [None, None],
        });
        self.by_row_and_right
            .insert((cell.y as i32, cells.right as i32), id);
        Ok(id)
    }

    /// Adds to `found` where an interval leads, to the south (1) or the north (-1): the far end of
    /// its room, or else each interval of the next row that it touches.
    pub(super) fn neighbours(&mut self, id: IntervalId, step: i64, found: &mut Vec<IntervalId>) {
        let side = usize::from(step > 0);
        let listed = self.get(id).links[side].clone().unwrap_or_else(|| {
            let first = self.links.len() as u32;
            self.link(id, step);
            first..self.links.len() as u32
        });
        found.extend(&self.links[listed.start as usize..listed.end as usize]);
        self.all[id.index()].links[side] = Some(listed);
    }

    fn link(&mut self, id: IntervalId, step: i64) {
        let &Interval { cells, walls, .. } = self.get(id);
        let row = cells.top;
        let mut room = self.space.room(walls, row, step);
        for stop in self.stops {
            if room.after(row).contains(stop.y) && walls.cells(stop.y).contains(stop) {
                room.last = stop.y;
            }
        }
        let next = if room.last == row {
            Rect {
                top: row + step,
                bottom: row + step,
                ..cells
            }
        } else {
            walls.cells(room.last)
        };
        let mut cell = next.top_left();
        while cell.x <= next.right && self.space.frame.contains(cell) {
            cell.x = 1 + match self.holding(cell) {
                Err(blocked_through) => blocked_through,
                Ok(neighbour) => {
                    self.links.push(neighbour);
                    self.get(neighbour).cells.right
                }
            };
        }
    }
}

/// A flood that spreads from the objective, a little at a time. It proves quickly that there is no
/// path into a small pocket, which the search from outside would learn only at its very end.
pub(super) struct Flood {
    start: IntervalId,
    pending: Vec<IntervalId>,
    seen: Vec<bool>,
    met_start: bool,
}

impl Flood {
    pub(super) fn new(start: IntervalId, objective: IntervalId) -> Self {
        Self {
            start,
            pending: vec![objective],
            seen: Vec::new(),
            met_start: false,
        }
    }

    /// Spreads over one more interval, and tells whether it has run dry short of the start.
    pub(super) fn runs_dry(&mut self, intervals: &mut Intervals<'_>) -> bool {
        self.seen.resize(intervals.len(), false);
        while !self.met_start {
            let Some(id) = self.pending.pop() else {
                return true;
            };
            self.met_start = id == self.start;
            if !std::mem::replace(&mut self.seen[id.index()], true) {
                intervals.neighbours(id, -1, &mut self.pending);
                intervals.neighbours(id, 1, &mut self.pending);
                break;
            }
        }
        false
    }
}
