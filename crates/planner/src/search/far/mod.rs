//! The search whose cost follows the obstacles and not the distance.
//!
//! Blockers with shapes are passed whole: [`scene`] finds the rooms between them, [`run`] searches
//! those, and [`trace`] lays the steps. Any other obstacle is a zone, whose box is walked cell by
//! cell. That is slow, so this module walks only the zones that turn out to matter.

mod edge;
mod ends;
mod index;
mod rows;
mod run;
mod scene;
mod stretches;
mod tiles;
mod trace;

use std::collections::BTreeSet;

pub(crate) use ends::CELL_LIMIT;
pub(crate) use index::Index;

use self::ends::best_path;
use self::index::gap;
use self::run::Outcome;
use self::scene::{Scene, Treatment};
use super::Query;
use super::terrain::Effort;
use crate::{Cell, Path, Rect, SearchError};

/// The cells that may always be walked to save a further run.
const LEAST_ALLOWANCE: u64 = 1 << 18;

/// A larger zone is never walked on the chance that it matters.
const SMALL_ZONE: u64 = 1 << 16;

/// What walking a zone takes besides its cells: its tiles and the stretches around it.
const ZONE_OVERHEAD: u64 = 1024;

/// A best path within `frame`, if there is any. Both ends must be unblocked.
///
/// A run that ignores some zones gives a lower bound. Its path is a best one if it misses them
/// all, and so is any path round their boxes that meets the bound. Otherwise more zones are
/// walked, so this ends. Which ones only affects the time.
pub(crate) fn search(
    index: &Index,
    frame: Rect,
    query: Query<'_>,
) -> Result<Option<Path>, SearchError> {
    let mut search = Search {
        index,
        frame,
        query,
        treatments: vec![Treatment::Ignored; index.zones.len()],
    };
    if let Some(path) = search.with_one_turn()? {
        return Ok(Some(path));
    }
    let mut first_run = None;
    loop {
        let Some(lower) = search.run(&search.treatments, Effort::ENDLESS)? else {
            return Ok(None);
        };
        let (least_effort, least_work) = *first_run.get_or_insert((lower.effort, lower.work));
        let entered = search.ignored_zones_entered(&lower.path)?;
        if entered.is_empty() {
            return Ok(Some(lower.path));
        }
        // There is no way round a zone that holds an end of the path.
        let ends = [query.from, query.to].into_iter();
        let mut needed: Vec<usize> = ends
            .flat_map(|end| search.ignored_zones(end.into()))
            .collect();
        if needed.is_empty() {
            if let Some(path) = search.round_ignored_zones(lower.effort)? {
                return Ok(Some(path));
            }
            needed = search.likely_to_matter(entered, least_effort, least_work)?;
        }
        search.walk_large_zones(&needed);
        search.walk_small_zones(lower.work.max(LEAST_ALLOWANCE));
    }
}

struct Search<'a> {
    index: &'a Index,
    frame: Rect,
    query: Query<'a>,
    /// For each zone, whether it is walked or still ignored.
    treatments: Vec<Treatment>,
}

