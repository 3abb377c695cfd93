//! The obstacles of a world, cut into pieces and kept in an R-tree.

use rstar::{AABB, RTree, RTreeNode, RTreeObject};

use super::edge::Edge;
use crate::{Cell, Direction, Placed, Rect, Shape, World};

/// Holds every frame that a search can have, with room for its walls.
const EVERYWHERE: Rect = Placed::SPACE.grown(4);

/// Rows of a shape over which each edge only moves one way. Each row of it is one stretch of
/// cells, which overlaps that of the next row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub(super) shape: Shape,
    pub(super) bounds: Rect,
    /// Its place among [`Index::zones`], if it is the box of one.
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
        let upright = Edge::Line {
            through: if side < 0 {
                self.bounds.top_left()
            } else {
                self.bounds.bottom_right()
            },
            slope: 0,
        };
        match self.shape {
            Shape::Box(_) => upright,
            Shape::Disc {
                centre,
                radius_squared,
            } => Edge::Arc {
                centre,
                radius_squared: radius_squared as i64,
                side,
            },
            Shape::Cone { apex, facing } => {
                let half = if self.bounds.top > apex.y { 1 } else { -1 };
                match facing.offset() {
                    (0, south) => Edge::Line {
                        through: apex,
                        slope: side * south,
                    },
                    (east, _) if east == side => upright,
                    (east, _) => Edge::Line {
                        through: apex,
                        slope: east * half,
                    },
                }
            }
        }
    }

    /// A shape as one piece, or as two if an edge of it turns at some row.
    fn cut(shape: Shape) -> impl Iterator<Item = Self> {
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

impl RTreeObject for Piece {
    type Envelope = AABB<[i64; 2]>;

    fn envelope(&self) -> Self::Envelope {
        let Rect {
            left,
            top,
            right,
            bottom,
        } = self.bounds;
        AABB::from_corners([left, top], [right, bottom])
    }
}

/// An obstacle that can only be known cell by cell, with the box around it.
pub(super) struct Zone {
    pub(super) obstacle: Placed,
    pub(super) bounds: Rect,
}

/// What the far search keeps of a world from one query to the next.
pub(crate) struct Index {
    tree: RTree<Piece>,
    pub(super) zones: Vec<Zone>,
}

impl Index {
    pub(crate) fn new(world: &World) -> Self {
        let (mut pieces, mut zones) = (Vec::new(), Vec::new());
        for obstacle in world.obstacles() {
            if let Some(shapes) = obstacle.shapes().filter(|_| obstacle.blocks()) {
                pieces.extend(shapes.into_iter().flat_map(Piece::cut));
            } else if let Some(bounds) = obstacle.extent().within(EVERYWHERE) {
                pieces.push(Piece {
                    zone: Some(zones.len() as u32),
                    ..Piece::solid(bounds)
                });
                zones.push(Zone {
                    obstacle: obstacle.clone(),
                    bounds,
                });
            }
        }
        Self {
            tree: RTree::bulk_load(pieces),
            zones,
        }
    }

    /// Whether the agent cannot enter the cell.
    pub(crate) fn blocks(&self, cell: Cell) -> bool {
        self.meeting(cell.into()).any(|piece| match piece.zone {
            None => piece.shape.covers(cell),
            Some(zone) => {
                let obstacle = &self.zones[zone as usize].obstacle;
                obstacle.blocks() && obstacle.covers(cell)
            }
        })
    }

    /// The pieces whose bounds meet the window.
    pub(super) fn meeting(&self, window: Rect) -> impl Iterator<Item = &Piece> {
        self.tree
            .locate_in_envelope_intersecting(&Piece::solid(window).envelope())
    }

    /// Visits the pieces whose bounds meet a window that shrinks as it goes: `visit` gives the new
    /// window, or none to stop. Those near `origin` tend to come first, so it shrinks early.
    pub(super) fn close_in<'a>(
        &'a self,
        origin: Rect,
        mut window: Rect,
        mut visit: impl FnMut(&'a Piece) -> Option<Rect>,
    ) {
        let mut pending: Vec<(Rect, &RTreeNode<Piece>)> = Vec::with_capacity(32);
        let mut children = self.tree.root().children();
        loop {
            let known = pending.len();
            let boxed = children.iter().map(|child| (bounds_of(child), child));
            pending.extend(boxed.filter(|(bounds, _)| bounds.intersection(window).is_some()));
            pending[known..].sort_unstable_by_key(|&(bounds, _)| -gap(bounds, origin));
            children = &[];
            match pending.pop() {
                None => return,
                Some((bounds, _)) if bounds.intersection(window).is_none() => {}
                Some((_, RTreeNode::Parent(parent))) => children = parent.children(),
                Some((_, RTreeNode::Leaf(piece))) => match visit(piece) {
                    Some(smaller) => window = smaller,
                    None => return,
                },
            }
        }
    }
}

fn bounds_of(node: &RTreeNode<Piece>) -> Rect {
    match node {
        RTreeNode::Leaf(piece) => piece.bounds,
        RTreeNode::Parent(parent) => {
            let ([left, top], [right, bottom]) =
                (parent.envelope().lower(), parent.envelope().upper());
            Rect {
                left,
                top,
                right,
                bottom,
            }
        }
    }
}

/// The steps between the nearest cells of two boxes.
pub(super) fn gap(a: Rect, b: Rect) -> i64 {
    (a.left - b.right).max(b.left - a.right).max(0)
        + (a.top - b.bottom).max(b.top - a.bottom).max(0)
}
