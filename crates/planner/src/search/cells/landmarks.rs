//! Lower bounds from the weights to a few landmarks: ALT (Goldberg and Harrelson, 2005).
//!
//! No way from a start to a cell is lighter than the way from a landmark to that cell, less the
//! way from the landmark to the start. The bound is best if the landmark lies behind the start, so
//! the landmarks stand round the edge, and each query takes those that suit it.

use std::cmp::Reverse;

use super::a_star::{AStar, Labels};
use super::dijkstra::Outward;
use super::flood_work;
use crate::search::preprocessing::{Interrupted, Work};
use crate::search::surface::{BLOCKED, Surface};
use crate::{Cell, Rect, Watch};

/// The landmarks that one query reads. On made-up terrain, eight save only a twentieth of the cells.
const ACTIVE: usize = 3;

/// The most landmarks, and the most entries in all their tables, which then take 128 MB.
const LANDMARK_LIMIT: usize = 32;
const ENTRY_LIMIT: usize = 64_000_000;

/// The open cells from which it looks for the largest connected part.
const PROBES: usize = 5;

/// Entries reach this many times the median weight from a probe. A few very costly cells then cost
/// the rest no precision.
const RANGE_IN_MEDIANS: f64 = 6.0;

pub(crate) struct Landmarks {
    /// For each landmark, the weight from it to each position. That is in units, rounded down, plus
    /// 1, and cut off at the greatest number. It is 0 if there is no way.
    tables: Vec<Vec<u16>>,
    /// A power of two, so that dividing by it is exact.
    unit: f64,
}

/// The bounds on the way from one start.
pub(super) struct Bounds<'a> {
    /// Tables, each with its entry for the start rounded up.
    tables: [(&'a [u16], i32); ACTIVE],
    unit: f64,
}

impl Landmarks {
    /// The work that [`Landmarks::new`] takes.
    pub(crate) fn price(surface: &Surface) -> Work {
        (count(surface) as Work + 1) * flood_work(surface)
    }

    /// It is too costly on a surface that is too large.
    pub(crate) fn new(surface: &Surface, watch: Watch<'_>) -> Result<Self, Interrupted> {
        if count(surface) == 0 || surface.open_cells() == 0 {
            return Err(Interrupted::TooCostly);
        }
        let mut search = AStar::default();
        let flood = |search: &mut AStar, source: usize| {
            let (source, target) = (
                std::iter::once((source, 0.0)),
                Outward::<false>(f64::INFINITY),
            );
            search.run(surface, surface.scale(), source, &target, watch)
        };
        let (mut places, mut median, mut largest) = (Vec::new(), 0.0, 0);
        for probe in 0..PROBES {
            let first = surface.len() / (2 * PROBES) * ((PROBES + 4 * probe) % (2 * PROBES));
            let mut positions = (first..surface.len()).chain(0..first);
            let open = positions.find(|&position| surface.ground(position) != BLOCKED);
            flood(&mut search, open.expect("some cell is open"))?;
            if search.expanded > largest {
                largest = search.expanded;
                places = round_the_edge(surface, &search.labels);
                median = (search.labels).weight(search.reached[largest as usize / 2] as usize);
            }
            if 2 * largest >= surface.open_cells() {
                break;
            }
        }
        let range = RANGE_IN_MEDIANS * median.max(surface.scale().small_weight());
        let unit = 2_f64.powi((range / f64::from(u16::MAX)).log2().ceil() as i32);
        let entry = |weight: f64| {
            let units = (weight * unit.recip()) as u16;
            u16::from(weight < f64::INFINITY) * units.saturating_add(1)
        };
        let mut tables = Vec::new();
        for place in places {
            flood(&mut search, place)?;
            tables.push(search.labels.weights().map(entry).collect());
        }
        Ok(Self { tables, unit })
    }

    /// Whether just one of two positions can be reached from the landmarks.
    pub(super) fn separate(&self, one: usize, other: usize) -> bool {
        (self.tables[0][one] == 0) != (self.tables[0][other] == 0)
    }

    /// The bounds from `start` that are best on the way to `objective`.
    pub(super) fn bounds(&self, start: usize, objective: usize) -> Bounds<'_> {
        let mut all: Vec<_> = (self.tables.iter())
            .map(|table| (table.as_slice(), i32::from(table[start]) + 1))
            .collect();
        all.sort_by_key(|&(table, at_start)| Reverse(i32::from(table[objective]) - at_start));
        Bounds {
            tables: std::array::from_fn(|index| all[index]),
            unit: self.unit,
        }
    }
}

impl Bounds<'_> {
    /// No more than the weight from the start to a position.
    #[inline(always)]
    pub(super) fn to(&self, position: usize) -> f64 {
        let bounds =
            (self.tables.iter()).map(|&(table, at_start)| i32::from(table[position]) - at_start);
        f64::from(bounds.fold(0, i32::max)) * self.unit
    }
}

fn count(surface: &Surface) -> usize {
    (ENTRY_LIMIT / surface.len()).min(LANDMARK_LIMIT) / 4 * 4
}

/// The reached positions that are nearest to points spaced evenly round the edge.
fn round_the_edge(surface: &Surface, reached: &Labels) -> Vec<usize> {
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
            (0..28).filter_map(|size| Rect::around(point, 1 << size).intersection(window));
        let is_reached = |&cell: &Cell| reached.weight(surface.position(cell)) < f64::INFINITY;
        let mut found =
            squares.filter_map(|square| square.cells().filter(is_reached).min_by_key(squared));
        found.next().map(|cell| surface.position(cell))
    };
    points.filter_map(nearest).collect()
}
