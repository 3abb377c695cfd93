//! Works out the ground of each cell from the grid, the obstacles and the agent's body.

use std::ops::Range;

use super::BLOCKED;
use super::gaps::Gap;
use crate::packed::Packed;
use crate::{Cell, Diagonals, Movement, Moves, Rect, SearchError, Tile, Travel, Watch, World};

/// What the agent moves in, which is decided by where it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Medium {
    Land,
    Water,
}

impl Medium {
    pub(crate) const ALL: [Self; 2] = [Self::Land, Self::Water];

    #[inline]
    pub(crate) fn at(world: &World, cell: Cell) -> Self {
        match world.grid().map(|grid| grid.tile(cell)) {
            Some(Tile::Water) => Self::Water,
            _ => Self::Land,
        }
    }

    /// The ground for a number of a grid.
    fn ground(self, number: f64) -> f64 {
        match (self, number == Tile::WATER_NUMBER) {
            (Self::Land, false) if number != Tile::GLASS_NUMBER => number,
            (Self::Water, true) => 1.0,
            _ => BLOCKED,
        }
    }
}

/// The ground of the window and its border, and whether a diagonal step may pass each cell's
/// south-east corner. That list is left out where the step just needs four open cells.
pub(super) fn paint(
    world: &World,
    travel: Travel,
    medium: Medium,
    window: Rect,
    watch: Watch<'_>,
) -> Result<(Packed, Option<Vec<bool>>), SearchError> {
    let walls = Canvas::walls(world, travel, medium, window, watch)?;
    if travel.reach() == 0 {
        let corners = walls.corners(travel);
        return Ok((walls.into_bordered(), corners));
    }
    let mut canvas = walls.costs(travel, window, watch)?;
    let too_near = |gap: Gap, limit: f64, close: &mut dyn FnMut(usize)| match limit > 0.0 {
        true => walls.gaps(gap, window, limit, watch, |cell, _| {
            close(window.grown(1).position(cell))
        }),
        false => Ok(()),
    };
    too_near(Gap::CentreToCentre, travel.margin, &mut |at| {
        canvas.ground.set(at, BLOCKED)
    })?;
    // A straight step is nearest to a square at one of its ends, but a diagonal one may be nearest
    // at its middle. That is checked in place of the room that a disc has beside the step.
    let mut corners = canvas.corners(travel);
    too_near(Gap::CentreToSquare, travel.radius, &mut |at| {
        canvas.ground.set(at, BLOCKED)
    })?;
    if let Some(corners) = &mut corners {
        too_near(Gap::CornerToSquare, travel.radius, &mut |at| {
            corners[at] = false
        })?;
    }
    Ok((canvas.into_bordered(), corners))
}

/// The ground of a window, while it is being worked out.
pub(super) struct Canvas {
    window: Rect,
    /// The window and its border.
    frame: Rect,
    ground: Packed,
}

impl Canvas {
    /// The ground under the agent at each place in and near a window, with no regard for gaps.
    pub(super) fn walls(
        world: &World,
        travel: Travel,
        medium: Medium,
        window: Rect,
        watch: Watch<'_>,
    ) -> Result<Self, SearchError> {
        // Of the outside of a grid, its rim is enough.
        let near = window.grown(travel.reach());
        let rim = world.grid().map(|grid| grid.bounds().grown(1));
        let mut canvas = Self::new(rim.and_then(|rim| rim.intersection(near)).unwrap_or(near));
        canvas.draw(&*world.standing_still()?, medium, watch)?;
        canvas.cover(travel.size as usize, watch)?;
        Ok(canvas)
    }

    /// A part of [`walls`](Self::walls), with what the clearance adds and the box closes.
    pub(super) fn costs(
        &self,
        travel: Travel,
        part: Rect,
        watch: Watch<'_>,
    ) -> Result<Self, SearchError> {
        let mut canvas = Self::new(part);
        canvas.copy(&self.ground, self.frame, part, |ground| ground);
        if travel.clearance > 0.0 {
            let gap = match travel.size {
                1 => Gap::CentreToSquare,
                _ => Gap::SquareToSquare,
            };
            self.gaps(
                gap,
                part,
                travel.radius + travel.clearance,
                watch,
                |cell, gap| {
                    let lack = (1.0 - (gap - travel.radius) / travel.clearance).clamp(0.0, 1.0);
                    let ground = self.get(cell) * (1.0 + travel.clearance_weight * lack * lack);
                    canvas.ground.set(canvas.frame.position(cell), ground);
                },
            )?;
        }
        if let Some(within) = travel.within {
            // The whole body stays in the box.
            let (beyond, size) = (within.grown(1), i64::from(travel.size));
            let right = Rect {
                left: beyond.right + 1 - size,
                ..beyond
            };
            let bottom = Rect {
                top: beyond.bottom + 1 - size,
                ..beyond
            };
            let sides = [right, bottom].map(|side| side.intersection(part));
            (sides.into_iter().flatten()).for_each(|side| canvas.block(side));
        }
        Ok(canvas)
    }

