//! Safe-interval path planning (Phillips and Likhachev, 2011), with costs and repeating time.
//!
//! A state is a cell, the agent's progress, and an interval of ticks through which it can wait
//! there. One arrival in a state dominates another if it is no later, and no dearer once it has
//! waited for the other. On plain ground that leaves one arrival a state.
//!
//! A zone is a connected set of cells that are not always clear. Within it everything repeats with
//! the common period of its own obstacles, and outside it the agent can wait for ever. So an
//! arrival also dominates one that comes whole periods later, and a search without a route ends.

use rustc_hash::{FxHashMap, FxHashSet};

use super::estimates::{Estimates, Progress, Trip};
use super::queue::Queue;
use super::schedule::{Span, Status};
use crate::cycle::common_period;
use crate::search::surface::Scale;
use crate::{Heading, SearchError};

const NONE: u32 = u32::MAX;

/// The period of a zone whose obstacles do not repeat together in any time that can be counted.
const NO_PERIOD: u64 = u64::MAX;

/// So many blocked intervals of a neighbour are passed over before the search goes on elsewhere.
const SKIPS: usize = 4;

/// What a search makes least: first the ticks in view, and then the cost.
#[derive(Clone, Copy)]
pub(super) struct Measure<'a> {
    /// Without it, every tick costs 1.
    pub(super) scale: Option<Scale>,
    pub(super) cost_left: &'a Estimates,
    /// It is there if the agent may be seen.
    pub(super) seen_left: Option<&'a Estimates>,
    /// No route has fewer ticks in view, so those with up to this many are tried in order of cost.
    pub(super) least_seen: u32,
}

/// One way into a state.
#[derive(Clone, Copy, Default)]
pub(super) struct Arrival {
    pub(super) position: u32,
    pub(super) tick: u64,
    pub(super) seen: u32,
    progress: Progress,
    /// The first tick after the interval.
    until: u64,
    cost: f64,
    slow_cells: u32,
    steps: u32,
    parent: u32,
    /// The next arrival in the same state.
    next: u32,
    is_dominated: bool,
    is_expanded: bool,
}

#[derive(Clone, Copy)]
enum Task {
    Expand(u32),
    /// Try a step from an arrival again, to end at this tick or later.
    Step(u32, Heading, u64),
}

pub(super) enum Outcome {
    /// The arrivals of a best route, in order.
    Found(Vec<Arrival>),
    NoPath,
    /// The work ran out. The search can go on with more.
    Paused,
}

