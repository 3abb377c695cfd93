//! What the far search makes least.

use std::ops::Add;

use crate::{Movement, Placed, Tile};

/// The cost of a way, and then the number of slow cells that it enters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost {
    pub(super) total: u64,
    pub(super) slow_cells: u32,
}

impl Cost {
    pub(super) const ZERO: Self = Self::plain(0);

    /// More than any path costs, with room to add to it.
    pub(super) const ENDLESS: Self = Self::plain(u64::MAX / 4);

    /// The cost of so many steps over plain ground.
    pub(super) const fn plain(steps: u64) -> Self {
        Self {
            total: steps,
            slow_cells: 0,
        }
    }

    /// What a cell costs beyond a plain one, given its [`slow_cost`], or 0 if it is plain.
    pub(super) fn surcharge(slow_cost: u32) -> Self {
        Self {
            total: slow_cost.saturating_sub(1).into(),
            slow_cells: (slow_cost > 0).into(),
        }
    }

    /// The least cost that is greater.
    pub(super) const fn successor(self) -> Self {
        Self {
            slow_cells: self.slow_cells + 1,
            ..self
        }
    }

    /// The same less so many plain steps.
    pub(super) const fn less(self, steps: u64) -> Self {
        Self {
            total: self.total - steps,
            ..self
        }
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            total: self.total + other.total,
            slow_cells: self.slow_cells + other.slow_cells,
        }
    }
}

/// The cost of entering a cell of the obstacle, unless it blocks.
pub(super) fn slow_cost(obstacle: &Placed) -> Option<u32> {
    match obstacle.movement() {
        Movement::Costs(cost) => Some(cost.clamp(1, Tile::COST_LIMIT as u32)),
        Movement::Free => Some(1),
        Movement::Blocked => None,
    }
}
