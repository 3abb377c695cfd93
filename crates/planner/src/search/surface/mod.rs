//! A box of a world as one agent finds it: a cost for each cell, or none.

mod escape;
mod gaps;
mod paint;
mod scale;

pub(crate) use escape::escapes;
pub(crate) use paint::Medium;
pub(crate) use scale::{OCTILE_STEPS, Scale};

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use self::scale::Costs;
use crate::packed::Packed;
use crate::{Cell, Heading, Moves, Rect, Route, SearchError, Travel, Watch, World};

/// The ground of a blocked cell. Any other ground is the cell's cost, negated if it is slow.
pub(crate) const BLOCKED: f64 = f64::INFINITY;

/// What a patch did to a surface.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Change {
    None,
    /// No step has become cheaper.
    Costlier,
    Cheaper,
}

/// The ground of every cell in a window, with the grid, the obstacles and the body worked in.
///
/// A border of blocked cells lies around the window, so a search never checks its bounds. A
/// position counts the cells row by row, border included.
#[derive(Clone)]
pub(crate) struct Surface {
    window: Rect,
    moves: Moves,
    has_body: bool,
    ground: Packed,
    /// Whether a diagonal step may pass each position's south-east corner. Without this list it
    /// may where all four cells are open.
    corners: Option<Vec<bool>>,
    costs: Costs,
    revision: u64,
}

impl Surface {
    /// The surface of a window, which lies within the world's grid if there is one. It has no
    /// time, so a world that moves is refused.
    pub(crate) fn new(
        world: &World,
        travel: Travel,
        medium: Medium,
        window: Rect,
        watch: Watch<'_>,
    ) -> Result<Self, SearchError> {
        let (ground, corners) = paint::paint(world, travel, medium, window, watch)?;
        let mut costs = Costs::NONE;
        ground.tally(|ground, cells| costs.count(ground, cells as i64));
        Ok(Self {
            window,
            moves: travel.moves,
            has_body: travel.radius > 0.0 || travel.size > 1,
            ground,
            corners,
            costs,
            revision: next_revision(),
        })
    }

    /// Takes the ground of a surface that covers a part of this one.
    pub(crate) fn patch(&mut self, part: &Self) -> Change {
        let mut change = Change::None;
        let mut note = |is_cheaper: bool| {
            change = change.max(if is_cheaper {
                Change::Cheaper
            } else {
                Change::Costlier
            })
        };
        for cell in part.window.cells() {
            let (position, ground) = (self.position(cell), part.ground(part.position(cell)));
            if ground != self.ground(position) {
                note(ground.abs() < self.ground(position).abs());
                self.costs.count(self.ground(position), -1);
                self.costs.count(ground, 1);
                self.ground.set(position, ground);
            }
            if let (Some(corners), Some(new)) = (&mut self.corners, &part.corners)
                && cell.x < part.window.right
                && cell.y < part.window.bottom
            {
                let is_open = new[part.position(cell)];
                if std::mem::replace(&mut corners[position], is_open) != is_open {
                    note(is_open);
                }
            }
        }
        if change != Change::None {
            self.revision = next_revision();
        }
        change
    }

    /// A number that only a surface with the same ground can have.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn window(&self) -> Rect {
        self.window
    }

    /// The steps from cell to cell, which are eight for an agent that moves at any angle.
    pub(crate) fn moves(&self) -> Moves {
        match self.moves {
            Moves::Any => Moves::Eight,
            moves => moves,
        }
    }

    pub(crate) fn is_any_angle(&self) -> bool {
        self.moves == Moves::Any
    }

    /// Whether the agent is a disc or a square, and not a point.
    pub(crate) fn has_body(&self) -> bool {
        self.has_body
    }

    /// The number of positions.
    pub(crate) fn len(&self) -> usize {
        self.ground.len()
    }

    /// What a step south adds to a position.
    pub(crate) fn stride(&self) -> usize {
        self.window.width() as usize + 2
    }

    /// The position of a cell of the window.
    #[inline]
    pub(crate) fn position(&self, cell: Cell) -> usize {
        self.window.grown(1).position(cell)
    }

    pub(crate) fn cell(&self, position: usize) -> Cell {
        let (column, row) = (position % self.stride(), position / self.stride());
        let corner = self.window.grown(1).top_left();
        Cell::new(corner.x + column as i64, corner.y + row as i64)
    }

    #[inline]
    pub(crate) fn ground(&self, position: usize) -> f64 {
        self.ground.get(position)
    }

    pub(crate) fn grounds(&self) -> &Packed {
        &self.ground
    }

    /// The corners that a diagonal step may pass, unless it just needs four open cells.
    pub(crate) fn corners(&self) -> Option<&[bool]> {
        self.corners.as_deref()
    }

    #[inline]
    pub(crate) fn blocks(&self, cell: Cell) -> bool {
        !self.window.contains(cell) || self.ground(self.position(cell)) == BLOCKED
    }

    /// Where a step from an open position leads, if it can be taken.
    #[inline]
    pub(crate) fn step(&self, position: usize, heading: Heading) -> Option<usize> {
        let (east, south) = heading.offset();
        let (east, south) = (east as isize, south as isize * self.stride() as isize);
        let is_open = |offset: isize| self.ground(position.wrapping_add_signed(offset)) != BLOCKED;
        let passes_corner = || match &self.corners {
            Some(corners) => corners[position.wrapping_add_signed(east.min(0) + south.min(0))],
            None => is_open(east) && is_open(south),
        };
        (is_open(east + south) && (!heading.is_diagonal() || passes_corner()))
            .then(|| position.wrapping_add_signed(east + south))
    }

    /// Whether every open cell costs 1 and is not slow.
    pub(crate) fn is_plain(&self) -> bool {
        self.costs.weighted_cells == 0
    }

    pub(crate) fn open_cells(&self) -> u64 {
        self.costs.open_cells
    }

    /// The number of open cells that are slow or do not cost 1.
    pub(crate) fn weighted_cells(&self) -> u64 {
        self.costs.weighted_cells
    }

    /// Whether every cost is a whole number of hundredths, from 1 up.
    pub(crate) fn has_simple_costs(&self) -> bool {
        self.costs.irregular_cells == 0
    }

    /// The weights of steps for a search that makes only the cost least.
    pub(crate) fn cost_scale(&self) -> Scale {
        Scale::new(&self.costs, self.moves, 0)
    }

    /// The weights of steps for a search that makes the cost least, and then the slow cells.
    pub(crate) fn scale(&self) -> Scale {
        Scale::new(&self.costs, self.moves, self.costs.slow_cells)
    }

    /// The route with its cost, which is added up so that the same steps in any order give the
    /// same number.
    pub(crate) fn priced(&self, route: Route) -> Route {
        let scale = self.cost_scale();
        let mut ticks = [0.0; 2];
        for (from, (heading, steps)) in route.corners().zip(route.runs()) {
            let entered = (1..=steps).map(|step| self.position(heading.moved(from, step.into())));
            let run: f64 = entered.map(|at| scale.ticks(self.ground(at))).sum();
            ticks[usize::from(heading.is_diagonal())] += run;
        }
        route.costing(scale.cost_of_ticks(ticks))
    }
}

fn next_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}
