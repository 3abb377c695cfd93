//! Grid files: Moving AI maps, pictures in text, CSV, images and ROS occupancy maps.

mod legend;
mod moving_ai;
mod numbers;
mod raster;
mod ros;
mod table;
mod text;
mod warning;

use std::borrow::Cow;

pub use self::legend::Legend;
use self::legend::Lookup;
pub use self::ros::RosMap;
use self::warning::Warning;
use crate::{Cell, Georeference, Grid, Invalid, Rect, Tile};

/// What was read from a grid file. A fault in a file is refused with its place and its cause.
///
/// ```
/// use gridwright_planner::{Cell, GridFile, Legend, Tile};
///
/// let file = GridFile::from_csv("1;2,5\n0;4\n", &Legend::default())?;
/// assert_eq!(file.grid.tile(Cell::new(1, 0)), Tile::Ground(2.5));
/// assert_eq!(file.grid.tile(Cell::new(0, 1)), Tile::Wall);
/// assert!(file.warnings.is_empty());
/// # Ok::<(), gridwright_planner::Invalid>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GridFile {
    /// The cells, with 0,0 at the top left.
    pub grid: Grid,
    /// Where the cells lie in metres, for a ROS map.
    pub georeference: Option<Georeference>,
    /// What was read, but perhaps not as its author meant. Each is a phrase that names the way out.
    pub warnings: Vec<String>,
}

impl GridFile {
    fn new(rows: Rows, warnings: impl IntoIterator<Item = Warning>, legend: &Lookup<'_>) -> Self {
        let grid = rows.into_grid();
        let all_wall = grid.tiles().all(|tile| tile == Tile::Wall);
        let warnings = warnings.into_iter().chain(legend.unused());
        Self {
            grid,
            georeference: None,
            warnings: warnings
                .chain(all_wall.then_some(Warning::AllWall))
                .map(|warning| warning.to_string())
                .collect(),
        }
    }
}

/// A grid that is filled cell by cell, row by row, without a second copy of the cells.
pub(crate) struct Rows {
    grid: Grid,
    /// The cells from `start` up to `next` are all `tile`, and are not in the grid yet.
    start: Cell,
    next: i64,
    tile: Tile,
}

impl Rows {
    /// Refuses a size past the limit before it takes any memory.
    pub(crate) fn new(width: usize, height: usize) -> Result<Self, Invalid> {
        if width == 0 || height == 0 {
            return Err(no_cells());
        }
        Ok(Self {
            grid: Grid::new(width, height)?,
            start: Cell::default(),
            next: 0,
            tile: Tile::FREE,
        })
    }

    /// Adds a cell, whose cost has been checked.
    #[inline]
    pub(crate) fn push(&mut self, tile: Tile) {
        if tile != self.tile {
            self.flush();
            self.tile = tile;
        }
        self.next += 1;
        if self.next > self.grid.bounds().right {
            self.flush();
            (self.start, self.next) = (Cell::new(0, self.start.y + 1), 0);
        }
    }

    pub(crate) fn into_grid(self) -> Grid {
        self.grid
    }

    fn flush(&mut self) {
        if self.next > self.start.x && self.tile != Tile::FREE {
            let run = Rect::spanning(self.start, Cell::new(self.next - 1, self.start.y));
            let filled = self.grid.fill(run, self.tile);
            filled.expect("a reader checks its costs, and gives as many cells as it said");
        }
        self.start.x = self.next;
    }
}

/// The meaning of characters, worked out once for each that is ASCII.
struct Symbols<F> {
    known: [Option<Tile>; 128],
    look_up: F,
}

impl<F: FnMut(char) -> Result<Tile, Invalid>> Symbols<F> {
    fn new(look_up: F) -> Self {
        Self {
            known: [None; 128],
            look_up,
        }
    }

    #[inline]
    fn meaning(&mut self, character: char) -> Result<Tile, Invalid> {
        match self.known.get_mut(character as usize) {
            Some(Some(tile)) => Ok(*tile),
            Some(unknown) => Ok(*unknown.insert((self.look_up)(character)?)),
            None => (self.look_up)(character),
        }
    }
}

/// The text without a byte order mark, and with line feeds if its lines end in a lone CR.
fn with_line_feeds(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    match !text.contains('\n') && text.contains('\r') {
        true => text.replace('\r', "\n").into(),
        false => text.into(),
    }
}

fn no_cells() -> Invalid {
    Invalid::new("it has no cells")
}

/// Text from a file, in quotes and short enough for a message.
fn quoted(text: &str) -> String {
    format!("{:?}", crate::file::shortened(text))
}

/// How to give a symbol a meaning, as a shell would take it.
fn legend_hint(symbol: &str) -> String {
    let symbol = crate::file::shortened(symbol).replace('\'', r"'\''");
    format!("Give it a meaning with --legend '{symbol}=COST' or --legend '{symbol}=wall'")
}
