//! Which part of the endless grid is on screen.

use gridwright_app::map::overview::{Spot, Window, middle};
use gridwright_planner::{Cell, Rect as Cells};
use ratatui::layout::{Position, Rect};

/// A spot is two characters wide, so that it is about square.
pub const SPOT_WIDTH: u16 = 2;
/// At this many cells a spot, the largest world fits the smallest window.
const COARSEST: i64 = 20_000_000;

/// A window on the world, and its place on the screen. Squares start at multiples of the scale.
#[derive(Clone, Copy, PartialEq)]
pub struct Viewport {
    corner: Position,
    window: Window,
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            corner: Position::ORIGIN,
            window: Window {
                origin: Cell::default(),
                scale: 1,
                columns: 1,
                rows: 1,
            },
        }
    }
}

impl Viewport {
    pub fn window(self) -> Window {
        self.window
    }

    pub fn scale(self) -> i64 {
        self.window.scale
    }

    pub fn set_area(&mut self, area: Rect) {
        self.corner = area.as_position();
        (self.window.columns, self.window.rows) = (area.width / SPOT_WIDTH, area.height);
    }

    /// The cells that share a spot with this one.
    pub fn square_of(self, cell: Cell) -> Cells {
        self.window.square(self.window.spot_of(cell))
    }

    /// The cells of all the spots between those of two corners.
    pub fn squares_between(self, first: Cell, last: Cell) -> Cells {
        self.square_of(first).union(self.square_of(last))
    }

    /// Whether a cell is on the screen.
    pub fn shows(self, cell: Cell) -> bool {
        self.place(self.window.spot_of(cell)).is_some()
    }

    /// The first character of a spot, if it is on the screen.
    pub fn place(self, spot @ (column, row): Spot) -> Option<Position> {
        self.window.index(spot)?;
        let Position { x, y } = self.corner;
        Some(Position::new(
            x + column as u16 * SPOT_WIDTH,
            y + row as u16,
        ))
    }

    /// The middle cell of the spot at a point of the screen.
    pub fn cell_at(self, point: Position) -> Option<Cell> {
        let column = point.x.checked_sub(self.corner.x)? / SPOT_WIDTH;
        let spot = (column.into(), point.y.checked_sub(self.corner.y)?.into());
        self.window.index(spot)?;
        Some(within_limits(middle(self.window.square(spot))))
    }

    /// Moves the view so that a cell is in a given spot.
    pub fn pin(&mut self, cell: Cell, (column, row): Spot) {
        let scale = self.scale();
        let origin = |at: i64, spots: i64| (at.div_euclid(scale) - spots) * scale;
        self.window.origin = Cell::new(origin(cell.x, column), origin(cell.y, row));
    }

    pub fn centre_on(&mut self, cell: Cell) {
        let Window { columns, rows, .. } = self.window;
        self.pin(cell, ((columns / 2).into(), (rows / 2).into()));
    }

    /// Scrolls as little as brings a cell into view.
    pub fn show(&mut self, cell: Cell) {
        let Window { columns, rows, .. } = self.window;
        let (column, row) = self.window.spot_of(cell);
        let inside = |spot: i64, count: u16| spot.min(i64::from(count) - 1).max(0);
        self.pin(cell, (inside(column, columns), inside(row, rows)));
    }

    /// Zooms by one step, around a cell that stays where it is on the screen.
    pub fn zoom(&mut self, closer: bool, around: Cell) {
        let (spot, now) = (self.window.spot_of(around), self.scale());
        let steps = scales(&[10, 20, 50]);
        let next = match closer {
            true => steps.filter(|&scale| scale < now).last(),
            false => steps.filter(|&scale| scale > now).min(),
        };
        self.window.scale = next.unwrap_or(now);
        self.pin(around, spot);
    }

    /// Shows all of these cells, as closely as it can.
    pub fn fit(&mut self, cells: Cells) {
        for scale in scales(&[10, 12, 15, 20, 25, 30, 35, 40, 50, 60, 70, 80, 90]) {
            self.window.scale = scale;
            self.centre_on(middle(cells));
            self.show(cells.bottom_right());
            self.show(cells.top_left());
            if self.shows(cells.bottom_right()) {
                return;
            }
        }
    }
}

/// Each of these tenths times each power of ten, from the finest scale to the coarsest.
fn scales(tenths: &[i64]) -> impl Iterator<Item = i64> {
    let powers = (0..=COARSEST.ilog10()).map(|power| 10_i64.pow(power));
    let all = powers.flat_map(move |power| tenths.iter().map(move |tenth| tenth * power / 10));
    all.take_while(|&scale| scale <= COARSEST)
}

/// The nearest cell that a user may name.
pub fn within_limits(cell: Cell) -> Cell {
    let limited = |at: i64| at.clamp(-Cell::LIMIT, Cell::LIMIT);
    Cell::new(limited(cell.x), limited(cell.y))
}
