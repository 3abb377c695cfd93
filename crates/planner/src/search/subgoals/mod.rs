//! The searches for ground that is mostly plain, which hop from subgoal to subgoal.
//!
//! A [`Board`] marks the subgoals, [`hops`] finds what lies between them, and [`graph`] weighs that.

mod bidirectional_a_star;
mod graph;
mod hops;

use self::bidirectional_a_star::{BidirectionalAStar, HOPS_WORK, HopLists};
use self::graph::{SubgoalGraph, WEIGHTED_CELL_LIMIT};
use super::Query;
use super::board::{Board, Weighted};
use super::graph_search::{self, GraphSearch, SIDE_LIMIT};
use super::preprocessing::{LazyPreprocessing, QueriesLeft, Work};
use super::surface::Surface;
use crate::lazy::Lazy;
use crate::{Moves, Rect, Route, SearchError, Watch};

/// A surface that has changed will probably change again, which loses a hierarchy. So one is built
/// only when the queries since then have taken this many times as much as otherwise.
const CAUTION_AFTER_CHANGE: usize = 8;

/// What is kept of a surface from one query to the next.
#[derive(Clone)]
pub(crate) struct Subgoals {
    /// Among specks of wall it takes weighted cells for plain ones: see [`Subgoals::search`].
    board: Board,
    /// There it also needs a board that takes them for wall.
    avoiding: Lazy<Board>,
    search: GraphSearch,
    lists: LazyPreprocessing<HopLists>,
    /// How many times its price the queries must take before the graph is prepared.
    caution: usize,
}

/// Tables that one thread reuses for its queries.
#[derive(Default)]
pub(crate) struct Scratch {
    bidirectional: BidirectionalAStar,
    pub(super) graph: graph_search::Scratch,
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
        surface.has_simple_costs()
            && surface.weighted_cells() <= WEIGHTED_CELL_LIMIT.min(window.area() / 4)
            && window.width().max(window.height()) <= SIDE_LIMIT
    }

    pub(crate) fn new(surface: &Surface, watch: Watch<'_>) -> Result<Self, SearchError> {
        let mut board = Board::new(surface, Weighted::Kept, watch)?;
        match board.is_speckled() {
            true if surface.is_plain() => board.weighted = Weighted::AsPlain,
            true => board = Board::new(surface, Weighted::AsPlain, watch)?,
            false => {}
        }
        Ok(Self::unprepared(board, Lazy::default(), 1))
    }

    /// Catches up with a part of the surface that has changed, unless it now needs another board.
    pub(crate) fn patched(self, surface: &Surface, part: Rect) -> Option<Self> {
        let (was_speckled, mut board, mut avoiding) =
            (self.is_speckled(), self.board, self.avoiding);
        (avoiding.get_mut().into_iter().chain([&mut board]))
            .for_each(|board| board.patch(surface, part));
        (board.is_speckled() == was_speckled)
            .then(|| Self::unprepared(board, avoiding, CAUTION_AFTER_CHANGE))
    }

    /// Whether [`Subgoals::search`] decides every query.
    pub(crate) fn decide_all(&self, surface: &Surface) -> bool {
        !self.is_speckled() || (surface.is_plain() && surface.moves() == Moves::Four)
    }

    pub(crate) fn prepare(
        &self,
        surface: &Surface,
        queries_left: QueriesLeft,
        watch: Watch<'_>,
    ) -> Result<(), SearchError> {
        let graph = SubgoalGraph::new(&self.board, surface);
        if !self.is_speckled() {
            let nodes = self.caution * self.board.subgoal_count();
            self.search.prepare(graph, nodes, queries_left, watch)
        } else if surface.moves() == Moves::Four {
            let price = || HOPS_WORK * self.board.subgoal_count() as Work;
            (self.lists).build_if_worthwhile(queries_left, price, watch, |_, _| {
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
    /// path is a best one only if it enters none. Failing that, a way round them that is no longer
    /// is a best one.
    pub(crate) fn search(
        &self,
        surface: &Surface,
        query: Query<'_>,
        scratch: &mut Scratch,
    ) -> Result<Finding, SearchError> {
        let (board, graph) = (&self.board, SubgoalGraph::new(&self.board, surface));
        let ends @ [from, to] = [query.from, query.to].map(|cell| graph.point(cell));
        let (points, watch) = (&mut scratch.graph.points, query.watch);
        points.clear();
        let is_found = if let Some(turn) = board.single_turn(from, to) {
            points.push(turn);
            true
        } else if self.is_speckled() && board.moves == Moves::Eight {
            return Ok(Finding::Undecided);
        } else if self.is_speckled() {
            let search = &mut scratch.bidirectional;
            let is_found = search.search(board, self.lists.get(), ends, watch, points)?;
            self.lists.record(search.work);
            is_found
        } else {
            (self
                .search
                .search(graph, from, &[to], watch, &mut scratch.graph)?)
            .is_some()
        };
        let points = &mut scratch.graph.points;
        if !is_found {
            return Ok(Finding::NoPath);
        }
        points.push(to);
        let route = graph.route(query.from, points);
        let is_weighted = |cell| surface.ground(surface.position(cell)) != 1.0;
        if !self.is_speckled() || surface.is_plain() || !route.cells().skip(1).any(is_weighted) {
            return Ok(Finding::Best(route));
        }
        if board.moves == Moves::Eight {
            return Ok(Finding::Undecided);
        }
        let build = || Board::new(surface, Weighted::AsWall, watch);
        let avoiding = self.avoiding.get_or_build(watch, build)?;
        points.clear();
        if ends
            .iter()
            .all(|end| !avoiding.is_solid(end.x.into(), end.y.into()))
            && (scratch.bidirectional).search(avoiding, None, ends, watch, points)?
        {
            points.push(to);
            let way_round = graph.route(query.from, points);
            if way_round.steps() == route.steps() {
                return Ok(Finding::Best(way_round));
            }
        }
        Ok(Finding::Undecided)
    }

    fn is_speckled(&self) -> bool {
        self.board.weighted == Weighted::AsPlain
    }

    fn unprepared(board: Board, avoiding: Lazy<Board>, caution: usize) -> Self {
        Self {
            caution,
            board,
            avoiding,
            search: GraphSearch::default(),
            lists: LazyPreprocessing::default(),
        }
    }
}
