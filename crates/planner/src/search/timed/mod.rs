//! Answers queries among lookouts, doors and keys.
//!
//! On plain ground the earliest route is the cheapest. Elsewhere a search by cost may have no end,
//! so if it is not soon done, one that counts only ticks first settles whether there is a route.

mod estimates;
mod queue;
mod safe_intervals;
mod schedule;

use self::estimates::{Estimates, Trip};
use self::safe_intervals::{Arrival, Measure, Outcome, Search};
use self::schedule::{Schedule, Status};
use super::surface::{Medium, Surface};
use crate::{
    Cell, Heading, Moves, Plan, Rect, Route, RouteQuery, SearchError, Timing, Travel, Watch, World,
};

/// The work of one query, past which its status is unknown. A unit is one arrival in a cell, or
/// one further try at a step.
const WORK_LIMIT: u64 = 10_000_000;

/// A world's schedule, for one agent.
#[derive(Clone)]
pub(crate) struct TimedSearch(Schedule);

impl TimedSearch {
    pub(crate) fn new(
        world: &World,
        travel: Travel,
        medium: Medium,
        window: Rect,
        watch: Watch<'_>,
    ) -> Result<Self, SearchError> {
        world.check()?;
        let surface = Surface::new(&world.unchanging_part(), travel, medium, window, watch)?;
        Schedule::new(world, surface, watch).map(Self)
    }

    /// The steps from a cell at a tick that end safely at the next, unless it is not safe there.
    pub(crate) fn headings(&self, at: Cell, tick: u64) -> Option<Vec<Heading>> {
        let schedule = &self.0;
        let from = schedule.position(at)?;
        let keys = schedule.sites[from].gives;
        let is_safe = |&heading: &Heading| {
            (schedule.step(from, heading))
                .is_some_and(|to| self.allows(to, keys, tick + 1, Status::Clear))
                && !schedule.swaps(from, heading, tick + 1, |_| true)
        };
        let headings = schedule.surface.moves().headings().iter().copied();
        (self.allows(from, keys, tick, Status::Clear)).then(|| headings.filter(is_safe).collect())
    }

    fn allows(&self, position: usize, keys: u8, tick: u64, tolerated: Status) -> bool {
        self.0.sites[position].needs & !keys == 0
            && self.0.status(position, tick, |_| true).0 <= tolerated
    }

    pub(crate) fn plan(&self, query: &RouteQuery<'_>) -> Result<Plan, SearchError> {
        let schedule = &self.0;
        let tolerated = if query.least_seen {
            Status::Seen
        } else {
            Status::Clear
        };
        let open = |&cell: &Cell| {
            (schedule.position(cell)).filter(|&at| schedule.sites[at].always <= tolerated)
        };
        let is_safe =
            |&at: &usize| self.allows(at, schedule.sites[at].gives, query.tick, tolerated);
        let Some(start) = open(&query.start).filter(is_safe) else {
            return Ok(Plan::StartBlocked);
        };
        if let Some(refusal) = query.refusal(|cell| open(&cell).is_none()) {
            return Ok(refusal);
        }
        let trip = Trip {
            schedule,
            start,
            tick: query.tick,
            via: &Vec::from_iter(query.via.iter().filter_map(open)),
            objectives: &Vec::from_iter(query.objectives().iter().filter_map(open)),
            tolerated,
            watch: query.watch,
        };
        let mut work_left = WORK_LIMIT;
        match cheapest(trip, &mut work_left)? {
            Plan::NoPath if query.nearest => nearest(trip, query.objectives(), &mut work_left),
            plan => Ok(plan),
        }
    }
}

fn cheapest(trip: Trip<'_>, work_left: &mut u64) -> Result<Plan, SearchError> {
    let (surface, sites) = (&trip.schedule.surface, &trip.schedule.sites);
    let in_view = |at: usize| [f64::from(u8::from(sites[at].always == Status::Seen)); 2];
    let seen_left = (trip.tolerated == Status::Seen).then(|| Estimates::new(&trip, in_view));
    let seen_left = seen_left.transpose()?;
    if surface.is_plain() && surface.moves() == Moves::Four {
        return earliest(trip, seen_left.as_ref(), work_left);
    }
    let scale = surface.cost_scale();
    let mut measure = Measure {
        scale: Some(scale),
        cost_left: &Estimates::new(&trip, |at| scale.weights(surface.ground(at)))?,
        seen_left: seen_left.as_ref(),
        least_seen: 0,
    };
    let all = vec![true; trip.schedule.obstacle_count];
    let mut search = Search::new(trip, measure, &all);
    let mut outcome = search.run(first_share(&trip), work_left)?;
    if let Outcome::Paused = outcome {
        let route = match earliest(trip, seen_left.as_ref(), work_left)? {
            Plan::Found(route) => route,
            refusal => return Ok(refusal),
        };
        if let Some(seen @ [_, ..]) = route.timing().and_then(Timing::seen) {
            measure.least_seen = seen.len() as u32;
            search = Search::new(trip, measure, &all);
        }
        outcome = search.run(u64::MAX, work_left)?;
    }
    Ok(plan_of(&trip, outcome, &search))
}

