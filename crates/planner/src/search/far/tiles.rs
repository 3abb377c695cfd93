//! The cells in and next to the zones that are walked, kept in tiles that are made on demand.

use std::array;
use std::collections::HashMap;

use super::scene::Scene;
use crate::search::terrain::{Effort, Ground, Terrain};
use crate::{Cell, Direction, Rect};

const SIDE: i64 = 32;
const CELLS: usize = (SIDE * SIDE) as usize;

/// Where a cell lies. Where zones overlap, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Region {
    /// Away from every walked zone. It is reached only as part of a stretch.
    Away,
    /// Just outside the box of one. It is both walked and part of a stretch.
    Shore,
    /// In the box of one.
    Inside,
}

/// Names one cell of a tile.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Spot(u32);

impl Spot {
    fn new(tile: u32, cell: Cell) -> Self {
        let position = cell.y.rem_euclid(SIDE) * SIDE + cell.x.rem_euclid(SIDE);
        Self(tile * CELLS as u32 + position as u32)
    }

    fn tile(self) -> usize {
        self.0 as usize / CELLS
    }

    fn position(self) -> usize {
        self.0 as usize % CELLS
    }
}

/// For each tile, the least bound that a run gives any cell in it or next to it.
#[derive(Default)]
pub(super) struct Floors {
    by_corner: HashMap<Cell, u64>,
    elsewhere: u64,
}

impl Floors {
    fn at(&self, corner: Cell) -> u64 {
        *self.by_corner.get(&corner).unwrap_or(&self.elsewhere)
    }
}

/// What each step of a search reads. Its time goes in fetching these, so each is in one piece.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Square {
    best: Effort,
    /// Blocked, if it is away from every walked zone.
    ground: Ground,
}

struct Tile {
    corner: Cell,
    /// The run's reach when it first touched the tile.
    first_reach: u64,
    /// The tile's floor in the run from the other end.
    far_floor: u64,
    /// For each row, a bit for each cell of the shore.
    shore: [u32; SIDE as usize],
    squares: Box<[Square; CELLS]>,
    last_steps: Box<[Option<Direction>; CELLS]>,
}

/// The tiles that a run has touched, with the best way that it knows to each cell.
pub(super) struct Tiles<'a> {
    scene: &'a Scene<'a>,
    tiles: Vec<Tile>,
    by_corner: HashMap<Cell, u32>,
    far_floors: Floors,
    /// The cost in the last bound that the run took. It never falls.
    pub(super) reach: u64,
}

impl<'a> Tiles<'a> {
    pub(super) fn new(scene: &'a Scene<'a>) -> Self {
        Self {
            scene,
            tiles: Vec::new(),
            by_corner: HashMap::new(),
            far_floors: Floors::default(),
            reach: 0,
        }
    }

    pub(super) fn cell_count(&self) -> usize {
        self.tiles.len() * CELLS
    }

    pub(super) fn spot(&mut self, cell: Cell) -> Spot {
        let count = self.tiles.len() as u32;
        let tile = *self.by_corner.entry(corner_of(cell)).or_insert(count);
        if tile == count {
            self.tiles.push(self.paint(corner_of(cell)));
        }
        Spot::new(tile, cell)
    }

    /// The spot of a cell whose tile has been touched.
    pub(super) fn known_spot(&self, cell: Cell) -> Option<Spot> {
        Some(Spot::new(*self.by_corner.get(&corner_of(cell))?, cell))
    }

    /// The spot one step away, which is mostly in the same tile.
    pub(super) fn beside(&mut self, spot: Spot, way: Direction) -> Spot {
        let (east, south) = way.offset();
        let position = spot.position() as i64;
        if (0..SIDE).contains(&(position % SIDE + east))
            && (0..SIDE).contains(&(position / SIDE + south))
        {
            return Spot(spot.0.wrapping_add_signed((south * SIDE + east) as i32));
        }
        self.spot(self.cell(spot).moved(way, 1))
    }

    pub(super) fn cell(&self, spot: Spot) -> Cell {
        let (corner, position) = (self.tiles[spot.tile()].corner, spot.position() as i64);
        Cell::new(corner.x + position % SIDE, corner.y + position / SIDE)
    }

