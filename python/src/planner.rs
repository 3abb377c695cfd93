//! The route planner.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail, ensure};
use gridwright_app::advice::Syntax;
use gridwright_app::fault::bad_input;
use gridwright_app::map::files::LoadOptions;
use gridwright_app::map::{Units, kinds, report};
use gridwright_engine::Effort;
use gridwright_planner::{
    self as planner, Cell, Georeference, Grid, Legend, Plan, ReadOptions, Rect, Scene, SearchError,
    Tile, Travel, Watch, World,
};
use gridwright_store::batch;
use gridwright_store::replace::{FileKind, OutputFile};
use gridwright_store::worlds::{self, DISK};
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::calls::{exception, interruptibly, os_error, search_fault, value_error};
use crate::costs::Costs;
use crate::flow::{Field, Flow, field};
use crate::movement::Movement;
use crate::places::{Place, Places};
use crate::route::Route;
use crate::shared::{SharedPlanner, lock};
use crate::view::ViewArguments;

/// Searches of so many cells of a plain grid end before Ctrl-C would be missed, so they run on the
/// caller's thread.
const CELLS_IN_PLACE: u64 = 1 << 18;

/// The start, the objectives and the waypoints. Without them, the scene's own are taken.
type Stops = Option<(Place, Vec<Place>, Vec<Place>)>;
/// Symbols of a grid, each with its X and Y.
type Marked = Vec<(String, [i64; 2])>;
/// Whether to go nearest, with the fewest turns and least seen, and the tick if it was given.
type Choices = (bool, bool, bool, Option<u64>);
/// The barrier, each removal with its cost, whether those are all, and a smallest set to remove.
type Explanation = (Vec<usize>, Vec<(usize, f64)>, bool, Vec<usize>);
/// The number of each obstacle, in rising order, and the number that the next one gets.
type Numbers = (Vec<usize>, usize);

/// What a grid file does not say about itself. See [`ReadOptions`].
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Reading {
    legend: Vec<String>,
    skip_rows: Option<usize>,
    skip_columns: Option<usize>,
    decimal: Option<String>,
    layer: Option<String>,
    map: Option<String>,
    places: Vec<String>,
}

impl Reading {
    fn options(self) -> Result<ReadOptions, planner::Invalid> {
        let mut options = ReadOptions::default();
        options.legend = Legend::from_entries(self.legend)?;
        (options.skip_rows, options.skip_columns) = (self.skip_rows, self.skip_columns);
        options.decimal = self
            .decimal
            .as_deref()
            .map(ReadOptions::decimal_mark)
            .transpose()?;
        (options.layer, options.map, options.places) = (self.layer, self.map, self.places);
        Ok(options)
    }
}

/// A planner, and the rest of its scene.
#[pyclass(module = "gridwright._native", frozen)]
pub struct Planner {
    planner: SharedPlanner,
    /// The scene without its world, which the planner holds.
    rest: Scene,
    /// It is locked only with the GIL.
    numbers: Mutex<Numbers>,
    #[pyo3(get)]
    places: Places,
}

#[pymethods]
impl Planner {
    #[new]
    fn new(
        costs: Option<Costs<'_>>,
        frame: Option<(f64, [f64; 3])>,
        metres: bool,
        movement: Movement,
    ) -> PyResult<Self> {
        let (mut scene, grid) = (Scene::default(), costs.as_ref().map(Costs::grid));
        scene.world.set_grid(grid.transpose()?);
        if let (Some((resolution, origin)), Some(grid)) = (frame, scene.world.grid()) {
            let georeference = Georeference::new(resolution, origin, grid.bounds().height());
            scene.georeference = Some(georeference.map_err(value_error)?);
        }
        Self::of(scene, metres, movement).map_err(exception)
    }

    #[staticmethod]
    fn check_shape(rows: u64, cols: u64) -> PyResult<()> {
        Grid::check_size(cols, rows).map_err(value_error)
    }

    #[staticmethod]
    fn is_grid_file(py: Python<'_>, file: PathBuf) -> bool {
        py.detach(|| DISK.is_grid_file(&file))
    }

    /// The planner, the X and Y of each symbol that was named as a place, and the files' warnings.
    #[staticmethod]
    fn load(
        py: Python<'_>,
        world: Option<PathBuf>,
        grid: Option<PathBuf>,
        reading: Reading,
        metres: bool,
        movement: Movement,
    ) -> PyResult<(Self, Marked, Vec<String>)> {
        let load = || {
            let options = LoadOptions {
                grid: reading.options().map_err(bad_input)?,
                metres,
                syntax: Syntax::Python,
            };
            let loaded = DISK.load(world.as_deref(), grid.as_deref(), &options)?;
            let marked = loaded
                .places
                .into_iter()
                .map(|(symbol, cell)| (symbol, [cell.x, cell.y]));
            Ok((
                Self::of(loaded.scene, metres, movement)?,
                marked.collect(),
                loaded.warnings,
            ))
        };
        py.detach(load).map_err(exception)
    }

