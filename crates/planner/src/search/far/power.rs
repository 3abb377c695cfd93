//! Shares out the cells of overlapping discs, so that their boxes overlap little.
//!
//! The *power* of a cell for a disc is its squared distance from the centre less the squared
//! radius, so it is at most 0 just where the disc covers it. A covered cell is therefore covered by
//! the disc for which its power is least. Each disc need only answer for those cells: its part of
//! the power diagram. Against each rival that part is a half-plane, and leaving rivals out only
//! makes it larger, so a few well-chosen ones are enough.

use std::cmp::Reverse;

use crate::{Cell, Rect, SearchError, Shape, Watch};

/// How far every boundary is moved outward, in cells. Rounding errors are below a millionth.
const SLACK: f64 = 1e-3;

/// A disc, and a box around the cells that it answers for.
#[derive(Clone, Copy)]
pub(super) struct Disc {
    centre: Cell,
    radius_squared: u64,
    pub(super) share: Rect,
}

impl Disc {
    /// A shape that answers for all its cells, if it is a disc.
    pub(super) fn of(shape: Shape) -> Option<Self> {
        let Shape::Disc {
            centre,
            radius_squared,
        } = shape
        else {
            return None;
        };
        Some(Self {
            centre,
            radius_squared,
            share: shape.extent().finite_part(),
        })
    }

    pub(super) fn shape(self) -> Shape {
        Shape::Disc {
            centre: self.centre,
            radius_squared: self.radius_squared,
        }
    }

    /// Where a cell lies, seen from the centre.
    fn offset(&self, cell: Cell) -> Point {
        [
            (cell.x - self.centre.x) as f64,
            (cell.y - self.centre.y) as f64,
        ]
    }

    /// Whether either disc covers the centre of the other.
    fn crowds(&self, rival: &Self) -> bool {
        let offset = self.offset(rival.centre);
        dot(offset, offset) <= self.radius_squared.max(rival.radius_squared) as f64
    }

    /// The corners of its share that the rivals leave it, seen from the centre.
    fn polygon<'a>(&self, rivals: impl Iterator<Item = &'a Self>) -> Vec<Point> {
        let [left, top] = self.offset(self.share.top_left()).map(|side| side - SLACK);
        let [right, bottom] = self
            .offset(self.share.bottom_right())
            .map(|side| side + SLACK);
        let mut polygon = vec![[left, top], [right, top], [right, bottom], [left, bottom]];
        for rival in rivals {
            let toward = self.offset(rival.centre);
            let squared = dot(toward, toward);
            let limit = (squared + self.radius_squared as f64 - rival.radius_squared as f64) / 2.0;
            clip(&mut polygon, toward, limit + SLACK * squared.sqrt());
        }
        polygon
    }

    /// The box around its cells in a polygon. The polygon is within the disc's own square, so the
    /// box is decided by the parts of the polygon's edges that lie in the disc.
    fn box_within(&self, polygon: &[Point]) -> Option<Rect> {
        let radius = (self.radius_squared as f64).sqrt() + 10.0 * SLACK;
        let cell = |[x, y]: Point| {
            Cell::new(
                self.centre.x + x.round() as i64,
                self.centre.y + y.round() as i64,
            )
        };
        let chords = edges(polygon).filter_map(|edge| chord(edge, radius));
        let around = chords.map(|[a, b]| Rect::spanning(cell(a), cell(b)));
        around.reduce(Rect::union)?.intersection(self.share)
    }
}

/// Trims the share of each disc, and drops the discs that are left with none.
pub(super) fn share_out(mut discs: Vec<Disc>, watch: Watch<'_>) -> Result<Vec<Disc>, SearchError> {
    discs.sort_by_cached_key(|disc| (z_order(disc.centre), Reverse(disc.radius_squared)));
    discs.dedup_by_key(|disc| disc.centre);
    let mut settled = Vec::new();
    loop {
        // A disc that shows on the outline is a stronger rival than a hidden one, so those that
        // show are trimmed again among themselves, for as long as that hides many.
        let mut showing = Vec::new();
        for (index, disc) in discs.iter().enumerate() {
            watch.check_cancelled()?;
            let mut rivals = rivals(&discs, index).peekable();
            if rivals.peek().is_none() {
                settled.push(*disc);
                continue;
            }
            let polygon = disc.polygon(rivals);
            let is_outside = |&corner: &Point| dot(corner, corner) >= disc.radius_squared as f64;
            let list = if polygon.iter().any(is_outside) {
                &mut showing
            } else {
                &mut settled
            };
            list.extend(
                disc.box_within(&polygon)
                    .map(|share| Disc { share, ..*disc }),
            );
        }
        if showing.len() * 8 >= discs.len() * 7 {
            settled.append(&mut showing);
            return Ok(settled);
        }
        discs = showing;
    }
}

