//! What was read from a grid file.

use super::lookup::Lookup;
use crate::{Cell, Georeference, Grid, Invalid, Tile};

/// What was read from a grid file. A fault in a file is refused with its place and its cause, and
/// a file that could be read in two ways with the [remedies](Invalid::remedies) that settle it.
///
/// ```
/// use gridwright_planner::{Argument, Cell, GridFile, Legend, Tile};
///
/// let file = GridFile::from_csv("1;2,5\n0;4\n", &Legend::default())?;
/// assert_eq!(file.grid.tile(Cell::new(1, 0)), Tile::Ground(2.5));
/// assert_eq!(file.grid.tile(Cell::new(0, 1)), Tile::Wall);
/// assert!(file.warnings.is_empty());
///
/// let refusal = GridFile::from_csv("0,1\n0,0\n", &Legend::default()).unwrap_err();
/// assert_eq!(refusal.remedies()[0].arguments, [Argument::wall(1)]);
/// # Ok::<(), gridwright_planner::Invalid>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GridFile {
    /// The cells, with 0,0 at the top left.
    pub grid: Grid,
    /// Where the cells lie in metres, for a ROS map.
    pub georeference: Option<Georeference>,
    /// Phrases about what may be a slip, although the file's meaning is clear: a symbol of the
    /// legend that no cell has, or a grid that is all wall.
    pub warnings: Vec<String>,
    places: Vec<(String, Cell)>,
}

impl GridFile {
    pub(super) fn new(grid: Grid, legend: &Lookup<'_>) -> Result<Self, Invalid> {
        let mut file = Self {
            grid,
            georeference: None,
            warnings: legend.unused().collect(),
            places: legend.places()?,
        };
        if file.is_all_wall() {
            file.warnings.push("every cell is wall".to_owned());
        }
        Ok(file)
    }

    /// The cell of a symbol that was among [`ReadOptions::places`](crate::ReadOptions::places).
    pub fn place(&self, symbol: &str) -> Option<Cell> {
        let found = self.places.iter().find(|(known, _)| known == symbol);
        found.map(|&(_, cell)| cell)
    }

    pub(super) fn is_all_wall(&self) -> bool {
        self.grid.tiles().all(|tile| tile == Tile::Wall)
    }
}
