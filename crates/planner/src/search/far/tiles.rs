//! The cells in and next to the zones that are walked, kept in tiles that are made on demand.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::cost::{Cost, slow_cost};
use super::free_space::FreeSpace;
use crate::search::graph_search::Side;
use crate::{Cell, Direction, Rect};

/// A larger tile wastes more on a small zone, and a smaller one spends more on finding its zones.
const SIDE: i64 = 16;
const CELLS: usize = (SIDE * SIDE) as usize;

/// Names one cell of a tile.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Spot(pub(super) u32);

impl Spot {
    fn tile(self) -> usize {
        self.0 as usize / CELLS
    }

    fn column_and_row(self) -> (i64, i64) {
        let position = i64::from(self.0);
        (position % SIDE, position / SIDE % SIDE)
    }
}

/// All that is kept of a cell. From the lowest bit: a three-bit mark for each side, a bit for the
/// shore, and nine bits for the ground. That is 0 for plain ground, or else a cost below 256, or
/// else 256 plus a place in the tile's palette of greater costs.
#[derive(Clone, Copy)]
pub(super) struct Square(u16);

impl Square {
    /// A mark is 0 until the side comes, and then 1 plus its direction, or else this.
    const LANDED: u16 = 5;
    /// Both sides take it for reached, so neither enters it.
    const CLOSED: Self = Self(0o77);
    const SHORE: u16 = 1 << 6;
    const GROUND_SHIFT: u16 = 7;
    const IN_PALETTE: u16 = 256;

    fn mark(self, side: Side) -> u16 {
        self.0 >> (3 * side as u16) & 7
    }

    /// Whether the side has reached the cell, or never can.
    pub(super) fn is_reached(self, side: Side) -> bool {
        self.mark(side) != 0
    }

    /// The step by which the side reached the cell, unless it came from an interval or began there.
    pub(super) fn last_step(self, side: Side) -> Option<Direction> {
        Direction::ALL
            .get(usize::from(self.mark(side)) - 1)
            .copied()
    }

    /// Whether the cell is just outside a walked zone's box, and so also part of an interval.
    pub(super) fn is_shore(self) -> bool {
        self.0 & Self::SHORE != 0
    }
}

/// Half of a search's time goes in fetching these, so all that a step reads is in one piece.
#[repr(C)]
struct Tile {
    corner: (i32, i32),
    /// The tile in each direction, or [`UNLINKED`] until it has been looked up.
    neighbours: [u32; 4],
    /// Where its costs begin in [`Tiles::palettes`].
    palette: usize,
    /// For each side, the first and the last level at which it reached a cell here.
    first_level: [u64; 2],
    last_level: [u64; 2],
    squares: [Square; CELLS],
}

const UNLINKED: u32 = u32::MAX;

/// The tiles that either side has touched.
pub(super) struct Tiles<'a> {
    space: &'a FreeSpace<'a>,
    /// The ends of the query, which count as plain ground.
    ends: [Cell; 2],
    tiles: Vec<Tile>,
    palettes: Vec<u32>,
    by_corner: HashMap<(i32, i32), u32>,
    /// The level that each side has come to.
    pub(super) levels: [u64; 2],
}

impl<'a> Tiles<'a> {
    pub(super) fn new(space: &'a FreeSpace<'a>, ends: [Cell; 2]) -> Self {
        Self {
            space,
            ends,
            tiles: Vec::new(),
            palettes: Vec::new(),
            by_corner: HashMap::new(),
            levels: [0; 2],
        }
    }

    pub(super) fn cell_count(&self) -> usize {
        self.tiles.len() * CELLS
    }

    pub(super) fn spot(&mut self, cell: Cell) -> Spot {
        let (column, row) = (cell.x.rem_euclid(SIDE), cell.y.rem_euclid(SIDE));
        let tile = self.tile_at(Cell::new(cell.x - column, cell.y - row));
        Spot(tile * CELLS as u32 + (row * SIDE + column) as u32)
    }

