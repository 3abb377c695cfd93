//! The left or right edge of a shape as a real curve, compared with others exactly.
//!
//! A shape covers the cells of a row from its left edge rounded up to its right edge rounded down.
//! Rounding keeps order, so an edge that is behind another as a curve is also behind it in cells.

use std::cmp::Ordering;
use std::f64::consts::FRAC_1_SQRT_2;

use super::rows::Rows;
use crate::Cell;

/// The number `whole + sign × √square`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Surd {
    whole: i64,
    sign: i64,
    square: i64,
}

impl Surd {
    /// Rounded toward `whole`, which for the edge of a disc gives its last cell.
    pub(super) fn last_cell(self) -> i64 {
        self.whole + self.sign * self.square.isqrt()
    }

    pub(super) fn compare(self, other: Self) -> Ordering {
        let whole = i128::from(self.whole - other.whole);
        let (sign, square) = (i128::from(self.sign), i128::from(self.square));
        let left = sign_of(whole, sign, square);
        let right = sign_of(0, other.sign.into(), other.square.into());
        if left != right {
            return left.cmp(&right);
        }
        // Both sides of `whole + sign × √square <=> ±√other` have one sign, so square them.
        let rational = whole * whole + square - i128::from(other.square);
        let squares = sign_of(rational, 2 * whole * sign, square);
        if left == Ordering::Less {
            squares.reverse()
        } else {
            squares
        }
    }
}

/// How `whole + factor × √square` compares with 0.
fn sign_of(whole: i128, factor: i128, square: i128) -> Ordering {
    (whole * whole.abs() + factor * factor.abs() * square).cmp(&0)
}

/// A curve that gives an X for each row.
#[derive(Clone, Copy, Debug)]
pub(super) enum Edge {
    /// A straight line that moves -1, 0 or 1 columns with each row.
    Line { through: Cell, slope: i64 },
    /// Half a circle.
    Arc(Arc),
}

/// The left (-1) or right (1) side of a circle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arc {
    pub(super) centre: Cell,
    pub(super) radius_squared: i64,
    pub(super) side: i64,
}

impl Edge {
    pub(super) fn at(self, row: i64) -> Surd {
        match self {
            Self::Line { through, slope } => Surd {
                whole: through.x + slope * (row - through.y),
                sign: 1,
                square: 0,
            },
            Self::Arc(arc) => Surd {
                whole: arc.centre.x,
                sign: arc.side,
                square: arc.radius_squared - (row - arc.centre.y).pow(2),
            },
        }
    }

    pub(super) fn moved(mut self, east: i64, south: i64) -> Self {
        let (Self::Line { through: cell, .. } | Self::Arc(Arc { centre: cell, .. })) = &mut self;
        *cell = Cell::new(cell.x + east, cell.y + south);
        self
    }

    /// The first of the rows where this edge compares with `other` as `wanted` says, which is one
    /// of `is_lt`, `is_le`, `is_gt` and `is_ge`.
    ///
    /// The gap between two edges only grows or only shrinks on each side of the row where they
    /// are parallel, so each side can be bisected.
    pub(super) fn first_row(
        self,
        wanted: fn(Ordering) -> bool,
        other: Self,
        rows: Rows,
    ) -> Option<i64> {
        let holds = |row: i64| wanted(self.at(row).compare(other.at(row)));
        match self.parallel_row(other).filter(|&row| rows.contains(row)) {
            None => rows.find(holds),
            Some(row) => (rows.before(row).find(holds))
                .or_else(|| holds(row).then_some(row))
                .or_else(|| rows.after(row).find(holds)),
        }
    }

    /// A row less than one away from the only place, if any, where the gap to `other` turns.
    /// No sum here cancels, so the floats are off by far less than the half row to spare.
    fn parallel_row(self, other: Self) -> Option<i64> {
        let radius = |arc: Arc| arc.side as f64 * (arc.radius_squared as f64).sqrt();
        let row = match (self, other) {
            (Self::Line { .. }, Self::Line { .. }) => return None,
            (Self::Arc(_), Self::Line { .. }) => return other.parallel_row(self),
            (Self::Line { slope, .. }, Self::Arc(arc)) => {
                arc.centre.y as f64 - slope as f64 * radius(arc) * FRAC_1_SQRT_2
            }
            (Self::Arc(a), Self::Arc(b)) => {
                let difference = if a.side == b.side {
                    (b.radius_squared - a.radius_squared) as f64 / (radius(a) + radius(b))
                } else {
                    radius(b) - radius(a)
                };
                a.centre.y as f64 + (a.centre.y - b.centre.y) as f64 * radius(a) / difference
            }
        };
        // Equal circles give an infinity or no number: their gap never turns.
        (row.abs() < 1e12).then(|| row.round() as i64)
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    fn edge(random: &mut impl Rng) -> Edge {
        let cell = Cell::new(random.random_range(-9..9), random.random_range(-9..9));
        if random.random_ratio(1, 4) {
            return Edge::Line {
                through: cell,
                slope: random.random_range(-1..=1),
            };
        }
        let side = if random.random() { 1 } else { -1 };
        let centre = Cell::new(cell.x - side * 30, cell.y);
        Edge::Arc(Arc {
            centre,
            radius_squared: random.random_range(900..1500),
            side,
        })
    }

    #[test]
    fn the_first_row_is_that_of_a_scan_in_floats() {
        let real = |surd: Surd| surd.whole as f64 + surd.sign as f64 * (surd.square as f64).sqrt();
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        for _ in 0..20_000 {
            let (a, b) = (edge(&mut random), edge(&mut random));
            let rows = Rows::new(-20, 20, 1);
            let beyond = |&row: &i64| real(a.at(row)) > real(b.at(row)) + 1e-11;
            assert_eq!(
                a.first_row(Ordering::is_gt, b, rows),
                (-20..=20).find(beyond)
            );
            let rows = Rows::new(20, -20, -1);
            assert_eq!(
                a.first_row(Ordering::is_le, b, rows),
                (-20..=20).rfind(|row| !beyond(row))
            );
        }
    }
}