pub(super) struct Search<'a> {
    trip: Trip<'a>,
    measure: Measure<'a>,
    /// Which obstacles count, by index.
    counted: &'a [bool],
    wait: f64,
    arrivals: Vec<Arrival>,
    /// The newest arrival in each state. An interval is named by its end, modulo the zone's period.
    states: FxHashMap<(u32, Progress, u64), u32>,
    /// The period of each position's zone, or 0 until it is needed.
    periods: Vec<u64>,
    queue: Queue<(u32, u64, u32), Task>,
    /// The tasks made so far, and 1 for each 16 comparisons of arrivals.
    sixteenths: u64,
    pub(super) latest_tick: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(trip: Trip<'a>, measure: Measure<'a>, counted: &'a [bool]) -> Self {
        let mut search = Self {
            trip,
            measure,
            counted,
            wait: measure.scale.map_or(1.0, Scale::unit),
            arrivals: Vec::new(),
            states: FxHashMap::default(),
            periods: vec![0; trip.schedule.sites.len()],
            queue: Queue::new(),
            sixteenths: 0,
            latest_tick: trip.tick,
        };
        let start = Arrival {
            position: trip.start as u32,
            tick: trip.tick,
            progress: trip.advanced(Progress::default(), trip.start),
            parent: NONE,
            next: NONE,
            ..Arrival::default()
        };
        search.enter(start, search.status(trip.start, trip.tick));
        search
    }

    /// Searches on, for up to `share` of the work that is left.
    pub(super) fn run(&mut self, share: u64, work_left: &mut u64) -> Result<Outcome, SearchError> {
        let is_objective = FxHashSet::from_iter(self.trip.objectives.iter().copied());
        let end = work_left.saturating_sub(share);
        while *work_left > end {
            if self.sixteenths >= 16 * 256 {
                *work_left = work_left.saturating_sub(self.sixteenths / 16);
                // A task takes about as long as eight cells of a search without time.
                self.trip
                    .watch
                    .visit(std::mem::take(&mut self.sixteenths) / 2)?;
            }
            let Some((_, task)) = self.queue.pop() else {
                return Ok(Outcome::NoPath);
            };
            let (Task::Expand(index) | Task::Step(index, ..)) = task;
            let here = self.arrivals[index as usize];
            match task {
                _ if here.is_dominated => {}
                Task::Step(_, heading, tick) => self.step(index, &here, heading, tick),
                _ if here.progress.waypoints() == self.trip.via.len()
                    && is_objective.contains(&(here.position as usize)) =>
                {
                    let parent = |last: &Arrival| self.arrivals.get(last.parent as usize).copied();
                    let mut route: Vec<_> = std::iter::successors(Some(here), parent).collect();
                    route.reverse();
                    return Ok(Outcome::Found(route));
                }
                _ => self.expand(index, &here),
            }
        }
        Ok(Outcome::Paused)
    }

    /// The positions that hold the search up: those next to the ones that it has reached, and from
    /// which a key, the next waypoint or an objective lies further on.
    pub(super) fn frontier(&self) -> Result<Vec<usize>, SearchError> {
        let (trip, mut frontier) = (self.trip, Vec::new());
        let mut reached = FxHashMap::<Progress, FxHashSet<usize>>::default();
        for one in self.arrivals.iter().filter(|one| one.is_expanded) {
            reached
                .entry(one.progress)
                .or_default()
                .insert(one.position as usize);
        }
        for (progress, reached) in reached {
            let ends = trip
                .via
                .get(progress.waypoints())
                .map_or(trip.objectives, std::slice::from_ref);
            let ends = Vec::from_iter(
                ends.iter()
                    .chain(&trip.schedule.keys)
                    .map(|&end| (end, 0.0)),
            );
            let stop_at_reached = |at: usize| {
                [if reached.contains(&at) {
                    f64::INFINITY
                } else {
                    0.0
                }; 2]
            };
            let beyond = trip.weights_to(&ends, progress.keys(), stop_at_reached)?;
            for &here in reached.iter().filter(|&&here| beyond[here] == 0.0) {
                let steps =
                    (trip.headings().iter()).filter_map(|&way| trip.schedule.step(here, way));
                frontier
                    .extend(steps.filter(|next| beyond[*next] == 0.0 && !reached.contains(next)));
            }
        }
        Ok(frontier)
    }

    fn expand(&mut self, index: u32, here: &Arrival) {
        self.arrivals[index as usize].is_expanded = true;
        self.latest_tick = self.latest_tick.max(here.tick);
        if here.until != u64::MAX {
            let waited = Arrival {
                tick: here.until,
                cost: here.cost + (here.until - here.tick) as f64 * self.wait,
                parent: index,
                ..*here
            };
            self.enter(waited, self.status(here.position as usize, here.until));
        }
        // The newest of equal tasks is taken first, and ties lean to the first heading.
        for &heading in self.trip.headings().iter().rev() {
            self.step(index, here, heading, here.tick + 1);
        }
    }

    /// Steps into a neighbour's first interval from `tick` on, and leaves a task for the next one.
    #[inline]
    fn step(&mut self, index: u32, here: &Arrival, heading: Heading, mut tick: u64) {
        let (schedule, from) = (self.trip.schedule, here.position as usize);
        let Some(to) = schedule.step(from, heading) else {
            return;
        };
        if !self.trip.admits(to, here.progress.keys()) {
            return;
        }
        let progress = self.trip.advanced(here.progress, to);
        let ground = schedule.surface.ground(to);
        let weight = (self.measure.scale).map_or(1.0, |scale| {
            scale.weights(ground)[usize::from(heading.is_diagonal())]
        });
        let wait = self.wait;
        let arrival = |tick: u64| Arrival {
            position: to as u32,
            tick,
            progress,
            cost: here.cost + (tick - 1 - here.tick) as f64 * wait + weight,
            slow_cells: here.slow_cells + u32::from(ground < 0.0),
            steps: here.steps + 1,
            parent: index,
            ..*here
        };
        // To come a whole period later gains nothing.
        let last = here.until.min(here.tick.saturating_add(self.period(to)));
        for _ in 0..SKIPS {
            let (status, until) = self.status(to, tick);
            if tick < here.until || !schedule.swaps(from, heading, tick, |span| self.counts(span)) {
                self.enter(arrival(tick), (status, until));
            }
            if until > last || until == u64::MAX {
                return;
            }
            tick = until;
            if status <= self.trip.tolerated {
                break;
            }
        }
        let seen = here.seen + u32::from(schedule.sites[to].always == Status::Seen);
        self.push(
            &Arrival {
                seen,
                ..arrival(tick)
            },
            Task::Step(index, heading, tick),
        );
    }

    /// Adds an arrival, unless its cell's status forbids it or another dominates it.
    #[inline]
    fn enter(&mut self, mut new: Arrival, (status, until): (Status, u64)) {
        if status > self.trip.tolerated {
            return;
        }
        new.seen += u32::from(status == Status::Seen);
        (new.until, new.is_expanded) = (until, false);
        let interval = match until {
            u64::MAX => 0,
            _ => until % self.period(new.position as usize),
        };
        let first = (self.states.entry((new.position, new.progress, interval))).or_insert(NONE);
        let (mut index, mut kept) = (*first, NONE);
        while let Some(old) = self.arrivals.get(index as usize) {
            let next = old.next;
            self.sixteenths += 1;
            if old.dominates(&new, self.wait) {
                return;
            } else if new.dominates(old, self.wait) {
                self.arrivals[index as usize].is_dominated = true;
                let link = self.arrivals.get_mut(kept as usize);
                *link.map_or(&mut *first, |before| &mut before.next) = next;
            } else {
                kept = index;
            }
            index = next;
        }
        let index = self.arrivals.len() as u32;
        new.next = std::mem::replace(first, index);
        self.arrivals.push(new);
        self.push(&new, Task::Expand(index));
    }

    /// Queues a task by the least that a route through an arrival can come to, if there can be one.
    #[inline]
    fn push(&mut self, arrival: &Arrival, task: Task) {
        let left =
            |estimates: &Estimates| estimates.get(arrival.progress, arrival.position as usize);
        let cost = arrival.cost + left(self.measure.cost_left);
        self.sixteenths += 16;
        if cost.is_finite() {
            let seen = arrival.seen + self.measure.seen_left.map_or(0.0, left) as u32;
            let key = (
                seen.max(self.measure.least_seen),
                cost.to_bits(),
                arrival.slow_cells,
            );
            self.queue.push(key, task);
        }
    }

    #[inline]
    fn counts(&self, span: &Span) -> bool {
        self.counted[span.obstacle as usize]
    }

    /// A position's status, and the end of its interval. Each tick in view is an interval of its
    /// own if the agent may be seen, since it cannot wait through one for free.
    #[inline]
    fn status(&self, position: usize, tick: u64) -> (Status, u64) {
        match (self.trip.schedule).status(position, tick, |span| self.counts(span)) {
            (Status::Seen, _) if self.trip.tolerated == Status::Seen => (Status::Seen, tick + 1),
            other => other,
        }
    }

    #[inline]
    fn is_in_zone(&self, position: usize) -> bool {
        let schedule = self.trip.schedule;
        schedule.sites[position].always != Status::Clear
            || schedule.spans(position).any(|span| self.counts(span))
    }

    /// The period of a position's zone, which is 1 outside any.
    #[inline]
    fn period(&mut self, position: usize) -> u64 {
        if !self.is_in_zone(position) {
            return 1;
        }
        if self.periods[position] == 0 {
            self.find_period(position);
        }
        self.periods[position]
    }

    fn find_period(&mut self, position: usize) {
        let (schedule, mut period) = (self.trip.schedule, 1);
        let (mut zone, mut done) = (vec![position], 0);
        self.periods[position] = NO_PERIOD;
        while let Some(&here) = zone.get(done) {
            done += 1;
            for span in schedule.spans(here).filter(|span| self.counts(span)) {
                for own in schedule.periods(span) {
                    if period != NO_PERIOD && period % own != 0 {
                        period = common_period(period, own).unwrap_or(NO_PERIOD);
                    }
                }
            }
            for &heading in self.trip.headings() {
                if let Some(next) = schedule.step(here, heading)
                    && self.periods[next] == 0
                    && self.trip.admits(next, u8::MAX)
                    && self.is_in_zone(next)
                {
                    self.periods[next] = NO_PERIOD;
                    zone.push(next);
                }
            }
        }
        zone.into_iter().for_each(|at| self.periods[at] = period);
    }
}

impl Arrival {
    /// Whether this can do all that another arrival in its state can, as cheaply. Of two that are
    /// alike, the one with fewer steps stays, so that the agent waits and does not pace.
    #[inline]
    fn dominates(&self, other: &Self, wait: f64) -> bool {
        if self.until > other.until || self.until - self.tick < other.until - other.tick {
            return false;
        }
        let waited = self.cost + (other.tick - self.tick) as f64 * wait;
        let steps = if self.tick == other.tick {
            self.steps
        } else {
            0
        };
        (self.seen, waited, self.slow_cells, steps)
            <= (other.seen, other.cost, other.slow_cells, other.steps)
    }
}
