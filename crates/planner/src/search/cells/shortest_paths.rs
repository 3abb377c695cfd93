//! Every cheapest way from one cell to the nearest of some others.

use super::a_star::{AStar, Labels, Target, sum};
use super::landmarks::Bounds;
use crate::search::surface::{Scale, Surface};
use crate::{Cell, Heading, Route, SearchError, Watch};

/// The weight that is left at each cell of every lightest path from a start to some objectives.
pub(super) struct ShortestPaths<'a> {
    pub(super) surface: &'a Surface,
    pub(super) start: usize,
    scale: Scale,
    labels: &'a Labels,
    tolerance: f64,
}

/// Searches backward toward the start, and on through every tie.
struct ToStart<'a> {
    start: usize,
    /// The start's column and row.
    place: [u32; 2],
    stride: u32,
    /// 2⁶⁴ over the stride, by which a position is divided without a division.
    reciprocal: u64,
    /// What a step along the longer axis weighs at least, and what one along the shorter adds.
    steps: [f64; 2],
    /// The bounds, and the weight of one of their units.
    bounds: Option<(Bounds<'a>, f64)>,
    scale: Scale,
}

impl Target for ToStart<'_> {
    const IS_BACKWARD: bool = true;

    #[inline(always)]
    fn estimate(&self, position: usize) -> f64 {
        let row = ((position as u128 * u128::from(self.reciprocal)) >> 64) as u32;
        let across = (position as u32 - row * self.stride).abs_diff(self.place[0]);
        let down = row.abs_diff(self.place[1]);
        let direct = f64::from(across.max(down)) * self.steps[0]
            + f64::from(across.min(down)) * self.steps[1];
        match (self.bounds.as_ref())
            .map(|(bounds, unit)| f64::from(bounds.units_to(position)) * unit)
        {
            Some(bound) if bound > direct => bound,
            _ => direct,
        }
    }

    #[inline]
    fn limit(&self, labels: &Labels) -> f64 {
        let weight = labels.weight(self.start);
        weight + self.scale.tolerance(weight)
    }
}

impl<'a> ShortestPaths<'a> {
    /// Searches between open cells. It is `None` if no objective can be reached.
    pub(super) fn find(
        search: &'a mut AStar,
        (surface, scale): (&'a Surface, Scale),
        bounds: Option<Bounds<'_>>,
        (start, objectives): (Cell, &[Cell]),
        watch: Watch<'_>,
    ) -> Result<Option<Self>, SearchError> {
        let (start, stride) = (surface.position(start), surface.stride() as u32);
        let [straight, diagonal] = scale.least_weights();
        let target = ToStart {
            start,
            place: [start as u32 % stride, start as u32 / stride],
            stride,
            reciprocal: u64::MAX / u64::from(stride) + 1,
            steps: [straight, diagonal - straight],
            bounds: bounds.map(|bounds| (bounds, scale.unit() / bounds.units * (1.0 - 1e-12))),
            scale,
        };
        let sources = &mut objectives.iter().map(|&cell| (surface.position(cell), 0.0));
        search.run(surface, scale, sources, &target, watch)?;
        Ok(Self::of(search, (surface, scale), start))
    }

    /// The paths from a position, after a backward search that has gone far enough.
    pub(super) fn of(
        search: &'a AStar,
        (surface, scale): (&'a Surface, Scale),
        start: usize,
    ) -> Option<Self> {
        let whole = search.labels.weight(start);
        whole.is_finite().then(|| Self {
            surface,
            start,
            scale,
            labels: &search.labels,
            tolerance: scale.tolerance(whole),
        })
    }

    pub(super) fn is_objective(&self, position: usize) -> bool {
        self.labels.weight(position) == 0.0
    }

    /// Where a step from a cell of a lightest path leads, if it stays on one.
    #[inline]
    pub(super) fn step(&self, position: usize, heading: Heading) -> Option<usize> {
        let next = self.surface.step(position, heading)?;
        let step = self.scale.weights(self.surface.ground(next));
        let (before, after) = (self.labels.weight(position), self.labels.weight(next));
        let through = || sum(after, step[usize::from(heading.is_diagonal())]);
        (after < before && through() <= before + self.tolerance).then_some(next)
    }

    /// The first of the lightest paths, in the dictionary order of [`Heading::ALL`].
    pub(super) fn first_route(&self) -> Route {
        let moves = self.surface.moves();
        let mut route = Route::at(self.surface.cell(self.start), moves, 0);
        let mut here = self.start;
        while !self.is_objective(here) {
            let step = |&heading: &Heading| Some((self.step(here, heading)?, heading.offset()));
            let first = moves.headings().iter().find_map(step);
            let (next, (east, south)) = first.expect("a cell was reached from a neighbour");
            route.advance(east, south);
            here = next;
        }
        route
    }
}
