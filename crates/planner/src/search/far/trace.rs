//! Turns the waypoints of a search into steps, with few turns.
//!
//! Waypoints hug the walls, and hugging a disc takes millions of turns. So only the waypoints
//! where the path turns back are kept. Between two of those, every path through the same rooms
//! that never turns back is equally short, and the one that makes each run as long as it can
//! has at most one turn more than the fewest.

use super::free_space::Walls;
use super::rows::Rows;
use crate::search::Query;
use crate::{Cell, Moves, Route, SearchError};

/// A cell that the path passes.
pub(super) struct Waypoint<'a> {
    pub(super) cell: Cell,
    /// The walls from its row until that of the next waypoint. A walked cell has none.
    pub(super) walls: Option<Walls<'a>>,
}

/// The path through the waypoints, of which the last has no walls.
pub(super) fn trace(
    mut waypoints: &[Waypoint<'_>],
    query: Query<'_>,
) -> Result<Route, SearchError> {
    let mut path = Route::at(query.from, Moves::Four, 0);
    while let [here, next, ..] = waypoints {
        if here.walls.is_none() {
            path.extend_to(next.cell);
            waypoints = &waypoints[1..];
            continue;
        }
        let last = last_without_turning_back(waypoints);
        Passage::new(&waypoints[..=last]).follow(&mut path, query)?;
        waypoints = &waypoints[last..];
    }
    Ok(path)
}

fn last_without_turning_back(waypoints: &[Waypoint<'_>]) -> usize {
    let start = waypoints[0].cell;
    let goes_on = |pair: &&[Waypoint<'_>]| {
        let (here, next) = (pair[0].cell, pair[1].cell);
        pair[0].walls.is_some()
            && (here.x - start.x) * (next.x - here.x) >= 0
            && (here.y - start.y) * (next.y - here.y) >= 0
    };
    waypoints.windows(2).take_while(goes_on).count()
}

/// Rooms that are crossed without turning back. Columns are mirrored if need be, so that the way
/// ahead is toward greater ones.
struct Passage<'a> {
    rooms: Vec<(Walls<'a>, Rows)>,
    /// 1 if the passage leads east, or -1.
    mirror: i64,
    end: Cell,
}

impl<'a> Passage<'a> {
    fn new(waypoints: &[Waypoint<'a>]) -> Self {
        let (start, end) = (waypoints[0].cell, waypoints[waypoints.len() - 1].cell);
        let step = if end.y < start.y { -1 } else { 1 };
        let with_walls = waypoints.iter().enumerate().filter_map(|(index, here)| {
            let next = waypoints
                .get(index + 1)
                .filter(|next| next.cell.y != here.cell.y);
            let last = next.map_or(here.cell.y, |next| next.cell.y - step);
            Some((here.walls?, Rows::new(here.cell.y, last, step)))
        });
        Self {
            rooms: with_walls.collect(),
            mirror: if end.x < start.x { -1 } else { 1 },
            end,
        }
    }

    /// The least free column of a row.
    fn behind(&self, walls: Walls<'_>, row: i64) -> i64 {
        self.mirror * walls.last_free(row, -self.mirror)
    }

    /// The greatest free column of a row.
    fn ahead(&self, walls: Walls<'_>, row: i64) -> i64 {
        self.mirror * walls.last_free(row, self.mirror)
    }

    /// For each room, the greatest column that is free in every row from its first on, and is not
    /// past the end. One more follows, for the end itself.
    fn limits(&self) -> Vec<i64> {
        let mut limits = vec![self.end.x * self.mirror; self.rooms.len() + 1];
        for (index, &(walls, rows)) in self.rooms.iter().enumerate().rev() {
            let narrowest = self
                .ahead(walls, rows.first)
                .min(self.ahead(walls, rows.last));
            limits[index] = narrowest.min(limits[index + 1]);
        }
        limits
    }

    /// Goes north or south until a wall is in the way, then sideways as far as it will never have
    /// to undo, and so on.
    fn follow(&self, path: &mut Route, query: Query<'_>) -> Result<(), SearchError> {
        let limits = self.limits();
        let mut column = path.end().x * self.mirror;
        for (index, &(walls, mut rows)) in self.rooms.iter().enumerate() {
            while let Some(blocked) = rows.find(|row| self.behind(walls, row) > column) {
                query.watch.check_cancelled()?;
                let turn = blocked - rows.step;
                let walls_at_turn = if blocked == self.rooms[index].1.first {
                    self.rooms[index - 1].0
                } else {
                    walls
                };
                let narrowest = self.ahead(walls, blocked).min(self.ahead(walls, rows.last));
                column = self
                    .ahead(walls_at_turn, turn)
                    .min(narrowest)
                    .min(limits[index + 1]);
                path.extend_to(Cell::new(column * self.mirror, turn));
                rows = rows.after(blocked);
            }
        }
        path.extend_to(self.end);
        Ok(())
    }
}
