//! The searches for ground that is mostly plain, which hop from subgoal to subgoal.
//!
//! [`board`] marks the subgoals, [`hops`] finds what lies between them, and [`graph`] weighs that.

mod a_star;
mod bidirectional_a_star;
mod bits;
mod board;
mod contraction;
mod graph;
mod hierarchy;
mod hierarchy_query;
mod hops;
mod numbering;

use self::a_star::AStar;
use self::bidirectional_a_star::{BidirectionalAStar, HOPS_WORK, HopLists};
use self::board::{Board, Point, SIDE_LIMIT};
use self::graph::{Graph, WEIGHTED_CELL_LIMIT};
use self::hierarchy::Hierarchy;
use self::hierarchy_query::HierarchyQuery;
use super::Query;
use super::investment::{Investment, Outlook, Work};
use super::surface::Surface;
use crate::{Moves, Rect, Route, SearchError, Watch};

/// The most work that a hierarchy may take for each cell. A contrived grid that needs more is
/// searched without one.
const WORK_LIMIT_PER_CELL: Work = 20_000;

/// What is kept of a surface from one query to the next.
#[derive(Clone)]
pub(crate) struct Subgoals {
    /// Among specks of wall it is relaxed: see [`Subgoals::search`].
    board: Board,
    hierarchy: Investment<Hierarchy>,
    lists: Investment<HopLists>,
}

/// Tables that one thread reuses for its queries.
#[derive(Default)]
pub(crate) struct Scratch {
    a_star: AStar,
    bidirectional: BidirectionalAStar,
    hierarchy_query: HierarchyQuery,
    points: Vec<Point>,
}

/// What the subgoals tell of a query.
pub(crate) enum Finding {
    Best(Route),
    NoPath,
    /// It takes a search cell by cell.
    Undecided,
}

impl Subgoals {
    /// Whether a surface is plain enough, and not too long.
    pub(crate) fn suit(surface: &Surface) -> bool {
        let window = surface.window();
        surface.has_whole_costs()
            && surface.weighted_cells() <= WEIGHTED_CELL_LIMIT.min(window.area() / 4)
            && window.width().max(window.height()) <= SIDE_LIMIT
    }

    pub(crate) fn new(surface: &Surface, watch: Watch<'_>) -> Result<Self, SearchError> {
        let mut board = Board::new(surface, false, watch)?;
        match board.is_speckled() {
            true if surface.is_plain() => board.is_relaxed = true,
            true => board = Board::new(surface, true, watch)?,
            false => {}
        }
        Ok(Self::unprepared(board))
    }

    /// Catches up with a part of the surface that has changed, unless it now needs another board.
    pub(crate) fn patched(self, surface: &Surface, part: Rect) -> Option<Self> {
        let mut board = self.board;
        board.patch(surface, part);
        (board.is_speckled() == board.is_relaxed).then(|| Self::unprepared(board))
    }

    /// Whether [`Subgoals::search`] decides every query.
    pub(crate) fn decide_all(&self, surface: &Surface) -> bool {
        !self.board.is_relaxed || (surface.is_plain() && surface.moves() == Moves::Four)
    }

    pub(crate) fn prepare(
        &self,
        surface: &Surface,
        outlook: Outlook,
        watch: Watch<'_>,
    ) -> Result<(), SearchError> {
        let graph = Graph::new(&self.board, surface);
        if !self.board.is_relaxed {
            let limit = WORK_LIMIT_PER_CELL * surface.len() as Work;
            let price = || Hierarchy::price(graph);
            (self.hierarchy).consider(outlook, price, limit, watch, |budget| {
                Hierarchy::new(graph, budget)
            })
        } else if surface.moves() == Moves::Four {
            let price = || HOPS_WORK * self.board.subgoal_count() as Work;
            (self.lists).consider(outlook, price, Work::MAX, watch, |_| {
                Ok(HopLists::new(&self.board, watch)?)
            })
        } else {
            Ok(())
        }
    }

    /// Searches between two open cells. Prepared or not, it finds the same.
    ///
    /// Among specks of wall a hierarchy is slow to build and to use, but with straight steps the
    /// direct way is nearly right there. That search takes weighted cells for plain ones, so its
    /// path is a best one only if it enters none.
    pub(crate) fn search(
        &self,
        surface: &Surface,
        query: Query<'_>,
        scratch: &mut Scratch,
    ) -> Result<Finding, SearchError> {
        let (board, graph) = (&self.board, Graph::new(&self.board, surface));
        let ends @ [from, to] = [query.from, query.to].map(|cell| graph.point(cell));
        let (points, watch) = (&mut scratch.points, query.watch);
        points.clear();
        let is_found = if let Some(turn) = board.single_turn(from, to) {
            points.push(turn);
            true
        } else if board.is_relaxed && board.moves == Moves::Eight {
            return Ok(Finding::Undecided);
        } else if board.is_relaxed {
            let search = &mut scratch.bidirectional;
            let is_found = search.search(board, self.lists.get(), ends, watch, points)?;
            self.lists.charge(search.work);
            is_found
        } else if let Some(hierarchy) = self.hierarchy.get() {
            (scratch.hierarchy_query).search(graph, hierarchy, ends, points)
        } else {
            let is_found = scratch.a_star.search(graph, ends, watch, points)?;
            self.hierarchy.charge(scratch.a_star.work);
            is_found
        };
        if !is_found {
            return Ok(Finding::NoPath);
        }
        points.push(to);
        let route = graph.route(query.from, points);
        let is_weighted = |cell| surface.ground(surface.position(cell)) != 1.0;
        match board.is_relaxed && !surface.is_plain() && route.cells().skip(1).any(is_weighted) {
            true => Ok(Finding::Undecided),
            false => Ok(Finding::Best(route)),
        }
    }

    fn unprepared(board: Board) -> Self {
        Self {
            board,
            hierarchy: Investment::default(),
            lists: Investment::default(),
        }
    }
}
