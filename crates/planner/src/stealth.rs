//! The lookouts, doors and keys of a world: their checks, what is seen, and the world at one tick.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ptr;

use crate::error::at_most;
use crate::vision::{cast, crossings};
use crate::{Cell, Door, Grid, Invalid, Key, Lookout, Placed, Rect, Tile, View, World};

/// The most cells that the views of all poses of all lookouts may hold, if no wall cut them short.
const VIEW_LIMIT: u64 = 500_000_000;

/// The latest tick that can be asked about.
const TICK_LIMIT: u64 = 1_000_000_000_000;

/// This tick, unless it is past the limit.
pub(crate) fn checked_tick(tick: u64) -> Result<u64, Invalid> {
    at_most(tick, TICK_LIMIT, "a tick is", "").map(|()| tick)
}

/// The obstacles of one kind, each with its index.
pub(crate) fn all<T: 'static>(world: &World) -> impl Iterator<Item = (usize, &T)> {
    let count = if world.needs_box() { usize::MAX } else { 0 };
    let obstacles = world.obstacles().iter().take(count).enumerate();
    obstacles.filter_map(|(index, placed)| Some((index, placed.downcast()?)))
}

/// What can block a view: walls and doors.
pub(crate) struct Occluders<'a> {
    grid: Option<&'a Grid>,
    doors: BTreeMap<Cell, &'a Door>,
    /// A bit for each door, by the last six bits of its row and column. It spares most look-ups.
    filter: [u64; 64],
}

impl<'a> Occluders<'a> {
    pub(crate) fn new(world: &'a World) -> Self {
        let doors = all::<Door>(world).map(|(_, door)| (door.at, door));
        let (doors, mut filter) = (BTreeMap::from_iter(doors), [0; 64]);
        for cell in doors.keys() {
            filter[cell.y as usize % 64] |= 1 << (cell.x & 63);
        }
        let grid = world.grid();
        Self {
            grid,
            doors,
            filter,
        }
    }

    #[inline]
    pub(crate) fn door(&self, cell: Cell) -> Option<&'a Door> {
        let may_be = self.filter[cell.y as usize % 64] >> (cell.x & 63) & 1 == 1;
        may_be.then(|| self.doors.get(&cell).copied())?
    }

    #[inline]
    pub(crate) fn is_wall(&self, cell: Cell) -> bool {
        self.tile(cell) == Tile::Wall
    }

    #[inline]
    fn tile(&self, cell: Cell) -> Tile {
        self.grid.map_or(Tile::FREE, |grid| grid.tile(cell))
    }

    #[inline]
    fn is_opaque(&self, cell: Cell, tick: u64) -> bool {
        self.is_wall(cell) || self.door(cell).is_some_and(|door| !door.is_open(tick))
    }

    /// A lookout as it is at a tick. Its view leaves out walls and glass, so that maps show them.
    pub(crate) fn lookout_at(&self, lookout: &Lookout, tick: u64) -> Lookout {
        let pose = lookout.pose(tick);
        let (mut cells, is_opaque) = (vec![pose.at], |cell| self.is_opaque(cell, tick));
        cast(pose.at, lookout.view(pose.facing), is_opaque, |cell| {
            cells.extend((!matches!(self.tile(cell), Tile::Wall | Tile::Glass)).then_some(cell));
        });
        lookout.showing(pose.at, cells)
    }
}

impl World {
    /// Whether anything in it changes from tick to tick.
    pub fn is_moving(&self) -> bool {
        self.periods().any(|period| period > 1)
    }

    /// The period of each lookout and door.
    pub(crate) fn periods(&self) -> impl Iterator<Item = u32> {
        let doors = all::<Door>(self).map(|(_, door)| door.period());
        doors.chain(all::<Lookout>(self).map(|(_, lookout)| lookout.period()))
    }

    /// The world as maps show it at a tick: each lookout covers what it sees then, and each door
    /// is open or shut. The obstacles keep their indexes and their fields. It fails only past a
    /// limit, so it also shows a world that [`Scene::check`](crate::Scene::check) refuses.
    pub fn at(&self, tick: u64) -> Result<Self, Invalid> {
        let tick = checked_tick(tick)?;
        self.check_limits()?;
        let (occluders, mut world) = (Occluders::new(self), self.clone());
        let mut show = |index: usize, placed: Placed| drop(world.replace(index, placed));
        for (index, lookout) in all::<Lookout>(self) {
            let lookout = occluders.lookout_at(lookout, tick);
            show(index, self.obstacles()[index].holding(lookout));
        }
        for (index, door) in all::<Door>(self) {
            let door = Door {
                shown_at: tick,
                ..door.clone()
            };
            show(index, self.obstacles()[index].holding(door));
        }
        Ok(world)
    }

    /// Whether each cell of the grid is seen from `eye` at a tick, row by row. Walls and doors
    /// are seen, but not what lies behind them.
    pub fn visible(&self, eye: Cell, view: View, tick: u64) -> Result<Vec<bool>, Invalid> {
        let no_grid = || Invalid::new("a table of what is visible needs a grid");
        self.visible_in(self.grid().ok_or_else(no_grid)?.bounds(), eye, view, tick)
    }

    /// The same as [`visible`](Self::visible), for the cells of a box.
    pub fn visible_in(
        &self,
        window: Rect,
        eye: Cell,
        view: View,
        tick: u64,
    ) -> Result<Vec<bool>, Invalid> {
        let (eye, tick) = (eye.checked()?, checked_tick(tick)?);
        // A line between two cells stays in the box around them, so the rest can count as wall.
        let frame = window.union(eye.into());
        Grid::check_size(frame.width(), frame.height())?;
        let (occluders, mut seen) = (Occluders::new(self), vec![false; window.area() as usize]);
        let is_opaque = |cell: Cell| !frame.contains(cell) || occluders.is_opaque(cell, tick);
        cast(eye, view, is_opaque, |cell| {
            if window.contains(cell) {
                seen[window.position(cell)] = true;
            }
        });
        Ok(seen)
    }

