//! Chooses a search for a world, and keeps what it has worked out.

mod agent;
mod endless;

use std::sync::{Arc, Mutex};

use self::agent::Agent;
use self::endless::{Context, Endless};
use crate::lazy::Lazy;
use crate::search::cells::{self, Way};
use crate::search::grid_search::{GridSearch, Scratch};
use crate::search::preprocessing::QueriesLeft;
use crate::search::surface::{Medium, Surface};
use crate::search::timed::TimedSearch;
use crate::stealth::checked_tick;
use crate::{
    Answer, Cell, DistanceField, Flow, Heading, Invalid, Moves, Plan, RouteQuery, SearchError,
    Tile, Timing, Travel, Watch, World,
};

/// The most ways of moving for which a planner keeps its work.
const AGENT_LIMIT: usize = 8;

/// Answers queries on one world. The same query always gets the same path.
///
/// Making one costs nothing: the first query indexes the world. Clones share that work, so give
/// each thread a clone.
///
/// ```
/// use gridwright_planner::{Cell, Grid, Moves, Planner, RouteQuery, Tile, Travel, World};
///
/// let mut world = World::default();
/// world.set_grid(Some(Grid::from_costs(3, 2, [1, 1, 1, 1, 9, 1])?));
/// let mut planner = Planner::with_travel(&world, Travel::default().with_moves(Moves::Eight))?;
/// let query = RouteQuery::new(Cell::new(0, 0), Cell::new(2, 0));
/// assert_eq!(planner.route(&query)?.route().unwrap().to_string(), "2E");
///
/// planner.set_tile(Cell::new(1, 0), Tile::Wall)?; // A door closes.
/// assert_eq!(planner.route(&query)?.route().unwrap().cost(), 12.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Planner {
    shared: Arc<Shared>,
    /// The index of the agent that it plans for.
    agent: usize,
    memory: Box<Memory>,
    /// The memory of clones that are gone, which the next ones take over.
    spare: Arc<Mutex<Vec<Memory>>>,
}

#[derive(Clone)]
struct Shared {
    world: World,
    agents: Vec<Agent>,
    endless: Lazy<Arc<Endless>>,
}

/// What one thread reuses from one query to the next.
#[derive(Default)]
struct Memory {
    scratch: Scratch,
    /// The frame that was last laid out, and for whom. Most queries within a world's bounds share it.
    framed: Option<(Travel, Box<GridSearch>)>,
}

impl Clone for Planner {
    fn clone(&self) -> Self {
        let memory = self.spare.lock().ok().and_then(|mut spare| spare.pop());
        Self {
            shared: Arc::clone(&self.shared),
            agent: self.agent,
            memory: Box::new(memory.unwrap_or_default()),
            spare: Arc::clone(&self.spare),
        }
    }
}

impl Drop for Planner {
    fn drop(&mut self) {
        if let Ok(mut spare) = self.spare.lock() {
            spare.push(std::mem::take(&mut self.memory));
        }
    }
}

impl Planner {
    /// A planner for the world as it is now, and an agent that takes straight steps.
    pub fn new(world: &World) -> Self {
        Self::with_travel(world, Travel::default()).expect("the default suits every world")
    }

    /// A planner for the world as it is now. It refuses a way of moving that is out of range or has
    /// no meaning.
    pub fn with_travel(world: &World, travel: Travel) -> Result<Self, Invalid> {
        let shared = Shared {
            world: world.clone(),
            agents: vec![Agent::new(world, travel)?],
            endless: Lazy::default(),
        };
        Ok(Self {
            shared: Arc::new(shared),
            agent: 0,
            memory: Box::default(),
            spare: Arc::default(),
        })
    }

    /// The world, with the changes that [`set_tiles`](Self::set_tiles) has made.
    pub fn world(&self) -> &World {
        &self.shared.world
    }

    /// How the agent moves.
    pub fn travel(&self) -> Travel {
        self.agent().travel
    }

    /// Plans for another agent from now on. The work for the latest eight is kept, and a change of
    /// the grid serves them all.
    pub fn set_travel(&mut self, travel: Travel) -> Result<(), Invalid> {
        if let Some(known) = (self.shared.agents.iter()).position(|agent| agent.travel == travel) {
            self.agent = known;
            return Ok(());
        }
        let agent = Agent::new(self.world(), travel)?;
        let agents = &mut Arc::make_mut(&mut self.shared).agents;
        agents.truncate(AGENT_LIMIT - 1);
        agents.insert(0, agent);
        self.agent = 0;
        Ok(())
    }

