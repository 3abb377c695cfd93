//! Dijkstra's search outward from some cells, and the distance field that it gives.

use super::a_star::{AStar, Labels, Target};
use crate::search::surface::Surface;
use crate::{Cell, DistanceField, SearchError, Watch};

/// Searches in every direction, up to a weight.
pub(super) struct Outward(pub(super) f64);

impl Target for Outward {
    const IS_BACKWARD: bool = false;

    #[inline]
    fn estimate(&self, _: usize) -> f64 {
        0.0
    }

    #[inline]
    fn limit(&self, _: &Labels) -> f64 {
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
    let radius = limit * scale.unit() * (1.0 + 1e-11);
    let mut search = AStar::default();
    let sources = starts.iter().map(|&cell| surface.position(cell));
    search.run(surface, scale, sources, &Outward(radius), watch)?;
    let cost = |position: usize| match search.labels.weight(position) {
        weight if weight <= radius => weight / scale.unit(),
        _ => f64::INFINITY,
    };
    let mut costs = Vec::with_capacity(window.area() as usize);
    for row in window.grown(1).positions(window) {
        costs.extend((*row.start()..row.end() + 1).map(cost));
    }
    Ok(DistanceField::new(window, costs))
}