    /// Whether the line between two cells is clear at a tick. It is the same in both directions.
    pub fn sees(&self, from: Cell, to: Cell, tick: u64) -> Result<bool, Invalid> {
        let (occluders, tick) = (Occluders::new(self), checked_tick(tick)?);
        let blocks = |pair: [Cell; 2]| pair.iter().all(|&cell| occluders.is_opaque(cell, tick));
        Ok(!crossings(from.checked()?, to.checked()?).any(blocks))
    }

    /// The world for a question that knows neither time nor keys: each lookout covers its view.
    pub(crate) fn standing_still(&self) -> Result<Cow<'_, Self>, Invalid> {
        if !self.needs_box() {
            return Ok(Cow::Borrowed(self));
        }
        self.check_still("this question")?;
        self.at(0).map(Cow::Owned)
    }

    /// Refuses such a question if the world moves or has a door.
    pub(crate) fn check_still(&self, question: &str) -> Result<(), Invalid> {
        self.check()?;
        let doors = all::<Door>(self).map(|(index, door)| match door.key {
            Some(_) => (index, "keys", "needs one"),
            None => (index, "time", "opens and shuts"),
        });
        let moving = all::<Lookout>(self).filter(|(_, lookout)| lookout.period() > 1);
        let mut reasons = moving
            .map(|(index, _)| (index, "time", "moves"))
            .chain(doors);
        reasons.next().map_or(Ok(()), |(index, what, does)| {
            let title = self.title(index);
            Err(Invalid::new(format!(
                "{question} cannot take {what} into account, and {title} {does}"
            )))
        })
    }

    /// The grid and the obstacles, without the lookouts, doors and keys.
    pub(crate) fn unchanging_part(&self) -> Self {
        let others = self
            .obstacles()
            .iter()
            .filter(|one| !one.kind().needs_box());
        self.with_obstacles(others.cloned().collect())
    }

    /// The names of the different keys, in the order in which they first occur.
    pub(crate) fn key_names(&self) -> Result<Vec<&str>, Invalid> {
        let mut names = Vec::new();
        for (index, key) in all::<Key>(self) {
            if !names.contains(&key.name.as_str()) {
                names.push(key.name.as_str());
            }
            let unit = "different keys, and this is one more";
            at_most(names.len() as u64, Key::LIMIT as u64, "a world has", unit)
                .map_err(|cause| self.fault(index, "name", cause))?;
        }
        Ok(names)
    }

    /// Refuses lookouts, doors and keys that do not fit the grid or each other.
    pub(crate) fn check(&self) -> Result<(), Invalid> {
        if !self.needs_box() {
            return Ok(());
        }
        self.check_limits()?;
        let (occluders, names) = (Occluders::new(self), self.key_names()?);
        let is_outside = |cell: Cell| {
            self.grid()
                .is_some_and(|grid| !grid.bounds().contains(cell))
        };
        let ground = |cell: Cell| match occluders.tile(cell) {
            _ if is_outside(cell) => Err("outside the grid"),
            Tile::Wall => Err("wall"),
            Tile::Glass => Err("glass"),
            tile => Ok(tile),
        };
        for (index, lookout) in all::<Lookout>(self).filter(|(_, one)| one.stops().len() > 1) {
            for (pose, _) in lookout.poses() {
                ground(pose.at).map_err(|what| {
                    let cause = format!("a patrol crosses no wall, but {} is {what}", pose.at);
                    self.fault(index, "patrol", Invalid::new(cause))
                })?;
            }
        }
        for (index, door) in all::<Door>(self) {
            let at = door.at;
            let is_alone = occluders.door(at).is_some_and(|one| ptr::eq(one, door));
            let not_open = |what: &str| format!("a door lies on open ground, but {at} is {what}");
            let (key, cause) = match (ground(at), &door.key) {
                (Err(what), _) => ("at", not_open(what)),
                (Ok(Tile::Water), _) => ("at", not_open("water")),
                _ if !is_alone => ("at", format!("there is another door at {at}")),
                (_, Some(key)) if !names.contains(&key.as_str()) => {
                    ("key", format!("the world has no key named {key:?}"))
                }
                _ => continue,
            };
            return Err(self.fault(index, key, Invalid::new(cause)));
        }
        Ok(())
    }

    fn check_limits(&self) -> Result<(), Invalid> {
        let most = self.grid().map_or(u64::MAX, |grid| grid.bounds().area());
        let mut cells = 0;
        for (count, (index, lookout)) in (1..).zip(all::<Lookout>(self)) {
            let view = lookout.view(0.0);
            let sector = view.range_squared as f64 * view.angle.to_radians() / 2.0;
            cells += lookout.pose_count() * (sector as u64 + view.reach() as u64 + 1).min(most);
            at_most(count, Lookout::LIMIT as u64, "a world has", "lookouts")
                .map_err(|cause| self.fault(index, "type", cause))?;
            let unit = "cells, over all their places and facings";
            at_most(cells, VIEW_LIMIT, "the lookouts' views hold", unit)
                .map_err(|cause| self.fault(index, "range", cause))?;
        }
        Ok(())
    }

    /// An obstacle as a world file's messages name it.
    fn title(&self, index: usize) -> String {
        let kind = self.obstacles()[index].kind().name();
        format!("obstacle {} ({kind})", index + 1)
    }

    fn fault(&self, index: usize, key: &str, cause: Invalid) -> Invalid {
        cause.in_field(key).at(self.title(index))
    }
}
