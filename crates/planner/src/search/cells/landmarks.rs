//! Lower bounds from the costs to a few landmarks: ALT (Goldberg and Harrelson, 2005).
//!
//! No way from a start to a cell is cheaper than the way from a landmark to that cell, less the
//! way from the landmark to the start. The bound is best if the landmark lies behind the start, so
//! the landmarks stand round the edge, and each query takes those that suit it.
//!
//! The bound needs only that no step raises a landmark's entry by more than the step costs. So it
//! still holds when a door closes, and when one opens it is enough to lower the entries behind it.

use std::f64::consts::SQRT_2;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::a_star::{AStar, Target};
use super::dijkstra::{cell_work, flood_work};
use crate::search::preprocessing::{Budget, Interrupted, Work};
use crate::search::regions::Regions;
use crate::search::surface::{BLOCKED, Surface};
use crate::{Cell, Rect, SearchError, Watch};

/// The landmarks that one query reads. More save few cells, and each is a table to fetch.
const ACTIVE: usize = 3;

/// The most landmarks, and the most entries in all their tables, which then take 128 MB.
const LANDMARK_LIMIT: usize = 32;
const ENTRY_LIMIT: usize = 32_000_000;

/// The units in a cheap step. Each step is rounded down to whole units.
const UNITS_PER_STEP: f64 = 4096.0;

/// The most changed parts that may wait for a repair.
const CHANGE_LIMIT: usize = 4096;

/// Changes weaken the bounds, so landmarks are placed afresh once the queries that they guided have
/// taken this many times the work of placing them.
const LIFETIME: Work = 16;

#[derive(Clone)]
pub(crate) struct Landmarks {
    /// The positions of the landmarks that have no table yet.
    places: Vec<usize>,
    /// For each landmark, no more than the units from it to each position.
    tables: Vec<Vec<u32>>,
    /// The units in a cost of 1, a power of two.
    units: f64,
    /// The parts where steps have become cheaper, and how many tables have caught up with them.
    cheaper: Vec<Rect>,
    repaired: usize,
    guided_work: Arc<AtomicU64>,
}

