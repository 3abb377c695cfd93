//! Lower bounds from the weights to a few landmarks: ALT (Goldberg and Harrelson, 2005).
//!
//! No way from a start to a cell is lighter than the way from a landmark to that cell, less the
//! way from the landmark to the start. The bound is best if the landmark lies behind the start, so
//! the landmarks stand round the edge, and each query takes those that suit it.

use super::a_star::AStar;
use super::{Outward, cell_work};
use crate::search::investment::{Halt, Work};
use crate::search::surface::{BLOCKED, Surface};
use crate::{Cell, Watch};

/// The landmarks that one query reads.
const ACTIVE: usize = 4;

/// The most landmarks, and the most entries in all their tables, which then take 128 MB.
const LANDMARK_LIMIT: usize = 16;
const ENTRY_LIMIT: usize = 32_000_000;

/// The open cells from which it looks for the largest connected part.
const PROBES: usize = 5;

pub(crate) struct Landmarks {
    /// For each landmark, the weight from it to each position, or 0 if there is no way.
    tables: Vec<Vec<f32>>,
    /// A little less than 1 if the tables are rounded, so that the bounds stay consistent.
    caution: f64,
}

/// The bounds on the way from one start.
pub(super) struct Bounds<'a> {
    tables: [&'a [f32]; ACTIVE],
    at_start: [f32; ACTIVE],
    caution: f64,
}

impl Landmarks {
    /// The work that [`Landmarks::new`] takes.
    pub(crate) fn price(surface: &Surface) -> Work {
        (count(surface) as Work + 1) * surface.open_cells() * cell_work(surface) / 2
    }

    /// It is over budget on a surface that is too large, or whose costs are too far apart.
    pub(crate) fn new(surface: &Surface, watch: Watch<'_>) -> Result<Self, Halt> {
        if count(surface) < ACTIVE || surface.open_cells() == 0 {
            return Err(Halt::OverBudget);
        }
        let (mut search, scale) = (AStar::default(), surface.scale());
        let mut flood = |source: usize| -> Result<_, Halt> {
            let (source, mut aim) = (std::iter::once(source), Outward(f64::INFINITY));
            search.run(surface, scale, source, &mut aim, watch)?;
            let (mut table, mut error) = (vec![0.0; surface.len()], 0.0_f64);
            for (position, entry) in table.iter_mut().enumerate() {
                let weight = search.weight(position);
                if weight < f64::INFINITY {
                    *entry = weight as f32;
                    let lost = (weight - f64::from(*entry)).abs();
                    error = if lost > error { lost } else { error };
                }
            }
            Ok((table, error, search.settled))
        };
        let mut largest = (Vec::new(), 0);
        for probe in 0..PROBES {
            let first = surface.len() / (2 * PROBES) * ((PROBES + 4 * probe) % (2 * PROBES));
            let mut positions = (first..surface.len()).chain(0..first);
            let open = positions.find(|&position| surface.ground(position) != BLOCKED);
            let (table, _, cells) = flood(open.expect("some cell is open"))?;
            if cells > largest.1 {
                largest = (table, cells);
            }
            if 2 * largest.1 >= surface.open_cells() {
                break;
            }
        }
        let (mut tables, mut error, mut heaviest) = (Vec::new(), 0.0_f64, 0.0_f32);
        for landmark in places(surface, &largest.0) {
            let (table, lost, _) = flood(landmark)?;
            error = error.max(lost);
            heaviest = table.iter().copied().fold(heaviest, f32::max);
            tables.push(table);
        }
        // Two entries and their difference are each rounded, at both ends of a step.
        let is_exact = error == 0.0
            && scale.tolerance(heaviest.into()) == 0.0
            && surface.moves() == crate::Moves::Four;
        let rounding = if is_exact {
            0.0
        } else {
            4.0 * f64::from(f32::EPSILON * heaviest)
        };
        let caution = 1.0 - rounding / scale.least_weights()[0];
        match tables.len() >= ACTIVE && caution > 0.5 {
            true => Ok(Self { tables, caution }),
            false => Err(Halt::OverBudget),
        }
    }

    /// The bounds from `start` that are best on the way to `objective`.
    pub(super) fn bounds(&self, start: usize, objective: usize) -> Bounds<'_> {
        let mut tables: Vec<&[f32]> = self.tables.iter().map(Vec::as_slice).collect();
        let bound = |table: &[f32]| table[objective] - table[start];
        tables.sort_by(|a, b| bound(b).total_cmp(&bound(a)));
        Bounds {
            tables: std::array::from_fn(|index| tables[index]),
            at_start: std::array::from_fn(|index| tables[index][start]),
            caution: self.caution,
        }
    }
}

impl Bounds<'_> {
    /// No more than the weight from the start to a position.
    #[inline]
    pub(super) fn to(&self, position: usize) -> f64 {
        let mut best = 0.0;
        for (table, at_start) in self.tables.iter().zip(self.at_start) {
            let bound = table[position] - at_start;
            best = if bound > best { bound } else { best };
        }
        f64::from(best) * self.caution
    }
}

fn count(surface: &Surface) -> usize {
    (ENTRY_LIMIT / surface.len()).min(LANDMARK_LIMIT) / 4 * 4
}

/// The positions with a weight in `reached` that are nearest to points spaced evenly round the edge.
fn places(surface: &Surface, reached: &[f32]) -> Vec<usize> {
    let (window, per_side) = (surface.window(), count(surface) as i64 / 4);
    let (width, height) = (window.right - window.left, window.bottom - window.top);
    let points = (0..per_side).flat_map(|part| {
        let (across, down) = (width * part / per_side, height * part / per_side);
        [
            Cell::new(window.left + across, window.top),
            Cell::new(window.right, window.top + down),
            Cell::new(window.right - across, window.bottom),
            Cell::new(window.left, window.bottom - down),
        ]
    });
    let nearest = |point: Cell| {
        let squared = |cell: &Cell| (cell.x - point.x).pow(2) + (cell.y - point.y).pow(2);
        let squares =
            (0..28).filter_map(|size| crate::Rect::around(point, 1 << size).intersection(window));
        let is_reached = |&cell: &Cell| reached[surface.position(cell)] > 0.0;
        let mut found =
            squares.filter_map(|square| square.cells().filter(is_reached).min_by_key(squared));
        found.next().map(|cell| surface.position(cell))
    };
    points.filter_map(nearest).collect()
}
