//! Shapes, cut into pieces whose edges move only one way from row to row.

use super::edge::{Arc, Edge};
use crate::{Cell, Direction, Placed, Rect, Shape};

/// Holds every frame that a search can have, with room for its walls.
pub(super) const EVERYWHERE: Rect = Placed::SPACE.grown(4);

/// Rows of a shape over which each edge only moves one way. Each row of it is one interval of
/// cells, which overlaps that of the next row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub(super) shape: Shape,
    pub(super) bounds: Rect,
    /// Its place among the zones of the index, if it is the box of one.
    pub(super) zone: Option<u32>,
}

impl Piece {
    pub(super) fn solid(rect: Rect) -> Self {
        Self {
            shape: Shape::Box(rect),
            bounds: rect,
            zone: None,
        }
    }

    pub(super) fn left(&self) -> Edge {
        self.edge(-1)
    }

    pub(super) fn right(&self) -> Edge {
        self.edge(1)
    }

    fn edge(&self, side: i64) -> Edge {
        let line = |through: Cell, slope: i64| Edge::Line { through, slope };
        let upright = match side < 0 {
            true => line(self.bounds.top_left(), 0),
            false => line(self.bounds.bottom_right(), 0),
        };
        match self.shape {
            Shape::Box(_) => upright,
            Shape::Disc {
                centre,
                radius_squared,
            } => Edge::Arc(Arc {
                centre,
                radius_squared: radius_squared as i64,
                side,
            }),
            Shape::Cone { apex, facing } => {
                let half = if self.bounds.top > apex.y { 1 } else { -1 };
                match facing.offset() {
                    (0, south) => line(apex, side * south),
                    (east, _) if east == side => upright,
                    (east, _) => line(apex, east * half),
                }
            }
        }
    }

    /// A shape as one piece, or as two if an edge of it turns at some row.
    pub(super) fn cut(shape: Shape) -> impl Iterator<Item = Self> {
        let turn = match shape {
            Shape::Disc { centre, .. } => centre.y,
            Shape::Cone {
                apex,
                facing: Direction::East | Direction::West,
            } => apex.y,
            Shape::Box(_) | Shape::Cone { .. } => EVERYWHERE.bottom - 1,
        };
        let halves = [
            Rect {
                bottom: turn,
                ..EVERYWHERE
            },
            Rect {
                top: turn + 1,
                ..EVERYWHERE
            },
        ];
        let bounds = halves
            .into_iter()
            .filter_map(move |half| shape.within(half));
        bounds.map(move |bounds| Self {
            shape,
            bounds,
            zone: None,
        })
    }
}
