//! Answers queries in a world with no grid and no box.

use std::collections::BTreeSet;

use super::Memory;
use crate::search::grid_search::GridSearch;
use crate::search::surface::{Medium, Surface};
use crate::search::{Query, far};
use crate::{Cell, Moves, Plan, Rect, Route, RouteQuery, SearchError, Travel, Watch, World};

/// A frame of up to this many cells is searched cell by cell, which breaks every tie in
/// dictionary order and takes well under a millisecond.
const SMALL_FRAME: u64 = 64 * 64;

/// The largest frame that is laid out as a grid, for the questions that need one.
const FRAME_LIMIT: u64 = 25_000_000;

/// An endless world's index, and the box around its finite parts.
pub(super) struct Endless {
    index: far::Index,
    bounds: Option<Rect>,
}

/// What a query on an endless world works with.
pub(super) struct Context<'a> {
    pub(super) world: &'a World,
    pub(super) travel: Travel,
    pub(super) memory: &'a mut Memory,
}

impl Endless {
    pub(super) fn new(world: &World, watch: Watch<'_>) -> Result<Self, SearchError> {
        Ok(Self {
            index: far::Index::new(world, watch)?,
            bounds: world.bounds(),
        })
    }

    pub(super) fn blocks(&self, cell: Cell) -> bool {
        self.index.blocks(cell)
    }

    pub(super) fn plan(
        &self,
        query: &RouteQuery<'_>,
        mut context: Context<'_>,
    ) -> Result<Plan, SearchError> {
        if query.nearest {
            return Err(SearchError::NeedsBox("the nearest reachable cell"));
        }
        if let Some(refusal) = query.refusal(|cell| self.blocks(cell)) {
            return Ok(refusal);
        }
        if query.fewest_turns || context.travel.moves != Moves::Four {
            let frame = self.frame(query.start, query.places());
            if frame.area() > FRAME_LIMIT {
                return Err(SearchError::NeedsBox(match query.fewest_turns {
                    true => "the fewest turns across more than 25,000,000 cells",
                    false => "diagonal steps or legs across more than 25,000,000 cells",
                }));
            }
            return context.plan_in(frame, query);
        }
        let mut route: Option<Route> = None;
        for ends in query.via.chunks(1).chain([query.objectives()]) {
            let from = route.as_ref().map_or(query.start, Route::end);
            route = match (route, self.leg(from, ends, query.watch, &mut context)?) {
                (_, None) => return Ok(Plan::NoPath),
                (None, leg) => leg,
                (Some(route), Some(leg)) => Some(route.followed_by(&leg)),
            };
        }
        Ok(route.map_or(Plan::NoPath, Plan::Found))
    }

    /// A path that leaves this frame can be cut short along its side, unless a cone crosses there,
    /// and such a cone cannot be walked round.
    fn frame(&self, start: Cell, places: impl Iterator<Item = Cell>) -> Rect {
        let parts = places.map(Rect::from).chain(self.bounds);
        parts.fold(start.into(), Rect::union).grown(1)
    }

    /// The best route of straight steps from an open cell to any of some others.
    fn leg(
        &self,
        from: Cell,
        ends: &[Cell],
        watch: Watch<'_>,
        context: &mut Context<'_>,
    ) -> Result<Option<Route>, SearchError> {
        let frame = self.frame(from, ends.iter().copied());
        if frame.area() <= SMALL_FRAME {
            return match context.plan_in(frame, &RouteQuery::to_any(from, ends).watch(watch))? {
                Plan::Found(route) => Ok(Some(route)),
                _ => Ok(None),
            };
        }
        let mut ends = ends.to_vec();
        ends.sort_by_key(|&end| from.steps_to(end));
        let mut best: Option<Route> = None;
        for to in ends.into_iter().filter(|&end| !self.blocks(end)) {
            if (best.as_ref()).is_some_and(|best| best.cost() < from.steps_to(to) as f64) {
                break;
            }
            let frame = self.frame(from, [to].into_iter());
            let Some(route) = far::search(&self.index, frame, Query { from, to, watch })? else {
                continue;
            };
            let is_better = |best: &Route| match route.cost() == best.cost() {
                true => slow_cells(context.world, &route) < slow_cells(context.world, best),
                false => route.cost() < best.cost(),
            };
            if best.as_ref().is_none_or(is_better) {
                best = Some(route);
            }
        }
        Ok(best)
    }
}

impl Context<'_> {
    fn plan_in(&mut self, frame: Rect, query: &RouteQuery<'_>) -> Result<Plan, SearchError> {
        let Memory { scratch, framed } = self.memory;
        framed.take_if(|(travel, search)| {
            (*travel, search.surface().window()) != (self.travel, frame)
        });
        let (_, search) = match framed {
            Some(framed) => framed,
            None => {
                let surface =
                    Surface::new(self.world, self.travel, Medium::Land, frame, query.watch)?;
                let search = GridSearch::new(surface, frame.area() <= SMALL_FRAME);
                framed.insert((self.travel, Box::new(search)))
            }
        };
        search.plan(query, scratch)
    }
}

/// The number of slow cells that a route of straight steps enters.
fn slow_cells(world: &World, route: &Route) -> usize {
    let mut cells = BTreeSet::new();
    for obstacle in world.obstacles().iter().filter(|found| !found.blocks()) {
        for leg in route.legs() {
            obstacle.cells_in(leg, |part| cells.extend(part.cells()));
        }
    }
    cells.remove(&route.start());
    cells.len()
}
