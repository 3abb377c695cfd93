//! The route planner.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::{Result, ensure};
use gridwright_app::advice::Syntax;
use gridwright_app::batch;
use gridwright_app::fault::bad_input;
use gridwright_app::map::{Units, kinds, report};
use gridwright_engine::Effort;
use gridwright_planner::{
    self as planner, Grid, Legend, Plan, ReadOptions, Rect, Scene, Tile, Watch, World,
};
use gridwright_store::replace::{FileKind, OutputFile};
use gridwright_store::worlds::{self, LoadOptions};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use crate::calls::{exception, interruptibly, os_error, search_fault, value_error};
use crate::costs::Costs;
use crate::places::{Place, Places};
use crate::route::Route;
use crate::shared::{SharedPlanner, lock};

/// Searches of so many cells of a plain grid end before Ctrl-C would be missed, so they run on the
/// caller's thread.
const CELLS_IN_PLACE: u64 = 1 << 18;

/// The moves, the margin and the box, as far as they were given.
type Movement = (Option<String>, Option<f64>, Option<(Place, Place)>);
/// The start, the objectives and the waypoints. Without them, the scene's own are taken.
type Stops = Option<(Place, Vec<Place>, Vec<Place>)>;
/// Symbols of a grid, each with its X and Y.
type Marked = Vec<(String, [i64; 2])>;
/// The barrier, each removal with its cost, and whether those are all.
type Explanation = (Vec<usize>, Vec<(usize, f64)>, bool);
/// The costs of a box, and the row and the column of its top-left cell.
type Field<'py> = (Bound<'py, PyArray2<f64>>, (i64, i64));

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
    #[pyo3(get)]
    places: Places,
}

#[pymethods]
impl Planner {
    #[new]
    fn new(costs: Option<Costs<'_>>, movement: Movement) -> PyResult<Self> {
        let (mut scene, grid) = (Scene::default(), costs.as_ref().map(Costs::grid));
        scene.world.set_grid(grid.transpose()?);
        Self::of(scene, false, movement).map_err(exception)
    }

    #[staticmethod]
    fn check_shape(rows: u64, cols: u64) -> PyResult<()> {
        Grid::check_size(cols, rows).map_err(value_error)
    }

    #[staticmethod]
    fn is_grid_file(py: Python<'_>, file: PathBuf) -> bool {
        py.detach(|| worlds::is_grid_file(&file))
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
            let loaded = worlds::load(world.as_deref(), grid.as_deref(), &options)?;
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
    fn from_json(py: Python<'_>, text: &str, metres: bool) -> PyResult<Self> {
        let scene = py.detach(|| Scene::from_json(text, &kinds()));
        Self::of(scene.map_err(value_error)?, metres, Movement::default()).map_err(exception)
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

    /// The obstacles alone, as a world file.
    fn obstacles(&self, py: Python<'_>) -> String {
        let mut world = World::default();
        world.take_obstacles_from(self.planner.world(py));
        py.detach(|| world.to_json())
    }

    /// Adds the one obstacle of a world file, and gives its index.
    fn add_obstacle(&self, py: Python<'_>, text: &str) -> PyResult<usize> {
        let mut file = World::from_json(text, &kinds()).map_err(value_error)?;
        self.edit(py, |world| {
            world.add(file.remove(0))?;
            Ok(world.obstacles().len() - 1)
        })
    }

    fn remove_obstacle(&self, py: Python<'_>, index: usize) -> PyResult<()> {
        self.edit(py, |world| {
            let count = world.obstacles().len();
            ensure!(
                index < count,
                "there is no obstacle {index}: there are {count}"
            );
            world.remove(index);
            Ok(())
        })
    }

    fn path(
        &self,
        py: Python<'_>,
        stops: Stops,
        nearest: bool,
        fewest_turns: bool,
    ) -> PyResult<Option<Route>> {
        let question = self
            .question(stops, nearest, fewest_turns)
            .map_err(exception)?;
        let query = question.query().expect("it has both ends");
        let plan = self.search(py, question.via.len() + 1, |planner, watch| {
            planner.prepare_as_it_pays(None, watch)?;
            planner.route(&query.watch(watch))
        })?;
        Ok(self.route(plan.map_err(search_fault).map_err(exception)?, question))
    }

    fn paths(
        &self,
        py: Python<'_>,
        pairs: Vec<(Place, Place)>,
        nearest: bool,
        fewest_turns: bool,
    ) -> PyResult<Vec<Option<Route>>> {
        let at =
            |index, error: anyhow::Error| exception(error.context(format!("at index {index}")));
        let question = |(index, (start, objective))| {
            py.check_signals()?;
            let stops = Some((start, vec![objective], Vec::new()));
            (self.question(stops, nearest, fewest_turns)).map_err(|error| at(index, error))
        };
        let questions: PyResult<Vec<_>> = pairs.into_iter().enumerate().map(question).collect();
        let questions = questions?;
        let queries: Vec<_> = questions.iter().filter_map(Scene::query).collect();
        let plans = self.search(py, usize::MAX, |planner, watch| {
            batch::plans(planner, &queries, Effort::default().threads, watch)
        })?;
        let plans = plans.map_err(|(index, error)| at(index, search_fault(error)))?;
        let answered = plans.into_iter().zip(questions);
        Ok(answered
            .map(|(plan, question)| self.route(plan, question))
            .collect())
    }

    fn distances<'py>(
        &self,
        py: Python<'py>,
        starts: Vec<Place>,
        limit: Option<f64>,
    ) -> PyResult<Field<'py>> {
        let starts = self.places.all_on_grid(&starts).map_err(exception)?;
        let units = self.places.units;
        let limit = limit.map(|limit| units.length(limit));
        let field = self.search(py, 1, |planner, watch| {
            planner.distances(&starts, limit, watch)
        })?;
        let field = field.map_err(search_fault).map_err(exception)?;
        let (bounds, mut costs) = (field.bounds(), field.into_costs());
        if units != Units::Cells {
            py.detach(|| {
                costs
                    .iter_mut()
                    .for_each(|cost| *cost = units.cost(*cost).0)
            });
        }
        let shape = [bounds.height(), bounds.width()].map(|length| length as usize);
        let corner = (bounds.top_left().y, bounds.top_left().x);
        Ok((PyArray1::from_vec(py, costs).reshape(shape)?, corner))
    }

