//! Which part of the endless grid is in view: a screen of spots, each a square of cells.

use gridwright_planner::{Cell, Rect, Sight, World};

use super::units::Units;

/// At this many cells a spot, the largest world fits the smallest window.
const COARSEST: i64 = 20_000_000;

/// A block of the grid is judged by at most this many cells each way, so that the time to draw
/// does not grow with the zoom.
const SAMPLES: u64 = 5;

/// A column and a row of a [`Viewport`]. It may be outside the window.
pub type Spot = (i64, i64);

/// Which cells are in view, and how closely.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    /// The top-left cell of the top-left spot.
    pub origin: Cell,
    /// The side of a spot's square, in cells.
    pub scale: i64,
    /// The number of spots across.
    pub columns: u16,
    /// The number of spots down.
    pub rows: u16,
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            origin: Cell::default(),
            scale: 1,
            columns: 0,
            rows: 0,
        }
    }
}

impl Viewport {
    /// The cells of a spot.
    pub fn square(self, (column, row): Spot) -> Rect {
        let x = self.origin.x + column * self.scale;
        let y = self.origin.y + row * self.scale;
        let last = Cell::new(x + self.scale - 1, y + self.scale - 1);
        Rect::spanning(Cell::new(x, y), last)
    }

    /// The spot that holds a cell.
    pub fn spot_of(self, cell: Cell) -> Spot {
        let spots = |at: i64, origin: i64| (at - origin).div_euclid(self.scale);
        (spots(cell.x, self.origin.x), spots(cell.y, self.origin.y))
    }

    /// Every spot in view, row by row.
    pub fn spots(self) -> impl Iterator<Item = Spot> {
        let row = move |row: i64| (0..self.columns.into()).map(move |column| (column, row));
        (0..self.rows.into()).flat_map(row)
    }

    /// The place of a spot in [`Viewport::spots`], if it is in view.
    pub fn index(self, (column, row): Spot) -> Option<usize> {
        let (columns, rows) = (i64::from(self.columns), i64::from(self.rows));
        ((0..columns).contains(&column) && (0..rows).contains(&row))
            .then(|| (row * columns + column) as usize)
    }

    /// The spots from that of one cell to that of another, each beside the one before it.
    pub(super) fn line(self, from: Cell, to: Cell) -> impl Iterator<Item = Spot> {
        let (from, to) = (self.spot_of(from), self.spot_of(to));
        let (east, south) = (to.0 - from.0, to.1 - from.1);
        let steps = east.abs() + south.abs();
        (0..=steps).map(move |step| {
            let across = (2 * step * east.abs() + steps) / (2 * steps).max(1);
            (
                from.0 + across * east.signum(),
                from.1 + (step - across) * south.signum(),
            )
        })
    }

    /// The columns that get a label on the X axis, or for `axis` 1 the rows on the Y axis, each with
    /// the round coordinate that lies in it. They are at least `gap` spots apart.
    pub fn ticks(self, units: Units, axis: usize, gap: i64) -> Vec<(u16, String)> {
        let first = |spot: u16| self.square((spot.into(), spot.into())).top_left();
        let spots = 0..[self.columns, self.rows][axis];
        // The axes of a map that is turned run along neither X nor Y in metres.
        let metres = units.georeference();
        let Some(metres) = metres.filter(|metres| metres.origin()[2] == 0.0) else {
            let places = spots.map(|spot| (spot, [first(spot).x, first(spot).y][axis]));
            let round = places.filter(|(_, at)| at % (gap * self.scale) == 0);
            return round.map(|(spot, at)| (spot, at.to_string())).collect();
        };
        let least = metres.to_metres((gap * self.scale) as f64);
        let power = 10_f64.powf(least.log10().floor());
        let mut strides = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
        let stride = strides
            .find(|&stride| stride >= least)
            .unwrap_or(10.0 * power);
        let tick = |spot: u16| {
            let mut place = metres.centre_of(first(spot));
            let middle = metres.centre_of(middle(self.square((spot.into(), spot.into()))))[axis];
            place[axis] = (middle / stride).round() * stride;
            let (column, row) = self.spot_of(metres.cell_at(place[0], place[1]).ok()?);
            let label = ((place[axis] * 1e6).round() / 1e6 + 0.0).to_string();
            ([column, row][axis] == i64::from(spot)).then_some((spot, label))
        };
        spots.filter_map(tick).collect()
    }

