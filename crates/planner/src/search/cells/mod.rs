//! The searches that go cell by cell, and so can answer any question on any surface.

mod a_star;
mod bucket_queue;
mod dijkstra;
mod landmarks;
mod shortest_paths;
mod turns;

pub(crate) use dijkstra::{Way, field};
pub(crate) use landmarks::Landmarks;

use self::a_star::AStar;
use self::shortest_paths::ShortestPaths;
use self::turns::Legs;
use super::preprocessing::Work;
use super::surface::Surface;
use crate::{Cell, Moves, Route, SearchError, Watch};

/// Tables that one thread reuses for its searches. All the cells that it is given must be open.
#[derive(Default)]
pub(crate) struct Cells {
    search: AStar,
}

impl Cells {
    /// The first of the best routes to any of the objectives, in dictionary order.
    pub(crate) fn route(
        &mut self,
        surface: &Surface,
        landmarks: Option<&Landmarks>,
        start: Cell,
        objectives: &[Cell],
        watch: Watch<'_>,
    ) -> Result<Option<Route>, SearchError> {
        let (origin, mut bounds) = (surface.position(start), None);
        if let Some(landmarks) = landmarks {
            let mut ends = objectives.iter().map(|&end| surface.position(end));
            let Some(end) = ends.find(|&end| !landmarks.separate(origin, end)) else {
                return Ok(None);
            };
            bounds = Some(landmarks.bounds(origin, end));
        }
        let (weights, ends) = ((surface, surface.scale()), (start, objectives));
        let paths = ShortestPaths::find(&mut self.search, weights, bounds, ends, watch)?;
        Ok(paths.map(|paths| surface.priced(paths.first_route())))
    }

    /// What landmarks would have saved the last search: about half.
    pub(crate) fn saving(&self, surface: &Surface) -> Work {
        self.search.expanded * cell_work(surface) / 2
    }

    /// Of the cheapest routes through the waypoints to any of the objectives, one that turns least.
    pub(crate) fn straightest_route(
        &mut self,
        surface: &Surface,
        start: Cell,
        via: &[Cell],
        objectives: &[Cell],
        watch: Watch<'_>,
    ) -> Result<Option<Route>, SearchError> {
        let mut legs = Legs::new(start, surface.moves(), surface.len());
        let starts = std::iter::once(start).chain(via.iter().copied());
        for ends in starts.zip(via.chunks(1).chain([objectives])) {
            match ShortestPaths::find(
                &mut self.search,
                (surface, surface.cost_scale()),
                None,
                ends,
                watch,
            )? {
                Some(paths) => legs.add(&paths, watch)?,
                None => return Ok(None),
            }
        }
        Ok(Some(surface.priced(legs.into_route())))
    }
}

/// The work of expanding a cell on the way to a start.
fn cell_work(surface: &Surface) -> Work {
    match surface.moves() {
        Moves::Four => 20,
        _ => 32,
    }
}

/// The work of searching outward over the whole surface, and noting the weights.
fn flood_work(surface: &Surface) -> Work {
    surface.open_cells() * cell_work(surface) * 2 / 3 + 3 * surface.len() as Work
}
