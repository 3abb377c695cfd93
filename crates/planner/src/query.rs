//! A question about a route, and its answer.

use crate::polyline::Vertex;
use crate::{Cell, Route, Watch};

/// A question for [`Planner::route`](crate::Planner::route).
///
/// ```
/// use gridwright_planner::{Cell, Planner, RouteQuery, World};
///
/// let (exits, key) = ([Cell::new(9, 0), Cell::new(0, 5)], [Cell::new(7, 0)]);
/// let query = RouteQuery::to_any(Cell::new(0, 0), &exits).via(&key);
/// let plan = Planner::new(&World::default()).route(&query)?;
/// assert_eq!(plan.route().map(|route| route.end()), Some(exits[0]));
/// # Ok::<(), gridwright_planner::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct RouteQuery<'a> {
    pub(crate) start: Cell,
    objectives: Objectives<'a>,
    pub(crate) via: &'a [Cell],
    pub(crate) points: &'a [[f64; 2]],
    pub(crate) nearest: bool,
    pub(crate) fewest_turns: bool,
    pub(crate) tick: u64,
    pub(crate) least_seen: bool,
    pub(crate) watch: Watch<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Objectives<'a> {
    One(Cell),
    Any(&'a [Cell]),
}

impl<'a> RouteQuery<'a> {
    /// A cheapest route from one cell to another.
    pub fn new(start: Cell, objective: Cell) -> Self {
        Self {
            start,
            objectives: Objectives::One(objective),
            via: &[],
            points: &[],
            nearest: false,
            fewest_turns: false,
            tick: 0,
            least_seen: false,
            watch: Watch::default(),
        }
    }

    /// A cheapest route to any of these objectives, of which there must be at least one.
    pub fn to_any(start: Cell, objectives: &'a [Cell]) -> Self {
        Self::new(start, start).with_objectives(objectives)
    }

    /// The route passes through these cells first, in order.
    pub fn via(self, via: &'a [Cell]) -> Self {
        Self { via, ..self }
    }

    /// With [`Moves::Any`](crate::Moves::Any), the very points within their cells of the start, the
    /// waypoints and the objectives, in that order. A place whose point is missing, or is not in its
    /// cell, is at the cell's centre.
    pub fn points(self, points: &'a [[f64; 2]]) -> Self {
        Self { points, ..self }
    }

    /// If no objective can be reached, the route ends at the reachable cell that is closest to one
    /// in a straight line, and among those at the cheapest. An agent that starts on open ground but too
    /// near a wall first gets clear, by steps that never bring it nearer to one.
    pub fn nearest(self, nearest: bool) -> Self {
        Self { nearest, ..self }
    }

    /// Among the cheapest routes it takes one with the fewest changes of heading, and only among
    /// those one that enters the fewest slow cells.
    pub fn fewest_turns(mut self, fewest_turns: bool) -> Self {
        self.fewest_turns = fewest_turns;
        self
    }

    /// The agent is on the start at this tick, and not at tick 0.
    pub fn tick(self, tick: u64) -> Self {
        Self { tick, ..self }
    }

    /// Lookouts may see the agent. It takes a route with the fewest ticks in view, and among those
    /// a cheapest.
    pub fn least_seen(self, least_seen: bool) -> Self {
        Self { least_seen, ..self }
    }

    /// Another thread can stop the search, or follow it.
    pub fn watch(self, watch: Watch<'a>) -> Self {
        Self { watch, ..self }
    }

    pub(crate) fn objectives(&self) -> &[Cell] {
        match &self.objectives {
            Objectives::One(cell) => std::slice::from_ref(cell),
            Objectives::Any(cells) => cells,
        }
    }

    /// The start, the waypoints and the objectives.
    pub(crate) fn places(&self) -> impl Iterator<Item = Cell> {
        let others = self.via.iter().chain(self.objectives()).copied();
        std::iter::once(self.start).chain(others)
    }

    /// The same question about other objectives.
    pub(crate) fn with_objectives(self, objectives: &'a [Cell]) -> Self {
        let objectives = Objectives::Any(objectives);
        Self { objectives, ..self }
    }

    /// The places, each at its very point.
    pub(crate) fn vertices(&self) -> impl Iterator<Item = Vertex> {
        (self.places().enumerate())
            .map(|(place, cell)| Vertex::within(cell, self.points.get(place)))
    }

    /// The answer, if it follows from which of the places are blocked.
    #[inline]
    pub(crate) fn refusal(&self, blocks: impl Fn(Cell) -> bool) -> Option<Plan> {
        if blocks(self.start) {
            return Some(Plan::StartBlocked);
        }
        if let Some(&waypoint) = self.via.iter().find(|&&cell| blocks(cell)) {
            return Some(Plan::WaypointBlocked(waypoint));
        }
        let is_hopeless = !self.nearest && self.objectives().iter().all(|&cell| blocks(cell));
        is_hopeless.then_some(Plan::ObjectiveBlocked)
    }
}

/// The answer to a [`RouteQuery`]. The first that applies is given.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Plan {
    /// The agent cannot be where it starts.
    StartBlocked,
    /// This waypoint is the first that cannot be entered.
    WaypointBlocked(Cell),
    /// A cheapest route, and among those one that enters the fewest slow cells. It has no steps if
    /// the agent is there already.
    Found(Route),
    /// No objective can be reached, and this route comes as near as any, as the query asked.
    Nearest(Route),
    /// None of the objectives can be entered.
    ObjectiveBlocked,
    /// It is proved that there is no route.
    NoPath,
    /// A search in time reached its limit of work with neither a route nor a proof.
    Unknown {
        /// The latest tick that it reached.
        tick: u64,
    },
}

impl Plan {
    /// The same plan, with a change to its route if it has one.
    pub(crate) fn map_route(self, change: impl FnOnce(Route) -> Route) -> Self {
        match self {
            Self::Found(route) => Self::Found(change(route)),
            Self::Nearest(route) => Self::Nearest(change(route)),
            other => other,
        }
    }

    /// The route, whether it reaches an objective or only comes near one.
    pub fn route(&self) -> Option<&Route> {
        match self {
            Self::Found(route) | Self::Nearest(route) => Some(route),
            _ => None,
        }
    }

    /// `found`, `nearest`, `no_path`, `unknown`, `start_blocked` or `objective_blocked`, which
    /// covers a blocked waypoint too.
    pub fn status(&self) -> &'static str {
        match self {
            Self::StartBlocked => "start_blocked",
            Self::WaypointBlocked(_) | Self::ObjectiveBlocked => "objective_blocked",
            Self::Found(_) => "found",
            Self::Nearest(_) => "nearest",
            Self::NoPath => "no_path",
            Self::Unknown { .. } => "unknown",
        }
    }
}
