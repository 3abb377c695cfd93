//! The agent's body as the user gives it, in flags or in Python's arguments.

use gridwright_planner::{Argument, Diagonals, Invalid, Moves, Travel};

use super::units::Units;

/// The parts of a body that were given, in the user's units.
#[derive(Clone, Copy, Debug, Default)]
pub struct Body {
    /// See [`Travel::radius`].
    pub radius: Option<f64>,
    /// See [`Travel::size`]. It counts cells in any units.
    pub size: Option<u32>,
    /// See [`Travel::diagonals`].
    pub diagonals: Option<Diagonals>,
    /// See [`Travel::clearance`].
    pub clearance: Option<f64>,
    /// See [`Travel::clearance_weight`].
    pub clearance_weight: Option<f64>,
}

impl Body {
    /// A way of moving with these parts in place of its own. It loses those of its own that then
    /// have no meaning, so that a size replaces the radius of a world file.
    ///
    /// `has_metres` tells whether the map has a resolution. A radius that is too small to matter
    /// is then refused in cells, since it was surely meant in metres.
    pub fn replace_in(
        self,
        mut travel: Travel,
        units: Units,
        has_metres: bool,
    ) -> Result<Travel, Invalid> {
        let usual = Travel::default();
        if let Some(radius) = self.radius {
            if has_metres && units == Units::Cells && radius > 0.0 && radius < 0.5 {
                let cause = format!("a radius of {radius} cells keeps the agent out of no cell");
                return Err(
                    Invalid::new(cause).with_remedy([Argument::Metres], "if it is in metres")
                );
            }
            travel.radius = units.length(radius);
            if radius > 0.0 {
                travel.size = usual.size;
            }
        }
        if let Some(size) = self.size {
            travel.size = size;
            if size > 1 && self.radius.is_none() {
                travel.radius = usual.radius;
            }
        }
        travel.clearance = self
            .clearance
            .map_or(travel.clearance, |given| units.length(given));
        if travel.clearance == 0.0 {
            travel.clearance_weight = usual.clearance_weight;
        }
        if travel.moves != Moves::Eight {
            travel.diagonals = usual.diagonals;
        }
        travel.clearance_weight = self.clearance_weight.unwrap_or(travel.clearance_weight);
        travel.diagonals = self.diagonals.unwrap_or(travel.diagonals);
        Ok(travel)
    }
}
