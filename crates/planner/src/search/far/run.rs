//! One run of A* over stretches and walked cells.
//!
//! A path moves sideways only when a wall pushes it, so arriving in a stretch is one column and
//! one effort. Every other cell of the stretch is that effort plus the steps to it.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::scene::Scene;
use super::stretches::{Flood, StretchId, Stretches};
use super::tiles::{Region, Spot, Tiles};
use super::trace::{Waypoint, trace};
use crate::search::Query;
use crate::search::buckets::Buckets;
use crate::search::terrain::Effort;
use crate::{Cell, Direction, Path, Rect, SearchError};

/// How many nodes are expanded for each stretch that the flood from the objective takes.
const FLOOD_PACE: u32 = 8;

/// A stretch takes about as long to find as this many cells take to walk.
const CELLS_PER_STRETCH: usize = 32;

/// The best path of a scene.
pub(super) struct Outcome {
    pub(super) path: Path,
    pub(super) effort: Effort,
    /// What the run took, counted in walked cells.
    pub(super) work: u64,
}

#[derive(Clone, Copy)]
enum Node {
    /// An index into [`Run::arrivals`].
    Arrival(u32),
    Walked(Spot),
}

/// A way into a stretch.
#[derive(Clone, Copy)]
struct Arrival {
    stretch: StretchId,
    cell: Cell,
    effort: Effort,
    from: Option<Node>,
    is_beaten: bool,
}

impl Arrival {
    /// Whether going sideways from here is no worse than arriving as `other` does.
    fn beats(&self, other: &Self) -> bool {
        self.effort + Effort::steps(self.cell.steps_to(other.cell)) <= other.effort
    }
}

/// An arrival in the queue. All but the bound only orders ties.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Queued {
    bound: Effort,
    rows_to_go: u32,
    lean: i32,
    arrival: u32,
}

struct Run<'a> {
    scene: &'a Scene<'a>,
    query: Query<'a>,
    stretches: Stretches<'a>,
    tiles: Tiles<'a>,
    arrivals: Vec<Arrival>,
    /// For each stretch, the arrivals that no other beats.
    unbeaten: Vec<Vec<u32>>,
    /// For each shore cell that was reached along its stretch, the arrival in that stretch.
    landings: HashMap<Spot, u32>,
    queued_arrivals: BinaryHeap<Reverse<Queued>>,
    queued_cells: Buckets<Spot>,
}

/// The best path of a scene whose ends are unblocked, if it has one that takes at most `ceiling`.
pub(super) fn best_path(
    scene: &Scene<'_>,
    query: Query<'_>,
    ceiling: Effort,
) -> Result<Option<Outcome>, SearchError> {
    let mut run = Run {
        scene,
        query,
        stretches: Stretches::new(scene, [query.from, query.to]),
        tiles: Tiles::new(scene),
        arrivals: Vec::new(),
        unbeaten: Vec::new(),
        landings: HashMap::new(),
        queued_arrivals: BinaryHeap::new(),
        queued_cells: Buckets::new(),
    };
    let Some((last, effort)) = run.search(ceiling)? else {
        return Ok(None);
    };
    let path = trace(&run.waypoints(last)?, query)?.costing(effort.cost);
    let work = run.tiles.cell_count() + run.stretches.len() * CELLS_PER_STRETCH;
    Ok(Some(Outcome {
        path,
        effort,
        work: work as u64,
    }))
}

impl<'a> Run<'a> {
    fn search(&mut self, ceiling: Effort) -> Result<Option<(Node, Effort)>, SearchError> {
        let Query { from, to, .. } = self.query;
        let mut flood = None;
        if let Ok(start) = self.stretches.holding(from) {
            self.arrive(start, from, Effort::steps(0), None);
            let objective = self
                .stretches
                .holding(to)
                .ok()
                .filter(|_| !self.scene.walks_any);
            flood = objective.map(|objective| Flood::new(start, objective));
        } else {
            let spot = self.tiles.spot(from)?;
            self.walk(spot, Effort::steps(0), None);
        }
        let mut expanded: u32 = 0;
        while let Some((bound, node)) = self.next_node().filter(|&(bound, _)| bound <= ceiling) {
            self.query.check_cancelled()?;
            let has_arrived = match node {
                Node::Arrival(arrival) => self.expand_arrival(arrival)?,
                Node::Walked(spot) => self.expand_walked(spot, bound)?,
            };
            if has_arrived {
                return Ok(Some((node, bound)));
            }
            expanded = expanded.wrapping_add(1);
            if let Some(flood) = flood
                .as_mut()
                .filter(|_| expanded.is_multiple_of(FLOOD_PACE))
                && flood.runs_dry(&mut self.stretches)
            {
                break;
            }
        }
        Ok(None)
    }

    /// Goes on from an arrival, unless its stretch holds the objective.
    fn expand_arrival(&mut self, index: u32) -> Result<bool, SearchError> {
        let here = self.arrivals[index as usize];
        let cells = self.stretches.get(here.stretch).cells;
        if here.is_beaten || cells.contains(self.query.to) {
            return Ok(!here.is_beaten);
        }
        let effort_to = |cell: Cell| here.effort + Effort::steps(here.cell.steps_to(cell));
        let mut neighbours = Vec::new();
        for step in [-1, 1] {
            if !self.came_through_room(&here, step) {
                self.stretches
                    .neighbours(here.stretch, step, &mut neighbours);
            }
        }
        for neighbour in neighbours {
            let cell = self.stretches.get(neighbour).cells.nearest(here.cell);
            self.arrive(neighbour, cell, effort_to(cell), Some(Node::Arrival(index)));
        }
        for shore in self.shores(cells) {
            // The rest of the shore is walked from its nearest cell.
            let cell = shore.nearest(here.cell);
            let spot = self.tiles.spot(cell)?;
            if self.walk(spot, effort_to(cell), None) {
                self.landings.insert(spot, index);
            }
        }
        Ok(false)
    }

