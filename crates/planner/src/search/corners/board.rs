//! A grid of walls, its corners, and which corners each cell can see.
//!
//! A corner is a free cell that touches a wall only at a point. Between any two cells there is a
//! shortest path that goes from corner to corner, with nothing but free cells in the box that each
//! hop spans, and that grazes each corner: the wall is beside its way, not ahead or behind.

use crate::search::surface::Surface;
use crate::{Cell, Rect};

/// The longest side for which the tables' 16 bits are enough.
pub(crate) const SIDE_LIMIT: u64 = 32_000;

/// A cell of the board, which has a border of wall around the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Point {
    pub(super) x: u16,
    pub(super) y: u16,
}

impl Point {
    pub(super) fn steps_to(self, other: Self) -> u64 {
        u64::from(self.x.abs_diff(other.x)) + u64::from(self.y.abs_diff(other.y))
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self {
            x: cell.x as u16 + 1,
            y: cell.y as u16 + 1,
        }
    }
}

impl From<Point> for Cell {
    fn from(point: Point) -> Self {
        Self::new(i64::from(point.x) - 1, i64::from(point.y) - 1)
    }
}

/// A corner's place in [`Board::corners`].
pub(super) type Corner = u32;

/// The marks of a cell: a wall, or a corner that is grazed along either diagonal.
const WALL: u8 = 1;
const GRAZED_FALLING: u8 = 2;
const GRAZED_RISING: u8 = 4;

/// A diagonal way to look from a cell.
#[derive(Clone, Copy)]
struct Quadrant {
    east: isize,
    south: isize,
    /// The mark of the corners that a path in this direction grazes.
    grazed: u8,
}

const QUADRANTS: [Quadrant; 4] = [
    Quadrant {
        east: 1,
        south: 1,
        grazed: GRAZED_FALLING,
    },
    Quadrant {
        east: 1,
        south: -1,
        grazed: GRAZED_RISING,
    },
    Quadrant {
        east: -1,
        south: 1,
        grazed: GRAZED_RISING,
    },
    Quadrant {
        east: -1,
        south: -1,
        grazed: GRAZED_FALLING,
    },
];

/// Every table is kept column by column, the order in which a look reads it.
pub(super) struct Board {
    bounds: Rect,
    height: usize,
    marks: Vec<u8>,
    /// For each quadrant, how far along its row from a cell the first wall or grazed corner is.
    clearances: [Vec<u16>; 4],
    /// Where the free stretch through a cell begins, in its row and in its column.
    stretch_starts: Vec<Point>,
    corner_at: Vec<Corner>,
    pub(super) corners: Vec<Point>,
}

impl Board {
    /// The board of a surface that starts at 0,0 and has no side over [`SIDE_LIMIT`].
    pub(super) fn new(surface: &Surface) -> Self {
        let bounds = surface.window();
        let height = bounds.height() as usize + 2;
        let size = height * (bounds.width() as usize + 2);
        let mut board = Self {
            bounds,
            height,
            marks: vec![WALL; size],
            clearances: Default::default(),
            stretch_starts: vec![Point::default(); size],
            corner_at: vec![0; size],
            corners: Vec::new(),
        };
        let columns = || {
            bounds
                .columns()
                .flat_map(|x| bounds.rows().map(move |y| Cell::new(x, y)))
        };
        columns()
            .filter(|&cell| !surface.blocks(cell))
            .for_each(|cell| board.open(cell.into()));
        columns().for_each(|cell| board.mark_if_corner(cell.into()));
        board.clearances = QUADRANTS.map(|quadrant| board.clearances_toward(quadrant));
        board
    }

    /// Frees a cell, after those north and west of it.
    fn open(&mut self, point: Point) {
        let at = self.position(point);
        let start_at = |before: usize| {
            if self.marks[before] == WALL {
                point
            } else {
                self.stretch_starts[before]
            }
        };
        self.stretch_starts[at] = Point {
            x: start_at(at - self.height).x,
            y: start_at(at - 1).y,
        };
        self.marks[at] = 0;
    }

    fn mark_if_corner(&mut self, point: Point) {
        let at = self.position(point);
        let is_wall = |east: isize, south: isize| self.marks[self.moved(at, east, south)] == WALL;
        if is_wall(0, 0) {
            return;
        }
        let touching = QUADRANTS.iter().filter(|&&Quadrant { east, south, .. }| {
            is_wall(east, south) && !is_wall(east, 0) && !is_wall(0, south)
        });
        // A wall on one diagonal is grazed along the other.
        let marks = touching.fold(0, |marks, wall| {
            marks | (wall.grazed ^ (GRAZED_FALLING | GRAZED_RISING))
        });
        if marks != 0 {
            self.marks[at] = marks;
            self.corner_at[at] = self.corners.len() as Corner;
            self.corners.push(point);
        }
    }

