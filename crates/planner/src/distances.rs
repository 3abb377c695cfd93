//! The cost of reaching every cell.

use crate::{Cell, Rect};

/// The cost between each cell of a box and the nearest of some starts or goals.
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
    /// The cost from which the search counted.
    base: f64,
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

    pub(crate) fn new(bounds: Rect, costs: Vec<f64>, base: f64) -> Self {
        Self {
            bounds,
            costs,
            base,
        }
    }

    /// The size of the numbers from which a cost was worked out, which its rounding error follows.
    pub(crate) fn span(&self, cost: f64) -> f64 {
        cost.abs() + self.base.abs()
    }
}
