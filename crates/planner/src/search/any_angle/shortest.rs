//! Exactly the shortest legs, for a point on ground that costs the same everywhere.

use super::sweep::is_in_sight;
use super::visibility::{CORNER_WORK, Position, StoredEdges, VisibilityGraph};
use crate::polyline::Vertex;
use crate::search::board::{Board, Weighted};
use crate::search::graph_search::{GraphSearch, Point, SIDE_LIMIT, Scratch};
use crate::search::preprocessing::{LazyPreprocessing, QueriesLeft, Work};
use crate::search::surface::{BLOCKED, Surface};
use crate::{Cell, Rect, SearchError, Watch};

/// How many times as long A* takes when it has to sweep for its edges.
const SWEEP_FACTOR: Work = 3;

/// What is kept of a surface from one query to the next.
#[derive(Clone)]
pub(super) struct Shortest {
    board: Board,
    /// The cell that is the board's first.
    origin: Cell,
    /// What every open cell costs.
    pub(super) cost: f64,
    edges: LazyPreprocessing<StoredEdges, StoredEdges>,
    search: GraphSearch,
}

impl Shortest {
    /// The search for a surface, if that is for a point, has one cost and is not too long.
    pub(super) fn new(surface: &Surface, watch: Watch<'_>) -> Result<Option<Self>, SearchError> {
        let window = surface.window();
        let is_short = window.width().max(window.height()) <= SIDE_LIMIT;
        let Some(cost) = only_cost(surface).filter(|_| is_short && !surface.has_body()) else {
            return Ok(None);
        };
        Ok(Some(Self {
            board: Board::new(surface, Weighted::AsPlain, watch)?,
            origin: window.grown(1).top_left(),
            cost,
            edges: LazyPreprocessing::default(),
            search: GraphSearch::default(),
        }))
    }

    /// Catches up with a part of the surface that has changed, if that still has one cost.
    pub(super) fn patched(mut self, surface: &Surface, part: Rect) -> Option<Self> {
        self.cost = only_cost(surface)?;
        self.board.patch(surface, part);
        (self.edges, self.search) = Default::default();
        Some(self)
    }

    /// Among specks of wall the straight line is nearly right, so A* is quick and a hierarchy slow.
    pub(super) fn prepare(&self, left: QueriesLeft, watch: Watch<'_>) -> Result<(), SearchError> {
        let (graph, corners) = (self.graph(), self.board.subgoal_count());
        let price = || CORNER_WORK * corners as Work;
        (self.edges).build_if_worthwhile(left, price, watch, |partial, budget| {
            StoredEdges::new(graph, partial, budget)
        })?;
        match self.edges.get() {
            Some(_) if !self.board.is_speckled() => {
                (self.search).prepare(self.graph(), corners, left, watch)
            }
            _ => Ok(()),
        }
    }

    /// Goes on from the last of the vertices to the nearest of the ends, if there is a way.
    pub(super) fn extend(
        &self,
        vertices: &mut Vec<Vertex>,
        ends: &[Vertex],
        watch: Watch<'_>,
        scratch: &mut Scratch,
    ) -> Result<bool, SearchError> {
        let (from, first) = (vertices[vertices.len() - 1], vertices.len() - 1);
        let start = self.position(from);
        let is_seen = |end: &&Vertex| is_in_sight(&self.board, start.0, self.position(**end).0);
        let by_distance =
            |a: &&Vertex, b: &&Vertex| from.distance_to(**a).total_cmp(&from.distance_to(**b));
        let seen = ends.iter().filter(is_seen).min_by(by_distance);
        if seen.is_none() || seen != ends.iter().min_by(by_distance) {
            let (one, many);
            let objectives: &[Position] = match ends {
                &[end] => {
                    one = [self.position(end)];
                    &one
                }
                _ => {
                    many = Vec::from_iter(ends.iter().map(|&end| self.position(end)));
                    &many
                }
            };
            let reached = (self.search).search(self.graph(), start, objectives, watch, scratch)?;
            self.edges.record(SWEEP_FACTOR * scratch.work);
            if let Some(reached) = reached {
                vertices.reserve(scratch.points.len() + 1);
                vertices.extend(scratch.points.iter().map(|&corner| self.vertex(corner)));
                vertices.push(ends[reached]);
                let length = || crate::polyline::length(&vertices[first..]);
                if seen.is_none_or(|&seen| length() < from.distance_to(seen)) {
                    return Ok(true);
                }
                vertices.truncate(first + 1);
            }
        }
        vertices.extend(seen);
        Ok(seen.is_some())
    }

    #[inline]
    fn graph(&self) -> VisibilityGraph<'_> {
        VisibilityGraph {
            board: &self.board,
            stored: self.edges.get(),
        }
    }

    #[inline]
    fn position(&self, vertex: Vertex) -> Position {
        Position(vertex.seen_from(self.origin).map(|place| place + 0.5))
    }

    #[inline]
    fn vertex(&self, corner: Point) -> Vertex {
        let [east, south] = self.graph().wall_at(corner).map(|sign| i64::from(sign > 0));
        let (x, y) = (
            self.origin.x + i64::from(corner.x),
            self.origin.y + i64::from(corner.y),
        );
        Vertex::corner(
            [x as f64 - 0.5, y as f64 - 0.5],
            Cell::new(x - east, y - south),
        )
    }
}

/// The cost of the open cells, if all have the same.
fn only_cost(surface: &Surface) -> Option<f64> {
    if surface.is_plain() {
        return Some(1.0);
    }
    let costs = (0..surface.len()).map(|position| surface.ground(position).abs());
    let mut open = costs.filter(|&cost| cost != BLOCKED);
    let first = open.next()?;
    open.all(|cost| cost == first).then_some(first)
}