    fn directions(&self, py: Python<'_>, place: Place) -> PyResult<Option<Vec<String>>> {
        let cell = self.places.on_grid(place).map_err(exception)?;
        let planner = self.planner.handle(py);
        let headings = py.detach(|| lock(&planner).headings(cell));
        let headings = headings.map_err(search_fault).map_err(exception)?;
        Ok(headings.map(|headings| headings.iter().map(ToString::to_string).collect()))
    }

    fn explain(&self, py: Python<'_>, stops: Stops) -> PyResult<Option<Explanation>> {
        let question = self.question(stops, false, false).map_err(exception)?;
        let scene = self.in_world(py, &question);
        let why = interruptibly(py, |cancel| scene.explain(cancel))?;
        Ok(why.map_err(search_fault).map_err(exception)?.map(|why| {
            let removals = why.removals.iter();
            let removals = removals.map(|one| (one.obstacle, self.places.units.cost(one.cost).0));
            (why.barrier, removals.collect(), why.complete)
        }))
    }
}

impl Planner {
    fn of(mut scene: Scene, metres: bool, (moves, margin, within): Movement) -> Result<Self> {
        let refusal = |cause| Syntax::Python.refusal(cause);
        let places = Places {
            units: Units::of(&scene, metres).map_err(refusal)?,
            grid: scene.world.grid().map(Grid::bounds),
        };
        if let Some(moves) = moves {
            scene.travel.moves = moves.parse().map_err(bad_input)?;
        }
        if let Some(margin) = margin {
            let cells = places.units.margin(margin, scene.georeference.is_some());
            scene.travel.margin = cells.map_err(refusal)?;
        }
        if let Some((first, second)) = within {
            scene.travel.within = Some(Rect::spanning(places.cell(first)?, places.cell(second)?));
        }
        let planner = SharedPlanner::new(scene.planner().map_err(bad_input)?);
        scene.world = World::default();
        Ok(Self {
            planner,
            rest: scene,
            places,
        })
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
    fn question(&self, stops: Stops, nearest: bool, fewest_turns: bool) -> Result<Scene> {
        let (mut scene, places) = (self.rest.clone(), self.places);
        scene.nearest |= nearest;
        scene.fewest_turns |= fewest_turns;
        if let Some((start, objectives, via)) = stops {
            // The nearest cell may be wanted to an objective that is outside the grid.
            let grid = places.grid.filter(|_| !scene.nearest);
            scene.start = Some(places.on_grid(start)?);
            scene.objectives = Places { grid, ..places }.all_on_grid(&objectives)?;
            scene.via = places.all_on_grid(&via)?;
        }
        ensure!(
            scene.query().is_some(),
            bad_input("give a start and an objective")
        );
        Ok(scene)
    }

    fn route(&self, plan: Plan, question: Scene) -> Option<Route> {
        let units = self.places.units;
        plan.route().is_some().then_some(Route {
            plan,
            question,
            units,
        })
    }

    /// Runs up to `searches` searches of the whole world, in such a way that Ctrl-C is heard.
    fn search<T: Send>(
        &self,
        py: Python<'_>,
        searches: usize,
        work: impl FnOnce(&mut planner::Planner, Watch<'_>) -> T + Send,
    ) -> PyResult<T> {
        let is_small = |grid: Rect| grid.area().saturating_mul(searches as u64) <= CELLS_IN_PLACE;
        let is_small = self.places.grid.is_some_and(is_small);
        let planner = self.planner.handle(py);
        let in_place = py.detach(|| match planner.try_lock() {
            Ok(mut planner) if is_small && planner.world().obstacles().is_empty() => {
                Ok(work(&mut planner, Watch::default()))
            }
            _ => Err(work),
        });
        in_place.or_else(|work| {
            let watched = |cancel: &AtomicBool| {
                work(&mut lock(&planner), Watch::default().cancelled_by(cancel))
            };
            interruptibly(py, watched)
        })
    }
}
