//! Gives subgoals small numbers, by which a search keeps its tables.

use super::board::{Board, Point};

/// A subgoal's number.
pub(super) type Node = u32;

/// Numbers points in the order in which they are met.
#[derive(Default)]
pub(super) struct Numbering {
    width: usize,
    /// For each cell, one more than its number, or 0. Memory that is all zeros is only taken from
    /// the system as it is written.
    slots: Vec<u32>,
    points: Vec<Point>,
}

impl Numbering {
    /// A numbering of these points of a board.
    pub(super) fn of(board: &Board, points: impl Iterator<Item = Point>) -> Self {
        let mut numbering = Self::default();
        numbering.reset(board);
        points.for_each(|point| _ = numbering.number(point));
        numbering
    }

    /// Forgets every number, in a time that follows how many there are.
    pub(super) fn reset(&mut self, board: &Board) {
        while let Some(point) = self.points.pop() {
            let slot = self.slot(point);
            self.slots[slot] = 0;
        }
        let (width, height) = board.size;
        if self.slots.len() < width * height {
            self.slots = vec![0; width * height];
        }
        self.width = width;
    }

    /// The number of a point, which gets the next one if it has none.
    #[inline]
    pub(super) fn number(&mut self, point: Point) -> Node {
        let slot = self.slot(point);
        if self.slots[slot] == 0 {
            self.points.push(point);
            self.slots[slot] = self.points.len() as u32;
        }
        self.slots[slot] - 1
    }

    /// The number of a point that has one.
    #[inline]
    pub(super) fn node(&self, point: Point) -> Node {
        self.slots[self.slot(point)] - 1
    }

    #[inline]
    pub(super) fn point(&self, node: Node) -> Point {
        self.points[node as usize]
    }

    pub(super) fn len(&self) -> usize {
        self.points.len()
    }

    #[inline]
    fn slot(&self, point: Point) -> usize {
        usize::from(point.y) * self.width + usize::from(point.x)
    }
}
