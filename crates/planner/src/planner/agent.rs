//! What a planner keeps for one way of moving, on a grid or in a box.

use crate::lazy::Lazy;
use crate::polyline::Vertex;
use crate::search::any_angle::reaches_point;
use crate::search::grid_search::{GridSearch, Scratch};
use crate::search::preprocessing::QueriesLeft;
use crate::search::surface::{Medium, Surface, escapes};
use crate::search::timed::TimedSearch;
use crate::{
    Cell, Invalid, Moves, Plan, Rect, Route, RouteQuery, SearchError, Travel, Watch, World,
};

/// Working out any part of a surface takes about as long as this many more cells would.
const CELLS_PER_PART: u64 = 64;

/// A way of moving, and its searches.
#[derive(Clone)]
pub(super) struct Agent {
    pub(super) travel: Travel,
    /// The cells to which it is confined. Without them the world is endless.
    window: Option<Rect>,
    /// The search for each [`Medium`].
    searches: [Lazy<GridSearch>; 2],
    /// The search in time for each, in a world with lookouts, doors or keys.
    timed: [Lazy<TimedSearch>; 2],
}

impl Agent {
    pub(super) fn new(world: &World, travel: Travel) -> Result<Self, Invalid> {
        Ok(Self {
            travel,
            window: travel.window(world)?,
            searches: Default::default(),
            timed: Default::default(),
        })
    }

    /// Its search in a medium, unless the world is endless.
    #[inline]
    pub(super) fn search(
        &self,
        world: &World,
        medium: Medium,
        watch: Watch<'_>,
    ) -> Result<Option<&GridSearch>, SearchError> {
        let search = |window: Rect| {
            self.searches[medium as usize].get_or_build(watch, || {
                let surface = Surface::new(world, self.travel, medium, window, watch)?;
                Ok(GridSearch::new(surface, false))
            })
        };
        self.window.map(search).transpose()
    }

    /// Its search in time, if the world needs one. An option that this does not have is left to
    /// the other searches if the world stands still, and is refused if it does not.
    #[inline]
    pub(super) fn timed(
        &self,
        world: &World,
        query: &RouteQuery<'_>,
    ) -> Result<Option<&TimedSearch>, SearchError> {
        if !world.needs_box() {
            return Ok(None);
        }
        let window = self
            .window
            .ok_or(SearchError::NeedsBox("lookouts, doors and keys"))?;
        let takes_steps = matches!(self.travel.moves, Moves::Four | Moves::Eight);
        let option = (self.travel.needs_box())
            .or((!takes_steps).then_some("straight lines"))
            .or(query.fewest_turns.then_some("the fewest turns"));
        if let Some(option) = option {
            let search = format!("a search with {option}");
            world.check_still(&search)?;
            return match query.least_seen {
                true => Err(Invalid::new(search + " cannot count the ticks in view").into()),
                false => Ok(None),
            };
        }
        let (medium, watch) = (Medium::at(world, query.start), query.watch);
        let build = || TimedSearch::new(world, self.travel, medium, window, watch);
        self.timed[medium as usize]
            .get_or_build(watch, build)
            .map(Some)
    }

    pub(super) fn prepare(&self, left: QueriesLeft, watch: Watch<'_>) -> Result<(), SearchError> {
        (self.searches.iter().filter_map(Lazy::get))
            .try_for_each(|search| search.prepare(left, watch))
    }