/// The bounds on the way from one start.
#[derive(Clone, Copy)]
pub(super) struct Bounds<'a> {
    /// Tables, each with its entry for the start.
    tables: [(&'a [u32], u32); ACTIVE],
    pub(super) units: f64,
}

impl Landmarks {
    /// Goes on placing or repairing landmarks, one at a time. It is too costly on a surface that is
    /// too large.
    pub(crate) fn complete(
        surface: &Surface,
        partial: &mut Option<Self>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Interrupted> {
        let own = match partial {
            Some(own) => own,
            None if count(surface) == 0 || surface.open_cells() == 0 => {
                return Err(Interrupted::TooCostly);
            }
            None => partial.insert(Self::without_tables(surface, budget.watch)?),
        };
        let mut search = AStar::default();
        while own.repaired < own.tables.len() || !own.places.is_empty() {
            budget.pause_if_due()?;
            let mut sources = Vec::new();
            if let Some(table) = own.tables.get(own.repaired) {
                let near = |part: &Rect| part.grown(1).intersection(surface.window());
                let cells = own.cheaper.iter().filter_map(near).flat_map(Rect::cells);
                let open = cells
                    .filter(|&cell| !surface.blocks(cell))
                    .map(|cell| surface.position(cell));
                sources.extend(
                    open.filter(|&at| table[at] < u32::MAX)
                        .map(|at| (at, f64::from(table[at]))),
                );
            } else {
                sources.extend(own.places.pop().map(|place| (place, 0.0)));
                own.tables.push(vec![u32::MAX; surface.len()]);
            }
            own.lower(surface, sources, &mut search, budget.watch)?;
            own.repaired += 1;
            budget.spend(search.expanded * cell_work(surface))?;
        }
        own.cheaper.clear();
        Ok(partial.take().expect("it has just been completed"))
    }

    /// Whether they have served long enough to be placed afresh after a change.
    pub(crate) fn is_worn_out(&self, surface: &Surface) -> bool {
        let price = count(surface) as Work * flood_work(surface);
        self.guided_work.load(Relaxed) > LIFETIME * price || self.cheaper.len() > CHANGE_LIMIT
    }

    /// Notes a part in which steps have become cheaper. They must then be completed again.
    pub(crate) fn note_cheaper(&mut self, part: Rect) {
        self.cheaper.push(part);
        self.repaired = 0;
    }

    /// Counts the work of a query that they guided.
    pub(crate) fn record(&self, work: Work) {
        self.guided_work.fetch_add(work, Relaxed);
    }

    /// The bounds from the position `start` that are best on the way to `objective`.
    pub(super) fn bounds(&self, start: usize, objective: usize) -> Bounds<'_> {
        let mut all = [(0, 0); LANDMARK_LIMIT];
        let all = &mut all[..self.tables.len()];
        for (index, table) in self.tables.iter().enumerate() {
            all[index] = (i64::from(table[start]) - i64::from(table[objective]), index);
        }
        all.sort_unstable();
        let table = |rank: usize| self.tables[all[rank].1].as_slice();
        Bounds {
            tables: std::array::from_fn(|rank| (table(rank), table(rank)[start])),
            units: self.units,
        }
    }

    /// Landmarks in the largest region, nearest to points that are spaced evenly round its edge.
    fn without_tables(surface: &Surface, watch: Watch<'_>) -> Result<Self, SearchError> {
        let regions = Regions::new(surface, watch)?;
        let (inside, bounds) = regions.largest(surface);
        let per_side = count(surface) as i64 / 4;
        let (width, height) = (bounds.right - bounds.left, bounds.bottom - bounds.top);
        let mut places = Vec::new();
        for part in 0..per_side {
            let (across, down) = (width * part / per_side, height * part / per_side);
            for point in [
                Cell::new(bounds.left + across, bounds.top),
                Cell::new(bounds.right, bounds.top + down),
                Cell::new(bounds.right - across, bounds.bottom),
                Cell::new(bounds.left, bounds.bottom - down),
            ] {
                places
                    .push(surface.position(regions.closest(surface, inside, &[point], watch)?[0]));
            }
        }
        let scale = surface.cost_scale();
        let exponent = (UNITS_PER_STEP * scale.unit() / scale.small_weight()).log2();
        Ok(Self {
            places,
            tables: Vec::new(),
            units: (1_u64 << (exponent as u32).min(60)) as f64,
            cheaper: Vec::new(),
            repaired: 0,
            guided_work: Arc::default(),
        })
    }

    /// Lowers the entries of the table whose turn it is to what the ways from some sources take.
    fn lower(
        &mut self,
        surface: &Surface,
        sources: Vec<(usize, f64)>,
        search: &mut AStar,
        watch: Watch<'_>,
    ) -> Result<(), SearchError> {
        let (table, units) = (&mut self.tables[self.repaired], self.units);
        let weights = |ground: f64| match ground {
            BLOCKED => [BLOCKED; 2],
            _ => [units, units * SQRT_2].map(|units| f64::from((ground.abs() * units) as u32)),
        };
        let scale = surface.cost_scale();
        let small_weight = (units * scale.small_weight() / scale.unit()).max(1.0);
        let (weights, sources) = ((weights, small_weight), &mut sources.into_iter());
        search.run_with(surface, weights, sources, &Below(table), watch)?;
        for position in search.reached.iter().map(|&position| position as usize) {
            table[position] = table[position].min(search.labels.weight(position) as u32);
        }
        Ok(())
    }
}

/// Searches wherever it finds a way that is lighter than a table's entry.
struct Below<'a>(&'a [u32]);

impl Target for Below<'_> {
    const IS_BACKWARD: bool = false;

    #[inline]
    fn matters(&self, position: usize, key: f64) -> bool {
        key < f64::from(self.0[position])
    }
}

impl Bounds<'_> {
    /// No more than the units from the start to a position.
    #[inline(always)]
    pub(super) fn units_to(&self, position: usize) -> u32 {
        let bounds = self
            .tables
            .map(|(table, at_start)| table[position].saturating_sub(at_start));
        bounds.into_iter().fold(0, u32::max)
    }
}

fn count(surface: &Surface) -> usize {
    (ENTRY_LIMIT / surface.len()).min(LANDMARK_LIMIT) / 4 * 4
}