    #[staticmethod]
    fn from_json(
        py: Python<'_>,
        text: &str,
        metres: bool,
        numbers: Option<Numbers>,
    ) -> PyResult<Self> {
        let scene = py.detach(|| Scene::from_json(text, &kinds()));
        let planner = Self::of(scene.map_err(value_error)?, metres, Movement::default());
        let planner = planner.map_err(exception)?;
        if let Some(numbers) =
            numbers.filter(|numbers| numbers.0.len() == planner.numbers().0.len())
        {
            *lock(&planner.numbers) = numbers;
        }
        Ok(planner)
    }

    fn to_json(&self, py: Python<'_>) -> String {
        let scene = self.in_world(py, &self.rest);
        py.detach(|| scene.to_json())
    }

    fn save(&self, py: Python<'_>, file: PathBuf, force: bool) -> PyResult<()> {
        let scene = self.in_world(py, &self.rest);
        let save = || {
            OutputFile::new(&file, FileKind::World, force).check()?;
            worlds::save_scene(&file, &scene)
        };
        py.detach(save).map_err(os_error)
    }

    /// The world as it is now, with a route if one is given.
    fn to_svg(&self, py: Python<'_>, route: Option<&Route>) -> String {
        let question = route.map_or(&self.rest, |route| &route.question);
        let plan = route.map(|route| &route.plan);
        let scene = self.in_world(py, question);
        py.detach(|| report::picture(&scene, self.places.units, plan, None))
    }

