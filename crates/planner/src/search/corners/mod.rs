//! The search on a grid of walls with no slow cells, which hops from corner to corner.

mod board;
mod climb;
mod contraction;
mod dive;
mod graph;
mod hierarchy;

use std::sync::OnceLock;

pub(crate) use board::SIDE_LIMIT;

use self::board::{Board, Point};
use self::climb::Climb;
use self::dive::{Front, HopLists};
use self::graph::Graph;
use self::hierarchy::Hierarchy;
use super::Query;
use super::surface::Surface;
use crate::{Path, SearchError};

/// What is kept of a grid from one query to the next.
pub(crate) struct Corners {
    graph: Graph,
    method: Method,
}

/// How a grid is searched, with what preparation adds. Prepared or not, it finds the same path.
enum Method {
    /// Among specks of wall, so many paths tie that no corner matters more than another, and a
    /// hierarchy is slow to build and to use. But there the straight way is nearly right.
    Dive(OnceLock<HopLists>),
    Climb(OnceLock<Option<Hierarchy>>),
}

/// Tables that one thread reuses for its queries on one grid.
#[derive(Clone, Default)]
pub(crate) struct Scratch {
    climbs: [Climb; 2],
    fronts: [Front; 2],
    route: Vec<Point>,
}

impl Corners {
    pub(crate) fn new(surface: &Surface) -> Self {
        let board = Board::new(surface);
        let method = if board.is_speckled() {
            Method::Dive(OnceLock::new())
        } else {
            Method::Climb(OnceLock::new())
        };
        Self {
            graph: Graph::new(board),
            method,
        }
    }

    pub(crate) fn prepare(&self) {
        match &self.method {
            Method::Dive(lists) => _ = lists.get_or_init(|| HopLists::new(&self.graph.board)),
            Method::Climb(hierarchy) => _ = hierarchy.get_or_init(|| Hierarchy::new(&self.graph)),
        }
    }

    /// A shortest path, if there is any. Both ends must be unblocked.
    pub(crate) fn search(
        &self,
        query: Query<'_>,
        scratch: &mut Scratch,
    ) -> Result<Option<Path>, SearchError> {
        let (from, to) = (Point::from(query.from), Point::from(query.to));
        let Scratch {
            climbs,
            fronts,
            route,
        } = scratch;
        route.clear();
        let is_found = if self.graph.board.joins_with_one_turn(from, to) {
            route.push(Point { x: from.x, y: to.y });
            true
        } else if self.graph.board.joins_with_one_turn(to, from) {
            route.push(Point { x: to.x, y: from.y });
            true
        } else {
            match &self.method {
                Method::Dive(lists) => {
                    dive::search(&self.graph.board, lists.get(), query, fronts, route)?
                }
                Method::Climb(hierarchy) => match hierarchy.get() {
                    Some(Some(hierarchy)) => {
                        climb::search(&self.graph, hierarchy, [from, to], climbs, route)
                    }
                    _ => self.graph.search(query, route)?,
                },
            }
        };
        route.push(to);
        Ok(is_found.then(|| Path::through(query.from, route.iter().map(|&point| point.into()))))
    }
}