    /// Does the work that pays only over some hundreds of queries on a grid, for this planner and
    /// its clones. It changes no answer.
    pub fn prepare(&self) {
        // Whatever stops a search from being laid out will stop the next query too, which says why.
        let watch = Watch::default();
        _ = self.agent().search(self.world(), Medium::Land, watch);
        _ = self.agent().prepare(QueriesLeft::Unlimited, watch);
    }

    /// Call this between queries. It prepares once the queries so far, or the `queries_left` if
    /// their number is known, take as much work as preparing would.
    pub fn prepare_as_it_pays(
        &self,
        queries_left: Option<usize>,
        watch: Watch<'_>,
    ) -> Result<(), SearchError> {
        let queries_left = queries_left.map_or(QueriesLeft::Unknown, QueriesLeft::Exactly);
        self.agent().prepare(queries_left, watch)
    }

    /// Finds a cheapest route, or proves that there is none.
    pub fn route(&mut self, query: &RouteQuery<'_>) -> Result<Plan, SearchError> {
        check_cells(query.places())?;
        if query.objectives().is_empty() {
            return Err(Invalid::new("a route needs at least one objective").into());
        }
        checked_tick(query.tick)?;
        if query.fewest_turns && self.travel().moves == Moves::Any {
            let cause = "the fewest turns are for 4 or 8 moves, where many routes cost the same";
            return Err(Invalid::new(cause).into());
        }
        query.watch.check_cancelled()?;
        let has_ticks = query.least_seen || query.tick > 0 || self.world().needs_box();
        match self.agent().timed(self.world(), query)? {
            Some(search) => search.plan(query),
            None if has_ticks && self.travel().moves != Moves::Any => {
                let timing = Timing::new(query.tick, query.least_seen);
                let plan = self.timeless_route(query)?;
                Ok(plan.map_route(|route| route.timed(timing)))
            }
            None => self.timeless_route(query),
        }
    }

    #[inline]
    fn timeless_route(&mut self, query: &RouteQuery<'_>) -> Result<Plan, SearchError> {
        let (shared, memory) = (&*self.shared, &mut *self.memory);
        let agent = &shared.agents[self.agent];
        if let Some(plan) = agent.plan(&shared.world, query, &mut memory.scratch)? {
            return Ok(plan);
        }
        let context = Context {
            world: &shared.world,
            travel: agent.travel,
            memory,
        };
        (shared.endless(agent.travel, query.watch)?).plan(query, context)
    }

    /// The short form of [`route`](Self::route), for one start and one objective.
    pub fn path(&mut self, from: Cell, to: Cell) -> Result<Answer, SearchError> {
        self.route(&RouteQuery::new(from, to)).map(Answer::from)
    }

    /// The cost of reaching each cell from the nearest of the starts, up to `limit`. A blocked
    /// start is left out.
    pub fn distances(
        &self,
        starts: &[Cell],
        limit: Option<f64>,
        watch: Watch<'_>,
    ) -> Result<DistanceField, SearchError> {
        let limit = checked_limit(limit)?;
        let surfaces = self.surfaces(|| starts.iter().copied(), watch)?;
        let starts = || starts.iter().map(|&cell| (cell, 0.0));
        cells::field(&surfaces, starts, Way::FromSources, limit, watch)
    }

    /// The way from every cell to the best of the goals, up to a cost of `limit`. Each goal has a
    /// value that is added to the cost of getting there, so a lower one attracts more. A blocked
    /// goal is left out.
    pub fn flow(
        &self,
        goals: &[(Cell, f64)],
        limit: Option<f64>,
        watch: Watch<'_>,
    ) -> Result<Flow, SearchError> {
        let limit = checked_limit(limit)?;
        let surfaces = self.surfaces(|| goals.iter().map(|&(cell, _)| cell), watch)?;
        Flow::new(surfaces.into_iter().cloned().collect(), goals, limit, watch)
    }

    /// Whether the agent cannot start at a cell.
    pub fn blocks(&self, cell: Cell) -> Result<bool, SearchError> {
        if let Some(search) = self.timed(cell)? {
            return Ok(search.headings(cell, 0).is_none());
        }
        Ok(match self.surface(cell)? {
            Some(surface) => surface.blocks(cell),
            None => (self.shared.endless(self.travel(), Watch::default())?).blocks(cell),
        })
    }

    /// The ways in which the agent can step from a cell, or `None` if it cannot start there.
    pub fn headings(&self, at: Cell) -> Result<Option<Vec<Heading>>, SearchError> {
        self.headings_at(at, 0)
    }