    /// The grid's costs, row by row, with infinity for a wall or water.
    fn costs<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        let cost = |tile: Tile| match tile {
            Tile::Ground(cost) => cost,
            _ => f64::INFINITY,
        };
        let world = self.planner.world(py);
        let costs = py.detach(|| {
            let tiles = world.grid().into_iter().flat_map(Grid::tiles);
            tiles.map(cost).collect()
        });
        PyArray1::from_vec(py, costs)
    }

    fn set_cost(&self, py: Python<'_>, place: Place, cost: f64) -> PyResult<()> {
        let cell = self.places.on_grid(place).map_err(exception)?;
        let tile = Tile::from_cost(cost).map_err(value_error)?;
        let set = self
            .planner
            .change(py, |planner| planner.set_tile(cell, tile));
        set.map_err(value_error)
    }

    /// Changes cells that are given by their positions in the grid, row by row.
    fn set_costs(
        &self,
        py: Python<'_>,
        positions: PyReadonlyArray1<'_, u32>,
        costs: PyReadonlyArray1<'_, f64>,
    ) -> PyResult<()> {
        let (positions, costs) = (positions.as_slice()?, costs.as_slice()?);
        (costs
            .iter()
            .try_for_each(|&cost| Tile::from_cost(cost).map(drop)))
        .map_err(value_error)?;
        let cols = self.places.grid.map_or(1, Rect::width) as u32;
        let cells = positions
            .iter()
            .map(|at| Cell::new((at % cols).into(), (at / cols).into()));
        let changes = cells.zip(costs.iter().flat_map(|&cost| Tile::from_cost(cost).ok()));
        let set = self
            .planner
            .change(py, |planner| planner.set_tiles(changes));
        set.map_err(value_error)
    }

    /// The cells at places of the planner's own kind, as rows and columns.
    fn cells_at<'py>(
        &self,
        py: Python<'py>,
        places: PyReadonlyArray2<'py, f64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let units = Units::Cells;
        Places { units, grid: None }.array(py, &self.places.read(&places)?)
    }

    /// Places in metres as cells, or cells as the places of their centres.
    fn convert<'py>(
        &self,
        py: Python<'py>,
        places: PyReadonlyArray2<'py, f64>,
        to_metres: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let missing = || value_error("the planner has no resolution, so it knows no metres");
        let metres = Units::Metres(self.rest.georeference.ok_or_else(missing)?);
        let both = [Units::Cells, metres].map(|units| Places { units, grid: None });
        let (from, to) = (both[usize::from(!to_metres)], both[usize::from(to_metres)]);
        to.array(py, &from.read(&places)?)
    }

    fn numbers(&self) -> Numbers {
        lock(&self.numbers).clone()
    }

    /// The obstacles alone, as a world file.
    fn obstacles(&self, py: Python<'_>) -> String {
        let mut world = World::default();
        world.take_obstacles_from(self.planner.world(py));
        py.detach(|| world.to_json())
    }

    /// Adds the one obstacle of a world file, and gives its number.
    fn add_obstacle(&self, py: Python<'_>, text: &str) -> PyResult<usize> {
        let mut file = World::from_json(text, &kinds()).map_err(value_error)?;
        self.edit(py, |world| {
            world.add(file.remove(0))?;
            let (numbers, next) = &mut *lock(&self.numbers);
            numbers.push(*next);
            *next += 1;
            Ok(*next - 1)
        })
    }

    fn remove_obstacle(&self, py: Python<'_>, number: usize) -> PyResult<()> {
        self.edit(py, |world| {
            let numbers = &mut lock(&self.numbers).0;
            let index = numbers.binary_search(&number).ok();
            let index = index.with_context(|| format!("there is no obstacle {number}"))?;
            world.remove(index);
            numbers.remove(index);
            Ok(())
        })
    }

    fn path(
        &self,
        py: Python<'_>,
        stops: Stops,
        choices: Choices,
        movement: Option<Movement>,
    ) -> PyResult<Option<Route>> {
        let (plan, question) = self.plan(py, stops, choices, movement)?;
        self.route(plan, question).map_err(exception)
    }

    fn status(
        &self,
        py: Python<'_>,
        stops: Stops,
        tick: Option<u64>,
        movement: Option<Movement>,
    ) -> PyResult<&'static str> {
        let (plan, _) = self.plan(py, stops, (false, false, false, tick), movement)?;
        Ok(plan.status())
    }

    fn paths(
        &self,
        py: Python<'_>,
        pairs: Vec<(Place, Place)>,
        choices: Choices,
        movement: Option<Movement>,
    ) -> PyResult<Vec<Option<Route>>> {
        let travel = self.travel(movement)?;
        let at =
            |index, error: anyhow::Error| exception(error.context(format!("at index {index}")));
        let question = |(index, (start, objective))| {
            py.check_signals()?;
            let stops = Some((start, vec![objective], Vec::new()));
            (self.question(stops, travel, choices)).map_err(|error| at(index, error))
        };
        let questions: PyResult<Vec<_>> = pairs.into_iter().enumerate().map(question).collect();
        let questions = questions?;
        let queries: Vec<_> = questions.iter().filter_map(Scene::query).collect();
        let plans = self.search(py, travel, usize::MAX, |planner, watch| {
            batch::plans(planner, &queries, Effort::default().threads, watch)
        })?;
        let plans = plans.map_err(|(index, error)| at(index, search_fault(error)))?;
        let answered = plans.into_iter().zip(questions).enumerate();
        answered
            .map(|(index, (plan, question))| {
                self.route(plan, question).map_err(|error| at(index, error))
            })
            .collect()
    }

    fn distances<'py>(
        &self,
        py: Python<'py>,
        starts: Vec<Place>,
        limit: Option<f64>,
        movement: Option<Movement>,
    ) -> PyResult<Field<'py>> {
        let starts = self.places.all_on_grid(&starts).map_err(exception)?;
        let units = self.places.units;
        let limit = limit.map(|limit| units.length(limit));
        let costs = self.search(py, self.travel(movement)?, 1, |planner, watch| {
            planner.distances(&starts, limit, watch)
        })?;
        field(py, costs.map_err(search_fault).map_err(exception)?, units)
    }

    fn flow(
        &self,
        py: Python<'_>,
        goals: PyReadonlyArray2<'_, f64>,
        values: Vec<f64>,
        limit: Option<f64>,
        movement: Option<Movement>,
    ) -> PyResult<Flow> {
        let (places, length) = (self.places, |given: f64| self.places.units.length(given));
        let goals = places.read(&goals)?.into_iter();
        let (goals, limit) = (
            Vec::from_iter(goals.zip(values.into_iter().map(length))),
            limit.map(length),
        );
        let flow = self.search(py, self.travel(movement)?, 1, |planner, watch| {
            planner.flow(&goals, limit, watch)
        })?;
        let flow = flow.map_err(search_fault).map_err(exception)?;
        Ok(Flow { flow, places })
    }

    fn directions(
        &self,
        py: Python<'_>,
        place: Place,
        tick: Option<u64>,
        movement: Option<Movement>,
    ) -> PyResult<Option<Vec<String>>> {
        let cell = self.places.on_grid(place).map_err(exception)?;
        let (planner, travel) = (self.planner.handle(py), self.travel(movement)?);
        let headings = py.detach(|| {
            let mut planner = lock(&planner);
            planner.set_travel(travel)?;
            planner.headings_at(cell, tick.unwrap_or(self.rest.tick))
        });
        let headings = headings.map_err(search_fault).map_err(exception)?;
        Ok(headings.map(|headings| headings.iter().map(ToString::to_string).collect()))
    }

    fn explain(
        &self,
        py: Python<'_>,
        stops: Stops,
        tick: Option<u64>,
        movement: Option<Movement>,
    ) -> PyResult<Option<Explanation>> {
        let question = self.question(stops, self.travel(movement)?, (false, false, false, tick));
        let (scene, (numbers, _)) = (
            self.in_world(py, &question.map_err(exception)?),
            self.numbers(),
        );
        let why = interruptibly(py, |cancel| scene.explain(cancel))?;
        Ok(why.map_err(search_fault).map_err(exception)?.map(|why| {
            let removals = why.removals.iter();
            let removals =
                removals.map(|one| (numbers[one.obstacle], self.places.units.cost(one.cost).0));
            let barrier = why.barrier.iter().map(|&index| numbers[index]);
            let smallest = why.smallest.iter().flat_map(|set| &set.obstacles);
            let smallest = smallest.map(|&index| numbers[index]).collect();
            (
                barrier.collect(),
                removals.collect(),
                why.complete,
                smallest,
            )
        }))
    }

    /// The chokepoints, as a world file has cells.
    fn chokepoints(
        &self,
        py: Python<'_>,
        stops: Stops,
        movement: Option<Movement>,
    ) -> PyResult<Vec<[i64; 2]>> {
        let question = self
            .question(stops, self.travel(movement)?, Choices::default())
            .map_err(exception)?;
        let scene = self.in_world(py, &question);
        let cells = interruptibly(py, |cancel| {
            scene.chokepoints(Watch::default().cancelled_by(cancel))
        })?;
        let cells = cells.map_err(search_fault).map_err(exception)?;
        Ok(cells.into_iter().map(|cell| [cell.x, cell.y]).collect())
    }

    fn set_glass(&self, py: Python<'_>, places: Vec<Place>) -> PyResult<()> {
        let cells = self.places.all_on_grid(&places).map_err(exception)?;
        let panes = cells.iter().map(|&cell| (cell, Tile::Glass));
        (self.planner.change(py, |planner| planner.set_tiles(panes))).map_err(value_error)
    }

    fn visible<'py>(
        &self,
        py: Python<'py>,
        place: Place,
        view: ViewArguments,
        tick: Option<u64>,
    ) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let eye = self.places.on_grid(place).map_err(exception)?;
        let view = view.into_view(self.places.units).map_err(value_error)?;
        let no_box = || exception(search_fault(SearchError::NeedsBox("what is visible")));
        let window = (self.places.grid.or(self.rest.travel.within)).ok_or_else(no_box)?;
        let (world, tick) = (self.planner.world(py), tick.unwrap_or(self.rest.tick));
        let seen = py.detach(|| world.visible_in(window, eye, view, tick));
        let shape = [window.height(), window.width()].map(|length| length as usize);
        PyArray1::from_vec(py, seen.map_err(value_error)?).reshape(shape)
    }

    fn sees(&self, py: Python<'_>, places: [Place; 2], tick: Option<u64>) -> PyResult<bool> {
        let cells = self.places.all_on_grid(&places).map_err(exception)?;
        let (world, tick) = (self.planner.world(py), tick.unwrap_or(self.rest.tick));
        (py.detach(|| world.sees(cells[0], cells[1], tick))).map_err(value_error)
    }
}

