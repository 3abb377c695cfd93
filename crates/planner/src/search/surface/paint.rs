//! Works out the ground of each cell from the grid, the obstacles and the margin.

use std::ops::Range;

use super::{BLOCKED, margin};
use crate::packed::Packed;
use crate::{Cell, Movement, Rect, SearchError, Tile, Travel, Watch, World};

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
            (Self::Land, false) => number,
            (Self::Water, true) => 1.0,
            _ => BLOCKED,
        }
    }
}

/// The ground of the window and its border.
pub(super) fn paint(
    world: &World,
    travel: Travel,
    medium: Medium,
    window: Rect,
    watch: Watch<'_>,
) -> Result<Packed, SearchError> {
    let mut canvas = Canvas::new(window);
    if travel.reach() == 0 {
        canvas.draw(world, medium, watch)?;
        return Ok(canvas.into_bordered());
    }
    // What is blocked near the window counts too. Of the outside of a grid, its rim is enough.
    let near = window.grown(travel.reach());
    let rim = world.grid().map(|grid| grid.bounds().grown(1));
    let mut wide = Canvas::new(rim.and_then(|rim| rim.intersection(near)).unwrap_or(near));
    wide.draw(world, medium, watch)?;
    canvas.copy(&wide.ground, wide.frame, window, |ground| ground);
    let is_blocked = |cell: Cell| wide.ground.get(wide.frame.position(cell)) == BLOCKED;
    margin::dilate(wide.window, is_blocked, travel.margin, watch, |stretch| {
        (stretch.intersection(window).into_iter()).for_each(|part| canvas.block(part));
    })?;
    Ok(canvas.into_bordered())
}

struct Canvas {
    window: Rect,
    /// The window and its border.
    frame: Rect,
    ground: Packed,
}

impl Canvas {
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
                let slow = -cost.max(ground.abs());
                self.ground.fill(position..position + 1, slow);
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
