//! The visibility graph: the corners of walls, joined where a taut path could go straight from one
//! to the other. Every shortest path at any angle bends only at corners, so it lies in this graph.

use std::ops::Range;

use super::sweep::{FLAT, next_corner, sweep};
use crate::search::bits::{Sign, ones};
use crate::search::board::Board;
use crate::search::graph_search::{ANY_REACH, Bearing, Graph, Numbering, Point, Side, Weight};
use crate::search::preprocessing::{Budget, Interrupted, Work};

/// A length is counted in whole parts of a cell, so that sums do not depend on their order.
const PARTS_PER_CELL: f64 = (1_u64 << 36) as f64;

/// The most edges that are stored. More would not fit in 500 MB with their hierarchy.
const EDGE_LIMIT: usize = 4_000_000;

/// The work of a corner's sweeps at least, and of each row of a cone.
pub(super) const CORNER_WORK: Work = 1000;
const ROW_WORK: Work = 20;

/// A point of a board.
#[derive(Clone, Copy)]
pub(super) struct Position(pub(super) [f64; 2]);

impl From<Point> for Position {
    #[inline]
    fn from(corner: Point) -> Self {
        Self([corner.x.into(), corner.y.into()])
    }
}

/// The graph of a board, whose edges are swept for unless they have been stored.
#[derive(Clone, Copy)]
pub(super) struct VisibilityGraph<'a> {
    pub(super) board: &'a Board,
    pub(super) stored: Option<&'a StoredEdges>,
}

impl VisibilityGraph<'_> {
    /// The way east and the way south from a corner to its wall.
    #[inline]
    pub(super) fn wall_at(self, corner: Point) -> [Sign; 2] {
        let ((x, y), walls) = (corner.xy(), &self.board.solid.rows);
        [walls.get(y - 1, x), walls.get(y, x - 1)]
            .map(|is_wall| 2 * Sign::from(is_wall | walls.get(y, x)) - 1)
    }

    /// Visits the corners and the centres to which a path that arrives from `back` can go on.
    #[inline]
    fn sweep_from(
        self,
        at: Point,
        (back, reach): (Bearing, usize),
        mut corner: impl FnMut(Point),
        mut centres: impl FnMut(usize, Range<usize>),
    ) {
        let ((x, y), walls) = (at.xy(), &self.board.solid);
        let [wall_east, wall_south] = self.wall_at(at);
        let share = f64::from(back.widest_onward()) / f64::from(Bearing::RIGHT_ANGLE);
        let tangent = if share < 1.0 {
            share / (1.0 - share)
        } else {
            FLAT
        };
        // Positive bearings start along the wall's level side, and negative ones along the upright.
        for sign in [1, -1].into_iter().filter(|&sign| sign * back.0 <= 0) {
            let (east, south) = (wall_east * Sign::from(sign), -wall_south * Sign::from(sign));
            if sign > 0 || share > 1.0 {
                let next = next_corner(&walls.rows, (y, x), east, reach);
                next.into_iter().for_each(|x| corner(Point::new(x, y)));
            }
            if sign < 0 || share > 1.0 {
                let next = next_corner(&walls.columns, (x, y), south, reach);
                next.into_iter().for_each(|y| corner(Point::new(x, y)));
            }
            let [least, most] = match sign > 0 {
                true if share < 1.0 => [1.0 / tangent, FLAT],
                _ => [0.0, tangent],
            };
            let slopes = if east > 0 {
                [least, most]
            } else {
                [-most, -least]
            };
            let (origin, cone) = (Position::from(at).0, (slopes, reach));
            sweep(&walls.rows, origin, south, cone, &mut corner, &mut centres);
        }
    }
}

