//! Straight legs at any angle, and the cells that lie under them.

use crate::{Cell, Heading};

/// How far a point on the side of a cell is moved to bring it inside.
const INSET: f64 = 1e-6;

/// The same for the corner of a wall. It is far less, so that it does not turn a leg from a point
/// that has been moved into a wall which that leg just misses.
const CORNER_INSET: f64 = 1e-12;

/// A point, and an open cell that holds it or touches it. The centre of cell X,Y is the point X,Y.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Vertex {
    pub(crate) point: [f64; 2],
    pub(crate) cell: Cell,
    inset: f64,
}

impl From<Cell> for Vertex {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self {
            point: cell.centre(),
            cell,
            inset: INSET,
        }
    }
}

impl Vertex {
    /// A point if it is in a cell, and otherwise the centre of that cell.
    #[inline]
    pub(crate) fn within(cell: Cell, point: Option<&[f64; 2]>) -> Self {
        let centre = Self::from(cell);
        // A place in metres is put in its cell with a tolerance, so it may be just outside.
        let is_in = |point: &&[f64; 2]| {
            (0..2).all(|axis| (point[axis] - centre.point[axis]).abs() <= 0.5 + 2.0 * INSET)
        };
        (point.filter(is_in)).map_or(centre, |&point| Self { point, ..centre })
    }

    /// The corner of a wall, and the cell across it from that wall.
    #[inline]
    pub(crate) fn corner(point: [f64; 2], cell: Cell) -> Self {
        Self {
            point,
            cell,
            inset: CORNER_INSET,
        }
    }

    /// The way from the centre of a cell to the point, once that is moved off its own cell's sides.
    #[inline]
    pub(crate) fn seen_from(self, origin: Cell) -> [f64; 2] {
        // The insets differ, so that a point which leaves a corner is in line with no other.
        let most = [
            0.5 - self.inset,
            0.5 - self.inset * std::f64::consts::SQRT_2,
        ];
        [(0, self.cell.x, origin.x), (1, self.cell.y, origin.y)].map(|(axis, own, origin)| {
            let offset = self.point[axis] - own as f64;
            (own - origin) as f64 + offset.max(-most[axis]).min(most[axis])
        })
    }

    #[inline]
    pub(crate) fn distance_to(self, other: Self) -> f64 {
        let [east, south] = [0, 1].map(|axis| other.point[axis] - self.point[axis]);
        (east * east + south * south).sqrt()
    }

    /// Each cell that the leg to `other` passes through: the share of the leg that lies in it, and
    /// the step to the next. A step is diagonal only where the leg meets a corner exactly.
    pub(crate) fn cells_to(
        self,
        other: Self,
    ) -> impl Iterator<Item = (Cell, f64, Option<Heading>)> {
        let (first, last) = (self.cell, other.cell);
        let [from, to] = [self, other].map(|end| end.seen_from(first));
        let (mut next, mut entry) = (Some(first), 0.0);
        std::iter::from_fn(move || {
            let cell = next?;
            let signs = [(last.x - cell.x).signum(), (last.y - cell.y).signum()];
            let [across, down] =
                [(0, cell.x - first.x), (1, cell.y - first.y)].map(|(axis, place)| {
                    match signs[axis] {
                        0 => 1.0,
                        sign => {
                            (place as f64 + 0.5 * sign as f64 - from[axis])
                                / (to[axis] - from[axis])
                        }
                    }
                });
            let exit = across.min(down);
            let [east, south] = [
                signs[0] * i64::from(across <= down),
                signs[1] * i64::from(down <= across),
            ];
            let step = (cell != last).then(|| Heading::toward(east, south));
            next = step.map(|step| step.moved(cell, 1));
            Some((cell, exit - std::mem::replace(&mut entry, exit), step))
        })
    }
}

/// The legs of a route at any angle.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Polyline {
    /// The start, the end, and between them each turn and each corner that a leg grazes.
    pub(crate) vertices: Vec<Vertex>,
    /// Whether no other legs cost less.
    pub(crate) is_exact: bool,
}

impl Polyline {
    /// The start, each point where it turns, and the end.
    pub(crate) fn points(&self) -> Vec<[f64; 2]> {
        const TOLERANCE: f64 = 1e-9;
        let mut points: Vec<[f64; 2]> = Vec::with_capacity(self.vertices.len());
        for &Vertex { point, .. } in &self.vertices {
            if let [.., before, turn] = points[..] {
                let [a, b] =
                    [(before, turn), (turn, point)].map(|(p, q)| [q[0] - p[0], q[1] - p[1]]);
                let (cross, dot) = (a[0] * b[1] - a[1] * b[0], a[0] * b[0] + a[1] * b[1]);
                if cross.abs() < TOLERANCE && dot > -TOLERANCE {
                    points.pop();
                }
            }
            if points.last() != Some(&point) {
                points.push(point);
            }
        }
        points
    }

    /// The steps from cell to cell under the legs.
    pub(crate) fn steps(&self) -> impl Iterator<Item = Heading> {
        let cells = (self.vertices.windows(2)).flat_map(|leg| leg[0].cells_to(leg[1]));
        cells.filter_map(|(.., step)| step)
    }
}

/// The length of the legs between some vertices.
#[inline]
pub(crate) fn length(vertices: &[Vertex]) -> f64 {
    (vertices.windows(2)).fold(0.0, |sum, leg| sum + leg[0].distance_to(leg[1]))
}