    /// The spot in each direction, and a bit for each of them that the side has not reached.
    #[inline]
    pub(super) fn around(&mut self, spot: Spot, side: Side) -> ([Spot; 4], u32) {
        let (column, row) = spot.column_and_row();
        let spots = if (1..SIDE - 1).contains(&column) & (1..SIDE - 1).contains(&row) {
            [-SIDE, SIDE, 1, -1].map(|offset| Spot(spot.0.wrapping_add_signed(offset as i32)))
        } else {
            Direction::ALL.map(|way| self.beside(spot, way))
        };
        let bit = |way: usize| u32::from(!self.square(spots[way]).is_reached(side)) << way;
        (spots, (0..4).map(bit).sum())
    }

    /// The spot one step away, perhaps in another tile.
    #[inline]
    fn beside(&mut self, spot: Spot, way: Direction) -> Spot {
        let ((column, row), (east, south)) = (spot.column_and_row(), way.offset());
        let (column, row) = (column + east, row + south);
        if (0..SIDE).contains(&column) && (0..SIDE).contains(&row) {
            return Spot(spot.0.wrapping_add_signed((south * SIDE + east) as i32));
        }
        let tile = match self.tiles[spot.tile()].neighbours[way as usize] {
            UNLINKED => self.link(spot.tile(), way),
            tile => tile,
        };
        Spot(tile * CELLS as u32 + (row.rem_euclid(SIDE) * SIDE + column.rem_euclid(SIDE)) as u32)
    }

    #[inline]
    pub(super) fn cell(&self, spot: Spot) -> Cell {
        let ((left, top), (column, row)) = (self.tiles[spot.tile()].corner, spot.column_and_row());
        Cell::new(i64::from(left) + column, i64::from(top) + row)
    }

    #[inline]
    pub(super) fn square(&self, spot: Spot) -> Square {
        self.tiles[spot.tile()].squares[spot.0 as usize % CELLS]
    }

    /// Reads the surroundings of some cells into the processor's cache. It fetches many at once,
    /// where a search would wait for each in turn.
    pub(super) fn prefetch(&self, spots: impl Iterator<Item = Spot>) {
        let read = |spot: Spot| {
            let (tile, position) = (&self.tiles[spot.tile()], spot.0 as usize);
            let square = |rows: usize| tile.squares[(position + rows * SIDE as usize) % CELLS].0;
            tile.palette as u16 ^ square(1) ^ square(SIDE as usize - 1)
        };
        std::hint::black_box(spots.map(read).fold(0, |a, b| a ^ b));
    }

    /// Marks a cell as reached at the side's present level, and gives the cell's surcharge.
    #[inline]
    pub(super) fn reach(&mut self, spot: Spot, side: Side, step: Option<Direction>) -> Cost {
        let tile = &mut self.tiles[spot.tile()];
        let square = &mut tile.squares[spot.0 as usize % CELLS];
        square.0 |= step.map_or(Square::LANDED, |way| 1 + way as u16) << (3 * side as u16);
        let (side, level) = (side as usize, self.levels[side as usize]);
        tile.first_level[side] = tile.first_level[side].min(level);
        tile.last_level[side] = level;
        let ground = square.0 >> Square::GROUND_SHIFT;
        Cost::surcharge(match ground.checked_sub(Square::IN_PALETTE) {
            None => ground.into(),
            Some(place) => self.palettes[tile.palette + usize::from(place)],
        })
    }

    /// The side reaches the cell at no lower level than this.
    #[inline]
    pub(super) fn lower_bound(&self, spot: Spot, side: Side) -> u64 {
        self.tiles[spot.tile()].first_level[side as usize].min(self.levels[side as usize])
    }

    /// The side has reached the cell at no higher level than this, if it has reached it.
    pub(super) fn upper_bound(&self, spot: Spot, side: Side) -> u64 {
        self.tiles[spot.tile()].last_level[side as usize]
    }

    #[cold]
    fn link(&mut self, tile: usize, way: Direction) -> u32 {
        let corner = self.cell(Spot((tile * CELLS) as u32));
        let neighbour = self.tile_at(corner.moved(way, SIDE));
        self.tiles[tile].neighbours[way as usize] = neighbour;
        neighbour
    }

