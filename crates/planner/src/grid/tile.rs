//! What one cell of a grid is.

use crate::Invalid;

/// What one cell of a [`Grid`](crate::Grid) is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tile {
    /// Ground that costs this much to enter: above 0, and at most [`Tile::COST_LIMIT`].
    Ground(f64),
    /// An agent that starts in water has only water to move in, at a cost of 1. To any other
    /// agent it is wall.
    Water,
    /// It cannot be entered.
    Wall,
    /// It cannot be entered, but a lookout sees through it.
    Glass,
}

impl Tile {
    /// Ground that costs 1.
    pub const FREE: Self = Self::Ground(1.0);

    /// The most that a cell can cost.
    pub const COST_LIMIT: f64 = 1_000_000.0;

    /// The number that stands for water in a grid's storage.
    pub(crate) const WATER_NUMBER: f64 = f64::NEG_INFINITY;

    /// The number that stands for glass.
    pub(crate) const GLASS_NUMBER: f64 = -2.0;

    /// Ground of this cost, or wall for zero, a negative number and infinity.
    #[inline]
    pub fn from_cost(cost: f64) -> Result<Self, Invalid> {
        if cost <= 0.0 || cost == f64::INFINITY {
            return Ok(Self::Wall);
        }
        Self::Ground(cost).checked()
    }

    /// This tile, unless its cost is out of range.
    #[inline]
    pub(crate) fn checked(self) -> Result<Self, Invalid> {
        match self {
            Self::Ground(cost) if cost.is_nan() => {
                Err(Invalid::new("a cost must be a number, and NaN is none"))
            }
            Self::Ground(cost) if cost <= 0.0 => Err(Invalid::new("a cost must be above 0")),
            Self::Ground(cost) if cost > Self::COST_LIMIT => {
                Err(Invalid::limit("a cost must be at most 1,000,000"))
            }
            _ => Ok(self),
        }
    }

    /// The tile as a grid stores it.
    pub(super) fn number(self) -> f64 {
        match self {
            Self::Ground(cost) => cost,
            Self::Water => Self::WATER_NUMBER,
            Self::Glass => Self::GLASS_NUMBER,
            Self::Wall => f64::INFINITY,
        }
    }

    pub(super) fn of_number(number: f64) -> Self {
        match number {
            f64::INFINITY => Self::Wall,
            Self::WATER_NUMBER => Self::Water,
            Self::GLASS_NUMBER => Self::Glass,
            cost => Self::Ground(cost),
        }
    }
}
