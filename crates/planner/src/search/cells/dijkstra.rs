//! Dijkstra's search outward from some cells, and the distance field that it gives.

use std::borrow::Borrow;

use super::a_star::{AStar, Labels, Target};
use crate::search::preprocessing::Work;
use crate::search::surface::Surface;
use crate::{Cell, DistanceField, Moves, SearchError, Watch};

/// Which way the routes of a field run. A step costs the cell that it enters, so the two differ.
#[derive(Clone, Copy)]
pub(crate) enum Way {
    FromSources,
    ToSources,
}

/// Searches in every direction, up to a weight.
pub(super) struct Outward<const IS_BACKWARD: bool>(pub(super) f64);

impl<const IS_BACKWARD: bool> Target for Outward<IS_BACKWARD> {
    const IS_BACKWARD: bool = IS_BACKWARD;

    #[inline]
    fn limit(&self, _: &Labels) -> f64 {
        self.0
    }
}

/// Each cell's least sum of a source's value and the cost of a route between the two, up to a limit.
/// The surfaces have one window and share no open cell. A source that all of them block is left out.
pub(crate) fn field<I: Iterator<Item = (Cell, f64)>>(
    surfaces: &[impl Borrow<Surface>],
    sources: impl Fn() -> I,
    way: Way,
    limit: f64,
    watch: Watch<'_>,
) -> Result<DistanceField, SearchError> {
    let (window, mut search) = (surfaces[0].borrow().window(), AStar::default());
    let mut costs = vec![f64::INFINITY; window.area() as usize];
    // Weights count from the least value, since none may be negative.
    let least = sources().map(|(_, value)| value).fold(0.0, f64::min);
    for surface in surfaces.iter().map(Borrow::borrow) {
        let scale = surface.cost_scale();
        // A limit that was worked out in decimals may fall short of the cost that it means.
        let radius = (limit - least) * scale.unit() * (1.0 + 1e-11);
        let open = sources().filter(|&(cell, _)| !surface.blocks(cell));
        let open = &mut open
            .map(|(cell, value)| (surface.position(cell), (value - least).abs() * scale.unit()));
        match way {
            Way::FromSources => {
                search.run(surface, scale, open, &Outward::<false>(radius), watch)?
            }
            Way::ToSources => search.run(surface, scale, open, &Outward::<true>(radius), watch)?,
        }
        let rows = costs.chunks_mut(window.width() as usize);
        for (costs, row) in rows.zip(window.grown(1).positions(window)) {
            for (cost, position) in costs.iter_mut().zip(*row.start()..) {
                let weight = search.labels.weight(position);
                if weight <= radius {
                    *cost = cost.min(weight / scale.unit() + least);
                }
            }
        }
    }
    Ok(DistanceField::new(window, costs, least))
}

/// The work of expanding a cell.
pub(super) fn cell_work(surface: &Surface) -> Work {
    match surface.moves() {
        Moves::Four => 20,
        _ => 32,
    }
}

/// The work of searching outward over the whole surface.
pub(crate) fn flood_work(surface: &Surface) -> Work {
    surface.open_cells() * cell_work(surface) * 2 / 3 + 3 * surface.len() as Work
}