/// Those that crowd a disc among the discs 1, 2, 4 and so on places from it. Near rivals cut close,
/// and far ones fix the direction of the cut, which rounded centres leave uncertain.
fn rivals(discs: &[Disc], index: usize) -> impl Iterator<Item = &Disc> {
    let strides = (0..=discs.len().ilog2()).map(|power| 1 << power);
    strides
        .flat_map(move |stride| [index.wrapping_sub(stride), index + stride])
        .filter_map(|place| discs.get(place))
        .filter(move |rival| rival.crowds(&discs[index]))
}

/// The place of a cell on the Z-order curve, along which near cells tend to be near.
fn z_order(cell: Cell) -> u64 {
    let [x, y] = [cell.x, cell.y].map(|coordinate| (coordinate + (1 << 31)) as u64);
    (0..32).fold(0, |key, bit| {
        key | (x >> bit & 1) << (2 * bit) | (y >> bit & 1) << (2 * bit + 1)
    })
}

type Point = [f64; 2];

fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

fn between([a, b]: [Point; 2], fraction: f64) -> Point {
    [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * fraction)
}

fn edges(polygon: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    let next = polygon.iter().cycle().skip(1);
    polygon.iter().zip(next).map(|(&a, &b)| [a, b])
}

/// Keeps the part of a convex polygon where `dot(point, toward) <= limit` (Sutherland–Hodgman).
fn clip(polygon: &mut Vec<Point>, toward: Point, limit: f64) {
    let excess = |point: Point| dot(point, toward) - limit;
    if polygon.iter().all(|&corner| excess(corner) <= 0.0) {
        return;
    }
    let mut kept = Vec::with_capacity(polygon.len() + 1);
    for edge in edges(polygon) {
        let [first, second] = edge.map(excess);
        if first <= 0.0 {
            kept.push(edge[0]);
        }
        if (first <= 0.0) != (second <= 0.0) {
            kept.push(between(edge, first / (first - second)));
        }
    }
    *polygon = kept;
}

/// The part of an edge that is within `radius` of 0,0.
fn chord(edge @ [a, b]: [Point; 2], radius: f64) -> Option<[Point; 2]> {
    let along = [b[0] - a[0], b[1] - a[1]];
    let length_squared = dot(along, along);
    if length_squared == 0.0 {
        return None;
    }
    let middle = -dot(a, along) / length_squared;
    let nearest = between(edge, middle);
    let half_squared = (radius * radius - dot(nearest, nearest)) / length_squared;
    let half = (half_squared >= 0.0).then(|| half_squared.sqrt())?;
    let (first, last) = ((middle - half).max(0.0), (middle + half).min(1.0));
    (first <= last).then(|| [between(edge, first), between(edge, last)])
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    /// Checks the cells at the ends of rows and around the corners of shares, where errors show.
    #[test]
    fn every_covered_cell_is_in_the_share_of_a_disc_that_covers_it() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        let mut trimmed = 0;
        for round in 0..400 {
            let radius = [1.0, 4.0, 30.0, 9e6][round % 4];
            let spread = [2, 9, radius as i64][round % 3];
            let mut disc = |_| {
                let [x, y] = [(); 2].map(|()| random.random_range(-spread..=spread));
                Shape::disc(
                    Cell::new(x, y),
                    radius + random.random_range(-1..3) as f64 / 2.0,
                )
            };
            let shapes: Vec<Shape> = (0..2 + round % 37).map(&mut disc).collect();
            let all: Vec<Disc> = shapes.iter().copied().filter_map(Disc::of).collect();
            let shared = share_out(all.clone(), Watch::default()).unwrap();
            trimmed += all.len() - shared.len();

            let mut cells = Vec::new();
            for Disc { share, .. } in all.iter().chain(&shared) {
                let row = random.random_range(share.rows());
                let rows = [
                    share.top - 1,
                    share.top,
                    row,
                    share.bottom,
                    share.bottom + 1,
                ];
                for (y, shape) in rows
                    .into_iter()
                    .flat_map(|y| shapes.iter().map(move |shape| (y, shape)))
                {
                    let line = Rect {
                        top: y,
                        bottom: y,
                        ..share.grown(1)
                    };
                    cells.extend(
                        shape
                            .within(line)
                            .iter()
                            .flat_map(|part| [part.top_left(), part.bottom_right()]),
                    );
                }
            }
            for cell in cells {
                let answers = |disc: &Disc| disc.share.contains(cell) && disc.shape().covers(cell);
                assert!(shared.iter().any(answers), "{cell} in {shapes:?}");
            }
        }
        assert!(trimmed > 1000);
    }
}