impl Planner {
    fn of(mut scene: Scene, metres: bool, movement: Movement) -> Result<Self> {
        let refusal = |cause| Syntax::Python.refusal(cause);
        let places = Places {
            units: Units::of(&scene, metres).map_err(refusal)?,
            grid: scene.world.grid().map(Grid::bounds),
        };
        scene.travel = movement.replace_in(&scene, places)?;
        let count = scene.world.obstacles().len();
        let planner = SharedPlanner::new(scene.planner().map_err(bad_input)?);
        scene.world = World::default();
        Ok(Self {
            planner,
            rest: scene,
            numbers: Mutex::new(((0..count).collect(), count)),
            places,
        })
    }

    /// The planner's way of moving, with the arguments of one call in place of its own.
    fn travel(&self, movement: Option<Movement>) -> PyResult<Travel> {
        let given = movement.map(|movement| movement.replace_in(&self.rest, self.places));
        given.unwrap_or(Ok(self.rest.travel)).map_err(exception)
    }

    /// A whole scene: the rest of one, in the planner's world.
    fn in_world(&self, py: Python<'_>, rest: &Scene) -> Scene {
        let mut scene = rest.clone();
        scene.world = self.planner.world(py);
        scene
    }

    /// Changes the obstacles.
    fn edit<T: Send>(
        &self,
        py: Python<'_>,
        change: impl FnOnce(&mut World) -> Result<T> + Send,
    ) -> PyResult<T> {
        let edit = |planner: &mut planner::Planner| {
            let mut world = planner.world().clone();
            // Once the old planner is gone, the world can change without being copied.
            *planner = planner::Planner::new(&World::default());
            let result = change(&mut world);
            *planner = planner::Planner::with_travel(&world, self.rest.travel)?;
            result
        };
        self.planner.change(py, edit).map_err(value_error)
    }