    fn clearances_toward(&self, quadrant: Quadrant) -> Vec<u16> {
        let mut clearances = vec![0; self.marks.len()];
        let mut beyond = vec![0; self.height];
        let mut columns: Vec<_> = clearances
            .chunks_mut(self.height)
            .zip(self.marks.chunks(self.height))
            .collect();
        if quadrant.east > 0 {
            columns.reverse();
        }
        for (column, marks) in columns {
            for (clearance, marks) in beyond.iter_mut().zip(marks) {
                *clearance = if marks & (WALL | quadrant.grazed) == 0 {
                    *clearance + 1
                } else {
                    0
                };
            }
            column.copy_from_slice(&beyond);
        }
        clearances
    }

    /// Whether the walls are many small specks, or a great many islands of any size.
    pub(super) fn is_speckled(&self) -> bool {
        let islands = self.islands();
        let free = self.marks.iter().filter(|&&marks| marks != WALL).count();
        let walls = self.bounds.area() as i64 - free as i64;
        islands > 5000 || (islands > 500 && walls < 12 * islands)
    }

    /// The islands of wall less the pockets of free cells. Going round an island turns four times
    /// more one way than the other, so this is a sum over each square of four cells.
    fn islands(&self) -> i64 {
        let columns = self
            .marks
            .windows(2)
            .zip(self.marks[self.height..].windows(2));
        let turns = columns.map(|(west, east)| {
            let walls = [west[0], west[1], east[0], east[1]].map(|marks| marks & WALL);
            match walls.iter().sum() {
                1 => 1,
                2 if walls[0] == walls[3] => -2,
                3 => -1,
                _ => 0,
            }
        });
        turns.sum::<i64>() / 4
    }

    pub(super) fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Whether the way from `upright` along its column to the row of `level`, and then along that
    /// row, is all free. Both must be free themselves.
    pub(super) fn joins_with_one_turn(&self, upright: Point, level: Point) -> bool {
        let start = |point: Point| self.stretch_starts[self.position(point)];
        // A wall has the start 0,0, which no free cell has.
        let turn = start(Point {
            x: upright.x,
            y: level.y,
        });
        turn.y == start(upright).y && turn.x == start(level).x
    }

    /// Visits the corners that can be the first hop of a path from a free cell, some twice.
    pub(super) fn first_hops(&self, from: Point, mut visit: impl FnMut(Corner)) {
        (0..QUADRANTS.len()).for_each(|quadrant| self.look(from, quadrant, &mut visit));
    }

    /// Visits each corner that is one hop from a corner.
    pub(super) fn hops(&self, corner: Corner, mut visit: impl FnMut(Corner)) {
        let from = self.corners[corner as usize];
        let at = self.position(from);
        for quadrant in
            (0..QUADRANTS.len()).filter(|&index| self.marks[at] & QUADRANTS[index].grazed != 0)
        {
            self.look(from, quadrant, &mut |other| {
                let to = self.corners[other as usize];
                if to.x != from.x && to.y != from.y {
                    visit(other);
                }
            });
        }
        // Where a path turns back, a straight hop joins corners of unlike diagonals.
        for (east, south) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let mut line = (1..).map(|steps| self.moved(at, east * steps, south * steps));
            if let Some(stop) = line
                .find(|&at| self.marks[at] != 0)
                .filter(|&at| self.marks[at] != WALL)
            {
                visit(self.corner_at[stop]);
            }
        }
    }

    /// Visits the grazed corners of a quadrant that span a box with no wall and no other such
    /// corner. Row by row, the view only narrows.
    #[inline]
    fn look(&self, from: Point, quadrant: usize, visit: &mut impl FnMut(Corner)) {
        let (Quadrant { east, south, .. }, clearances) =
            (QUADRANTS[quadrant], &self.clearances[quadrant]);
        let mut at = self.position(from);
        let mut width = clearances[self.moved(at, east, 0)] + 1;
        loop {
            let stop = self.moved(at, east * width as isize, 0);
            if self.marks[stop] != WALL {
                visit(self.corner_at[stop]);
            }
            if width == 0 {
                return;
            }
            while clearances[at.wrapping_add_signed(south)] >= width {
                at = at.wrapping_add_signed(south);
            }
            at = at.wrapping_add_signed(south);
            width = clearances[at];
        }
    }

    fn position(&self, point: Point) -> usize {
        usize::from(point.x) * self.height + usize::from(point.y)
    }

    fn moved(&self, position: usize, east: isize, south: isize) -> usize {
        position.wrapping_add_signed(east * self.height as isize + south)
    }
}
