//! The world as one round of the search sees it, and the geometry of its free space.

use std::cmp::Ordering;

use super::edge::Edge;
use super::index::Index;
use super::piece::Piece;
use super::rows::Rows;
use crate::{Cell, Rect};

/// What a round of the search does about a zone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Treatment {
    /// It is plain ground, so the least cost is a lower bound.
    Ignored,
    /// Its whole box is blocked, so no path enters it.
    Solid,
    /// Its box is searched cell by cell.
    Walked,
}

/// The pieces on each side of an interval of free cells.
#[derive(Clone, Copy)]
pub(super) struct Walls<'a> {
    west: &'a Piece,
    east: &'a Piece,
}

impl Walls<'_> {
    /// The last free column of a row toward the east (1) or the west (-1).
    pub(super) fn last_free(self, row: i64, side: i64) -> i64 {
        match side > 0 {
            true => self.east.left().at(row).last_cell() - 1,
            false => self.west.right().at(row).last_cell() + 1,
        }
    }

    /// The free cells of a row.
    pub(super) fn cells(self, row: i64) -> Rect {
        Rect {
            left: self.last_free(row, -1),
            right: self.last_free(row, 1),
            top: row,
            bottom: row,
        }
    }

    /// The box around the free cells of some rows. The walls only move one way, so the widest row
    /// on each side is the first or the last.
    fn bounds(self, rows: Rows) -> Option<Rect> {
        (!rows.is_empty()).then(|| self.cells(rows.first).union(self.cells(rows.last)))
    }

    /// The first row that may share no free column with the next. A gap of more than 1 between
    /// the walls, with each where it is narrower in the two rows, always holds a whole column.
    fn first_pinch(self, rows: Rows) -> Option<i64> {
        let narrower = |edge: Edge, closes_in: Ordering| {
            let is_closing = edge.at(rows.last).compare(edge.at(rows.first)) == closes_in;
            edge.moved(0, if is_closing { -rows.step } else { 0 })
        };
        let west = narrower(self.west.right(), Ordering::Greater);
        let east = narrower(self.east.left(), Ordering::Less);
        west.moved(1, 0)
            .first_row(Ordering::is_ge, east, rows.before(rows.last))
    }

    /// The first row in which `piece` may have a cell between the walls.
    fn first_intrusion(self, piece: &Piece, rows: Rows) -> Option<i64> {
        let rows = rows.within(piece.bounds);
        let (west, east, first) = (self.west.right(), self.east.left(), rows.first);
        if rows.is_empty() {
            None
        } else if piece.right().at(first).compare(west.at(first)).is_le() {
            piece.right().first_row(Ordering::is_gt, west, rows)
        } else if piece.left().at(first).compare(east.at(first)).is_ge() {
            piece.left().first_row(Ordering::is_lt, east, rows)
        } else {
            Some(first)
        }
    }
}

/// The pieces that one round of the search avoids, within a frame.
pub(super) struct FreeSpace<'a> {
    pub(super) index: &'a Index,
    pub(super) frame: Rect,
    sides: [Piece; 2],
    treatments: &'a [Treatment],
    pub(super) walks_any: bool,
}

impl<'a> FreeSpace<'a> {
    pub(super) fn new(index: &'a Index, frame: Rect, treatments: &'a [Treatment]) -> Self {
        let side = |x: i64| {
            Piece::solid(Rect {
                left: x,
                right: x,
                ..frame
            })
        };
        let sides = [side(frame.left - 1), side(frame.right + 1)];
        Self {
            index,
            frame,
            sides,
            treatments,
            walks_any: treatments.contains(&Treatment::Walked),
        }
    }

    fn treatment(&self, piece: &Piece) -> Treatment {
        piece
            .zone
            .map_or(Treatment::Solid, |zone| self.treatments[zone as usize])
    }

    pub(super) fn is_walked(&self, piece: &Piece) -> bool {
        self.treatment(piece) == Treatment::Walked
    }

    /// Whether free intervals end at the piece.
    pub(super) fn is_wall(&self, piece: &Piece) -> bool {
        self.treatment(piece) != Treatment::Ignored
    }

    /// The parts of an interval that lie next to a walked zone.
    pub(super) fn shores(&self, cells: Rect) -> impl Iterator<Item = Rect> {
        let near = self
            .walks_any
            .then(|| self.index.pieces.meeting(cells.grown(1)));
        (near.into_iter().flatten())
            .filter(|piece| self.is_walked(piece))
            .filter_map(move |piece| piece.bounds.grown(1).intersection(cells))
    }

    /// Looks both ways along the row of a cell of the frame. Of pieces that end at the same cell,
    /// the wall is the one whose real edge is nearest, so that the others stay behind it.
    ///
    /// If the cell is blocked, it gives a column through which every cell east of it is too.
    pub(super) fn probe(&self, cell: Cell) -> Result<Walls<'_>, i64> {
        let mut walls = Walls {
            west: &self.sides[0],
            east: &self.sides[1],
        };
        let mut blocked_through = None;
        let row = cell.y;
        let mut window = Rect {
            top: row,
            bottom: row,
            ..self.frame.grown(1)
        };
        self.index.pieces.close_in(cell.into(), window, |piece| {
            if !self.is_wall(piece) {
                return Some(window);
            }
            let (left, right) = (piece.left().at(row), piece.right().at(row));
            let (first, last) = (left.last_cell(), right.last_cell());
            if last < cell.x {
                if right.compare(walls.west.right().at(row)).is_gt() {
                    (walls.west, window.left) = (piece, last);
                }
            } else if first <= cell.x {
                blocked_through = Some(last);
                return None;
            } else if left.compare(walls.east.left().at(row)).is_lt() {
                (walls.east, window.right) = (piece, first);
            }
            Some(window)
        });
        blocked_through.map_or(Ok(walls), Err)
    }

    /// The room that starts with a free interval: rows over which the interval keeps its walls,
    /// stays joined and holds nothing else. It has at least the row itself.
    ///
    /// Each row and each column of a room is one interval, so any two of its cells are joined by a
    /// path that never turns back. Its only ways out are at its first and last rows.
    pub(super) fn room(&self, walls: Walls<'_>, row: i64, step: i64) -> Rows {
        let last = if step > 0 {
            self.frame.bottom
        } else {
            self.frame.top
        };
        let mut rows = Rows::new(row, last, step)
            .within(walls.west.bounds)
            .within(walls.east.bounds);
        rows.last = walls.first_pinch(rows).unwrap_or(rows.last);
        // The edge of a cone can leave the frame, whose side then takes over as the wall.
        for side in &self.sides {
            let intrusion = walls.first_intrusion(side, rows.after(row));
            rows = intrusion.map_or(rows, |intrusion| rows.before(intrusion));
        }
        let Some(mut window) = walls.bounds(rows.after(row)) else {
            return rows;
        };
        let origin = walls.cells(row);
        self.index.pieces.close_in(origin, window, |piece| {
            if self.is_wall(piece)
                && let Some(intrusion) = walls.first_intrusion(piece, rows.after(row))
            {
                rows = rows.before(intrusion);
                window = walls.bounds(rows.after(row))?;
            }
            Some(window)
        });
        rows
    }
}