/// The work after which a search is taken to be held up.
fn first_share(trip: &Trip<'_>) -> u64 {
    20_000 + 3 * trip.schedule.surface.open_cells()
}

/// The route with the fewest ticks in view, and then the fewest in all.
///
/// A zone's period can be too long to search to its end. So whenever the search has gone on for a
/// while, a second one tries with just the obstacles that hold it up. If even those leave no route,
/// there is none, and no route has fewer ticks in view than they force.
fn earliest(
    trip: Trip<'_>,
    seen_left: Option<&Estimates>,
    work_left: &mut u64,
) -> Result<Plan, SearchError> {
    let schedule = trip.schedule;
    let mut measure = Measure {
        scale: None,
        cost_left: &Estimates::new(&trip, |_| [1.0; 2])?,
        seen_left,
        least_seen: 0,
    };
    let (all, mut proven) = (
        vec![true; schedule.obstacle_count],
        vec![false; schedule.obstacle_count],
    );
    let (mut search, mut round) = (Search::new(trip, measure, &all), 0);
    loop {
        let share = first_share(&trip) << round;
        match search.run(share, work_left)? {
            Outcome::Paused if *work_left > 0 => {}
            outcome => return Ok(plan_of(&trip, outcome, &search)),
        }
        let mut few = proven.clone();
        let obstacles_at = |at: usize| schedule.spans(at).map(|span| span.obstacle as usize);
        (search.frontier()?.into_iter().flat_map(obstacles_at)).for_each(|index| few[index] = true);
        // Each round also takes in the obstacles that share a cell with those of the last.
        for _ in 0..round {
            let cells =
                (0..schedule.sites.len()).filter(|&at| obstacles_at(at).any(|index| few[index]));
            (Vec::from_iter(cells.flat_map(obstacles_at)).into_iter())
                .for_each(|index| few[index] = true);
        }
        let relaxed = Search::new(trip, measure, &few).run(share, work_left)?;
        match relaxed {
            Outcome::NoPath => return Ok(Plan::NoPath),
            Outcome::Found(route) if route[route.len() - 1].seen > measure.least_seen => {
                (measure.least_seen, proven) = (route[route.len() - 1].seen, few);
                search = Search::new(trip, measure, &all);
            }
            _ => round += 1,
        }
    }
}

/// The cheapest route to the cells that are closest to the objectives among those that can be
/// reached. Their distance is found by bisection.
fn nearest(trip: Trip<'_>, objectives: &[Cell], work_left: &mut u64) -> Result<Plan, SearchError> {
    let reach = trip.weights_to(&[(trip.start, 0.0)], u8::MAX, |_| [0.0; 2])?;
    let mut cells = Vec::new();
    for at in (0..reach.len()).filter(|&at| reach[at] == 0.0) {
        trip.watch.check_cancelled()?;
        let Cell { x, y } = trip.schedule.surface.cell(at);
        let squares = objectives
            .iter()
            .map(|end| (end.x - x).pow(2) + (end.y - y).pow(2));
        cells.push((squares.min(), at));
    }
    cells.sort_unstable();
    let (mut cells, mut best, mut tried) = (&cells[..], Plan::NoPath, 0);
    while !cells.is_empty() {
        // The closest cells are the likeliest, so the first tries take few of them.
        let (limit, _) = cells[tried.min(cells.len() / 2)];
        let (near, rest) = cells.split_at(cells.partition_point(|cell| cell.0 <= limit));
        let objectives = &Vec::from_iter(near.iter().map(|&(_, at)| at));
        tried += 4 * objectives.len();
        match cheapest(Trip { objectives, ..trip }, work_left)? {
            Plan::NoPath => cells = rest,
            Plan::Found(route) => {
                cells = &cells[..cells.partition_point(|cell| cell.0 < limit)];
                best = Plan::Nearest(route);
            }
            unknown => return Ok(unknown),
        }
    }
    Ok(best)
}

fn plan_of(trip: &Trip<'_>, outcome: Outcome, search: &Search<'_>) -> Plan {
    match outcome {
        Outcome::Found(arrivals) => Plan::Found(route_of(trip, &arrivals)),
        Outcome::NoPath => Plan::NoPath,
        Outcome::Paused => Plan::Unknown {
            tick: search.latest_tick,
        },
    }
}

fn route_of(trip: &Trip<'_>, arrivals: &[Arrival]) -> Route {
    let surface = &trip.schedule.surface;
    let mut route = Route::at(surface.cell(trip.start), surface.moves(), 0);
    let mut timing = Timing::new(trip.tick, trip.tolerated == Status::Seen);
    let (mut tick, mut seen) = (trip.tick, 0);
    for arrival in arrivals {
        let (from, to) = (route.end(), surface.cell(arrival.position as usize));
        timing.wait(route.steps(), arrival.tick - tick - u64::from(from != to));
        route.advance(to.x - from.x, to.y - from.y);
        if arrival.seen > seen {
            timing.note_seen(arrival.tick);
        }
        (tick, seen) = (arrival.tick, arrival.seen);
    }
    surface.priced(route).timed(timing)
}
