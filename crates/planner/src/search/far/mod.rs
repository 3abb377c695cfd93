//! The search whose cost follows the obstacles and not the distance.
//!
//! Blockers with shapes are passed whole: [`scene`] finds the rooms between them, [`run`] searches
//! those, and [`trace`] lays the steps. Any other obstacle is a zone, whose box is walked cell by
//! cell. That is slow, so this module walks only the zones that turn out to matter.

mod edge;
mod index;
mod rows;
mod run;
mod scene;
mod stretches;
mod tiles;
mod trace;

pub(crate) use index::Index;
pub(crate) use tiles::CELL_LIMIT;

use self::index::gap;
use self::run::best_path;
use self::scene::{Others, Scene};
use super::Query;
use crate::{Cell, Path, Rect, SearchError};

/// The cells that may always be walked to save a further run.
const LEAST_ALLOWANCE: u64 = 1 << 18;

/// What walking a zone takes besides its cells: its tiles and the stretches around it.
const ZONE_OVERHEAD: u64 = 1024;

/// A best path within `frame`, if there is any. Both ends must be unblocked.
///
/// A run that ignores some zones gives a lower bound. Its path is a best one if it misses them
/// all, and so is any path round their boxes that meets the bound. Otherwise more zones are
/// walked, so this ends.
pub(crate) fn search(
    index: &Index,
    frame: Rect,
    query: Query<'_>,
) -> Result<Option<Path>, SearchError> {
    if let Some(path) = with_one_turn(index, query)? {
        return Ok(Some(path));
    }
    let mut walked = vec![false; index.zones.len()];
    loop {
        let run = |others: Others| best_path(&Scene::new(index, frame, &walked, others), query);
        let Some(lower) = run(Others::Ignored)? else {
            return Ok(None);
        };
        let mut needed = zones_entered(index, &lower.path, query, |zone| !walked[zone])?;
        if needed.is_empty() {
            return Ok(Some(lower.path));
        }
        // There is no way round a zone that holds an end of the path.
        let at_ends = [query.from, query.to]
            .into_iter()
            .flat_map(|end| zones_meeting(index, end.into()));
        let at_ends: Vec<usize> = at_ends.filter(|&zone| !walked[zone]).collect();
        if !at_ends.is_empty() {
            needed = at_ends;
        } else if let Some(upper) = run(Others::Solid)?.filter(|upper| upper.effort == lower.effort)
        {
            return Ok(Some(upper.path));
        }
        needed.into_iter().for_each(|zone| walked[zone] = true);
        walk_likely_zones(index, query, lower.work.max(LEAST_ALLOWANCE), &mut walked);
    }
}

/// The path that turns at most once, north or south first, if nothing is in its way.
fn with_one_turn(index: &Index, query: Query<'_>) -> Result<Option<Path>, SearchError> {
    let Query { from, to, .. } = query;
    for corner in [Cell::new(from.x, to.y), Cell::new(to.x, from.y)] {
        let mut path = Path::at(from);
        path.extend_to(corner);
        path.extend_to(to);
        let is_blocked = |leg: Rect| {
            index
                .meeting(leg)
                .any(|piece| piece.zone.is_none() && piece.shape.touches(leg))
        };
        if !path.legs().any(is_blocked) && zones_entered(index, &path, query, |_| true)?.is_empty()
        {
            return Ok(Some(path));
        }
    }
    Ok(None)
}

fn zones_meeting(index: &Index, window: Rect) -> impl Iterator<Item = usize> {
    index
        .meeting(window)
        .filter_map(|piece| Some(piece.zone? as usize))
}

/// The zones that count and that cover a cell which the path enters, perhaps with repeats.
fn zones_entered(
    index: &Index,
    path: &Path,
    query: Query<'_>,
    counts: impl Fn(usize) -> bool,
) -> Result<Vec<usize>, SearchError> {
    let mut entered = Vec::new();
    for leg in path.legs().take_while(|_| !index.zones.is_empty()) {
        for number in zones_meeting(index, leg).filter(|&number| counts(number)) {
            query.check_cancelled()?;
            let obstacle = &index.zones[number].obstacle;
            let mut cells = obstacle
                .extent()
                .within(leg)
                .into_iter()
                .flat_map(Rect::cells);
            if cells.any(|cell| cell != query.from && obstacle.covers(cell)) {
                entered.push(number);
            }
        }
    }
    Ok(entered)
}

/// Also walks zones near the straight way, up to `allowance` cells of them. With an allowance as
/// large as the last run, a field of small zones takes few runs and not one for each.
fn walk_likely_zones(index: &Index, query: Query<'_>, mut allowance: u64, walked: &mut [bool]) {
    let straight = Rect::spanning(query.from, query.to);
    let mut order: Vec<usize> = (0..walked.len()).filter(|&zone| !walked[zone]).collect();
    order.sort_by_cached_key(|&zone| gap(index.zones[zone].bounds, straight));
    for zone in order {
        if let Some(rest) = allowance.checked_sub(index.zones[zone].bounds.area() + ZONE_OVERHEAD) {
            allowance = rest;
            walked[zone] = true;
        }
    }
}
