//! The searches that go cell by cell, and so can answer any question on any surface.

mod a_star;
mod bucket_queue;
mod dijkstra;
mod landmarks;
mod overlay;
mod shortest_paths;
mod turns;

pub(crate) use dijkstra::{Way, field, flood_work};
pub(crate) use landmarks::Landmarks;
pub(crate) use overlay::Overlay;

use self::a_star::AStar;
use self::dijkstra::{Outward, cell_work};
use self::overlay::PortalSearch;
use self::shortest_paths::ShortestPaths;
use self::turns::{Legs, direct_route};
use super::preprocessing::Work;
use super::surface::Surface;
use crate::{Cell, Route, SearchError, Watch};

/// Tables that one thread reuses for its searches. All the cells that it is given must be open.
#[derive(Default)]
pub(crate) struct Cells {
    search: AStar,
    portals: PortalSearch,
    goal: Goal,
    /// What the last search took.
    pub(crate) work: Work,
}

/// The objectives of the latest searches. Once those have taken a part of the work of a search over
/// the whole surface, one such search answers all further starts.
#[derive(Default)]
struct Goal {
    revision: u64,
    objectives: Vec<Cell>,
    work: Work,
    /// Whether the labels hold the weight from every cell.
    is_flooded: bool,
}

impl Cells {
    /// The first of the best routes to any of the objectives, in dictionary order.
    pub(crate) fn route(
        &mut self,
        surface: &Surface,
        (overlay, landmarks): (Option<&Overlay>, Option<&Landmarks>),
        start: Cell,
        objectives: &[Cell],
        watch: Watch<'_>,
    ) -> Result<Option<Route>, SearchError> {
        let (goal, search) = (&mut self.goal, &mut self.search);
        if goal.revision != surface.revision() || goal.objectives != objectives {
            objectives.clone_into(&mut goal.objectives);
            (goal.revision, goal.work, goal.is_flooded) = (surface.revision(), 0, false);
        }
        if let (Some(overlay), &[end], false) = (overlay, objectives, goal.is_flooded)
            && let Some(route) =
                (self.portals).route((surface, overlay), search, [start, end], watch)?
        {
            self.work = 0;
            return Ok(route);
        }
        let (origin, scale) = (surface.position(start), surface.scale());
        if !goal.is_flooded && 2 * goal.work > flood_work(surface) {
            let sources = &mut objectives.iter().map(|&end| (surface.position(end), 0.0));
            let everywhere = Outward::<true>(f64::INFINITY);
            search.run(surface, scale, sources, &everywhere, watch)?;
            goal.is_flooded = true;
        }
        let paths = if goal.is_flooded {
            ShortestPaths::of(search, (surface, scale), origin)
        } else {
            let bounds = landmarks.map(|it| it.bounds(origin, surface.position(objectives[0])));
            ShortestPaths::find(search, (surface, scale), bounds, (start, objectives), watch)?
        };
        let route = paths.map(|paths| surface.priced(paths.first_route()));
        self.work = if goal.is_flooded {
            0
        } else {
            search.expanded * cell_work(surface)
        };
        goal.work += self.work;
        Ok(route)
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
        if let ([], &[end]) = (via, objectives)
            && let Some(route) = direct_route(surface, start, end)
        {
            return Ok(Some(surface.priced(route)));
        }
        self.goal = Goal::default();
        let mut legs = Legs::new(start, surface.moves(), surface.len());
        let scale = surface.cost_scale();
        let starts = std::iter::once(start).chain(via.iter().copied());
        for (leg, ends) in starts.zip(via.chunks(1).chain([objectives])).enumerate() {
            match ShortestPaths::find(&mut self.search, (surface, scale), None, ends, watch)? {
                Some(paths) => legs.add(&paths, leg == via.len(), watch)?,
                None => return Ok(None),
            }
        }
        Ok(Some(surface.priced(legs.into_route())))
    }
}
