//! The cells in and next to the zones that are walked, kept in tiles that are made on demand.

use std::collections::HashMap;

use super::scene::Scene;
use crate::search::terrain::{Effort, Ground, Terrain};
use crate::{Cell, Direction, Rect, SearchError};

const SIDE: i64 = 32;
const CELLS: usize = (SIDE * SIDE) as usize;

/// The most cells that one run may hold, at 18 bytes each.
pub(crate) const CELL_LIMIT: usize = 100_000_000;

/// Where a cell lies. Where zones overlap, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Region {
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
    fn tile(self) -> usize {
        self.0 as usize / CELLS
    }

    fn position(self) -> usize {
        self.0 as usize % CELLS
    }
}

struct Tile {
    terrain: Terrain,
    regions: [Region; CELLS],
    best: [Effort; CELLS],
    last_steps: [Option<Direction>; CELLS],
}

/// The tiles that a run has touched, with the best way that it knows to each cell.
pub(super) struct Tiles<'a> {
    scene: &'a Scene<'a>,
    #[allow(
        clippy::vec_box,
        reason = "the list must grow without moving tiles of 14 KB"
    )]
    tiles: Vec<Box<Tile>>,
    by_corner: HashMap<Cell, u32>,
}

impl<'a> Tiles<'a> {
    pub(super) fn new(scene: &'a Scene<'a>) -> Self {
        Self {
            scene,
            tiles: Vec::new(),
            by_corner: HashMap::new(),
        }
    }

    pub(super) fn cell_count(&self) -> usize {
        self.tiles.len() * CELLS
    }

    pub(super) fn spot(&mut self, cell: Cell) -> Result<Spot, SearchError> {
        let corner = Cell::new(
            cell.x - cell.x.rem_euclid(SIDE),
            cell.y - cell.y.rem_euclid(SIDE),
        );
        let count = self.tiles.len() as u32;
        let tile = *self.by_corner.entry(corner).or_insert(count);
        if tile == count {
            if self.cell_count() >= CELL_LIMIT {
                return Err(SearchError::TooManyCells);
            }
            self.tiles.push(self.paint(corner));
        }
        let position = (cell.y - corner.y) * SIDE + cell.x - corner.x;
        Ok(Spot(tile * CELLS as u32 + position as u32))
    }

    /// The spot one step away, which is mostly in the same tile.
    pub(super) fn beside(&mut self, spot: Spot, way: Direction) -> Result<Spot, SearchError> {
        let (east, south) = way.offset();
        let position = spot.position() as i64;
        if (0..SIDE).contains(&(position % SIDE + east))
            && (0..SIDE).contains(&(position / SIDE + south))
        {
            return Ok(Spot(
                spot.0.wrapping_add_signed((south * SIDE + east) as i32),
            ));
        }
        self.spot(self.cell(spot).moved(way, 1))
    }

    pub(super) fn cell(&self, spot: Spot) -> Cell {
        let (window, position) = (
            self.tiles[spot.tile()].terrain.window(),
            spot.position() as i64,
        );
        Cell::new(window.left + position % SIDE, window.top + position / SIDE)
    }

    pub(super) fn region(&self, spot: Spot) -> Region {
        self.tiles[spot.tile()].regions[spot.position()]
    }

    /// The effort of walking into the cell, if it can be walked into.
    pub(super) fn entry(&self, spot: Spot) -> Option<Effort> {
        let ground = self.tiles[spot.tile()].terrain.ground_at(spot.position());
        ground
            .effort()
            .filter(|_| self.region(spot) != Region::Away)
    }

    pub(super) fn best(&self, spot: Spot) -> Effort {
        self.tiles[spot.tile()].best[spot.position()]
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
            tile.best[spot.position()] = effort;
            tile.last_steps[spot.position()] = last_step;
        }
        is_better
    }

    fn paint(&self, corner: Cell) -> Box<Tile> {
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
        Box::new(Tile {
            terrain,
            regions,
            best: [Effort::ENDLESS; CELLS],
            last_steps: [None; CELLS],
        })
    }
}