impl Search<'_> {
    fn run(
        &self,
        treatments: &[Treatment],
        ceiling: Effort,
    ) -> Result<Option<Outcome>, SearchError> {
        best_path(
            &Scene::new(self.index, self.frame, treatments),
            self.query,
            ceiling,
        )
    }

    /// The path that turns at most once, north or south first, if nothing is in its way.
    fn with_one_turn(&self) -> Result<Option<Path>, SearchError> {
        let Query { from, to, .. } = self.query;
        let is_blocked = |leg: Rect| {
            self.index
                .meeting(leg)
                .any(|piece| piece.zone.is_none() && piece.shape.touches(leg))
        };
        for corner in [Cell::new(from.x, to.y), Cell::new(to.x, from.y)] {
            let path = Path::through(from, [corner, to].into_iter());
            if !path.legs().any(is_blocked) && self.ignored_zones_entered(&path)?.is_empty() {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }

    /// A path that keeps out of the box of every ignored zone and takes at most `ceiling`.
    fn round_ignored_zones(&self, ceiling: Effort) -> Result<Option<Path>, SearchError> {
        let solid = |&treatment: &Treatment| match treatment {
            Treatment::Ignored => Treatment::Solid,
            other => other,
        };
        let treatments: Vec<Treatment> = self.treatments.iter().map(solid).collect();
        Ok(self.run(&treatments, ceiling)?.map(|outcome| outcome.path))
    }

    fn ignored_zones(&self, window: Rect) -> impl Iterator<Item = usize> {
        let zones = self
            .index
            .meeting(window)
            .filter_map(|piece| Some(piece.zone? as usize));
        zones.filter(|&zone| self.treatments[zone] == Treatment::Ignored)
    }

    /// The ignored zones that cover a cell which the path enters.
    fn ignored_zones_entered(&self, path: &Path) -> Result<BTreeSet<usize>, SearchError> {
        let mut entered = BTreeSet::new();
        for leg in path.legs().take_while(|_| !self.treatments.is_empty()) {
            for zone in self.ignored_zones(leg) {
                self.query.check_cancelled()?;
                let obstacle = &self.index.zones[zone].obstacle;
                let mut cells = obstacle
                    .extent()
                    .within(leg)
                    .into_iter()
                    .flat_map(Rect::cells);
                if cells.any(|cell| cell != self.query.from && obstacle.covers(cell)) {
                    entered.insert(zone);
                }
            }
        }
        Ok(entered)
    }

    /// Leaves out each large zone that the path entered by chance: one that can be gone round at
    /// no cost when it is the only zone. It leaves out none if that would be all.
    ///
    /// `effort` and `work` are those of the run that ignored every zone.
    fn likely_to_matter(
        &self,
        entered: BTreeSet<usize>,
        effort: Effort,
        work: u64,
    ) -> Result<Vec<usize>, SearchError> {
        let mut treatments = vec![Treatment::Ignored; self.treatments.len()];
        let mut likely = Vec::new();
        for &zone in &entered {
            treatments[zone] = Treatment::Solid;
            let is_large = self.index.zones[zone].bounds.area() > work.max(SMALL_ZONE);
            if !is_large || self.run(&treatments, effort)?.is_none() {
                likely.push(zone);
            }
            treatments[zone] = Treatment::Ignored;
        }
        Ok(if likely.is_empty() {
            entered.into_iter().collect()
        } else {
            likely
        })
    }

    /// Walks the `needed` zones, and as many large ones besides as were walked before: those
    /// nearest the straight way, and then nearest a needed one. So a wall of them takes few runs.
    fn walk_large_zones(&mut self, needed: &[usize]) {
        let (zones, straight) = (&self.index.zones, self.straight());
        let is_large = |zone: usize| zones[zone].bounds.area() > SMALL_ZONE;
        let walked = (0..zones.len()).filter(|&zone| self.treatments[zone] == Treatment::Walked);
        let count = walked.filter(|&zone| is_large(zone)).count();
        let near = needed.iter().map(|&zone| zones[zone].bounds);
        let near = near.reduce(Rect::union).unwrap_or(straight);
        for &zone in needed {
            self.treatments[zone] = Treatment::Walked;
        }
        let mut large: Vec<usize> = self.ignored_zones(self.frame).collect();
        large.retain(|&zone| is_large(zone));
        large.sort_by_cached_key(|&zone| {
            let bounds = zones[zone].bounds;
            (gap(bounds, straight), gap(bounds, near), zone)
        });
        for zone in large.into_iter().take(count) {
            self.treatments[zone] = Treatment::Walked;
        }
    }

    /// The box that holds every path that never turns back.
    fn straight(&self) -> Rect {
        Rect::spanning(self.query.from, self.query.to)
    }

    /// Also walks small zones near the straight way, up to `allowance` cells of them. With an
    /// allowance as large as the last run, a field of them takes few runs and not one for each.
    fn walk_small_zones(&mut self, mut allowance: u64) {
        let (zones, straight) = (&self.index.zones, self.straight());
        let mut small: Vec<usize> = self.ignored_zones(self.frame).collect();
        small.retain(|&zone| zones[zone].bounds.area() <= SMALL_ZONE);
        small.sort_by_cached_key(|&zone| (gap(zones[zone].bounds, straight), zone));
        for zone in small {
            if let Some(rest) = allowance.checked_sub(zones[zone].bounds.area() + ZONE_OVERHEAD) {
                allowance = rest;
                self.treatments[zone] = Treatment::Walked;
            }
        }
    }
}
