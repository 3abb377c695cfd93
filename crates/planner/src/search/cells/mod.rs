//! The searches that go cell by cell, and so can answer any question on any surface.

mod a_star;
mod bucket_queue;
mod descent;
mod flood_fill;
mod landmarks;
mod turns;

pub(crate) use flood_fill::closest_reachable;
pub(crate) use landmarks::Landmarks;

use self::a_star::{AStar, Aim};
use self::descent::Descent;
use self::turns::Legs;
use super::investment::Work;
use super::surface::Surface;
use crate::{Cell, DistanceField, Moves, Route, SearchError, Watch};

/// Tables that one thread reuses for its searches. All the cells that it is given must be open.
#[derive(Default)]
pub(crate) struct Cells(AStar);

impl Cells {
    /// The first of the best routes to any of the objectives, in dictionary order.
    pub(crate) fn route(
        &mut self,
        surface: &Surface,
        landmarks: Option<&Landmarks>,
        start: Cell,
        objectives: &[Cell],
        watch: Watch<'_>,
    ) -> Result<Option<Route>, SearchError> {
        let weights = (surface, surface.scale());
        let descent = Descent::find(&mut self.0, weights, landmarks, (start, objectives), watch)?;
        Ok(descent.map(|descent| surface.priced(descent.first_route())))
    }

    /// What the last search took.
    pub(crate) fn work(&self, surface: &Surface) -> Work {
        self.0.settled * cell_work(surface)
    }

    /// Of the cheapest routes through the waypoints to any of the objectives, one that turns least.
    pub(crate) fn straightest_route(
        &mut self,
        surface: &Surface,
        start: Cell,
        via: &[Cell],
        objectives: &[Cell],
        watch: Watch<'_>,
    ) -> Result<Option<Route>, SearchError> {
        let mut legs = Legs::new(start, surface.moves(), surface.len());
        let starts = std::iter::once(start).chain(via.iter().copied());
        for ends in starts.zip(via.chunks(1).chain([objectives])) {
            match Descent::find(
                &mut self.0,
                (surface, surface.cost_scale()),
                None,
                ends,
                watch,
            )? {
                Some(descent) => legs.add(&descent, watch)?,
                None => return Ok(None),
            }
        }
        Ok(Some(surface.priced(legs.into_route())))
    }
}

/// The work of settling a cell on the way to a start. Searching outward takes half as much.
fn cell_work(surface: &Surface) -> Work {
    match surface.moves() {
        Moves::Four => 40,
        Moves::Eight => 80,
    }
}

/// Searches outward in every direction, up to a weight.
struct Outward(f64);

impl Aim for Outward {
    const IS_BACKWARD: bool = false;

    #[inline]
    fn estimate(&self, _: usize) -> f64 {
        0.0
    }

    #[inline]
    fn settle(&mut self, _: usize, _: f64) -> f64 {
        self.0
    }
}

/// The cost of reaching each cell from the nearest of the open starts, up to a limit.
pub(crate) fn distances(
    surface: &Surface,
    starts: &[Cell],
    limit: f64,
    watch: Watch<'_>,
) -> Result<DistanceField, SearchError> {
    let (scale, window) = (surface.cost_scale(), surface.window());
    // A limit that was worked out in decimals may fall short of the cost that it means.
    let mut aim = Outward(limit * scale.unit() * (1.0 + 1e-11));
    let mut search = AStar::default();
    let sources = starts.iter().map(|&cell| surface.position(cell));
    search.run(surface, scale, sources, &mut aim, watch)?;
    let mut costs = Vec::with_capacity(window.area() as usize);
    for row in window.grown(1).positions(window) {
        costs.extend(row.map(|position| search.weight(position) / scale.unit()));
    }
    Ok(DistanceField::new(window, costs))
}