    /// A question, as a scene without a world. It has a start and an objective.
    fn question(
        &self,
        stops: Stops,
        travel: Travel,
        (nearest, fewest_turns, least_seen, tick): Choices,
    ) -> Result<Scene> {
        let (mut scene, places) = (self.rest.clone(), self.places);
        scene.travel = travel;
        scene.nearest |= nearest;
        scene.fewest_turns |= fewest_turns;
        scene.least_seen |= least_seen;
        scene.tick = tick.unwrap_or(scene.tick);
        if let Some((start, objectives, via)) = stops {
            // The nearest cell may be wanted to an objective that is outside the grid.
            let grid = places.grid.filter(|_| !scene.nearest);
            scene.start = Some(places.on_grid(start)?);
            scene.objectives = Places { grid, ..places }.all_on_grid(&objectives)?;
            scene.via = places.all_on_grid(&via)?;
            let all = [start].into_iter().chain(via).chain(objectives);
            let metres = places.units.georeference();
            scene.points = all
                .map_while(|(x, y)| Some(metres?.point_at(x, y)))
                .collect();
        }
        ensure!(
            scene.query().is_some(),
            bad_input("give a start and an objective")
        );
        Ok(scene)
    }

    /// The answer to one question, and that question.
    fn plan(
        &self,
        py: Python<'_>,
        stops: Stops,
        choices: Choices,
        movement: Option<Movement>,
    ) -> PyResult<(Plan, Scene)> {
        let travel = self.travel(movement)?;
        let question = (self.question(stops, travel, choices)).map_err(exception)?;
        let query = question.query().expect("it has both ends");
        let plan = self.search(py, travel, question.via.len() + 1, |planner, watch| {
            planner.prepare_as_it_pays(None, watch)?;
            planner.route(&query.watch(watch))
        })?;
        let plan = plan.map_err(search_fault).map_err(exception)?;
        Ok((plan, question))
    }

    /// The route of a plan. To give none would claim that there is none, so not knowing is an error.
    fn route(&self, plan: Plan, question: Scene) -> Result<Option<Route>> {
        if let Plan::Unknown { tick } = plan {
            bail!("the status is unknown: the search reached its limit of work at tick {tick}");
        }
        let units = self.places.units;
        Ok(plan.route().is_some().then_some(Route {
            plan,
            question,
            units,
        }))
    }

    /// Runs up to `searches` searches of the whole world, in such a way that Ctrl-C is heard.
    fn search<T: Send>(
        &self,
        py: Python<'_>,
        travel: Travel,
        searches: usize,
        work: impl FnOnce(&mut planner::Planner, Watch<'_>) -> T + Send,
    ) -> PyResult<T> {
        let is_small = |grid: Rect| grid.area().saturating_mul(searches as u64) <= CELLS_IN_PLACE;
        let is_small = self.places.grid.is_some_and(is_small);
        let planner = self.planner.handle(py);
        let work = |planner: &mut planner::Planner, watch: Watch<'_>| {
            planner.set_travel(travel).map(|()| work(planner, watch))
        };
        let in_place = py.detach(|| match planner.try_lock() {
            Ok(mut planner) if is_small && planner.world().obstacles().is_empty() => {
                Ok(work(&mut planner, Watch::default()))
            }
            _ => Err(work),
        });
        let outcome = in_place.or_else(|work| {
            let watched = |cancel: &AtomicBool| {
                work(&mut lock(&planner), Watch::default().cancelled_by(cancel))
            };
            interruptibly(py, watched)
        });
        outcome?.map_err(|cause| exception(Syntax::Python.refusal(cause)))
    }
}