    /// The answer to a query, unless the world is endless.
    #[inline]
    pub(super) fn plan(
        &self,
        world: &World,
        query: &RouteQuery<'_>,
        scratch: &mut Scratch,
    ) -> Result<Option<Plan>, SearchError> {
        let (medium, watch) = (Medium::at(world, query.start), query.watch);
        let Some(search) = self.search(world, medium, watch)? else {
            return Ok(None);
        };
        let surface = search.surface();
        if !query.nearest || !surface.blocks(query.start) {
            return self.plan_from_open(world, search, query, scratch).map(Some);
        }
        let start = Vertex::within(query.start, query.points.first());
        // Equally cheap escapes may lead to either side of a doorway, so each is tried.
        let mut plans = Vec::new();
        for escape in escapes(world, (self.travel, medium), surface, query.start, watch)? {
            let mut rest = *query;
            rest.start = escape.end();
            let plan = self.plan_from_open(world, search, &rest, scratch)?;
            plans.push(plan.map_route(|route| route.after_escape(start, escape)));
        }
        let rank = |plan: &Plan| {
            let squared = |from: Cell, to: &Cell| (to.x - from.x).pow(2) + (to.y - from.y).pow(2);
            let miss = |route: &Route| {
                (query.objectives().iter().map(|to| squared(route.end(), to))).min()
            };
            (plan.route()).map_or((Some(i64::MAX), 0), |route| {
                (miss(route), route.cost().to_bits())
            })
        };
        Ok(plans
            .into_iter()
            .min_by_key(rank)
            .or(Some(Plan::StartBlocked)))
    }

    /// The answer to a query that needs no steps to escape. A body may fit at the centre of a cell,
    /// and yet not at the very point that is asked for.
    #[inline]
    fn plan_from_open(
        &self,
        world: &World,
        search: &GridSearch,
        query: &RouteQuery<'_>,
        scratch: &mut Scratch,
    ) -> Result<Plan, SearchError> {
        let surface = search.surface();
        if query.points.is_empty() || !(surface.is_any_angle() && surface.has_body()) {
            return search.plan(query, scratch);
        }
        let (agent, watch) = ((self.travel, Medium::at(world, query.start)), query.watch);
        let (mut points, mut objectives) = (query.points.to_vec(), query.objectives().to_vec());
        let (mut tight_start, mut tight_ends) = (None, Vec::new());
        for (place, end) in query.vertices().enumerate() {
            if surface.blocks(end.cell) || reaches_point(world, agent, surface, end, watch)? {
                continue;
            }
            points[place] = end.cell.centre();
            match (place.checked_sub(1 + query.via.len()), query.nearest) {
                (None, _) if place > 0 => return Ok(Plan::WaypointBlocked(end.cell)),
                (None, false) => return Ok(Plan::StartBlocked),
                (None, true) => tight_start = Some(end),
                (Some(_), true) => tight_ends.push(end.cell),
                (Some(index), false) => objectives[index] = surface.window().grown(1).top_left(),
            }
        }
        let whole = |route: Route| match tight_start {
            Some(start) => {
                let ground = surface.ground(surface.position(start.cell)).abs();
                route.after_escape(start, Route::at(start.cell, Moves::Any, 0).costing(ground))
            }
            None => route,
        };
        let plan = search.plan(&query.with_objectives(&objectives).points(&points), scratch)?;
        Ok(match plan.map_route(whole) {
            Plan::Found(route) if tight_ends.contains(&route.end()) => Plan::Nearest(route),
            plan => plan,
        })
    }

    /// Catches up with cells of the grid that have changed.
    pub(super) fn update(&mut self, world: &World, changed: &[Cell]) {
        if world.needs_box() {
            // A view can change far from the cells.
            (self.searches, self.timed) = Default::default();
        }
        // The corners of a part's outermost cells are not its own, so it is one cell wider.
        let near = |&cell: &Cell| Rect::from(cell).grown(self.travel.reach() + 1);
        let parts = (changed.iter()).filter_map(|cell| self.window?.intersection(near(cell)));
        let Some(all) = parts.clone().reduce(Rect::union) else {
            return;
        };
        let overhead = CELLS_PER_PART + world.obstacles().len() as u64;
        let parts = match parts
            .clone()
            .map(|part| part.area() + overhead)
            .sum::<u64>()
        {
            cells if cells < all.area() => parts.collect(),
            _ => vec![all],
        };
        for (medium, search) in Medium::ALL.into_iter().zip(&mut self.searches) {
            for &part in &parts {
                let Some(known) = search.get_mut() else { break };
                match Surface::new(world, self.travel, medium, part, Watch::default()) {
                    Ok(part) => known.patch(&part),
                    // The next query lays the surface out again, and reports the failure.
                    Err(_) => *search = Lazy::default(),
                }
            }
        }
    }
}