    /// Visits each cell of `part` whose gap to a blocked cell is at most `limit`.
    pub(super) fn gaps(
        &self,
        gap: Gap,
        part: Rect,
        limit: f64,
        watch: Watch<'_>,
        visit: impl FnMut(Cell, f64),
    ) -> Result<(), SearchError> {
        let is_blocked = |cell: Cell| self.get(cell) == BLOCKED;
        gap.measure((self.window, is_blocked), part, limit, watch, visit)
    }

    #[inline]
    pub(super) fn get(&self, cell: Cell) -> f64 {
        self.ground.get(self.frame.position(cell))
    }

    /// Gives each cell the worst ground of the square of `size` cells whose top-left it is. Each
    /// pass doubles the length that a cell stands for.
    fn cover(&mut self, size: usize, watch: Watch<'_>) -> Result<(), SearchError> {
        // A body that would run on into the next row covers the grid's rim first, or is at a place
        // too far out to matter.
        for stride in [1, self.frame.width() as usize] {
            let mut covered = 1;
            while covered < size {
                watch.check_cancelled()?;
                let more = covered.min(size - covered);
                let offset = more.saturating_mul(stride);
                for position in 0..self.ground.len().saturating_sub(offset) {
                    let [own, other] = [0, offset].map(|by| self.ground.get(position + by));
                    let cost = own.abs().max(other.abs());
                    let worst = if own.min(other) < 0.0 && cost != BLOCKED {
                        -cost
                    } else {
                        cost
                    };
                    if worst != own {
                        self.ground.set(position, worst);
                    }
                }
                covered += more;
            }
        }
        Ok(())
    }

    /// Which corners the agent's rule lets a diagonal step pass, if it needs such a list.
    fn corners(&self, travel: Travel) -> Option<Vec<bool>> {
        let is_usual = travel.diagonals == Diagonals::BothFree && travel.radius == 0.0;
        let (stride, length) = (self.frame.width() as usize, self.ground.len());
        let is_blocked =
            |position: usize| position >= length || self.ground.get(position) == BLOCKED;
        let is_open = |at: usize| {
            (travel.diagonals).allows([0, 1, stride, stride + 1].map(|by| is_blocked(at + by)))
        };
        (travel.moves != Moves::Four && !is_usual).then(|| (0..length).map(is_open).collect())
    }

    fn new(window: Rect) -> Self {
        let frame = window.grown(1);
        Self {
            window,
            frame,
            ground: Packed::ones(frame.area() as usize),
        }
    }

    /// Draws the grid and then the obstacles.
    fn draw(&mut self, world: &World, medium: Medium, watch: Watch<'_>) -> Result<(), SearchError> {
        if let Some(grid) = world.grid()
            && let Some(part) = grid.bounds().intersection(self.window)
        {
            let ground = |number: f64| medium.ground(number);
            self.copy(grid.numbers(), grid.bounds(), part, ground);
            self.block_around(part);
        }
        for obstacle in world.obstacles() {
            watch.check_cancelled()?;
            let movement = obstacle.movement();
            obstacle.cells_in(self.window, |part| match movement {
                Movement::Blocked => self.block(part),
                Movement::Free => {}
                Movement::Costs(cost) => {
                    self.slow(part, f64::from(cost).clamp(1.0, Tile::COST_LIMIT));
                }
            });
        }
        Ok(())
    }

    /// Copies a part of `source`, whose cells are those of `bounds`.
    fn copy(&mut self, source: &Packed, bounds: Rect, part: Rect, change: impl Fn(f64) -> f64) {
        let starts = rows(self.frame, part).map(|row| row.start);
        (self.ground).copy(source, rows(bounds, part).zip(starts), change);
    }

    fn block(&mut self, part: Rect) {
        rows(self.frame, part).for_each(|row| self.ground.fill(row, BLOCKED));
    }

    /// Blocks the cells that touch a part of the window from outside.
    fn block_around(&mut self, part: Rect) {
        let ring = part.grown(1);
        let (first, last) = (ring.top_left(), ring.bottom_right());
        for corner in [Cell::new(first.x, last.y), Cell::new(last.x, first.y)] {
            self.block(Rect::spanning(first, corner));
            self.block(Rect::spanning(corner, last));
        }
    }

    fn slow(&mut self, part: Rect, cost: f64) {
        for position in rows(self.frame, part).flatten() {
            let ground = self.ground.get(position);
            if ground != BLOCKED {
                self.ground.set(position, -cost.max(ground.abs()));
            }
        }
    }

    fn into_bordered(mut self) -> Packed {
        self.block_around(self.window);
        self.ground
    }
}

/// The positions in `bounds` of each row of `part`.
fn rows(bounds: Rect, part: Rect) -> impl Iterator<Item = Range<usize>> {
    (bounds.positions(part)).map(|row| *row.start()..row.end() + 1)
}
