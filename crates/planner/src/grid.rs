//! Grids of walls, read from Moving AI `.map` files.

use std::str::FromStr;

use crate::field::grouped;
use crate::{Cell, Invalid, Map, Rect};

/// A finite grid of walls with its top-left cell at 0,0. Everything outside it is wall.
///
/// It is read from the text of a Moving AI `.map` file, in which `.`, `G` and `S` are free. It has
/// at most [`Map::CELL_LIMIT`] cells.
///
/// ```
/// use gridwright_planner::{Cell, Grid};
///
/// let grid: Grid = "type octile\nheight 1\nwidth 2\nmap\n.@\n".parse()?;
/// assert!(!grid.is_wall(Cell::new(0, 0)));
/// assert!(grid.is_wall(Cell::new(1, 0)) && grid.is_wall(Cell::new(0, 1)));
/// # Ok::<(), gridwright_planner::Invalid>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    bounds: Rect,
    walls: Vec<bool>,
}

impl Grid {
    /// The cells that the file describes.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Whether the cell is blocked.
    pub fn is_wall(&self, cell: Cell) -> bool {
        !self.bounds.contains(cell) || self.walls[self.bounds.position(cell)]
    }

    /// Whether each cell is blocked, row by row.
    pub(crate) fn walls(&self) -> &[bool] {
        &self.walls
    }

    /// Whether any cell of the box is blocked.
    pub(crate) fn touches(&self, rect: Rect) -> bool {
        self.bounds.union(rect) != self.bounds
            || self
                .bounds
                .positions(rect)
                .any(|row| self.walls[row].contains(&true))
    }
}

impl FromStr for Grid {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        if text.contains('\r') && !text.contains('\n') {
            return text.replace('\r', "\n").parse();
        }
        let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty());
        let (width, height) = read_header(&mut lines)?;
        let mut walls = Vec::with_capacity(width * height);
        for (number, line) in lines {
            let rows = walls.len() / width;
            // A space is a wall, unless the row is too long or too short with its spaces.
            let row = if line.chars().count() == width && rows < height {
                line
            } else {
                line.trim()
            };
            let cause = match row.chars().count() {
                0 => continue,
                _ if rows == height => format!("there are more rows than the height, {height}"),
                length if length != width => {
                    format!("the row has {length} cells, but the width is {width}")
                }
                _ => {
                    walls.extend(row.chars().map(|cell| !matches!(cell, '.' | 'G' | 'S')));
                    continue;
                }
            };
            return Err(Invalid::new(cause).at(format_args!("line {number}")));
        }
        let rows = walls.len() / width;
        if rows < height {
            return Err(Invalid::new(format!(
                "the height is {height}, but the rows end after {rows}"
            )));
        }
        let corner = Cell::new(width as i64 - 1, height as i64 - 1);
        Ok(Self {
            bounds: Rect::spanning(Cell::new(0, 0), corner),
            walls,
        })
    }
}

/// Reads up to and including the line `map`, and gives the width and the height.
fn read_header<'a>(
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
) -> Result<(usize, usize), Invalid> {
    let (mut width, mut height) = (None, None);
    for (number, line) in lines {
        let place = |cause: Invalid| cause.at(format_args!("line {number}"));
        let words: Vec<String> = line
            .split_whitespace()
            .take(3)
            .map(str::to_lowercase)
            .collect();
        match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [] | ["type", ..] => {}
            ["width", size] if width.is_none() => width = Some(side(size).map_err(place)?),
            ["height", size] if height.is_none() => height = Some(side(size).map_err(place)?),
            ["map"] => {
                let missing = || place(Invalid::new("the width and the height must come first"));
                let (width, height) = width.zip(height).ok_or_else(missing)?;
                if width * height > Map::CELL_LIMIT {
                    let limit = grouped(Map::CELL_LIMIT);
                    return Err(Invalid::limit(format!("a grid has at most {limit} cells")));
                }
                return Ok((width as usize, height as usize));
            }
            _ => {
                let cause = "a Moving AI map starts with the lines type, height N, width N and map";
                return Err(place(Invalid::new(cause)));
            }
        }
    }
    Err(Invalid::new(
        "it is not a Moving AI map: it has no line \"map\"",
    ))
}

fn side(text: &str) -> Result<u64, Invalid> {
    let size = text
        .parse()
        .ok()
        .filter(|size| (1..=Map::CELL_LIMIT).contains(size));
    size.ok_or_else(|| {
        let limit = grouped(Map::CELL_LIMIT);
        Invalid::limit(format!("a side must be a whole number from 1 to {limit}"))
    })
}
