//! The distance from each cell to the nearest blocked one: a Euclidean distance transform in linear
//! time (Meijster, Roerdink and Hesselink, 2000).
//!
//! It counts in half cells, so that the sides and corners of cells have whole coordinates.

use crate::{Cell, Rect, SearchError, Watch};

/// Between which parts of a cell and of a blocked cell the gap is measured.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gap {
    CentreToCentre,
    CentreToSquare,
    /// From the cell's south-east corner.
    CornerToSquare,
    SquareToSquare,
}

/// The squared distance to one column's nearest blocked cell, as it grows along a row.
#[derive(Clone, Copy)]
struct Parabola {
    vertex: i64,
    height: i64,
    /// From here on it is lower than those to its left.
    lowest_from: i64,
}

impl Gap {
    /// Visits each cell of `part` whose gap to a blocked cell of `source` is at most `limit`.
    pub(super) fn measure(
        self,
        (source, is_blocked): (Rect, impl Fn(Cell) -> bool),
        part: Rect,
        limit: f64,
        watch: Watch<'_>,
        mut visit: impl FnMut(Cell, f64),
    ) -> Result<(), SearchError> {
        // How far the point lies from the centre on each axis, and what the squares take off.
        let (shift, extent) = match self {
            Self::CentreToCentre => (0, 0),
            Self::CentreToSquare => (0, 1),
            Self::CornerToSquare => (1, 1),
            Self::SquareToSquare => (0, 2),
        };
        // A limit that was worked out in decimals may fall short of the gap that it means.
        let (most, reach) = (
            (4.0 * limit * limit * (1.0 + 1e-12)) as i64,
            limit as i64 + 2,
        );
        // Each column's last blocked row so far, and the row up to which it has been read.
        let mut columns = vec![(source.top - reach - 1, source.top); source.width() as usize];
        let (mut envelope, mut squares) = (Vec::new(), Vec::new());
        for y in part.rows() {
            watch.check_cancelled()?;
            let (row, last) = (2 * y + shift, source.bottom.min(y + reach));
            envelope.clear();
            for (x, (above, next)) in source.columns().zip(&mut columns) {
                while *next <= last {
                    match is_blocked(Cell::new(x, *next)) {
                        true if *next > y => break,
                        true => *above = *next,
                        false => {}
                    }
                    *next += 1;
                }
                let below = if *next <= last { *next } else { y + reach + 1 };
                let nearest = (row - 2 * *above).min(2 * below - row);
                let height = (nearest - extent).max(0).pow(2);
                if height <= most {
                    add_parabola(&mut envelope, 2 * x, height);
                }
            }
            if envelope.is_empty() {
                continue;
            }
            let mut lowest = envelope.as_slice();
            squares.clear();
            squares.extend((2 * part.left - 2..2 * part.right + 3).map(|at| {
                while lowest.get(1).is_some_and(|next| next.lowest_from <= at) {
                    lowest = &lowest[1..];
                }
                (at - lowest[0].vertex).pow(2) + lowest[0].height
            }));
            for x in part.columns() {
                let at = |side: i64| squares[(2 * (x - part.left) + 2 + shift + side) as usize];
                let square = at(-extent).min(at(0)).min(at(extent));
                if square <= most {
                    visit(Cell::new(x, y), (square as f64).sqrt() / 2.0);
                }
            }
        }
        Ok(())
    }
}

/// Adds a parabola to the right of a lower envelope, and drops those that it hides.
#[inline]
fn add_parabola(envelope: &mut Vec<Parabola>, vertex: i64, height: i64) {
    let mut lowest_from = i64::MIN;
    while let Some(left) = envelope.last() {
        let rise = vertex.pow(2) + height - left.vertex.pow(2) - left.height;
        lowest_from = rise.div_euclid(2 * (vertex - left.vertex)) + 1;
        if lowest_from > left.lowest_from {
            break;
        }
        envelope.pop();
    }
    envelope.push(Parabola {
        vertex,
        height,
        lowest_from,
    });
}