    /// Whether the cell is also part of a stretch.
    pub(super) fn is_shore(&self, spot: Spot) -> bool {
        let (row, column) = (
            spot.position() / SIDE as usize,
            spot.position() % SIDE as usize,
        );
        self.tiles[spot.tile()].shore[row] >> column & 1 == 1
    }

    /// The effort of walking into the cell, if it can be walked into.
    pub(super) fn entry(&self, spot: Spot) -> Option<Effort> {
        self.tiles[spot.tile()].squares[spot.position()]
            .ground
            .effort()
    }

    pub(super) fn best(&self, spot: Spot) -> Effort {
        self.tiles[spot.tile()].squares[spot.position()].best
    }

    /// The last step of the best way to the cell, unless it was reached some other way.
    pub(super) fn last_step(&self, spot: Spot) -> Option<Direction> {
        self.tiles[spot.tile()].last_steps[spot.position()]
    }

    /// Keeps a way to the cell if it is the best so far, and tells whether it is.
    pub(super) fn improve(
        &mut self,
        spot: Spot,
        effort: Effort,
        last_step: Option<Direction>,
    ) -> bool {
        let is_better = effort < self.best(spot);
        if is_better {
            let tile = &mut self.tiles[spot.tile()];
            tile.squares[spot.position()].best = effort;
            tile.last_steps[spot.position()] = last_step;
        }
        is_better
    }

    /// What is left of a run that stops here.
    pub(super) fn into_floors(self) -> Floors {
        let floor = |tile: &Tile| (tile.corner, tile.first_reach);
        Floors {
            by_corner: self.tiles.iter().map(floor).collect(),
            elsewhere: self.reach,
        }
    }

    /// Takes the floors of the run from the other end.
    pub(super) fn learn(&mut self, floors: Floors) {
        for tile in &mut self.tiles {
            tile.far_floor = floors.at(tile.corner);
        }
        self.far_floors = floors;
    }

    /// The floor at a cell in the run from the other end, or 0 while that is unknown.
    pub(super) fn far_floor(&self, spot: Spot) -> u64 {
        self.tiles[spot.tile()].far_floor
    }

    fn paint(&self, corner: Cell) -> Tile {
        let scene = self.scene;
        let window = Rect::spanning(corner, Cell::new(corner.x + SIDE - 1, corner.y + SIDE - 1));
        let mut terrain = Terrain::plain(window);
        let mut regions = [Region::Away; CELLS];
        let mut mark = |rect: Rect, region: Region| {
            let part = rect
                .intersection(window)
                .and_then(|part| part.intersection(scene.frame));
            for row in part.into_iter().flat_map(|part| window.positions(part)) {
                regions[row]
                    .iter_mut()
                    .for_each(|marked| *marked = region.max(*marked));
            }
        };
        for piece in scene
            .index
            .meeting(window.grown(1))
            .filter(|piece| scene.is_wall(piece))
        {
            if let Some(zone) = piece.zone.filter(|_| scene.is_walked(piece)) {
                terrain.add(&scene.index.zones[zone as usize].obstacle);
                mark(piece.bounds.grown(1), Region::Shore);
                mark(piece.bounds, Region::Inside);
            } else {
                piece
                    .shape
                    .cells_in(window, &mut |part| terrain.raise(part, Ground::BLOCKED));
            }
        }
        let square = |position: usize| Square {
            best: Effort::ENDLESS,
            ground: match regions[position] {
                Region::Away => Ground::BLOCKED,
                Region::Shore | Region::Inside => terrain.ground_at(position),
            },
        };
        let shore = |row: usize| {
            let cells = regions[row * SIDE as usize..][..SIDE as usize].iter();
            cells.rfold(0, |bits, &region| {
                bits << 1 | u32::from(region == Region::Shore)
            })
        };
        Tile {
            corner,
            first_reach: self.reach,
            far_floor: self.far_floors.at(corner),
            shore: array::from_fn(shore),
            squares: Box::new(array::from_fn(square)),
            last_steps: Box::new([None; CELLS]),
        }
    }
}

/// The top-left cell of the tile that holds a cell.
fn corner_of(cell: Cell) -> Cell {
    Cell::new(
        cell.x - cell.x.rem_euclid(SIDE),
        cell.y - cell.y.rem_euclid(SIDE),
    )
}
