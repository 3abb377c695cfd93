//! The cost of reaching every cell.

use crate::{Cell, Rect};

/// The cost of reaching each cell of a box from the nearest of some starts.
///
/// ```
/// use gridwright_planner::{Cell, Grid, Planner, Watch, World};
///
/// let mut world = World::default();
/// world.set_grid(Some(Grid::from_costs(4, 1, [1, 5, 0, 1])?));
/// let field = Planner::new(&world).distances(&[Cell::new(0, 0)], None, Watch::default())?;
/// assert_eq!(field.cost(Cell::new(1, 0)), Some(5.0));
/// assert_eq!(field.cost(Cell::new(3, 0)), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct DistanceField {
    bounds: Rect,
    costs: Vec<f64>,
}

impl DistanceField {
    /// The cells that it covers: the grid, the agent's box, or the part that they share.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The cost of reaching a cell, unless there is no path or it is over the limit.
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        let cost = (self.bounds.contains(cell)).then(|| self.costs[self.bounds.position(cell)]);
        cost.filter(|cost| cost.is_finite())
    }

    /// The cost of each cell, row by row, with infinity where it has none.
    pub fn costs(&self) -> impl ExactSizeIterator<Item = f64> {
        self.costs.iter().copied()
    }

    /// The same as [`costs`](Self::costs), without a copy.
    pub fn into_costs(self) -> Vec<f64> {
        self.costs
    }

    pub(crate) fn new(bounds: Rect, costs: Vec<f64>) -> Self {
        Self { bounds, costs }
    }

    /// The lesser cost of each cell in two fields with the same bounds.
    pub(crate) fn least(mut self, other: Self) -> Self {
        let pairs = self.costs.iter_mut().zip(other.costs);
        pairs.for_each(|(own, other)| *own = own.min(other));
        self
    }
}
