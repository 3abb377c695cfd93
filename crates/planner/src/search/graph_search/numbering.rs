//! Gives nodes small numbers, by which a search keeps its tables.

use super::graph::Point;

/// A node's number.
pub(crate) type Node = u32;

/// Numbers points in the order in which they are met.
#[derive(Default)]
pub(crate) struct Numbering {
    width: usize,
    /// For each cell, one more than its number, or 0. Memory that is all zeros is only taken from
    /// the system as it is written.
    slots: Vec<u32>,
    points: Vec<Point>,
}

impl Numbering {
    /// A numbering of these points, which lie in so many columns and rows.
    pub(crate) fn of(size: (usize, usize), points: impl Iterator<Item = Point>) -> Self {
        let mut numbering = Self::default();
        numbering.reset(size);
        points.for_each(|point| _ = numbering.number(point));
        numbering
    }

    /// Forgets every number, in a time that follows how many there are.
    pub(crate) fn reset(&mut self, (width, height): (usize, usize)) {
        while let Some(point) = self.points.pop() {
            let slot = self.slot(point);
            self.slots[slot] = 0;
        }
        if self.slots.len() < width * height {
            self.slots = vec![0; width * height];
        }
        self.width = width;
    }

    /// The number of a point, which gets the next one if it has none.
    #[inline]
    pub(crate) fn number(&mut self, point: Point) -> Node {
        let slot = self.slot(point);
        if self.slots[slot] == 0 {
            self.points.push(point);
            self.slots[slot] = self.points.len() as u32;
        }
        self.slots[slot] - 1
    }

    /// The number of a point that has one.
    #[inline]
    pub(crate) fn node(&self, point: Point) -> Node {
        self.slots[self.slot(point)] - 1
    }

    #[inline]
    pub(crate) fn point(&self, node: Node) -> Point {
        self.points[node as usize]
    }

    pub(crate) fn len(&self) -> usize {
        self.points.len()
    }

    #[inline]
    fn slot(&self, point: Point) -> usize {
        usize::from(point.y) * self.width + usize::from(point.x)
    }
}