    /// The labels of the X axis, far enough apart for spots that are so many characters wide.
    pub fn x_ticks(self, units: Units, spot_width: u16) -> Vec<(u16, String)> {
        let close = self.ticks(units, 0, 5);
        let is_long = |(_, label): &(u16, String)| label.len() + 1 >= 5 * usize::from(spot_width);
        if close.iter().any(is_long) {
            self.ticks(units, 0, 10)
        } else {
            close
        }
    }

    /// The cell that pointing at a spot means.
    pub fn cell_at(self, spot: Spot) -> Cell {
        within_limits(middle(self.square(spot)))
    }

    /// Each spot, with what touches it.
    pub(super) fn sights(self, world: &World) -> impl Iterator<Item = (Spot, Sight)> + use<> {
        let sights = world.overview(self.square((0, 0)), self.columns, self.rows);
        self.spots().zip(sights)
    }

    /// All the cells in view.
    pub(super) fn cells(self) -> Rect {
        let last = (i64::from(self.columns) - 1, i64::from(self.rows) - 1);
        self.square((0, 0)).union(self.square(last))
    }

    /// The cells that share a spot with this one.
    pub(super) fn square_of(self, cell: Cell) -> Rect {
        self.square(self.spot_of(cell))
    }

    /// The cells of all the spots between those of two corners.
    pub(super) fn squares_between(self, first: Cell, last: Cell) -> Rect {
        self.square_of(first).union(self.square_of(last))
    }

    pub(super) fn shows(self, cell: Cell) -> bool {
        self.index(self.spot_of(cell)).is_some()
    }

    /// Moves the view so that a cell is in a given spot. Squares start at multiples of the scale.
    pub(super) fn pin(&mut self, cell: Cell, (column, row): Spot) {
        let origin = |at: i64, spots: i64| (at.div_euclid(self.scale) - spots) * self.scale;
        self.origin = Cell::new(origin(cell.x, column), origin(cell.y, row));
    }

    pub(super) fn centre_on(&mut self, cell: Cell) {
        self.pin(cell, ((self.columns / 2).into(), (self.rows / 2).into()));
    }

    /// Scrolls as little as brings a cell into view.
    pub(super) fn show(&mut self, cell: Cell) {
        let (column, row) = self.spot_of(cell);
        let inside = |spot: i64, count: u16| spot.min(i64::from(count) - 1).max(0);
        self.pin(cell, (inside(column, self.columns), inside(row, self.rows)));
    }

    /// Zooms by one step, around a cell that stays in its spot.
    pub(super) fn zoom(&mut self, closer: bool, around: Cell) {
        let (spot, now, steps) = (self.spot_of(around), self.scale, scales(&[10, 20, 50]));
        let next = match closer {
            true => steps.filter(|&scale| scale < now).last(),
            false => steps.filter(|&scale| scale > now).min(),
        };
        self.scale = next.unwrap_or(now);
        self.pin(around, spot);
    }

    /// Shows all of these cells, as closely as it can.
    pub(super) fn fit(&mut self, cells: Rect) {
        for scale in scales(&[10, 12, 15, 20, 25, 30, 35, 40, 50, 60, 70, 80, 90]) {
            self.scale = scale;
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

/// Some cells that are spread evenly over a block.
pub fn samples(block: Rect) -> impl Iterator<Item = Cell> {
    let spread = |first: i64, length: u64| {
        let count = length.min(SAMPLES);
        (0..count).map(move |step| first + ((2 * step + 1) * length / (2 * count)) as i64)
    };
    let row = move |y: i64| spread(block.top_left().x, block.width()).map(move |x| Cell::new(x, y));
    spread(block.top_left().y, block.height()).flat_map(row)
}

/// The cell in the middle of a box.
pub fn middle(cells: Rect) -> Cell {
    let (a, b) = (cells.top_left(), cells.bottom_right());
    Cell::new((a.x + b.x + 1).div_euclid(2), (a.y + b.y + 1).div_euclid(2))
}
