//! A scene: a world, a way to move in it, and a question.

use crate::polyline::Vertex;
use crate::stealth::checked_tick;
use crate::{
    Cell, Georeference, Invalid, Plan, Planner, RouteQuery, SearchError, Travel, Watch, World,
};

/// All that decides a route. One world file holds it, so whoever opens that file sees the same
/// route.
///
/// ```
/// use gridwright_planner::{Cell, Grid, Moves, Registry, Scene, Watch};
///
/// let mut scene = Scene::default();
/// scene.world.set_grid(Some(Grid::from_costs(2, 2, [1, 9, 9, 1])?));
/// scene.travel.moves = Moves::Eight;
/// (scene.start, scene.objectives) = (Some(Cell::new(0, 0)), vec![Cell::new(1, 1)]);
///
/// let opened = Scene::from_json(&scene.to_json(), &Registry::default())?;
/// let plan = opened.plan(Watch::default())?.expect("it has a start and an objective");
/// assert_eq!(plan.route().unwrap().to_string(), "1SE");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// The obstacles and the grid.
    pub world: World,
    /// How the agent moves.
    pub travel: Travel,
    /// Where the agent starts.
    pub start: Option<Cell>,
    /// The route leads to the cheapest of these.
    pub objectives: Vec<Cell>,
    /// The route passes through these, in order.
    pub via: Vec<Cell>,
    /// The very points of the places, as [`RouteQuery::points`] takes them.
    pub points: Vec<[f64; 2]>,
    /// Whether a route that cannot reach an objective ends as near to one as it can.
    pub nearest: bool,
    /// Whether the route is one with the fewest turns among the cheapest.
    pub fewest_turns: bool,
    /// The tick at which the agent starts, and at which maps show the world.
    pub tick: u64,
    /// Whether lookouts may see the agent, for as few ticks as possible.
    pub least_seen: bool,
    /// Where the grid lies in metres, if it came from a ROS map. All other fields are in cells.
    pub georeference: Option<Georeference>,
}

impl From<World> for Scene {
    fn from(world: World) -> Self {
        Self {
            world,
            ..Self::default()
        }
    }
}

impl Scene {
    /// A planner for the world and the movement.
    pub fn planner(&self) -> Result<Planner, Invalid> {
        Planner::with_travel(&self.world, self.travel)
    }

    /// The question, if there is a start and an objective.
    pub fn query(&self) -> Option<RouteQuery<'_>> {
        let start = self.start.filter(|_| !self.objectives.is_empty())?;
        let query = RouteQuery::to_any(start, &self.objectives).via(&self.via);
        Some(self.with_options(query.points(&self.points)))
    }

    /// A query between any places, with the scene's tick and its choice of route.
    pub fn with_options<'a>(&self, query: RouteQuery<'a>) -> RouteQuery<'a> {
        let query = query.nearest(self.nearest).fewest_turns(self.fewest_turns);
        query.tick(self.tick).least_seen(self.least_seen)
    }

    /// Refuses lookouts, doors and keys that have no grid or box, or that do not fit the grid or
    /// each other, and names the obstacle and the field. Every search does the same.
    pub fn check(&self) -> Result<(), SearchError> {
        checked_tick(self.tick)?;
        if self.world.needs_box() && self.travel.window(&self.world)?.is_none() {
            return Err(SearchError::NeedsBox("lookouts, doors and keys"));
        }
        Ok(self.world.check()?)
    }

    /// The answer to the question, if there is a question.
    pub fn plan(&self, watch: Watch<'_>) -> Result<Option<Plan>, SearchError> {
        let plan = |query: RouteQuery<'_>| self.planner()?.route(&query.watch(watch));
        self.query().map(plan).transpose()
    }

    /// The very point of each of the [`places`](Self::places), or else its centre.
    pub fn place_points(&self) -> Vec<[f64; 2]> {
        self.vertices().map(|vertex| vertex.point).collect()
    }

    /// The places, each at its very point.
    pub(crate) fn vertices(&self) -> impl Iterator<Item = Vertex> {
        let vertex = |(place, cell)| Vertex::within(cell, self.points.get(place));
        self.places().enumerate().map(vertex)
    }

    /// The start, the waypoints and the objectives.
    pub fn places(&self) -> impl Iterator<Item = Cell> {
        let others = self.via.iter().chain(&self.objectives).copied();
        self.start.into_iter().chain(others)
    }
}
