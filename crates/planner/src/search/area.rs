//! Answers queries in a bounded part of a world, with the search that suits each.

use std::sync::{Arc, OnceLock};

use super::Query;
use super::cells::{self, Cells};
use super::corners::{self, Corners};
use super::surface::Surface;
use crate::{Cell, Moves, Plan, Route, RouteQuery, SearchError, Watch};

/// A surface, and what has been worked out about it.
#[derive(Clone)]
pub(crate) struct Area {
    surface: Surface,
    /// Whether ties must fall in dictionary order, which only the cell-by-cell search can do.
    is_strict: bool,
    corners: OnceLock<Option<Arc<Corners>>>,
}

/// Tables that one thread reuses for its queries.
#[derive(Default)]
pub(crate) struct Scratch {
    cells: Cells,
    corners: corners::Scratch,
}

impl Area {
    pub(crate) fn new(surface: Surface, is_strict: bool) -> Self {
        Self {
            surface,
            is_strict,
            corners: OnceLock::new(),
        }
    }

    pub(crate) fn surface(&self) -> &Surface {
        &self.surface
    }

    /// Takes the ground of a surface that covers a part of this one.
    pub(crate) fn patch(&mut self, part: &Surface) {
        self.surface.patch(part);
        self.corners = OnceLock::new();
    }

    pub(crate) fn prepare(&self) {
        self.corners().into_iter().for_each(Corners::prepare);
    }

    pub(crate) fn plan(
        &self,
        query: &RouteQuery<'_>,
        scratch: &mut Scratch,
    ) -> Result<Plan, SearchError> {
        let blocks = |cell: Cell| self.surface.blocks(cell);
        if let Some(refusal) = query.refusal(blocks) {
            return Ok(refusal);
        }
        let mut open = std::borrow::Cow::from(query.objectives());
        if open.iter().any(|&cell| blocks(cell)) {
            open.to_mut().retain(|&cell| !blocks(cell));
        }
        if !open.is_empty()
            && let Some(route) = self.route(query, &open, scratch)?
        {
            return Ok(Plan::Found(route));
        }
        if !query.nearest {
            return Ok(Plan::NoPath);
        }
        let last = query.via.last().copied().unwrap_or(query.start);
        let ends = cells::closest_reachable(&self.surface, last, query.objectives(), query.watch)?;
        Ok((self.route(query, &ends, scratch)?).map_or(Plan::NoPath, Plan::Nearest))
    }

    /// The route of a query to any of some open cells.
    fn route(
        &self,
        query: &RouteQuery<'_>,
        ends: &[Cell],
        scratch: &mut Scratch,
    ) -> Result<Option<Route>, SearchError> {
        let RouteQuery {
            start, via, watch, ..
        } = *query;
        if query.fewest_turns {
            return (scratch.cells).straightest_route(&self.surface, start, via, ends, watch);
        }
        if via.is_empty() {
            return self.leg(start, ends, watch, scratch);
        }
        let mut route = Route::at(start, self.surface.moves(), 0);
        for ends in via.chunks(1).chain([ends]) {
            match self.leg(route.end(), ends, watch, scratch)? {
                Some(leg) => route = route.followed_by(&leg),
                None => return Ok(None),
            }
        }
        Ok(Some(self.surface.priced(route)))
    }

    fn leg(
        &self,
        from: Cell,
        ends: &[Cell],
        watch: Watch<'_>,
        scratch: &mut Scratch,
    ) -> Result<Option<Route>, SearchError> {
        if let &[to] = ends
            && let Some(corners) = self.corners()
        {
            let path = corners.search(Query { from, to, watch }, &mut scratch.corners)?;
            return Ok(path.map(Route::from));
        }
        scratch.cells.route(&self.surface, from, ends, watch)
    }

    fn corners(&self) -> Option<&Corners> {
        let make = || {
            let (surface, window) = (&self.surface, self.surface.window());
            let suits = !self.is_strict
                && surface.is_plain()
                && surface.moves() == Moves::Four
                && window.top_left() == Cell::default()
                && window.width().max(window.height()) <= corners::SIDE_LIMIT;
            suits.then(|| Arc::new(Corners::new(surface)))
        };
        self.corners.get_or_init(make).as_deref()
    }
}