impl Graph for VisibilityGraph<'_> {
    type End = Position;

    fn size(self) -> (usize, usize) {
        self.board.size
    }

    fn sides(self) -> usize {
        1
    }

    fn nodes(self) -> impl Iterator<Item = Point> {
        let (width, height) = self.board.size;
        let words =
            (0..width.div_ceil(64)).flat_map(move |strip| (1..height).map(move |y| (y, strip)));
        words.flat_map(move |(y, strip)| {
            let [[a, b, _], [c, d, _]] =
                [y - 1, y].map(|y| self.board.solid.rows.neighbours(y, strip));
            let corners = (a ^ b ^ c ^ d) & !(a & b | c & d);
            ones(corners).map(move |bit| Point::new(strip * 64 + bit, y))
        })
    }

    #[inline]
    fn edges(
        self,
        side: Side,
        at: Point,
        back: Bearing,
        reach: usize,
        mut visit: impl FnMut(Point, Weight),
    ) {
        let toll = at.toll();
        let mut visit = |to: Point| visit(to, self.end_weight(side, at.into(), to) + toll);
        match self.stored {
            Some(stored) => (stored.edges_at(at).iter())
                .filter(|&&(_, out)| back.is_taut_with(out))
                .for_each(|&(to, _)| visit(to)),
            None => self.sweep_from(at, (back, reach), visit, |_, _| {}),
        }
    }

    #[inline]
    fn end_edges(self, Position(end): Position, reach: usize, mut visit: impl FnMut(Point)) {
        for south in [1, -1] {
            let (walls, cone) = (&self.board.solid.rows, ([-FLAT, FLAT], reach));
            sweep(walls, end, south, cone, &mut visit, |_, _| {});
        }
    }

    /// The length of an edge is rounded up, and lower bounds are not.
    #[inline]
    fn end_weight(self, _: Side, end: Position, node: Point) -> Weight {
        self.least_weight(end, node.into()) + (2 << 64) + node.toll()
    }

    #[inline]
    fn cell(self, Position(end): Position) -> Option<Point> {
        let [x, y] = end.map(|place| place as u16);
        (end == [x, y].map(|place| f64::from(place) + 0.5)).then_some(Point { x, y })
    }

    fn cells_with_edge(self, node: Point, mut visit: impl FnMut(Range<usize>, Range<usize>)) {
        let centres = |row: usize, columns| visit(columns, row..row + 1);
        self.sweep_from(node, (Bearing::ANY, ANY_REACH), |_| {}, centres);
    }

    #[inline]
    fn bearing(self, at: Point, Position([x, y]): Position) -> Bearing {
        let [wall_east, wall_south] = self.wall_at(at).map(|sign| sign as f64);
        let (east, south) = (x - f64::from(at.x), y - f64::from(at.y));
        let is_level = east * wall_east > south * wall_south;
        let across = std::hint::select_unpredictable(is_level, south, east).abs();
        let share = across / (east.abs() + south.abs());
        let size = 1 + (share * f64::from(Bearing::RIGHT_ANGLE)) as i16;
        Bearing(size * (2 * i16::from(is_level) - 1))
    }

    #[inline]
    fn least_weight(self, Position(from): Position, Position(to): Position) -> Weight {
        let (east, south) = (to[0] - from[0], to[1] - from[1]);
        let parts = (east * east + south * south).sqrt() * PARTS_PER_CELL;
        Weight::from(parts as i64 as u64) << 64
    }

    fn unit_weight(self) -> Weight {
        (PARTS_PER_CELL as Weight) << 64
    }
}

/// The edges of every corner, swept for in advance.
#[derive(Default)]
pub(super) struct StoredEdges {
    corners: Numbering,
    /// Where the edges of each corner start, and then where the last end.
    firsts: Vec<u32>,
    edges: Vec<(Point, Bearing)>,
}

impl StoredEdges {
    /// Sweeps from each corner, going on from the partial result if there is one.
    pub(super) fn new(
        graph: VisibilityGraph<'_>,
        partial: &mut Option<Self>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Interrupted> {
        let stored = partial.get_or_insert_with(|| Self {
            corners: Numbering::of(graph.size(), graph.nodes()),
            firsts: vec![0],
            edges: Vec::new(),
        });
        for node in stored.firsts.len() - 1..stored.corners.len() {
            budget.pause_if_due()?;
            let (corner, mut work) = (stored.corners.point(node as u32), CORNER_WORK);
            let add = |to: Point| stored.edges.push((to, graph.bearing(corner, to.into())));
            graph.sweep_from(corner, (Bearing::ANY, ANY_REACH), add, |_, _| {
                work += ROW_WORK
            });
            stored.firsts.push(stored.edges.len() as u32);
            budget.spend(work)?;
            if stored.edges.len() > EDGE_LIMIT {
                return Err(Interrupted::TooCostly);
            }
        }
        Ok(std::mem::take(stored))
    }

    #[inline]
    fn edges_at(&self, corner: Point) -> &[(Point, Bearing)] {
        let node = self.corners.node(corner) as usize;
        &self.edges[self.firsts[node] as usize..self.firsts[node + 1] as usize]
    }
}
