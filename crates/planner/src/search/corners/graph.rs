//! The graph of corners, weighted so that each query has a single lightest path.
//!
//! A weight is a length in its high bits and tolls in its low bits. Each corner has a toll that
//! looks random, and all of them together are less than one step. So the lightest path is a
//! shortest one, and every search finds the same one, prepared or not.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::board::{Board, Corner, Point};
use crate::SearchError;
use crate::scramble::scramble;
use crate::search::Query;

pub(super) type Weight = u64;

/// The weight of no path. Sums saturate at it.
pub(super) const UNREACHED: Weight = Weight::MAX;

/// How many of the greatest tolls each column further west adds to a first hop. Ties then lean
/// east, as they do in the other searches.
const LEAN: u64 = 8;

/// Which end of a path a hop is at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Start,
    Objective,
}

pub(super) struct Graph {
    pub(super) board: Board,
    step: Weight,
    toll_limit: Weight,
    tolls: Vec<Weight>,
}

impl Graph {
    pub(super) fn new(board: Board) -> Self {
        let bounds = board.bounds();
        // No shortest path has more steps than the grid has cells. Each corner is paid twice.
        let step = UNREACHED / (2 * bounds.area() + 2);
        let toll_limit = step / (2 * board.corners.len() as u64 + LEAN * (bounds.width() + 1));
        let toll = |&point: &Point| toll_limit / 2 + scramble(0, point.into()) % (toll_limit / 2);
        let tolls = board.corners.iter().map(toll).collect();
        Self {
            board,
            step,
            toll_limit,
            tolls,
        }
    }

    pub(super) fn point(&self, corner: Corner) -> Point {
        self.board.corners[corner as usize]
    }

    /// Visits each corner that is one hop from this one, with the weight of the hop.
    pub(super) fn hops(&self, corner: Corner, mut visit: impl FnMut(Corner, Weight)) {
        let (from, toll) = (self.point(corner), self.tolls[corner as usize]);
        self.board.hops(corner, |next| {
            visit(next, toll + self.weight_to(next, from))
        });
    }

    /// Visits each corner that is one hop from an end of the path, with the weight of the hop.
    #[inline]
    pub(super) fn end_hops(&self, end: End, at: Point, mut visit: impl FnMut(Corner, Weight)) {
        let lean = if end == End::Start {
            LEAN * self.toll_limit
        } else {
            0
        };
        let width = self.board.bounds().width();
        self.board.first_hops(at, |corner| {
            visit(
                corner,
                self.weight_to(corner, at) + lean * (width - u64::from(self.point(corner).x)),
            );
        });
    }

    /// What any path between two cells weighs at least.
    pub(super) fn least_weight(&self, from: Point, to: Point) -> Weight {
        from.steps_to(to) * self.step
    }

    fn weight_to(&self, corner: Corner, from: Point) -> Weight {
        self.least_weight(from, self.point(corner)) + self.tolls[corner as usize]
    }

    /// Finds the corners of the lightest path by A*, which needs no preparation. It adds them to
    /// `route`, and tells whether there is a path.
    pub(super) fn search(
        &self,
        query: Query<'_>,
        route: &mut Vec<Point>,
    ) -> Result<bool, SearchError> {
        let (from, to) = (Point::from(query.from), Point::from(query.to));
        let count = self.board.corners.len();
        let mut first_hops = vec![UNREACHED; count];
        self.end_hops(End::Start, from, |corner, weight| {
            first_hops[corner as usize] = weight
        });

        // It runs backward, so that each corner is left knowing the next.
        let mut best: Vec<(Weight, Option<Corner>)> = vec![(UNREACHED, None); count];
        let mut queue = BinaryHeap::new();
        let mut offers = Vec::new();
        self.end_hops(End::Objective, to, |corner, weight| {
            offers.push((corner, weight, None))
        });
        let mut lightest = (UNREACHED, None);
        loop {
            query.check_cancelled()?;
            for (corner, weight, next) in offers.drain(..) {
                if weight < best[corner as usize].0 {
                    best[corner as usize] = (weight, next);
                    let bound = weight.saturating_add(self.least_weight(self.point(corner), from));
                    queue.push(Reverse((bound, weight, corner)));
                }
            }
            match queue.pop() {
                Some(Reverse((_, weight, corner))) if weight > best[corner as usize].0 => {}
                Some(Reverse((bound, weight, corner))) if bound < lightest.0 => {
                    lightest = lightest.min((
                        weight.saturating_add(first_hops[corner as usize]),
                        Some(corner),
                    ));
                    self.hops(corner, |before, hop| {
                        offers.push((before, weight.saturating_add(hop), Some(corner)))
                    });
                }
                _ => break,
            }
        }
        let corners = std::iter::successors(lightest.1, |&corner| best[corner as usize].1);
        route.extend(corners.map(|corner| self.point(corner)));
        Ok(lightest.1.is_some())
    }
}
