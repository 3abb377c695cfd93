//! The ground of a box, cell by cell, and what it costs to cross.

use std::ops::Add;

use crate::{Movement, Placed, Rect};

/// What one cell is like. Where obstacles overlap, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ground(u32);

impl Ground {
    pub(crate) const PLAIN: Self = Self(0);
    pub(crate) const BLOCKED: Self = Self(u32::MAX);
    const COST_LIMIT: u32 = 1_000_000;

    /// The effort of entering the cell, unless it is blocked.
    pub(crate) fn effort(self) -> Option<Effort> {
        match self {
            Self::BLOCKED => None,
            Self::PLAIN => Some(Effort::steps(1)),
            Self(cost) => Some(Effort {
                cost: cost.into(),
                slow_cells: 1,
            }),
        }
    }
}

impl From<Movement> for Ground {
    fn from(movement: Movement) -> Self {
        match movement {
            Movement::Blocked => Self::BLOCKED,
            Movement::Costs(cost) => Self(cost.clamp(1, Self::COST_LIMIT)),
        }
    }
}

/// What a search makes least: the cost, and then the number of slow cells entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(Rust, packed(4))]
pub(crate) struct Effort {
    pub(crate) cost: u64,
    pub(crate) slow_cells: u32,
}

impl Effort {
    /// More than any path takes, with room to double it and add to that.
    pub(crate) const ENDLESS: Self = Self {
        cost: u64::MAX / 4,
        slow_cells: 0,
    };

    /// The effort of so many steps over plain ground.
    pub(crate) const fn steps(steps: u64) -> Self {
        Self {
            cost: steps,
            slow_cells: 0,
        }
    }
}

impl Add for Effort {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            cost: self.cost + other.cost,
            slow_cells: self.slow_cells + other.slow_cells,
        }
    }
}

/// The ground of every cell in a window. All else counts as blocked.
pub(crate) struct Terrain {
    window: Rect,
    ground: Vec<Ground>,
}

impl Terrain {
    pub(crate) fn plain(window: Rect) -> Self {
        Self {
            window,
            ground: vec![Ground::PLAIN; window.area() as usize],
        }
    }

    pub(crate) fn add(&mut self, obstacle: &Placed) {
        let ground = obstacle.movement().into();
        obstacle.cells_in(self.window, |part| self.raise(part, ground));
    }

    /// Makes the cells of `part`, which is within the window, at least as bad as `ground`.
    pub(crate) fn raise(&mut self, part: Rect, ground: Ground) {
        for row in self.window.positions(part) {
            self.ground[row]
                .iter_mut()
                .for_each(|cell| *cell = ground.max(*cell));
        }
    }

    /// The ground at a [`Rect::position`] of the window.
    pub(crate) fn ground_at(&self, position: usize) -> Ground {
        self.ground[position]
    }
}
