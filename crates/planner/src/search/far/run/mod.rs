//! One run of A* over stretches and walked cells.
//!
//! A path moves sideways only when a wall pushes it, so arriving in a stretch is one column and
//! one effort. Every other cell of the stretch is that effort plus the steps to it.

mod meeting;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::scene::Scene;
use super::stretches::{StretchId, Stretches};
use super::tiles::{Spot, Tiles};
use super::trace::{Waypoint, trace};
use crate::search::Query;
use crate::search::buckets::Buckets;
use crate::search::terrain::Effort;
use crate::{Cell, Direction, Path, Rect, SearchError};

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

/// A search from one end, which is taken a node at a time.
pub(super) struct Run<'a> {
    scene: &'a Scene<'a>,
    query: Query<'a>,
    pub(super) stretches: Stretches<'a>,
    tiles: Tiles<'a>,
    arrivals: Vec<Arrival>,
    /// For each stretch, the arrivals that no other beats.
    unbeaten: Vec<Vec<u32>>,
    /// For each shore cell that was reached along its stretch, the arrival in that stretch.
    landings: HashMap<Spot, u32>,
    queued_arrivals: BinaryHeap<Reverse<Queued>>,
    queued_cells: Buckets<Spot>,
    /// No path that takes more is wanted.
    ceiling: Effort,
    /// The best way to the objective so far: its last node and its effort.
    finish: Option<(Node, Effort)>,
    last_walked: Option<Spot>,
}

impl<'a> Run<'a> {
    /// A run for a path that takes at most `ceiling`. Both ends must be unblocked.
    pub(super) fn new(scene: &'a Scene<'a>, query: Query<'a>, ceiling: Effort) -> Self {
        let mut run = Self {
            scene,
            query,
            stretches: Stretches::new(scene, [query.from, query.to]),
            tiles: Tiles::new(scene),
            arrivals: Vec::new(),
            unbeaten: Vec::new(),
            landings: HashMap::new(),
            queued_arrivals: BinaryHeap::new(),
            queued_cells: Buckets::new(),
            ceiling,
            finish: None,
            last_walked: None,
        };
        if let Ok(start) = run.stretches.holding(query.from) {
            run.arrive(start, query.from, Effort::steps(0), None);
        } else {
            let spot = run.tiles.spot(query.from);
            run.walk(spot, Effort::steps(0), None);
        }
        run
    }

    /// Expands up to so many nodes, and tells whether any that is left could lead to a better path.
    pub(super) fn advance(&mut self, nodes: u32) -> Result<bool, SearchError> {
        self.query.check_cancelled()?;
        for _ in 0..nodes {
            let Some((bound, node)) = self.next_node().filter(|&(bound, _)| self.is_wanted(bound))
            else {
                return Ok(false);
            };
            self.tiles.reach = bound.cost;
            match node {
                Node::Arrival(arrival) => self.expand_arrival(arrival),
                Node::Walked(spot) => self.expand_walked(spot, bound),
            }
        }
        Ok(true)
    }

    /// The best path, once [`Self::advance`] has ended the run.
    pub(super) fn outcome(mut self) -> Result<Option<Outcome>, SearchError> {
        let Some((last, effort)) = self.finish else {
            return Ok(None);
        };
        let path = trace(&self.waypoints(last), self.query)?.costing(effort.cost);
        let work = (self.cell_count() + self.stretches.len() * CELLS_PER_STRETCH) as u64;
        Ok(Some(Outcome { path, effort, work }))
    }

    /// How many walked cells it holds.
    pub(super) fn cell_count(&self) -> usize {
        self.tiles.cell_count()
    }

    fn is_wanted(&self, bound: Effort) -> bool {
        match self.finish {
            Some((_, effort)) => bound < self.bound(self.query.to, effort),
            None => bound <= self.bound(self.query.to, self.ceiling),
        }
    }

    /// Whether a path may go on from `cell` and keep under the ceiling.
    fn is_in_time(&self, cell: Cell, effort: Effort) -> bool {
        effort + Effort::steps(cell.steps_to(self.query.to)) <= self.ceiling
    }

    fn finish(&mut self, last: Node, effort: Effort) {
        if self.finish.is_none_or(|(_, best)| effort < best) {
            self.finish = Some((last, effort));
        }
    }

    /// Goes on from an arrival, unless its stretch holds the objective.
    fn expand_arrival(&mut self, index: u32) {
        let here = self.arrivals[index as usize];
        if here.is_beaten || !self.is_in_time(here.cell, here.effort) {
            return;
        }
        let cells = self.stretches.get(here.stretch).cells;
        let effort_to = |cell: Cell| here.effort + Effort::steps(here.cell.steps_to(cell));
        if cells.contains(self.query.to) {
            return self.finish(Node::Arrival(index), effort_to(self.query.to));
        }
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
            let spot = self.tiles.spot(cell);
            if self.walk(spot, effort_to(cell), None) {
                self.landings.insert(spot, index);
            }
        }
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
    fn expand_walked(&mut self, spot: Spot, bound: Effort) {
        let (cell, effort) = (self.tiles.cell(spot), self.tiles.best(spot));
        let is_stale = bound != self.bound(cell, effort);
        let is_astray = bound.cost + self.tiles.far_floor(spot) > 2 * self.ceiling.cost;
        if is_stale || is_astray || !self.is_in_time(cell, effort) {
            return;
        }
        if cell == self.query.to {
            return self.finish(Node::Walked(spot), effort);
        }
        self.last_walked = Some(spot);
        // The last that is queued goes first, so ties lean north and south.
        for way in Direction::ALL.into_iter().rev() {
            let next = self.tiles.beside(spot, way);
            if let Some(entry) = self.tiles.entry(next) {
                self.walk(next, effort + entry, Some(way));
            }
        }
        if self.tiles.is_shore(spot)
            && let Ok(stretch) = self.stretches.holding(cell)
        {
            self.arrive(stretch, cell, effort, Some(Node::Walked(spot)));
        }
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

    /// The place in the queue for reaching `cell` with `effort`. It never falls along a path.
    ///
    /// Without walked zones it is the least effort of a whole path. With them it also counts the
    /// cost beyond the straight way from the start, so that a cell's bounds in the runs from both
    /// ends add up to twice the cost of a path through it.
    fn bound(&self, cell: Cell, effort: Effort) -> Effort {
        let Query { from, to, .. } = self.query;
        let lost = if self.scene.walks_any {
            effort.cost - cell.steps_to(from)
        } else {
            0
        };
        effort + Effort::steps(cell.steps_to(to) + lost)
    }

    /// The nodes that led to `last`, from the start on, and then the objective.
    fn waypoints(&mut self, last: Node) -> Vec<Waypoint<'a>> {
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
                        Some(way) => Some(Node::Walked(self.tiles.spot(cell.moved(way, -1)))),
                        None => self.landings.get(&spot).copied().map(Node::Arrival),
                    }
                }
            };
        }
        waypoints.reverse();
        waypoints
    }
}
