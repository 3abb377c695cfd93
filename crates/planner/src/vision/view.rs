//! How far and how wide someone looks.

use crate::{Cell, Invalid, Shape};

/// Angles are counted in these parts of a degree, so that 0.1° and 44.9° make exactly 45°.
const PARTS: f64 = 2e6;
const OCTANT: i64 = 45 * PARTS as i64;

/// A slope from 0 to 1, as a rise and a run.
pub(super) type Slope = (i64, i64);

/// The range, the facing and the width of a view. By default it is all round, without end.
///
/// ```
/// use gridwright_planner::{Cell, Grid, View, World};
///
/// let mut world = World::default();
/// world.set_grid(Some(Grid::from_costs(4, 1, [1, 1, 0, 1])?));
/// let view = View::default().with_range(8.0)?.with_cone(90.0, 60.0)?;
/// assert_eq!(world.visible(Cell::new(0, 0), view, 0)?, [true, true, true, false]);
/// # Ok::<(), gridwright_planner::Invalid>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub(crate) range_squared: i64,
    pub(crate) facing: f64,
    pub(crate) angle: f64,
}

impl Default for View {
    fn default() -> Self {
        Self {
            range_squared: 1 << 50,
            facing: 0.0,
            angle: 360.0,
        }
    }
}

impl View {
    /// The width of a view that has a facing but no stated angle, in degrees.
    pub const DEFAULT_ANGLE: f64 = 90.0;

    /// It takes in only the cells whose centre is at most this far away.
    pub fn with_range(self, range: f64) -> Result<Self, Invalid> {
        match Shape::disc(Cell::default(), range) {
            Shape::Disc { radius_squared, .. } if range >= 0.0 => Ok(Self {
                range_squared: radius_squared as i64,
                ..self
            }),
            _ => Err(Invalid::new("the range must be a number from 0 up")),
        }
    }

    /// It faces so many degrees clockwise from north, and is `angle` degrees wide, edges included.
    pub fn with_cone(self, facing: f64, angle: f64) -> Result<Self, Invalid> {
        if !facing.is_finite() {
            return Err(Invalid::new("the facing must be a number of degrees"));
        }
        if !(angle > 0.0 && angle <= 360.0) {
            return Err(Invalid::limit("the angle must be above 0 and at most 360"));
        }
        Ok(Self {
            facing,
            angle,
            ..self
        })
    }

    /// How many rows and columns away it can see.
    pub(crate) fn reach(self) -> i64 {
        self.range_squared.isqrt()
    }

    /// Each part of the view that lies in one octant, with its least and its greatest slope.
    /// Octants are numbered clockwise from north, and a slope is measured from the nearest axis.
    pub(super) fn sectors(self) -> impl Iterator<Item = (usize, [Slope; 2])> {
        let parts = |degrees: f64| (degrees * PARTS).round() as i64;
        let middle = parts(self.facing.rem_euclid(360.0)) + 8 * OCTANT;
        let half = parts(self.angle / 2.0).max(1);
        let (first, last) = (middle - half, middle + half);
        (first / OCTANT..=(last - 1) / OCTANT).map(move |octant| {
            let [from, to] = [first, last].map(|edge| (edge - octant * OCTANT).clamp(0, OCTANT));
            let edges = if octant % 2 == 0 {
                [from, to]
            } else {
                [OCTANT - to, OCTANT - from]
            };
            (octant as usize % 8, edges.map(slope))
        })
    }
}

/// Only an edge at a multiple of 45° can pass through a cell's centre (Niven's theorem), and those
/// are exact. Any other slope is irrational, and is taken to 36 binary places.
fn slope(angle: i64) -> Slope {
    const RUN: i64 = 1 << 36;
    match angle {
        0 => (0, 1),
        OCTANT => (1, 1),
        _ => {
            let tangent = (angle as f64 / PARTS).to_radians().tan();
            ((tangent * RUN as f64).round() as i64, RUN)
        }
    }
}
