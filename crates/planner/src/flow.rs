//! A flow field: the best step from every cell toward some goals.

use std::f64::consts::SQRT_2;

use crate::search::cells::{self, Way};
use crate::search::surface::Surface;
use crate::{Cell, DistanceField, Heading, Invalid, SearchError, Watch};

/// Leads any number of units to the nearest of some goals, after a single search. It keeps the map
/// as it was when it was made.
///
/// ```
/// use gridwright_planner::{Cell, Flow, Grid, Planner, Watch, World};
///
/// let mut world = World::default();
/// world.set_grid(Some(Grid::new(5, 1)?));
/// let player = (Cell::new(0, 0), 0.0);
/// let chase = Planner::new(&world).flow(&[player], None, Watch::default())?;
/// assert_eq!(chase.step(Cell::new(2, 0)), Cell::new(1, 0));
/// let away = chase.flee(Flow::DARING, Watch::default())?;
/// assert_eq!(away.step(Cell::new(2, 0)), Cell::new(3, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Flow {
    field: DistanceField,
    /// The land, and the water if a goal lies there.
    surfaces: Vec<Surface>,
}

impl Flow {
    /// The usual argument of [`flee`](Self::flee).
    pub const DARING: f64 = 1.2;

    /// The greatest size of a goal's value.
    const VALUE_LIMIT: f64 = 1e12;

    /// For each cell, the least sum of the cost of a route to a goal and that goal's value.
    pub fn field(&self) -> &DistanceField {
        &self.field
    }

    /// The same as [`field`](Self::field), without the rest of the flow.
    pub fn into_field(self) -> DistanceField {
        self.field
    }

    /// The cell after one best step. A unit stays where it is if it has arrived, if it has no way
    /// or if its cell is blocked.
    pub fn step(&self, from: Cell) -> Cell {
        let surface = self.surfaces.iter().find(|surface| !surface.blocks(from));
        let (Some(surface), Some(here)) = (surface, self.field.cost(from)) else {
            return from;
        };
        let is_best = |&&heading: &&Heading| {
            let next = surface.step(surface.position(from), heading);
            let rest = self.field.cost(heading.moved(from, 1));
            next.zip(rest).is_some_and(|(next, rest)| {
                let length = if heading.is_diagonal() { SQRT_2 } else { 1.0 };
                let step = length * surface.ground(next).abs();
                let rounding = 1e-9 * step + 1e-13 * self.field.span(here);
                rest < here && rest + step <= here + rounding
            })
        };
        let best = surface.moves().headings().iter().find(is_best);
        best.map_or(from, |heading| heading.moved(from, 1))
    }

    /// A flow that leads away from these goals. Every cell becomes a goal whose value is its cost
    /// times minus `daring`, which is from 1 to 1,000. The greater that is, the sooner a cornered
    /// unit runs past its pursuer to where there is more room.
    pub fn flee(&self, daring: f64, watch: Watch<'_>) -> Result<Self, SearchError> {
        if !(1.0..=1000.0).contains(&daring) {
            return Err(Invalid::new("the daring is a number from 1 to 1,000").into());
        }
        let costs = || self.field.bounds().cells().zip(self.field.costs());
        let goals = || {
            let reached = costs().filter(|(_, cost)| cost.is_finite());
            reached.map(|(cell, cost)| (cell, -daring * cost))
        };
        let field = cells::field(&self.surfaces, goals, Way::ToSources, f64::INFINITY, watch)?;
        let surfaces = self.surfaces.clone();
        Ok(Self { field, surfaces })
    }

    pub(crate) fn new(
        surfaces: Vec<Surface>,
        goals: &[(Cell, f64)],
        limit: f64,
        watch: Watch<'_>,
    ) -> Result<Self, SearchError> {
        if !(goals.iter()).all(|(_, value)| value.abs() <= Self::VALUE_LIMIT) {
            let cause = "a goal's value must be a number of at most 1,000,000,000,000 in size";
            return Err(Invalid::limit(cause).into());
        }
        let field = cells::field(
            &surfaces,
            || goals.iter().copied(),
            Way::ToSources,
            limit,
            watch,
        )?;
        Ok(Self { field, surfaces })
    }
}