    /// Whether the arrival came through a room on that side, which has no other way out.
    fn came_through_room(&self, arrival: &Arrival, step: i64) -> bool {
        let Some(Node::Arrival(before)) = arrival.from else {
            return false;
        };
        (self.arrivals[before as usize].cell.y - arrival.cell.y) * step > 1
    }

    /// The parts of a stretch that lie next to a walked zone.
    fn shores(&self, cells: Rect) -> Vec<Rect> {
        if !self.scene.walks_any {
            return Vec::new();
        }
        let zones = self
            .scene
            .index
            .meeting(cells.grown(1))
            .filter(|piece| self.scene.is_walked(piece));
        zones
            .filter_map(|piece| piece.bounds.grown(1).intersection(cells))
            .collect()
    }

    /// Goes on from a walked cell, unless it is the objective.
    fn expand_walked(&mut self, spot: Spot, bound: Effort) -> Result<bool, SearchError> {
        let (cell, effort) = (self.tiles.cell(spot), self.tiles.best(spot));
        let is_stale = bound != self.bound(cell, effort);
        if is_stale || cell == self.query.to {
            return Ok(!is_stale);
        }
        // The last that is queued goes first, so ties lean north and south.
        for way in Direction::ALL.into_iter().rev() {
            let next = self.tiles.beside(spot, way)?;
            if let Some(entry) = self.tiles.entry(next) {
                self.walk(next, effort + entry, Some(way));
            }
        }
        if self.tiles.region(spot) == Region::Shore
            && let Ok(stretch) = self.stretches.holding(cell)
        {
            self.arrive(stretch, cell, effort, Some(Node::Walked(spot)));
        }
        Ok(false)
    }

    fn arrive(&mut self, stretch: StretchId, cell: Cell, effort: Effort, from: Option<Node>) {
        let arrival = Arrival {
            stretch,
            cell,
            effort,
            from,
            is_beaten: false,
        };
        self.unbeaten.resize_with(self.stretches.len(), Vec::new);
        let rivals = &mut self.unbeaten[stretch.index()];
        if rivals
            .iter()
            .any(|&rival| self.arrivals[rival as usize].beats(&arrival))
        {
            return;
        }
        rivals.retain(|&rival| {
            let rival = &mut self.arrivals[rival as usize];
            rival.is_beaten = arrival.beats(rival);
            !rival.is_beaten
        });
        let index = self.arrivals.len() as u32;
        rivals.push(index);
        self.arrivals.push(arrival);
        // Ties lean to the east of the objective. On each side the farthest goes first, because
        // at an equal bound it beats the nearer ones wherever they meet.
        let east = (cell.x - self.query.to.x) as i32;
        let lean = if east > 0 { i32::MIN / 2 - east } else { east };
        self.queued_arrivals.push(Reverse(Queued {
            bound: self.bound(cell, effort),
            rows_to_go: cell.y.abs_diff(self.query.to.y) as u32,
            lean,
            arrival: index,
        }));
    }

    /// Queues a walked cell if this is the best way to it so far, and tells whether it is.
    fn walk(&mut self, spot: Spot, effort: Effort, last_step: Option<Direction>) -> bool {
        let is_better = self.tiles.improve(spot, effort, last_step);
        if is_better {
            self.queued_cells
                .push(self.bound(self.tiles.cell(spot), effort), spot);
        }
        is_better
    }

    /// The node with the least bound. Arrivals win ties, since going round a zone is much quicker
    /// to search than going through it.
    fn next_node(&mut self) -> Option<(Effort, Node)> {
        let cell_bound = self.queued_cells.least_bound().unwrap_or(Effort::ENDLESS);
        if self
            .queued_arrivals
            .peek()
            .is_some_and(|Reverse(queued)| queued.bound <= cell_bound)
        {
            let Reverse(queued) = self.queued_arrivals.pop()?;
            return Some((queued.bound, Node::Arrival(queued.arrival)));
        }
        self.queued_cells
            .pop()
            .map(|(bound, spot)| (bound, Node::Walked(spot)))
    }

    /// The least effort of any path that reaches `cell` with `effort`.
    fn bound(&self, cell: Cell, effort: Effort) -> Effort {
        effort + Effort::steps(cell.steps_to(self.query.to))
    }

    /// The nodes that led to `last`, from the start on, and then the objective.
    fn waypoints(&mut self, last: Node) -> Result<Vec<Waypoint<'a>>, SearchError> {
        let mut waypoints = vec![Waypoint {
            cell: self.query.to,
            walls: None,
        }];
        let mut node = Some(last);
        while let Some(here) = node {
            node = match here {
                Node::Arrival(index) => {
                    let Arrival {
                        stretch,
                        cell,
                        from,
                        ..
                    } = self.arrivals[index as usize];
                    waypoints.push(Waypoint {
                        cell,
                        walls: Some(self.stretches.get(stretch).walls),
                    });
                    from
                }
                Node::Walked(spot) => {
                    let cell = self.tiles.cell(spot);
                    waypoints.push(Waypoint { cell, walls: None });
                    match self.tiles.last_step(spot) {
                        Some(way) => Some(Node::Walked(self.tiles.spot(cell.moved(way, -1))?)),
                        None => self.landings.get(&spot).copied().map(Node::Arrival),
                    }
                }
            };
        }
        waypoints.reverse();
        Ok(waypoints)
    }
}
