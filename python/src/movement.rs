//! How the agent moves, as Python gives it.

use anyhow::Result;
use gridwright_app::advice::Syntax;
use gridwright_app::map::Body;
use gridwright_planner::{Rect, Scene, Travel};
use pyo3::prelude::*;

use crate::places::{Place, Places};

/// The arguments for the movement, as far as they were given.
#[derive(Default, FromPyObject)]
#[pyo3(from_item_all)]
pub struct Movement {
    moves: Option<String>,
    diagonals: Option<String>,
    radius: Option<f64>,
    size: Option<u32>,
    clearance: Option<f64>,
    clearance_weight: Option<f64>,
    margin: Option<f64>,
    within: Option<(Place, Place)>,
}

impl Movement {
    /// A scene's way of moving, with these arguments in place of its own.
    pub fn replace_in(&self, scene: &Scene, places: Places) -> Result<Travel> {
        let refusal = |cause| Syntax::Python.refusal(cause);
        let (mut travel, has_metres) = (scene.travel, scene.georeference.is_some());
        if let Some(moves) = &self.moves {
            travel.moves = moves.parse().map_err(refusal)?;
        }
        if let Some(margin) = self.margin {
            travel.margin = places.units.margin(margin, has_metres).map_err(refusal)?;
        }
        if let Some((first, second)) = self.within {
            travel.within = Some(Rect::spanning(places.cell(first)?, places.cell(second)?));
        }
        let diagonals = self.diagonals.as_deref().map(str::parse).transpose();
        let body = Body {
            radius: self.radius,
            size: self.size,
            diagonals: diagonals.map_err(refusal)?,
            clearance: self.clearance,
            clearance_weight: self.clearance_weight,
        };
        body.replace_in(travel, places.units, has_metres)
            .map_err(refusal)
    }
}
