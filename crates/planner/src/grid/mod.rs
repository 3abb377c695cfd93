//! Grids of walls, water and ground of any cost.

mod builder;
mod tile;

pub(crate) use builder::GridBuilder;
pub use tile::Tile;

use crate::error::at_most;
use crate::packed::Packed;
use crate::{Cell, Invalid, Rect};

/// A finite grid of [`Tile`]s with its top-left cell at 0,0. Everything outside it is wall.
///
/// It has at most [`Self::CELL_LIMIT`] cells. Each takes one byte, or eight once the grid has had
/// more than 256 different tiles. It is built from an array, or parsed from the text of a Moving
/// AI `.map` file.
///
/// ```
/// use gridwright_planner::{Cell, Grid, Tile};
///
/// let mut grid = Grid::from_costs(3, 1, [1.0, 2.5, 0.0])?;
/// assert_eq!(grid.tile(Cell::new(1, 0)), Tile::Ground(2.5));
/// assert!(grid.is_wall(Cell::new(2, 0)) && grid.is_wall(Cell::new(0, 1)));
///
/// grid.set(Cell::new(1, 0), Tile::FREE)?;
/// assert_eq!(grid, "type octile\nheight 1\nwidth 3\nmap\n..@\n".parse()?);
/// # Ok::<(), gridwright_planner::Invalid>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grid {
    bounds: Rect,
    numbers: Packed,
}

impl Grid {
    /// The most cells that a grid can have.
    pub const CELL_LIMIT: u64 = 25_000_000;

    /// A grid of free ground.
    pub fn new(width: usize, height: usize) -> Result<Self, Invalid> {
        let bounds = Self::bounds_of(width, height)?;
        let numbers = Packed::ones(width * height);
        Ok(Self { bounds, numbers })
    }

    /// A grid of these costs, row by row. Zero, a negative number and infinity are wall.
    pub fn from_costs(
        width: usize,
        height: usize,
        costs: impl IntoIterator<Item = impl Into<f64>>,
    ) -> Result<Self, Invalid> {
        let costs = costs.into_iter().map(Into::into);
        Self::collect(width, height, costs, Tile::from_cost)
    }

    /// A grid of these tiles, row by row.
    pub fn from_tiles(
        width: usize,
        height: usize,
        tiles: impl IntoIterator<Item = Tile>,
    ) -> Result<Self, Invalid> {
        // An infinite cost must not pass for wall or water, nor any for glass.
        let number = |tile: Tile| match tile {
            Tile::Ground(cost) => cost.clamp(0.0, f64::MAX),
            other => other.number(),
        };
        let tile = |number: f64| Tile::of_number(number).checked();
        Self::collect(width, height, tiles.into_iter().map(number), tile)
    }

    /// Refuses a size that no grid can have.
    pub fn check_size(width: u64, height: u64) -> Result<(), Invalid> {
        if width == 0 || height == 0 {
            return Err(Invalid::new("a grid has at least one row and one column"));
        }
        let area = width.saturating_mul(height);
        at_most(area, Self::CELL_LIMIT, "a grid has", "cells")
    }

    /// The cells that it describes.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// What is at a cell.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        match self.bounds.contains(cell) {
            true => Tile::of_number(self.numbers.get(self.bounds.position(cell))),
            false => Tile::Wall,
        }
    }

    /// Every tile, row by row.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = Tile> {
        (0..self.numbers.len()).map(|position| Tile::of_number(self.numbers.get(position)))
    }

    /// Whether the cell is closed to an agent on land, as wall, glass and water are.
    pub fn is_wall(&self, cell: Cell) -> bool {
        !matches!(self.tile(cell), Tile::Ground(_))
    }

    /// The least and the greatest cost of its ground, if it has any.
    pub fn cost_range(&self) -> Option<(f64, f64)> {
        let (mut least, mut most) = (f64::INFINITY, 0.0_f64);
        self.numbers.tally(|number, _| {
            if is_ground(number) {
                (least, most) = (least.min(number), most.max(number));
            }
        });
        (least <= most).then_some((least, most))
    }

    /// Changes one cell.
    pub fn set(&mut self, cell: Cell, tile: Tile) -> Result<(), Invalid> {
        self.fill(cell.into(), tile)
    }

    /// Changes every cell of a box. A refusal changes nothing.
    pub fn fill(&mut self, area: Rect, tile: Tile) -> Result<(), Invalid> {
        self.check_change(area, tile)?;
        for row in self.bounds.positions(area) {
            self.numbers
                .fill(*row.start()..row.end() + 1, tile.number());
        }
        Ok(())
    }

    /// Refuses a box that is not on the grid, and a tile whose cost is out of range.
    pub(crate) fn check_change(&self, area: Rect, tile: Tile) -> Result<(), Invalid> {
        tile.checked()?;
        let corners = [area.top_left(), area.bottom_right()];
        if let Some(cell) = corners.iter().find(|&&cell| !self.bounds.contains(cell)) {
            let (width, height) = (self.bounds.width(), self.bounds.height());
            return Err(Invalid::new(format!(
                "{cell} is outside the grid, which is {width} cells wide and {height} high"
            )));
        }
        Ok(())
    }

    /// Each cell's cost, row by row, with infinity for wall and a negative number for water and glass.
    pub(crate) fn numbers(&self) -> &Packed {
        &self.numbers
    }

    /// Whether any cell of the box is wall, glass or water.
    pub(crate) fn touches(&self, rect: Rect) -> bool {
        let mut positions = self.bounds.positions(rect).flatten();
        self.bounds.union(rect) != self.bounds
            || positions.any(|position| !is_ground(self.numbers.get(position)))
    }

    fn bounds_of(width: usize, height: usize) -> Result<Rect, Invalid> {
        Self::check_size(width as u64, height as u64)?;
        let corner = Cell::new(width as i64 - 1, height as i64 - 1);
        Ok(Rect::spanning(Cell::new(0, 0), corner))
    }

    fn collect(
        width: usize,
        height: usize,
        numbers: impl Iterator<Item = f64>,
        tile: impl Fn(f64) -> Result<Tile, Invalid>,
    ) -> Result<Self, Invalid> {
        let (bounds, area) = (Self::bounds_of(width, height)?, width * height);
        let (numbers, count) = Packed::collect(area, numbers, |position, number| {
            let cell = || Cell::new((position % width) as i64, (position / width) as i64);
            let at = |cause: Invalid| cause.at(format_args!("cell {}", cell()));
            tile(number).map(Tile::number).map_err(at)
        })?;
        let given = match count {
            _ if count == area => return Ok(Self { bounds, numbers }),
            _ if count > area => "more".to_owned(),
            _ => count.to_string(),
        };
        Err(Invalid::new(format!(
            "a grid of {width} by {height} has {area} cells, but {given} were given"
        )))
    }
}

fn is_ground(number: f64) -> bool {
    number > 0.0 && number.is_finite()
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.bounds == other.bounds && self.tiles().eq(other.tiles())
    }
}

/// No cost is NaN.
impl Eq for Grid {}
