//! Which part of the endless grid is on screen.

use gridwright_planner::{Cell, Rect as Cells};
use ratatui::layout::{Position, Rect};

/// A spot is two characters wide, so that it is about square.
pub const SPOT_WIDTH: u16 = 2;
/// At this many cells a spot, the largest world fits the smallest window.
const COARSEST: i64 = 20_000_000;

/// The screen as a grid of spots, each of which shows a square of cells.
#[derive(Clone, Copy, PartialEq)]
pub struct Viewport {
    area: Rect,
    /// The side of a spot's square: a round number. Squares start at its multiples.
    scale: i64,
    /// The top-left cell of the top-left spot.
    origin: Cell,
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            area: Rect::new(0, 0, SPOT_WIDTH, 1),
            scale: 1,
            origin: Cell::default(),
        }
    }
}

impl Viewport {
    pub fn scale(self) -> i64 {
        self.scale
    }

    pub fn columns(self) -> u16 {
        self.area.width / SPOT_WIDTH
    }

    pub fn rows(self) -> u16 {
        self.area.height
    }

    pub fn set_area(&mut self, area: Rect) {
        self.area = area;
    }

    /// The cells of a spot.
    pub fn square(self, column: u16, row: u16) -> Cells {
        let corner = |by: i64| {
            let at = |origin: i64, spots: u16| origin + i64::from(spots) * self.scale + by;
            Cell::new(at(self.origin.x, column), at(self.origin.y, row))
        };
        Cells::spanning(corner(0), corner(self.scale - 1))
    }

    /// The column and row of the spot that holds a cell. It may be off the screen.
    pub fn spot_of(self, cell: Cell) -> (i64, i64) {
        let spots = |at: i64, origin: i64| (at - origin).div_euclid(self.scale);
        (spots(cell.x, self.origin.x), spots(cell.y, self.origin.y))
    }

    /// The place of a spot in a list that goes row by row, if it is on the screen.
    pub fn index(self, (column, row): (i64, i64)) -> Option<usize> {
        let (columns, rows) = (i64::from(self.columns()), i64::from(self.rows()));
        ((0..columns).contains(&column) && (0..rows).contains(&row))
            .then(|| (row * columns + column) as usize)
    }

    /// The first character of the spot at an index.
    pub fn place(self, index: usize) -> Position {
        let columns = usize::from(self.columns());
        let (column, row) = ((index % columns) as u16, (index / columns) as u16);
        Position::new(self.area.x + column * SPOT_WIDTH, self.area.y + row)
    }

    /// The middle cell of the spot at an index.
    pub fn middle_of(self, index: usize) -> Cell {
        let columns = usize::from(self.columns());
        middle(self.square((index % columns) as u16, (index / columns) as u16))
    }

    /// The middle cell of the spot at a point of the screen.
    pub fn cell_at(self, point: Position) -> Option<Cell> {
        self.area.contains(point).then(|| {
            let square = self.square((point.x - self.area.x) / SPOT_WIDTH, point.y - self.area.y);
            within_limits(middle(square))
        })
    }

    /// Moves the view so that a cell is in a given spot.
    pub fn pin(&mut self, cell: Cell, (column, row): (i64, i64)) {
        let origin = |at: i64, spots: i64| (at.div_euclid(self.scale) - spots) * self.scale;
        self.origin = Cell::new(origin(cell.x, column), origin(cell.y, row));
    }

    pub fn centre_on(&mut self, cell: Cell) {
        self.pin(
            cell,
            ((self.columns() / 2).into(), (self.rows() / 2).into()),
        );
    }

    /// Scrolls as little as brings a cell into view.
    pub fn show(&mut self, cell: Cell) {
        let (column, row) = self.spot_of(cell);
        let inside = |spot: i64, count: u16| spot.min(i64::from(count) - 1).max(0);
        self.pin(
            cell,
            (inside(column, self.columns()), inside(row, self.rows())),
        );
    }

    /// Zooms by one step, around a cell that stays where it is on the screen.
    pub fn zoom(&mut self, closer: bool, around: Cell) {
        let spot = self.spot_of(around);
        let steps = scales(&[1, 2, 5]);
        let next = match closer {
            true => steps.filter(|&scale| scale < self.scale).last(),
            false => steps.filter(|&scale| scale > self.scale).min(),
        };
        self.scale = next.unwrap_or(self.scale);
        self.pin(around, spot);
    }

    /// Shows all of these cells, as closely as it can.
    pub fn fit(&mut self, cells: Cells) {
        for scale in scales(&[1, 2, 3, 4, 5, 6, 7, 8, 9]) {
            self.scale = scale;
            self.centre_on(middle(cells));
            let corners = [cells.top_left(), cells.bottom_right()];
            if corners
                .iter()
                .all(|&cell| self.index(self.spot_of(cell)).is_some())
            {
                return;
            }
        }
    }
}

/// Each of these digits times each power of ten, from the finest scale to the coarsest.
fn scales(digits: &[i64]) -> impl Iterator<Item = i64> {
    let powers = (0..=COARSEST.ilog10()).map(|power| 10_i64.pow(power));
    let all = powers.flat_map(move |power| digits.iter().map(move |digit| digit * power));
    all.take_while(|&scale| scale <= COARSEST)
}

/// The cell in the middle of a box.
pub fn middle(cells: Cells) -> Cell {
    let (a, b) = (cells.top_left(), cells.bottom_right());
    Cell::new((a.x + b.x + 1).div_euclid(2), (a.y + b.y + 1).div_euclid(2))
}

/// The nearest cell that a user may name.
pub fn within_limits(cell: Cell) -> Cell {
    let limited = |at: i64| at.clamp(-Cell::LIMIT, Cell::LIMIT);
    Cell::new(limited(cell.x), limited(cell.y))
}
