//! A scene as a screen of spots, each of which shows a square of cells.

use gridwright_planner::{Cell, Explanation, Grid, Rect, Route, Sight, Tile, World};

use super::Units;

/// A block of the grid is judged by at most this many cells each way, so that the time to draw
/// does not grow with the zoom.
const SAMPLES: u64 = 5;

/// A column and a row of a [`Window`]. It may be outside the window.
pub type Spot = (i64, i64);

/// Which cells are in view, and how closely.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// The top-left cell of the top-left spot.
    pub origin: Cell,
    /// The side of a spot's square, in cells.
    pub scale: i64,
    /// The number of spots across.
    pub columns: u16,
    /// The number of spots down.
    pub rows: u16,
}

impl Window {
    /// The cells of a spot.
    pub fn square(self, (column, row): Spot) -> Rect {
        let (x, y) = (
            self.origin.x + column * self.scale,
            self.origin.y + row * self.scale,
        );
        Rect::spanning(
            Cell::new(x, y),
            Cell::new(x + self.scale - 1, y + self.scale - 1),
        )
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

    /// The place of a spot in [`Window::spots`], if it is in view.
    pub fn index(self, (column, row): Spot) -> Option<usize> {
        let (columns, rows) = (i64::from(self.columns), i64::from(self.rows));
        ((0..columns).contains(&column) && (0..rows).contains(&row))
            .then(|| (row * columns + column) as usize)
    }

    /// The spots from that of one cell to that of another, each beside the one before it.
    pub fn line(self, from: Cell, to: Cell) -> impl Iterator<Item = Spot> {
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
        let Some(metres) = units
            .georeference()
            .filter(|metres| metres.origin()[2] == 0.0)
        else {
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

    /// What touches each spot.
    pub fn sights(self, world: &World) -> Vec<Sight> {
        world.overview(self.square((0, 0)), self.columns, self.rows)
    }

    /// For each spot, the obstacle of the barrier that touches it, if one does. The obstacle
    /// `chosen` lies on top of the others.
    pub fn barrier(
        self,
        world: &World,
        why: &Explanation,
        chosen: Option<usize>,
    ) -> Vec<Option<usize>> {
        let mut spots = vec![None; self.spots().count()];
        for indexes in [why.barrier.as_slice(), chosen.as_slice()] {
            let mut alone = World::default();
            for &index in indexes {
                let added = alone.add(world.obstacles()[index].clone());
                added.expect("a part of a world is no larger than the world");
            }
            for (spot, sight) in spots.iter_mut().zip(self.sights(&alone)) {
                if let Sight::Obstacle(place) = sight {
                    *spot = Some(indexes[place]);
                }
            }
        }
        spots
    }

    /// How a route passes through each spot.
    pub fn trail(self, route: &Route) -> Vec<Links> {
        let mut trail = vec![Links::default(); self.spots().count()];
        let mut link = |from: Spot, (east, south): (i64, i64)| {
            let to = (from.0 + east, from.1 + south);
            for (spot, way) in [(from, (east, south)), (to, (-east, -south))] {
                if let Some(index) = self.index(spot) {
                    trail[index].0 |= Links::bit(way);
                }
            }
        };
        let mut from = self.spot_of(route.start());
        for to in route.corners().map(|corner| self.spot_of(corner)) {
            while from.0 != to.0 && from.1 != to.1 {
                let way = ((to.0 - from.0).signum(), (to.1 - from.1).signum());
                link(from, way);
                from = (from.0 + way.0, from.1 + way.1);
            }
            // A straight leg may be millions of spots long, so only its part in view is walked.
            let walk = |a: i64, b: i64, count: u16| a.min(b).max(-1)..a.max(b).min(count.into());
            walk(from.0, to.0, self.columns).for_each(|column| link((column, to.1), (1, 0)));
            walk(from.1, to.1, self.rows).for_each(|row| link((to.0, row), (0, 1)));
            from = to;
        }
        trail
    }
}

/// The neighbours that a route joins a spot to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Links(u16);

impl Links {
    fn bit((east, south): (i64, i64)) -> u16 {
        1 << (3 * (south + 1) + east + 1)
    }

    /// Whether the route misses the spot.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it is joined to the spot that lies -1, 0 or 1 to the east and to the south.
    pub fn has(self, way: (i64, i64)) -> bool {
        self.0 & Self::bit(way) != 0
    }
}

/// The box around all that there is to see of a world.
pub fn whole(world: &World) -> Option<Rect> {
    let parts = world
        .obstacles()
        .iter()
        .map(|obstacle| obstacle.extent().finite_part());
    parts
        .chain(world.grid().map(Grid::open_bounds))
        .reduce(Rect::union)
}

/// The tile that stands for a block: wall or water if most of it is, and otherwise the mean cost
/// of its ground. There is none for a block outside the grid.
pub fn typical_tile(grid: &Grid, block: Rect) -> Option<Tile> {
    let block = block.intersection(grid.bounds())?;
    let (mut walls, mut water, mut ground, mut total) = (0, 0, 0_u32, 0.0);
    for cell in samples(block) {
        match grid.tile(cell) {
            Tile::Ground(cost) => (ground, total) = (ground + 1, total + cost),
            Tile::Water => water += 1,
            _ => walls += 1,
        }
    }
    Some(match walls + water < ground {
        true => Tile::Ground(total / f64::from(ground)),
        false if water > walls => Tile::Water,
        false => Tile::Wall,
    })
}

/// The cell that a user means by pointing at a zoomed-out spot: `cell`, unless that is a wall and
/// there is other ground in the spot's `square`.
pub fn open_cell(world: &World, square: Rect, cell: Cell) -> Cell {
    let is_open = |&cell: &Cell| {
        world
            .grid()
            .is_none_or(|grid| grid.tile(cell) != Tile::Wall)
    };
    let open = [cell].into_iter().chain(samples(square)).filter(is_open);
    open.min_by_key(|other| (other.x - cell.x).abs() + (other.y - cell.y).abs())
        .unwrap_or(cell)
}

/// Some cells that are spread evenly over a block.
fn samples(block: Rect) -> impl Iterator<Item = Cell> {
    let spread = |first: i64, length: u64| {
        let count = length.min(SAMPLES);
        (0..count).map(move |step| first + ((2 * step + 1) * length / (2 * count)) as i64)
    };
    let row = move |y: i64| spread(block.top_left().x, block.width()).map(move |x| Cell::new(x, y));
    spread(block.top_left().y, block.height()).flat_map(row)
}

/// The character for a cost: `.` for 1, `,` below that, the nearest digit up to 9, and then `+`.
pub fn cost_mark(cost: f64) -> char {
    match cost {
        1.0 => '.',
        ..1.0 => ',',
        _ => char::from_digit(cost.round() as u32, 10).unwrap_or('+'),
    }
}

/// The cell in the middle of a box.
pub fn middle(cells: Rect) -> Cell {
    let (a, b) = (cells.top_left(), cells.bottom_right());
    Cell::new((a.x + b.x + 1).div_euclid(2), (a.y + b.y + 1).div_euclid(2))
}
