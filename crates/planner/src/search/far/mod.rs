//! The search whose cost follows the obstacles and not the distance.
//!
//! Blockers with shapes are passed whole: [`free_space`] finds the rooms between them, [`astar`]
//! searches those, and [`trace`] lays the steps. Any other obstacle is a zone, whose box is walked
//! cell by cell. That is slow, so this module searches in rounds, and walks only the zones that
//! turn out to matter. `docs/far-search.md` has a diagram and the terms.

mod astar;
mod bidirectional;
mod bucket_queue;
mod bvh;
mod cost;
mod edge;
mod free_space;
mod index;
mod intervals;
mod labels;
mod piece;
mod power;
mod rows;
mod tiles;
mod trace;

use std::collections::BTreeSet;

pub(crate) use index::Index;

use self::bidirectional::{Best, best_path};
use self::cost::{Cost, slow_cost};
use self::free_space::{FreeSpace, Treatment};
use super::Query;
use crate::error::WALKED_CELL_LIMIT;
use crate::{Cell, Moves, Rect, Route, SearchError};

/// Each round walks this many times as many large zones as the one before, so all the earlier
/// rounds together take a fraction of the last.
const GROWTH: usize = 4;

/// The cells that may always be walked to save a further round.
const LEAST_ALLOWANCE: u64 = 1 << 18;

/// A larger zone is never walked on the chance that it matters.
const SMALL_ZONE: u64 = 1 << 16;

/// What walking a zone takes besides its cells: its tiles and the intervals around it.
const ZONE_OVERHEAD: u64 = 1024;

/// A best path within `frame`, if there is any. Both ends must be unblocked.
pub(crate) fn search(
    index: &Index,
    frame: Rect,
    query: Query<'_>,
) -> Result<Option<Route>, SearchError> {
    let Some(Best { path, excess, .. }) = Search::new(index, frame, query).in_rounds()? else {
        return Ok(None);
    };
    // Every path enters the objective once, so the rounds leave its ground out.
    let ground = index
        .zones_covering(query.to)
        .filter(|_| query.from != query.to);
    let surcharge = Cost::surcharge(ground.filter_map(slow_cost).max().unwrap_or(0));
    let cost = query.from.steps_to(query.to) + (excess + surcharge).total;
    Ok(Some(path.costing(cost as f64)))
}

struct Search<'a> {
    index: &'a Index,
    frame: Rect,
    query: Query<'a>,
    cell_limit: usize,
    /// For each zone, whether it is walked or still ignored.
    treatments: Vec<Treatment>,
}

impl<'a> Search<'a> {
    fn new(index: &'a Index, frame: Rect, query: Query<'a>) -> Self {
        Self {
            index,
            frame,
            query,
            cell_limit: WALKED_CELL_LIMIT,
            treatments: vec![Treatment::Ignored; index.zones.len()],
        }
    }

    /// A round that ignores some zones gives a lower bound. Its path is a best one if it misses
    /// them all, and so is any path round their boxes that meets the bound. Otherwise more zones
    /// are walked, so this ends. Which ones only affects the time.
    fn in_rounds(mut self) -> Result<Option<Best>, SearchError> {
        if let Some(path) = self.with_one_turn()? {
            let (excess, work) = (Cost::ZERO, 0);
            return Ok(Some(Best { path, excess, work }));
        }
        let mut first_round = None;
        loop {
            let Some(lower) = self.round(&self.treatments, Cost::ENDLESS)? else {
                return Ok(None);
            };
            let (least_excess, least_work) = *first_round.get_or_insert((lower.excess, lower.work));
            let entered = self.ignored_zones_entered(&lower.path)?;
            if entered.is_empty() {
                return Ok(Some(lower));
            }
            // There is no way round a zone that holds an end of the path.
            let ends = [self.query.from, self.query.to].into_iter();
            let mut needed: Vec<usize> = ends
                .flat_map(|end| self.ignored_zones(end.into()))
                .collect();
            if needed.is_empty() {
                if let Some(best) = self.avoiding_ignored_zones(lower.excess)? {
                    return Ok(Some(best));
                }
                needed = self.likely_to_matter(entered, least_excess, least_work)?;
            }
            self.walk_large_zones(&needed);
            self.walk_small_zones(lower.work.max(LEAST_ALLOWANCE));
        }
    }

    fn round(&self, treatments: &[Treatment], ceiling: Cost) -> Result<Option<Best>, SearchError> {
        let space = FreeSpace::new(self.index, self.frame, treatments);
        best_path(&space, self.query, ceiling, self.cell_limit)
    }