    fn tile_at(&mut self, corner: Cell) -> u32 {
        let (key, count) = ((corner.x as i32, corner.y as i32), self.tiles.len() as u32);
        let tile = *self.by_corner.entry(key).or_insert(count);
        if tile == count {
            let (palette, squares) = (self.palettes.len(), self.paint(corner));
            self.tiles.push(Tile {
                corner: key,
                neighbours: [UNLINKED; 4],
                palette,
                squares,
                first_level: [u64::MAX; 2],
                last_level: [0; 2],
            });
        }
        tile
    }

    /// Adds the palette of a new tile, and gives its squares.
    fn paint(&mut self, corner: Cell) -> [Square; CELLS] {
        let space = self.space;
        let window = Rect::spanning(corner, Cell::new(corner.x + SIDE - 1, corner.y + SIDE - 1));
        let [mut inside, mut near, mut blocked] = [Mask::new(window); 3];
        let mut slow = Vec::new();
        let pieces = space.index.pieces.meeting(window.grown(1));
        for piece in pieces.filter(|piece| space.is_wall(piece)) {
            let Some(zone) = piece.zone.filter(|_| space.is_walked(piece)) else {
                piece.shape.cells_in(window, &mut |part| blocked.add(part));
                continue;
            };
            inside.add(piece.bounds);
            let with_shore = piece.bounds.grown(1).intersection(space.frame);
            with_shore.into_iter().for_each(|part| near.add(part));
            let obstacle = &space.index.zones[zone as usize].obstacle;
            match slow_cost(obstacle) {
                Some(cost) => slow.push((cost, obstacle)),
                None => obstacle.cells_in(window, |part| blocked.add(part)),
            }
        }

        let mut squares = [Square::CLOSED; CELLS];
        let mut plain = near.without(blocked);
        plain.fill(&mut squares, Square(0));
        plain
            .without(inside)
            .fill(&mut squares, Square(Square::SHORE));
        let mut ends = Mask::new(window);
        self.ends.into_iter().for_each(|end| ends.add(end.into()));
        plain = plain.without(ends);

        // The dearest patch counts where patches overlap. Each cost in the palette has a cell
        // of its own, so there are never more than a square can tell apart.
        let palette = self.palettes.len();
        slow.sort_unstable_by_key(|&(cost, _)| Reverse(cost));
        for (cost, obstacle) in slow {
            let mut covered = Mask::new(window);
            obstacle.cells_in(window, |part| covered.add(part));
            let left = plain.without(covered);
            if left.rows != plain.rows {
                let ground = u8::try_from(cost).map(u16::from).unwrap_or_else(|_| {
                    self.palettes.push(cost);
                    Square::IN_PALETTE + (self.palettes.len() - 1 - palette) as u16
                });
                plain
                    .without(left)
                    .fill(&mut squares, Square(ground << Square::GROUND_SHIFT));
                plain = left;
            }
        }
        squares
    }
}

/// A set of a tile's cells, with a bit for each.
#[derive(Clone, Copy)]
struct Mask {
    window: Rect,
    rows: [u16; SIDE as usize],
}

impl Mask {
    fn new(window: Rect) -> Self {
        Self {
            window,
            rows: [0; SIDE as usize],
        }
    }

    #[inline]
    fn add(&mut self, rect: Rect) {
        if let Some(part) = rect.intersection(self.window) {
            let bits = ((1_u32 << part.width()) - 1) << (part.left - self.window.left);
            for y in part.top..part.bottom + 1 {
                self.rows[(y - self.window.top) as usize] |= bits as u16;
            }
        }
    }

    fn without(self, other: Self) -> Self {
        let rows = std::array::from_fn(|row| self.rows[row] & !other.rows[row]);
        Self { rows, ..self }
    }

    /// Sets the squares of its cells.
    fn fill(self, squares: &mut [Square; CELLS], value: Square) {
        for (row, bits) in squares.chunks_exact_mut(SIDE as usize).zip(self.rows) {
            for (column, square) in row.iter_mut().enumerate() {
                let chosen = 0_u16.wrapping_sub((bits & 1 << column != 0).into());
                square.0 ^= (square.0 ^ value.0) & chosen;
            }
        }
    }
}
