//! What the kinds that just block some shapes have in common.

use crate::{Extent, Rect, Shape};

/// Writes the methods of [`Obstacle`](crate::Obstacle) for a kind whose first field is the array
/// of shapes that it blocks.
macro_rules! blocks_its_shapes {
    () => {
        fn movement(&self) -> crate::Movement {
            crate::Movement::Blocked
        }

        fn covers(&self, cell: Cell) -> bool {
            self.0.iter().any(|shape| shape.covers(cell))
        }

        fn extent(&self) -> crate::Extent {
            super::blocker::extent(self.0)
        }

        fn shapes(&self) -> Option<Vec<Shape>> {
            Some(self.0.into())
        }
    };
}
pub(super) use blocks_its_shapes;

/// The extent of one shape, or the box around several that are finite.
pub(super) fn extent<const N: usize>(shapes: [Shape; N]) -> Extent {
    let both = |a: Extent, b: Extent| Extent::Box(Rect::union(a.finite_part(), b.finite_part()));
    (shapes[1..].iter().map(|shape| shape.extent())).fold(shapes[0].extent(), both)
}