    /// The path that turns at most once, north or south first, if nothing is in its way.
    fn with_one_turn(&self) -> Result<Option<Route>, SearchError> {
        let Query { from, to, .. } = self.query;
        let is_blocked = |leg: Rect| {
            self.index
                .pieces
                .meeting(leg)
                .any(|piece| piece.zone.is_none() && piece.shape.touches(leg))
        };
        for corner in [Cell::new(from.x, to.y), Cell::new(to.x, from.y)] {
            let mut path = Route::at(from, Moves::Four, 2);
            path.extend_to(corner);
            path.extend_to(to);
            if !path.legs().any(is_blocked) && self.ignored_zones_entered(&path)?.is_empty() {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }

    /// A path that keeps out of the box of every ignored zone and whose excess is at most
    /// `ceiling`.
    fn avoiding_ignored_zones(&self, ceiling: Cost) -> Result<Option<Best>, SearchError> {
        let solid = |&treatment: &Treatment| match treatment {
            Treatment::Ignored => Treatment::Solid,
            other => other,
        };
        let treatments: Vec<Treatment> = self.treatments.iter().map(solid).collect();
        self.round(&treatments, ceiling)
    }

    fn ignored_zones(&self, window: Rect) -> impl Iterator<Item = usize> {
        let zones = self.index.zones_meeting(window);
        zones.filter(|&zone| self.treatments[zone] == Treatment::Ignored)
    }

    /// The ignored zones that cover a cell of the path between its ends.
    fn ignored_zones_entered(&self, path: &Route) -> Result<BTreeSet<usize>, SearchError> {
        let (mut entered, ends) = (BTreeSet::new(), [path.start(), path.end()]);
        for leg in path.legs().take_while(|_| !self.treatments.is_empty()) {
            for zone in self.ignored_zones(leg) {
                self.query.watch.check_cancelled()?;
                let obstacle = &self.index.zones[zone].obstacle;
                let mut cells = obstacle
                    .extent()
                    .within(leg)
                    .into_iter()
                    .flat_map(Rect::cells);
                if cells.any(|cell| !ends.contains(&cell) && obstacle.covers(cell)) {
                    entered.insert(zone);
                }
            }
        }
        Ok(entered)
    }

    /// Leaves out each large zone that the path entered by chance: one that can be gone round at
    /// no cost when it is the only zone. It leaves out none if that would be all.
    ///
    /// `excess` and `work` are those of the round that ignored every zone.
    fn likely_to_matter(
        &self,
        entered: BTreeSet<usize>,
        excess: Cost,
        work: u64,
    ) -> Result<Vec<usize>, SearchError> {
        let mut treatments = vec![Treatment::Ignored; self.treatments.len()];
        let mut likely = Vec::new();
        for &zone in &entered {
            treatments[zone] = Treatment::Solid;
            let is_large = self.index.zones[zone].bounds.area() > work.max(SMALL_ZONE);
            if !is_large || self.round(&treatments, excess)?.is_none() {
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

    /// Walks the `needed` zones, and further large ones by [`GROWTH`]: those nearest the straight
    /// way, and then nearest a needed one. So a wall of them takes few rounds.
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
            (bounds.gap(straight), bounds.gap(near), zone)
        });
        // A round that left out only a few would take as long as the round after it.
        let wanted = count * (GROWTH - 1);
        let few_more = (count + needed.len() + wanted) * usize::from(count > 0);
        if large.len() > wanted + few_more {
            large.truncate(wanted);
        }
        for zone in large {
            self.treatments[zone] = Treatment::Walked;
        }
    }

    /// The box that holds every path that never turns back.
    fn straight(&self) -> Rect {
        Rect::spanning(self.query.from, self.query.to)
    }

    /// Also walks small zones near the straight way, up to `allowance` cells of them. With an
    /// allowance as large as the last round, a field of them takes few rounds and not one for each.
    fn walk_small_zones(&mut self, mut allowance: u64) {
        let (zones, straight) = (&self.index.zones, self.straight());
        let mut small: Vec<usize> = self.ignored_zones(self.frame).collect();
        small.retain(|&zone| zones[zone].bounds.area() <= SMALL_ZONE);
        small.sort_by_cached_key(|&zone| (zones[zone].bounds.gap(straight), zone));
        for zone in small {
            if let Some(rest) = allowance.checked_sub(zones[zone].bounds.area() + ZONE_OVERHEAD) {
                allowance = rest;
                self.treatments[zone] = Treatment::Walked;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Registry, Watch, World};

    #[test]
    fn a_search_that_needs_too_many_cells_says_so() {
        let file = r#"{"obstacles": [{"type": "quicksand", "at": [0, 0], "range": 200, "depth": 9, "seed": 1}]}"#;
        let world = World::from_json(file, &Registry::default()).unwrap();
        let (watch, to) = (Watch::default(), Cell::new(0, 0));
        let index = Index::new(&world, watch).unwrap();
        let query = Query {
            from: Cell::new(-250, 3),
            to,
            watch,
        };
        let within = |cell_limit| {
            let search = Search::new(&index, Rect::around(to, 251), query);
            Search {
                cell_limit,
                ..search
            }
            .in_rounds()
            .map(|best| best.is_some())
        };
        assert_eq!(within(10_000), Err(SearchError::TooManyCells));
        assert_eq!(within(1_000_000), Ok(true));
    }
}
