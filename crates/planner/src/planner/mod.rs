//! Chooses a search for a world, and keeps what it has worked out.

mod endless;

use std::sync::Arc;

use self::endless::{Context, Endless};
use crate::lazy::Lazy;
use crate::search::cells;
use crate::search::grid_search::{GridSearch, Scratch};
use crate::search::preprocessing::QueriesLeft;
use crate::search::surface::{Medium, Surface};
use crate::{
    Answer, Cell, DistanceField, Heading, Invalid, Plan, Rect, RouteQuery, SearchError, Tile,
    Travel, Watch, World,
};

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
    scratch: Scratch,
    framed: Option<Box<GridSearch>>,
}

#[derive(Clone)]
struct Shared {
    world: World,
    travel: Travel,
    /// The cells to which the agent is confined. Without them the world is endless.
    window: Option<Rect>,
    /// The window for each [`Medium`].
    searches: [Lazy<GridSearch>; 2],
    endless: Lazy<Arc<Endless>>,
}

impl Clone for Planner {
    fn clone(&self) -> Self {
        Self::sharing(Arc::clone(&self.shared))
    }
}

impl Planner {
    /// A planner for the world as it is now, and an agent that takes straight steps.
    pub fn new(world: &World) -> Self {
        Self::with_travel(world, Travel::default()).expect("the default suits every world")
    }

    /// A planner for the world as it is now. It refuses a margin or a box that is out of range.
    pub fn with_travel(world: &World, travel: Travel) -> Result<Self, Invalid> {
        Ok(Self::sharing(Arc::new(Shared {
            world: world.clone(),
            travel,
            window: travel.window(world)?,
            searches: Default::default(),
            endless: Lazy::default(),
        })))
    }

    /// The world, with the changes that [`set_tile`](Self::set_tile) has made.
    pub fn world(&self) -> &World {
        &self.shared.world
    }

    /// How the agent moves.
    pub fn travel(&self) -> Travel {
        self.shared.travel
    }

    /// Does the work that pays only over some hundreds of queries on a grid, for this planner and
    /// its clones. It changes no answer.
    pub fn prepare(&self) {
        let (shared, watch) = (&*self.shared, Watch::default());
        let prepare = |window: Rect| {
            shared.search(window, Medium::Land, watch)?;
            shared.prepare(QueriesLeft::Unlimited, watch)
        };
        (shared.window.map_or(Ok(()), prepare)).expect("nothing can cancel it");
    }

    /// Call this between queries. It prepares once the queries so far, or the `queries_left` if
    /// their number is known, take as much work as preparing would.
    pub fn prepare_as_it_pays(
        &self,
        queries_left: Option<usize>,
        watch: Watch<'_>,
    ) -> Result<(), SearchError> {
        (self.shared).prepare(
            queries_left.map_or(QueriesLeft::Unknown, QueriesLeft::Exactly),
            watch,
        )
    }

    /// Finds a cheapest route, or proves that there is none.
    pub fn route(&mut self, query: &RouteQuery<'_>) -> Result<Plan, SearchError> {
        let shared = &*self.shared;
        query
            .places()
            .try_for_each(|cell| cell.checked().map(drop))?;
        if query.objectives().is_empty() {
            return Err(Invalid::new("a route needs at least one objective").into());
        }
        query.watch.check_cancelled()?;
        if let Some(window) = shared.window {
            let medium = Medium::at(&shared.world, query.start);
            return (shared.search(window, medium, query.watch)?).plan(query, &mut self.scratch);
        }
        let context = Context {
            world: &shared.world,
            travel: shared.travel,
            scratch: &mut self.scratch,
            framed: &mut self.framed,
        };
        shared.endless(query.watch)?.plan(query, context)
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
        let shared = &*self.shared;
        starts
            .iter()
            .try_for_each(|cell| cell.checked().map(drop))?;
        let limit = limit.unwrap_or(f64::INFINITY);
        if limit.is_nan() || limit < 0.0 {
            return Err(Invalid::new("a limit is a number from 0 up").into());
        }
        let window = (shared.window).ok_or(SearchError::NeedsBox("a distance field"))?;
        let field_in = |medium: Medium| {
            let surface = shared.search(window, medium, watch)?.surface();
            let open = starts.iter().copied().filter(|&cell| !surface.blocks(cell));
            cells::distances(surface, &Vec::from_iter(open), limit, watch)
        };
        let swims = |&cell: &Cell| Medium::at(&shared.world, cell) == Medium::Water;
        let on_land = field_in(Medium::Land)?;
        match starts.iter().any(swims) {
            true => Ok(on_land.least(field_in(Medium::Water)?)),
            false => Ok(on_land),
        }
    }

