//! What a world looks like: as letters, or zoomed out.

use crate::error::at_most;
use crate::{Cell, Grid, Invalid, Placed, Rect, Sight, Tile, World};

/// A window on a world, with one letter for each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    window: Rect,
    letters: String,
}

impl Map {
    /// The most cells that a map can have.
    pub const CELL_LIMIT: u64 = Grid::CELL_LIMIT;
    /// How a free cell is drawn.
    pub const FREE: char = '.';
    /// How a wall of a grid is drawn.
    pub const WALL: char = '#';
    /// How water is drawn.
    pub const WATER: char = '~';
    /// How glass is drawn.
    pub const GLASS: char = '=';
    /// How a lookout's own cell is drawn, to tell it from its view.
    pub const LOOKOUT: char = '@';
    /// How a door is drawn that is shut or needs a key.
    pub const SHUT_DOOR: char = '|';

    /// The window between two corners, unless they are the wrong way round or too far apart.
    pub fn window_between(top_left: Cell, bottom_right: Cell) -> Result<Rect, Invalid> {
        let window = Rect::spanning(top_left, bottom_right);
        if window.top_left() != top_left {
            return Err(Invalid::new(
                "the top-left corner must come first, then the bottom-right",
            ));
        }
        at_most(window.area(), Self::CELL_LIMIT, "a drawn map has", "cells")?;
        Ok(window)
    }

    /// The cells that it shows.
    pub fn window(&self) -> Rect {
        self.window
    }

    /// The rows, from north to south.
    pub fn rows(&self) -> impl Iterator<Item = &str> {
        let width = self.window.width() as usize;
        (0..self.letters.len())
            .step_by(width)
            .map(move |start| &self.letters[start..start + width])
    }
}

impl Grid {
    /// The part worth showing: the box around all that is not wall, with a rim of the wall. A
    /// robot's map is mostly unexplored, and so mostly wall.
    pub fn open_bounds(&self) -> Rect {
        let bounds = self.bounds();
        let open_part = |y: i64| {
            let cells = bounds.columns().map(|x| Cell::new(x, y));
            let mut open = cells.filter(|&cell| self.tile(cell) != Tile::Wall);
            let first = open.next()?;
            Some(Rect::spanning(first, open.next_back().unwrap_or(first)))
        };
        let open = bounds.rows().filter_map(open_part).reduce(Rect::union);
        let with_rim = open.and_then(|open| padded(open).intersection(bounds));
        with_rim.unwrap_or(bounds)
    }
}

/// A box with some room around it, for a picture.
pub(crate) fn padded(rect: Rect) -> Rect {
    rect.grown(2 + rect.width().max(rect.height()) as i64 / 25)
}

impl World {
    /// Draws the cells between two corners, both included. See [`Map::window_between`].
    ///
    /// To see the lookouts' views, draw the world [`at`](Self::at) a tick.
    pub fn map(&self, top_left: Cell, bottom_right: Cell) -> Result<Map, Invalid> {
        let window = Map::window_between(top_left, bottom_right)?;
        let mut letters = vec![Map::FREE as u8; window.area() as usize];
        let order = self.painting_order();
        let paint = |letters: &mut [u8], blockers_only: bool| {
            for obstacle in order.iter().map(|&index| &self.obstacles()[index]) {
                if obstacle.blocks() || !blockers_only {
                    let letter = obstacle.kind().letter() as u8;
                    obstacle.cells_in(window, |part| {
                        window
                            .positions(part)
                            .for_each(|row| letters[row].fill(letter));
                    });
                }
            }
        };
        paint(&mut letters, false);
        if let Some(grid) = self.grid() {
            // A wall hides what only slows the agent, since the cell cannot be entered.
            let bare = |cell: Cell| match grid.tile(cell) {
                Tile::Water => Map::WATER as u8,
                Tile::Glass => Map::GLASS as u8,
                _ => Map::WALL as u8,
            };
            let mut on_walls: Vec<u8> = window.cells().map(bare).collect();
            paint(&mut on_walls, true);
            for (position, _) in window
                .cells()
                .enumerate()
                .filter(|&(_, cell)| grid.is_wall(cell))
            {
                letters[position] = on_walls[position];
            }
        }
        for obstacle in self.boxed_obstacles().filter(|one| one.blocks()) {
            let (cell, symbol) = match obstacle.origin() {
                Some(cell) => (cell, Map::LOOKOUT),
                None => (obstacle.extent().finite_part().top_left(), Map::SHUT_DOOR),
            };
            if window.contains(cell) {
                letters[window.position(cell)] = symbol as u8;
            }
        }
        let letters = String::from_utf8(letters).expect("every letter is ASCII");
        Ok(Map { window, letters })
    }