    /// The same as [`headings`](Self::headings), at a tick. Each step is safe as it ends, a tick
    /// later.
    pub fn headings_at(&self, at: Cell, tick: u64) -> Result<Option<Vec<Heading>>, SearchError> {
        if let Some(search) = self.timed(at)? {
            return Ok(search.headings(at, checked_tick(tick)?));
        }
        if self.blocks(at)? {
            return Ok(None);
        }
        let (travel, mut headings) = (self.travel(), self.travel().moves.headings().to_vec());
        if let Some(surface) = self.surface(at)? {
            headings.retain(|&heading| surface.step(surface.position(at), heading).is_some());
        } else {
            let endless = self.shared.endless(travel, Watch::default())?;
            headings.retain(|heading| {
                let to = heading.moved(at, 1);
                let beside = [Cell::new(to.x, at.y), Cell::new(at.x, to.y)];
                !endless.blocks(to)
                    && travel
                        .diagonals
                        .allows(beside.map(|cell| endless.blocks(cell)))
            });
        }
        Ok(Some(headings))
    }

    /// Changes a cell of the grid. See [`set_tiles`](Self::set_tiles).
    pub fn set_tile(&mut self, cell: Cell, tile: Tile) -> Result<(), Invalid> {
        self.set_tiles([(cell, tile)])
    }

    /// Changes cells of the grid, for this planner but not its clones. Only the cells near them are
    /// worked out again. A refusal changes nothing.
    pub fn set_tiles(
        &mut self,
        changes: impl IntoIterator<Item = (Cell, Tile), IntoIter: Clone>,
    ) -> Result<(), Invalid> {
        let no_grid = || Invalid::new("the world has no grid, so it has no cell to change");
        let (grid, changes) = (
            self.world().grid().ok_or_else(no_grid)?,
            changes.into_iter(),
        );
        (changes.clone()).try_for_each(|(cell, tile)| grid.check_change(cell.into(), tile))?;
        if changes.clone().all(|(cell, tile)| grid.tile(cell) == tile) {
            return Ok(());
        }
        let Shared { world, agents, .. } = Arc::make_mut(&mut self.shared);
        let (grid, mut changed) = (world.grid_mut().ok_or_else(no_grid)?, Vec::new());
        for (cell, tile) in changes {
            if grid.tile(cell) != tile {
                grid.set(cell, tile)?;
                changed.push(cell);
            }
        }
        (agents.iter_mut()).for_each(|agent| agent.update(world, &changed));
        Ok(())
    }

    fn timed(&self, at: Cell) -> Result<Option<&TimedSearch>, SearchError> {
        self.agent()
            .timed(self.world(), &RouteQuery::new(at.checked()?, at))
    }

    fn agent(&self) -> &Agent {
        &self.shared.agents[self.agent]
    }

    /// The surface for an agent that starts at a cell, unless the world is endless.
    fn surface(&self, start: Cell) -> Result<Option<&Surface>, SearchError> {
        let medium = Medium::at(self.world(), start);
        let search = (self.agent()).search(self.world(), medium, Watch::default())?;
        Ok(search.map(GridSearch::surface))
    }

    /// The surfaces of a field: the land, and the water if one of its sources lies there.
    fn surfaces<I: Iterator<Item = Cell>>(
        &self,
        sources: impl Fn() -> I,
        watch: Watch<'_>,
    ) -> Result<Vec<&Surface>, SearchError> {
        check_cells(sources())?;
        self.world().check_still("a distance field")?;
        if self.travel().moves == Moves::Any {
            let cause =
                "a distance field adds up steps from cell to cell, so it needs 4 or 8 moves";
            return Err(Invalid::new(cause).into());
        }
        let is_wet = sources().any(|cell| Medium::at(self.world(), cell) == Medium::Water);
        let surface = |&medium: &Medium| {
            let search = self.agent().search(self.world(), medium, watch)?;
            (search.map(GridSearch::surface)).ok_or(SearchError::NeedsBox("a distance field"))
        };
        Medium::ALL[..=usize::from(is_wet)]
            .iter()
            .map(surface)
            .collect()
    }
}

impl Shared {
    fn endless(&self, travel: Travel, watch: Watch<'_>) -> Result<&Endless, SearchError> {
        if let Some(cause) = travel.needs_box() {
            return Err(SearchError::NeedsBox(cause));
        }
        let build = || Endless::new(&self.world, watch).map(Arc::new);
        Ok(self.endless.get_or_build(watch, build)?)
    }
}

fn check_cells(mut cells: impl Iterator<Item = Cell>) -> Result<(), Invalid> {
    cells.try_for_each(|cell| cell.checked().map(drop))
}

fn checked_limit(limit: Option<f64>) -> Result<f64, Invalid> {
    let limit = Some(limit.unwrap_or(f64::INFINITY)).filter(|&limit| limit >= 0.0);
    limit.ok_or_else(|| Invalid::new("a limit is a number from 0 up"))
}