    /// Whether the agent cannot start at a cell.
    pub fn blocks(&self, cell: Cell) -> Result<bool, SearchError> {
        self.shared.blocks(cell.checked()?, cell)
    }

    /// The ways in which the agent can step from a cell, or `None` if it cannot start there.
    pub fn headings(&self, at: Cell) -> Result<Option<Vec<Heading>>, SearchError> {
        if self.blocks(at)? {
            return Ok(None);
        }
        let mut headings = Vec::new();
        for &heading in self.travel().moves.headings() {
            let to = heading.moved(at, 1);
            let blocks = |cell: Cell| self.shared.blocks(at, cell);
            if !(blocks(to)? || blocks(Cell::new(to.x, at.y))? || blocks(Cell::new(at.x, to.y))?) {
                headings.push(heading);
            }
        }
        Ok(Some(headings))
    }

    /// Changes a cell of the grid, for this planner but not its clones. Only the cells within the
    /// margin are worked out again, but what [`prepare`](Self::prepare) did is dropped.
    pub fn set_tile(&mut self, cell: Cell, tile: Tile) -> Result<(), Invalid> {
        let no_grid = || Invalid::new("the world has no grid, so it has no cell to change");
        let grid = self.world().grid().ok_or_else(no_grid)?;
        if grid.bounds().contains(cell) && grid.tile(cell) == tile {
            return Ok(());
        }
        let shared = Arc::make_mut(&mut self.shared);
        (shared.world.grid_mut().ok_or_else(no_grid)?).set(cell, tile)?;
        let near = Rect::from(cell).grown(shared.travel.reach());
        let Some(part) = shared.window.and_then(|window| window.intersection(near)) else {
            return Ok(());
        };
        for (medium, search) in Medium::ALL.into_iter().zip(&mut shared.searches) {
            if let Some(search) = search.get_mut() {
                let part =
                    Surface::new(&shared.world, shared.travel, medium, part, Watch::default());
                search.patch(&part.expect("nothing can cancel it"));
            }
        }
        Ok(())
    }

    fn sharing(shared: Arc<Shared>) -> Self {
        Self {
            shared,
            scratch: Scratch::default(),
            framed: None,
        }
    }
}

impl Shared {
    #[inline]
    fn search(
        &self,
        window: Rect,
        medium: Medium,
        watch: Watch<'_>,
    ) -> Result<&GridSearch, SearchError> {
        self.searches[medium as usize].get_or_build(watch, || {
            let surface = Surface::new(&self.world, self.travel, medium, window, watch)?;
            Ok(GridSearch::new(surface, false))
        })
    }

    fn prepare(&self, queries_left: QueriesLeft, watch: Watch<'_>) -> Result<(), SearchError> {
        (self.searches.iter().filter_map(Lazy::get))
            .try_for_each(|search| search.prepare(queries_left, watch))
    }

    fn endless(&self, watch: Watch<'_>) -> Result<&Endless, SearchError> {
        if self.travel.margin > 0.0 {
            return Err(SearchError::NeedsBox("a margin"));
        }
        let build = || Endless::new(&self.world, watch).map(Arc::new);
        Ok(self.endless.get_or_build(watch, build)?)
    }

    /// Whether a cell is closed to an agent that starts at `start`.
    fn blocks(&self, start: Cell, cell: Cell) -> Result<bool, SearchError> {
        let (medium, watch) = (Medium::at(&self.world, start), Watch::default());
        match self.window {
            Some(window) => Ok(self.search(window, medium, watch)?.surface().blocks(cell)),
            None => Ok(self.endless(watch)?.blocks(cell)),
        }
    }
}
