//! Routes of straight legs at any angle.
//!
//! For a point on even ground [`shortest`] searches the [`visibility`] graph, whose edges [`sweep`]
//! finds. Anywhere else, [`smoothing`] straightens the best eight-way route.

mod body;
mod shortest;
mod smoothing;
mod sweep;
mod visibility;

pub(crate) use self::body::reaches_point;

use self::shortest::Shortest;
use super::preprocessing::QueriesLeft;
use super::subgoals::Scratch;
use super::surface::Surface;
use crate::lazy::Lazy;
use crate::polyline::{self, Polyline, Vertex};
use crate::{Cell, Rect, Route, RouteQuery, SearchError, Watch};

/// What is kept of a surface from one query to the next.
#[derive(Clone, Default)]
pub(super) struct AnyAngle {
    shortest: Lazy<Option<Shortest>>,
}

impl AnyAngle {
    /// Catches up with a part of the surface that has changed.
    pub(super) fn patch(&mut self, surface: &Surface, part: Rect) {
        (self.shortest).update(|shortest| shortest?.patched(surface, part).map(Some));
    }

    /// Prepares what is expected to pay. It tells whether routes are exact, and so need no other
    /// search.
    pub(super) fn prepare(
        &self,
        surface: &Surface,
        queries_left: QueriesLeft,
        watch: Watch<'_>,
    ) -> Result<bool, SearchError> {
        let shortest = self.shortest(surface, watch)?;
        shortest.map_or(Ok(false), |it| {
            it.prepare(queries_left, watch).map(|()| true)
        })
    }

    /// The route of a query to any of some open cells. `by_steps` finds an eight-way route from a
    /// cell to any of some others.
    pub(super) fn route(
        &self,
        surface: &Surface,
        query: &RouteQuery<'_>,
        ends: &[Cell],
        scratch: &mut Scratch,
        mut by_steps: impl FnMut(Cell, &[Cell], &mut Scratch) -> Result<Option<Route>, SearchError>,
    ) -> Result<Option<Route>, SearchError> {
        let (shortest, watch) = (self.shortest(surface, query.watch)?, query.watch);
        let mut places = query.vertices();
        let mut vertices = Vec::from_iter(places.next());
        let mut extend = |ends: &[Vertex]| {
            if let Some(shortest) = shortest {
                return shortest.extend(&mut vertices, ends, watch, &mut scratch.graph);
            }
            let from = vertices[vertices.len() - 1];
            let cells = Vec::from_iter(ends.iter().map(|end| end.cell));
            let Some(route) = by_steps(from.cell, &cells, scratch)? else {
                return Ok(false);
            };
            let to = ends.iter().copied().find(|end| end.cell == route.end());
            let turns = [from].into_iter().chain(route.corners().map(Vertex::from));
            vertices.extend(&smoothing::smooth(surface, turns.chain(to).collect(), watch)?[1..]);
            Ok(true)
        };
        for waypoint in places.by_ref().take(query.via.len()) {
            if !extend(&[waypoint])? {
                return Ok(None);
            }
        }
        // The ends are the open objectives, or else the reachable cells that are nearest to them.
        let ends: Vec<Vertex> = match query.objectives().contains(&ends[0]) {
            true => places.filter(|end| !surface.blocks(end.cell)).collect(),
            false => ends.iter().copied().map(Vertex::from).collect(),
        };
        if !extend(&ends)? {
            return Ok(None);
        }
        let cost = match shortest {
            Some(shortest) => shortest.cost * polyline::length(&vertices),
            None => smoothing::cost(surface, &vertices),
        };
        let is_exact = shortest.is_some();
        Ok(Some(Route::of_legs(Polyline { vertices, is_exact }, cost)))
    }

    #[inline]
    fn shortest(
        &self,
        surface: &Surface,
        watch: Watch<'_>,
    ) -> Result<Option<&Shortest>, SearchError> {
        let build = || Shortest::new(surface, watch);
        Ok(self.shortest.get_or_build(watch, build)?.as_ref())
    }
}
