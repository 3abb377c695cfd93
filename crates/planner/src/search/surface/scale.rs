//! Turns costs into weights that add up without rounding, so that equal costs tie.
//!
//! A weight is a whole number held in an `f64`. Costs are counted in ticks, the largest power of
//! ten of which they are all multiples. A straight and a diagonal step multiply the ticks by two
//! whole numbers whose ratio is very near √2, and a slow cell adds 1, which is less than any
//! difference in cost. Sums are exact up to 2⁵³. Past that, and for costs with more than six
//! decimals, they round as any `f64` does.

use std::f64::consts::SQRT_2;

use super::BLOCKED;
use crate::Moves;

/// A straight and a diagonal step. The ratio is a convergent of √2, off by 1.6 × 10⁻¹², and so it
/// orders two sums as √2 does unless their diagonal ticks differ by 470,832 or more.
pub(crate) const OCTILE_STEPS: [u32; 2] = [470_832, 665_857];

/// Adding this to a smaller number and taking it off again rounds that to a whole one.
const ROUNDER: f64 = (1_u64 << 52) as f64;

const MOST_TICKS_PER_COST: f64 = 1e6;

/// Costs are counted by their binary exponent, from this one up. The last takes the greatest cost.
const LEAST_EXPONENT: i64 = -28;
const EXPONENTS: usize = 48;

/// What is known of the costs of a surface.
#[derive(Clone, Copy)]
pub(super) struct Costs {
    /// No more than any cost. In this and the next, a cost that has gone may still count.
    least: f64,
    /// The ticks in a cost of 1, unless some cost has too many decimals.
    ticks_per_cost: Option<f64>,
    pub(super) open_cells: u64,
    /// The open cells that are slow or do not cost 1.
    pub(super) weighted_cells: u64,
    pub(super) slow_cells: u64,
    /// The cells whose cost is under 1, or is no whole number of hundredths.
    pub(super) irregular_cells: u64,
    /// The open cells with each exponent of cost.
    by_exponent: [u32; EXPONENTS],
}

impl Costs {
    pub(super) const NONE: Self = Self {
        least: f64::MAX,
        ticks_per_cost: Some(1.0),
        open_cells: 0,
        weighted_cells: 0,
        slow_cells: 0,
        irregular_cells: 0,
        by_exponent: [0; EXPONENTS],
    };

    /// Counts so many more cells of this ground, or fewer.
    #[inline]
    pub(super) fn count(&mut self, ground: f64, cells: i64) {
        if ground == BLOCKED {
            return;
        }
        let (cost, rounded) = (ground.abs(), |number: f64| number + ROUNDER - ROUNDER);
        for (count, applies) in [
            (&mut self.open_cells, true),
            (&mut self.weighted_cells, ground != 1.0),
            (&mut self.slow_cells, ground < 0.0),
            (
                &mut self.irregular_cells,
                cost < 1.0 || rounded(cost * 100.0) / 100.0 != cost,
            ),
        ] {
            *count = count.wrapping_add_signed(cells * i64::from(applies));
        }
        let exponent = (cost.to_bits() >> 52) as i64 - 1023 - LEAST_EXPONENT;
        let count = &mut self.by_exponent[exponent.clamp(0, EXPONENTS as i64 - 1) as usize];
        *count = count.wrapping_add_signed(cells as i32);
        self.least = self.least.min(cost);
        while let Some(ticks) = self.ticks_per_cost
            && rounded(cost * ticks) / ticks != cost
        {
            self.ticks_per_cost = (ticks < MOST_TICKS_PER_COST).then_some(ticks * 10.0);
        }
    }

    /// About the cost that only the cheapest eighth of the cells are below.
    fn small(&self) -> f64 {
        let mut cells = 0;
        let place = self.by_exponent.iter().position(|&count| {
            cells += u64::from(count);
            8 * cells > self.open_cells
        });
        let exponent = place.unwrap_or(0) as i64 + LEAST_EXPONENT;
        f64::from_bits(((exponent + 1023) as u64) << 52).max(self.least)
    }
}

/// The weight of a step onto any ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scale {
    ticks_per_cost: f64,
    /// [`ROUNDER`], or 0 if ticks are not whole.
    rounder: f64,
    /// The weight of a tick in a straight step and in a diagonal one.
    steps: [f64; 2],
    /// What a slow cell adds.
    slowness: f64,
    least_cost: f64,
    small_cost: f64,
}

impl Scale {
    /// With no slow cells to count, a weight stands for the cost alone.
    pub(super) fn new(costs: &Costs, moves: Moves, slow_cells: u64) -> Self {
        let steps = match moves {
            Moves::Four => [1, 2],
            _ => OCTILE_STEPS,
        };
        let room = (slow_cells + 1).next_power_of_two() as f64;
        let least_cost = costs.least.min(crate::Tile::COST_LIMIT);
        // Costs that are no multiples of a tick are scaled by a power of two, which loses nothing,
        // until a slow cell is as nothing beside the least of them.
        let fine = || 2_f64.powi((32 - least_cost.log2() as i32).min(900));
        Self {
            ticks_per_cost: costs.ticks_per_cost.unwrap_or_else(fine),
            rounder: costs.ticks_per_cost.map_or(0.0, |_| ROUNDER),
            steps: steps.map(|step| f64::from(step) * room),
            slowness: f64::from(u8::from(slow_cells > 0)),
            least_cost,
            small_cost: costs.small().min(crate::Tile::COST_LIMIT),
        }
    }

    #[inline]
    pub(crate) fn ticks(self, ground: f64) -> f64 {
        ground.abs() * self.ticks_per_cost + self.rounder - self.rounder
    }

    /// The weights of a straight step and of a diagonal one onto this ground.
    #[inline]
    pub(crate) fn weights(self, ground: f64) -> [f64; 2] {
        let slowness = if ground < 0.0 { self.slowness } else { 0.0 };
        self.steps.map(|step| self.ticks(ground) * step + slowness)
    }

    /// What a straight step and a diagonal one weigh at least.
    pub(crate) fn least_weights(self) -> [f64; 2] {
        self.weights(self.least_cost)
    }

    /// What a straight step weighs at least, but for those onto a few unusually cheap cells.
    pub(crate) fn small_weight(self) -> f64 {
        self.weights(self.small_cost)[0]
    }

    /// By how much rounding may have set apart two sums of about this weight.
    pub(crate) fn tolerance(self, weight: f64) -> f64 {
        let is_exact = self.rounder > 0.0 && weight < ROUNDER;
        if is_exact { 0.0 } else { weight * 1e-12 }
    }

    /// The cost of so many ticks in straight steps and in diagonal ones.
    pub(crate) fn cost_of_ticks(self, [straight, diagonal]: [f64; 2]) -> f64 {
        (straight + diagonal * SQRT_2) / self.ticks_per_cost
    }

    /// The weight of a cost of 1, if slow cells are not counted.
    pub(crate) fn unit(self) -> f64 {
        self.ticks_per_cost * self.steps[0]
    }
}
