//! The obstacles of a world, as pieces that can be found by place.

use super::bvh::Bvh;
use super::piece::{EVERYWHERE, Piece};
use super::power::{Disc, share_out};
use crate::{Cell, Placed, Rect, SearchError, Watch, World};

/// An obstacle that can only be known cell by cell, with the box around it.
pub(super) struct Zone {
    pub(super) obstacle: Placed,
    pub(super) bounds: Rect,
}

/// What the far search keeps of a world from one query to the next.
pub(crate) struct Index {
    /// Each zone is filed under its box. A blocked cell is in the box of at least one of the
    /// pieces that cover it, though not always of all.
    pub(super) pieces: Bvh<Piece>,
    pub(super) zones: Vec<Zone>,
}

impl Index {
    pub(crate) fn new(world: &World, watch: Watch<'_>) -> Result<Self, SearchError> {
        watch.check_cancelled()?;
        let (mut pieces, mut discs, mut zones) = (Vec::new(), Vec::new(), Vec::new());
        for obstacle in world.obstacles() {
            watch.check_cancelled()?;
            if let Some(shapes) = obstacle.shapes().filter(|_| obstacle.blocks()) {
                for shape in shapes {
                    match Disc::of(shape) {
                        Some(disc) => discs.push(disc),
                        None => pieces.extend(Piece::cut(shape)),
                    }
                }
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
        let mut boxes: Vec<Rect> = pieces.iter().map(|piece| piece.bounds).collect();
        for disc in share_out(discs, watch)? {
            watch.check_cancelled()?;
            for piece in Piece::cut(disc.shape()) {
                if let Some(share) = piece.bounds.intersection(disc.share) {
                    pieces.push(piece);
                    boxes.push(share);
                }
            }
        }
        let pieces = Bvh::new(pieces, boxes, watch)?;
        Ok(Self { pieces, zones })
    }

    /// Whether the agent cannot enter the cell.
    pub(crate) fn blocks(&self, cell: Cell) -> bool {
        let is_in_shape = |piece: &Piece| piece.zone.is_none() && piece.shape.covers(cell);
        self.pieces.meeting(cell.into()).any(is_in_shape)
            || self.zones_covering(cell).any(Placed::blocks)
    }

    /// The numbers of the zones whose boxes meet the window.
    pub(super) fn zones_meeting(&self, window: Rect) -> impl Iterator<Item = usize> {
        (self.pieces.meeting(window)).filter_map(|piece| Some(piece.zone? as usize))
    }

    /// The obstacles of the zones that cover a cell.
    pub(super) fn zones_covering(&self, cell: Cell) -> impl Iterator<Item = &Placed> {
        self.zones_meeting(cell.into())
            .map(|zone| &self.zones[zone].obstacle)
            .filter(move |obstacle| obstacle.covers(cell))
    }
}
