//! Among the cheapest routes, one with the fewest turns: a breadth-first search over whole runs.

use std::collections::VecDeque;

use super::shortest_paths::ShortestPaths;
use crate::search::surface::Surface;
use crate::{Cell, Heading, Moves, Route, SearchError, Watch};

/// The route that turns at most once and enters only the cheapest ground, if there is one. No other
/// is better, and in the open a search would have to go through millions that cost the same.
pub(super) fn direct_route(surface: &Surface, start: Cell, end: Cell) -> Option<Route> {
    let (east, south) = (end.x - start.x, end.y - start.y);
    let slant = east.abs().min(south.abs());
    let first = match surface.moves() {
        Moves::Four => (east, 0),
        _ => (slant * east.signum(), slant * south.signum()),
    };
    let (second, scale) = ((east - first.0, south - first.1), surface.cost_scale());
    let follow = |runs: [(i64, i64); 2]| {
        let (mut route, mut here) = (
            Route::at(start, surface.moves(), 2),
            surface.position(start),
        );
        for (east, south) in runs {
            for _ in 0..east.abs().max(south.abs()) {
                here = surface.step(here, Heading::toward(east, south))?;
                let ground = surface.ground(here);
                (ground > 0.0 && scale.weights(ground) == scale.least_weights()).then_some(())?;
            }
            route.advance(east, south);
        }
        Some(route)
    };
    follow([first, second]).or_else(|| follow([second, first]))
}

/// The runs of a route and then its slow cells, which are to be made least in that order.
type Counts = (u32, u32);

/// A best way to the end of a leg, for one last heading.
#[derive(Clone)]
struct Arrival {
    counts: Counts,
    /// The cells of this leg where a run ends, the last first.
    corners: Vec<Cell>,
    /// The heading with which it ends the leg before.
    before: usize,
}

/// The legs of a route so far. Going straight on through a waypoint saves a turn, so each leg
/// keeps its best way for every last heading.
pub(super) struct Legs {
    start: Cell,
    moves: Moves,
    arrivals: Vec<[Option<Arrival>; 8]>,
    /// For each position, the counts of the best route with a run that ends there, and where that
    /// run starts. It is all zeros for a position that has not been reached.
    marks: Vec<[u32; 3]>,
    reached: Vec<u32>,
    /// The positions of this leg from which no run has started yet, by their number of runs.
    waiting: VecDeque<u32>,
    /// For each heading, this leg's best run to an objective: its counts, its end and its start.
    ends: [Option<(Counts, usize, usize)>; 8],
}

impl Legs {
    pub(super) fn new(start: Cell, moves: Moves, positions: usize) -> Self {
        Self {
            start,
            moves,
            arrivals: Vec::new(),
            marks: vec![[0; 3]; positions],
            reached: Vec::new(),
            waiting: VecDeque::new(),
            ends: [None; 8],
        }
    }

    /// Adds a leg that starts where the last one ended.
    pub(super) fn add(
        &mut self,
        leg: &ShortestPaths<'_>,
        is_last: bool,
        watch: Watch<'_>,
    ) -> Result<(), SearchError> {
        if leg.is_objective(leg.start) {
            return Ok(());
        }
        // The counts of a first run with each heading, and the arrival that it goes on from.
        let (best, best_heading) = self.best().unwrap_or_default();
        let firsts: [(Counts, usize); 8] = std::array::from_fn(|heading| {
            let turning = ((best.0 + 1, best.1), best_heading);
            let straight_on = self.arrivals.last().and_then(|last| last[heading].as_ref());
            straight_on.map_or(turning, |arrival| turning.min((arrival.counts, heading)))
        });
        let mut headings = self.moves.headings().to_vec();
        headings.sort_by_key(|&heading| firsts[heading as usize].0);

        self.waiting.clear();
        self.ends = [None; 8];
        for &heading in &headings {
            self.run(leg, leg.start, heading, firsts[heading as usize].0);
        }
        while let Some(from) = self.waiting.pop_front() {
            watch.check_cancelled()?;
            let [runs, slow_cells, _] = self.marks[from as usize];
            // One run more than the fewest may yet save a turn in the next leg.
            if (self.ends.iter().flatten()).any(|end| end.0.0 < runs + u32::from(is_last)) {
                break;
            }
            for &heading in self.moves.headings() {
                self.run(leg, from as usize, heading, (runs + 1, slow_cells));
            }
        }
        let arrival = |(counts, end, mut from): (Counts, usize, usize)| {
            let mut corners = vec![leg.surface.cell(end)];
            while from != leg.start {
                corners.push(leg.surface.cell(from));
                from = self.marks[from][2] as usize;
            }
            let (start, first) = (leg.surface.cell(from), corners[corners.len() - 1]);
            let heading = Heading::toward(first.x - start.x, first.y - start.y);
            Arrival {
                counts,
                corners,
                before: firsts[heading as usize].1,
            }
        };
        let arrivals = self.ends.map(|end| end.map(arrival));
        self.arrivals.push(arrivals);
        let cells = self.reached.len() as u64;
        (self.reached.drain(..)).for_each(|position| self.marks[position as usize] = [0; 3]);
        watch.visit(cells)
    }

    /// The best route over all the legs.
    pub(super) fn into_route(self) -> Route {
        let mut heading = self.best().unwrap_or_default().1;
        let mut corners = Vec::new();
        for arrivals in self.arrivals.iter().rev() {
            let arrival = arrivals[heading].as_ref();
            let arrival = arrival.expect("a leg goes on from an arrival of the one before");
            corners.extend(&arrival.corners);
            heading = arrival.before;
        }
        let mut route = Route::at(self.start, self.moves, corners.len());
        for &Cell { x, y } in corners.iter().rev() {
            route.advance(x - route.end().x, y - route.end().y);
        }
        route
    }

    /// The best counts of the last leg, and its last heading.
    fn best(&self) -> Option<(Counts, usize)> {
        let arrivals = self.arrivals.last()?.iter().zip(0..);
        (arrivals.filter_map(|(arrival, heading)| Some((arrival.as_ref()?.counts, heading)))).min()
    }

    /// Follows one run for as long as it stays on a cheapest path and could be part of a best one.
    fn run(&mut self, leg: &ShortestPaths<'_>, from: usize, heading: Heading, mut counts: Counts) {
        let mut here = from;
        while let Some(next) = leg.step(here, heading) {
            here = next;
            counts.1 += u32::from(leg.surface.ground(here) < 0.0);
            if leg.is_objective(here) {
                let best = &mut self.ends[heading as usize];
                if best.is_none_or(|best| counts < best.0) {
                    *best = Some((counts, here, from));
                }
                return;
            }
            let [runs, slow_cells, _] = self.marks[here];
            if runs == 0 {
                self.reached.push(here as u32);
                self.waiting.push_back(here as u32);
            } else if (runs + 1, slow_cells) <= counts {
                // A new run from here does as well.
                return;
            }
            if runs == 0 || counts < (runs, slow_cells) {
                self.marks[here] = [counts.0, counts.1, from as u32];
            }
        }
    }
}