    /// What is seen from afar: `columns` × `rows` blocks, row by row, of which `first` is the
    /// top-left one.
    ///
    /// A block shows whatever touches it, so a guard or a fence is never too thin to see. With
    /// blocks of one cell, it agrees with [`map`](Self::map).
    pub fn overview(&self, first: Rect, columns: u16, rows: u16) -> Vec<Sight> {
        if columns == 0 || rows == 0 {
            return Vec::new();
        }
        let blocks = Blocks(first);
        let last = Cell::new(i64::from(columns) - 1, i64::from(rows) - 1);
        let screen = Rect::spanning(Cell::new(0, 0), last);
        let window = first.union(blocks.cells_of(last));
        let is_wall = |spot: Cell| {
            self.grid()
                .is_some_and(|grid| grid.touches(blocks.cells_of(spot)))
        };
        let walls: Vec<bool> = screen.cells().map(is_wall).collect();
        let mut sights: Vec<Sight> = walls
            .iter()
            .map(|&wall| if wall { Sight::Wall } else { Sight::Free })
            .collect();
        let mut priorities = vec![i32::MIN; sights.len()];
        for (index, obstacle) in self.obstacles().iter().enumerate() {
            let Some(part) = obstacle.extent().within(window) else {
                continue;
            };
            let (priority, blocks_agent) = (obstacle.kind().priority(), obstacle.blocks());
            let touches = toucher(obstacle);
            for spot in blocks.spots_of(part).cells() {
                let position = screen.position(spot);
                let on_top = priority >= priorities[position] && (blocks_agent || !walls[position]);
                if on_top && touches(blocks.cells_of(spot)) {
                    priorities[position] = priority;
                    sights[position] = Sight::Obstacle(index);
                }
            }
        }
        sights
    }
}

/// The grid cut into blocks the size of this one, which is at spot 0,0.
#[derive(Clone, Copy)]
struct Blocks(Rect);

impl Blocks {
    fn cells_of(self, spot: Cell) -> Rect {
        let (east, south) = (
            spot.x * self.0.width() as i64,
            spot.y * self.0.height() as i64,
        );
        let moved = |cell: Cell| Cell::new(cell.x + east, cell.y + south);
        Rect::spanning(moved(self.0.top_left()), moved(self.0.bottom_right()))
    }

    fn spots_of(self, cells: Rect) -> Rect {
        let spot = |cell: Cell| {
            let (east, south) = (cell.x - self.0.left, cell.y - self.0.top);
            Cell::new(east / self.0.width() as i64, south / self.0.height() as i64)
        };
        Rect::spanning(spot(cells.top_left()), spot(cells.bottom_right()))
    }
}

/// Tells whether the obstacle shows in a block: exactly if it has shapes or little of it is
/// there, and otherwise by its outline.
fn toucher(obstacle: &Placed) -> impl Fn(Rect) -> bool {
    const FEW_CELLS: u64 = 256;
    let (shapes, outline) = (obstacle.shapes(), obstacle.outline());
    move |block| match &shapes {
        Some(shapes) => shapes.iter().any(|shape| shape.touches(block)),
        None => outline.within(block).is_some_and(|part| {
            part.area() > FEW_CELLS || part.cells().any(|cell| obstacle.covers(cell))
        }),
    }
}
