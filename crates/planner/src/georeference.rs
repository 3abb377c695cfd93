//! Where the cells of a ROS map lie, in metres.

use crate::{Cell, Invalid};

/// Ties the cells of a grid to a map's own coordinates, which are in metres with Y up.
///
/// ```
/// use gridwright_planner::{Cell, Georeference};
///
/// // 100 rows of 5 cm cells, with the bottom-left corner at -1,-2.
/// let metres = Georeference::new(0.05, [-1.0, -2.0, 0.0], 100)?;
/// assert_eq!(metres.cell_at(-1.0, -2.0)?, Cell::new(0, 99));
/// assert_eq!(metres.centre_of(Cell::new(20, 59)), [0.025, 0.025]);
/// assert_eq!(metres.to_cells(0.15), 3.0);
/// # Ok::<(), gridwright_planner::Invalid>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Georeference {
    resolution: f64,
    origin: [f64; 3],
    rows: u64,
}

impl Georeference {
    pub(crate) const RESOLUTIONS: &str = "the side of a cell in metres, from 0.000001 to 1,000,000";

    /// `resolution` is the side of a cell in metres. `origin` is the X and Y of the grid's
    /// bottom-left corner, and the grid's turn about that corner in radians, anticlockwise. `rows`
    /// is the grid's height.
    pub fn new(resolution: f64, origin: [f64; 3], rows: u64) -> Result<Self, Invalid> {
        if !(1e-6..=1e6).contains(&resolution) {
            let cause = format!("the resolution must be {}", Self::RESOLUTIONS);
            return Err(Invalid::limit(cause));
        }
        if !origin.iter().all(|part| part.abs() <= 1e9) {
            return Err(Invalid::limit(
                "the numbers of the origin must be at most 1,000,000,000 in size",
            ));
        }
        Ok(Self {
            resolution,
            origin,
            rows,
        })
    }

    /// The side of a cell, in metres.
    pub fn resolution(self) -> f64 {
        self.resolution
    }

    /// The X, Y and yaw of the grid's bottom-left corner.
    pub fn origin(self) -> [f64; 3] {
        self.origin
    }

    /// The cell that holds a place, which may be outside the grid. A place on the edge between two
    /// cells belongs to the one above it or to its right.
    pub fn cell_at(self, x: f64, y: f64) -> Result<Cell, Invalid> {
        if !x.is_finite() || !y.is_finite() {
            return Err(Invalid::new("a place is two finite numbers of metres"));
        }
        let [left, bottom, yaw] = self.origin;
        let [across, up] = turned([x - left, y - bottom], -yaw).map(|metres| self.to_cells(metres));
        let row = self.rows as f64 - 1.0 - up.floor();
        let cell = Cell::new(across.floor() as i64, row as i64).checked();
        cell.map_err(|_| Invalid::limit("a place must be within 10,000,000 cells of the map"))
    }

    /// The X and Y of a cell's centre.
    pub fn centre_of(self, cell: Cell) -> [f64; 2] {
        self.metres_at(cell.centre())
    }

    /// The point of the grid at a place. The centre of cell X,Y is the point X,Y.
    pub fn point_at(self, x: f64, y: f64) -> [f64; 2] {
        let [left, bottom, yaw] = self.origin;
        let [across, up] =
            turned([x - left, y - bottom], -yaw).map(|metres| metres / self.resolution);
        [across - 0.5, self.rows as f64 - 0.5 - up].map(|cells| rounded(cells, 1e10))
    }

    /// The X and Y of a point of the grid.
    pub fn metres_at(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [left, bottom, yaw] = self.origin;
        let offset = [x + 0.5, self.rows as f64 - y - 0.5];
        let [x, y] = turned(offset.map(|cells| cells * self.resolution), yaw);
        [left + x, bottom + y].map(|metres| rounded(metres, 1e9))
    }

    /// A length or a cost in metres, as cells.
    pub fn to_cells(self, metres: f64) -> f64 {
        // An origin millions of metres away, as UTM gives, leaves only so many digits.
        let cells = metres / self.resolution;
        match (cells - cells.round()).abs() < 1e-6 {
            true => cells.round(),
            false => cells,
        }
    }

    /// A length or a cost in cells, as metres.
    pub fn to_metres(self, cells: f64) -> f64 {
        rounded(cells * self.resolution, 1e12)
    }
}

fn turned([x, y]: [f64; 2], angle: f64) -> [f64; 2] {
    let (sin, cos) = angle.sin_cos();
    [x * cos - y * sin, x * sin + y * cos]
}

/// Removes the noise of binary fractions, by which 3 × 0.05 is 0.15000000000000002.
fn rounded(number: f64, parts: f64) -> f64 {
    let tidy = (number * parts).round() / parts + 0.0;
    if tidy.is_finite() { tidy } else { number }
}
