//! The map as the page draws it: areas as a raster, and all else as points and lines, so that the
//! page can pan and zoom by itself.

use gridwright_planner::{Cell, Door, Key, Lookout, Movement, Placed, Rect, Route, Sight, World};
use serde::Serialize;

use super::MapController;
use crate::map::Marker;
use crate::map::canvas::culprits;
use crate::map::raster::{Cover, Raster};

/// The most figures that are drawn. Beyond that they would only hide each other.
const MOST_FIGURES: usize = 2000;

type Point = [f64; 2];

/// All that lies over the ground.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Drawing {
    cover: Raster,
    figures: Vec<Figure>,
    route: Vec<Point>,
    /// The route that a removal would open.
    opened: Vec<Point>,
    /// The first and the last cell that the tool is about to paint.
    outline: Option<[Point; 2]>,
    cursor: Point,
}

/// A small picture in a cell.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Figure {
    /// The name of an obstacle's kind, of a marker, or of a state such as `open door`.
    kind: &'static str,
    at: Point,
    /// Degrees clockwise from north.
    facing: Option<f64>,
    patrol: Vec<Point>,
}

fn point(cell: Cell) -> Point {
    [cell.x as f64, cell.y as f64]
}

/// The first and the last cell of a box.
pub(crate) fn corners(area: Rect) -> [Point; 2] {
    [area.top_left(), area.bottom_right()].map(point)
}

fn figure(kind: &'static str, cell: Cell) -> Figure {
    let at = point(cell);
    Figure {
        kind,
        at,
        ..Figure::default()
    }
}

impl MapController {
    /// What lies over the ground in the viewport.
    pub fn drawing(&self) -> Drawing {
        let world = self.shown();
        let obstacles = world.obstacles().iter();
        let things = obstacles.filter_map(|one| self.figure_of(one));
        let mut figures = Vec::from_iter(things.take(MOST_FIGURES));
        let waits = self.route().into_iter().flat_map(Route::waits);
        figures.extend(waits.map(|(cell, _)| figure("wait", cell)));
        for (marker, cell) in self.markers() {
            figures.push(match marker {
                Marker::Start => figure("start", cell),
                Marker::Waypoint(_) => figure("waypoint", cell),
                Marker::Objective(_) => figure("objective", cell),
            });
        }
        let start = self.scene().start;
        let agent = self.agent().filter(|&(cell, _)| Some(cell) != start);
        figures.extend(agent.map(|(cell, seen)| figure(if seen { "seen" } else { "agent" }, cell)));
        let opened = self.search.why.as_ref().and_then(|why| why.opened.as_ref());
        Drawing {
            cover: Raster::new(self.viewport, &self.cover(&world)),
            figures,
            route: self.route().map(Route::points).unwrap_or_default(),
            opened: opened.map(Route::points).unwrap_or_default(),
            outline: self.painted_area().map(|(_, area)| corners(area)),
            cursor: point(self.cursor),
        }
    }

    /// The figure of an obstacle that stands in one cell, if it or its patrol is in view.
    fn figure_of(&self, obstacle: &Placed) -> Option<Figure> {
        let (area, tick) = (obstacle.extent().finite_part(), self.tick());
        let is_small = area.top_left() == area.bottom_right();
        let cell = obstacle.origin().or(is_small.then_some(area.top_left()))?;
        let mut found = figure(obstacle.kind().name(), cell);
        if let Some(lookout) = obstacle.downcast::<Lookout>() {
            found.facing = Some(lookout.pose(tick).facing);
            found.patrol = lookout.stops().iter().copied().map(point).collect();
        } else if let Some(door) = obstacle.downcast::<Door>() {
            let has_key = obstacle
                .value("key")
                .is_some_and(|key| !key.to_string().is_empty());
            found.kind = match (has_key, door.is_open(tick)) {
                (true, _) => "locked door",
                (_, true) => "open door",
                _ => "door",
            };
        } else if let (Some(_), Some(route)) = (obstacle.downcast::<Key>(), self.route()) {
            let mut ticks = self.scene().tick..=tick;
            ticks
                .all(|tick| route.cell_at(tick) != cell)
                .then_some(())?;
        }
        (found.patrol.len() > 1 || self.viewport.shows(cell)).then_some(found)
    }

    fn cover(&self, world: &World) -> Vec<u8> {
        let viewport = self.viewport;
        let mut codes = vec![Cover::Nothing as u8; viewport.spots().count()];
        if let Some(is_closed) = self.closed_ground() {
            for (code, spot) in codes.iter_mut().zip(viewport.spots()) {
                if is_closed(spot) {
                    *code = Cover::Closed as u8;
                }
            }
        }
        let mut lay = |layer: &World, code_of: &dyn Fn(&Placed) -> u8| {
            let table = Vec::from_iter(layer.obstacles().iter().map(code_of));
            for (code, (_, sight)) in codes.iter_mut().zip(viewport.sights(layer)) {
                if let Sight::Obstacle(index) = sight {
                    *code = table[index];
                }
            }
        };
        let mut obstacles = world.clone();
        obstacles.set_grid(None);
        lay(&obstacles, &|one| match one.downcast::<Lookout>() {
            Some(_) => Cover::View as u8,
            None if one.kind().needs_box() => Cover::Nothing as u8,
            None => Cover::of_obstacle(one.kind().colour(), one.movement() != Movement::Blocked),
        });
        if let Some(why) = &self.search.why {
            let [barrier, removal] = culprits(world, why, self.search.visited.unwrap_or(0));
            lay(&barrier, &|_| Cover::Barrier as u8);
            lay(&removal, &|_| Cover::Removal as u8);
        }
        (self.placed_obstacle()).inspect(|(_, alone)| lay(alone, &|_| Cover::Preview as u8));
        codes
    }
}
