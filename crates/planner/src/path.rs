//! A path, kept as straight runs.

use std::fmt;

use crate::{Cell, Direction, Rect};

/// Steps in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// Which way they go.
    pub direction: Direction,
    /// How many there are, at least one.
    pub steps: u32,
}

/// A way from one cell to another. It is written as runs, such as `1N5E3N1W`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    start: Cell,
    end: Cell,
    /// Steps times four, plus the direction: a diagonal channel can take tens of millions.
    runs: Vec<u32>,
    steps: u64,
    /// What slow cells add to the number of steps.
    surcharge: u64,
}

impl Path {
    /// The cell that it leaves.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The cell that it reaches.
    pub fn end(&self) -> Cell {
        self.end
    }

    /// The sum of the costs of the cells that it enters.
    pub fn cost(&self) -> u64 {
        self.steps + self.surcharge
    }

    /// The number of cells that it enters.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Its straight runs, in order. Each turns from the one before.
    pub fn runs(&self) -> impl ExactSizeIterator<Item = Run> {
        self.runs.iter().map(|&run| Run {
            direction: Direction::ALL[run as usize % 4],
            steps: run / 4,
        })
    }

    /// The start, each cell where it turns, and the end.
    pub fn corners(&self) -> impl Iterator<Item = Cell> {
        let ends = self.runs().scan(self.start, |cell, run| {
            *cell = cell.moved(run.direction, run.steps.into());
            Some(*cell)
        });
        std::iter::once(self.start).chain(ends)
    }

    /// The cells of each run as a box, from the cell that it leaves to the one that it reaches.
    pub fn legs(&self) -> impl Iterator<Item = Rect> {
        self.corners()
            .zip(self.corners().skip(1))
            .map(|(from, to)| Rect::spanning(from, to))
    }

    /// The smallest box that holds it.
    pub fn bounds(&self) -> Rect {
        self.corners()
            .map(Rect::from)
            .fold(self.start.into(), Rect::union)
    }

    /// A path that has not left `start` yet.
    pub(crate) fn at(start: Cell) -> Self {
        Self {
            start,
            end: start,
            runs: Vec::new(),
            steps: 0,
            surcharge: 0,
        }
    }

    /// The path through cells of which each spans a free box with the one before. It crosses each
    /// box the way that it is already heading, which saves a turn.
    pub(crate) fn through(start: Cell, cells: impl ExactSizeIterator<Item = Cell>) -> Self {
        let mut path = Self {
            runs: Vec::with_capacity(cells.len() + 2),
            ..Self::at(start)
        };
        for cell in cells {
            if path
                .runs
                .last()
                .is_some_and(|run| run % 4 >= Direction::East as u32)
            {
                path.extend_to(Cell::new(cell.x, path.end.y));
            }
            path.extend_to(cell);
        }
        path
    }

    /// Goes on north or south, and then east or west, to `cell`.
    #[inline]
    pub(crate) fn extend_to(&mut self, cell: Cell) {
        self.push(cell.y - self.end.y, Direction::South, Direction::North);
        self.push(cell.x - self.end.x, Direction::East, Direction::West);
        self.end = cell;
    }

    /// The same path, with the cost that a search found for it.
    pub(crate) fn costing(self, cost: u64) -> Self {
        Self {
            surcharge: cost - self.steps,
            ..self
        }
    }

    #[inline]
    fn push(&mut self, offset: i64, if_positive: Direction, if_negative: Direction) {
        let direction = if offset > 0 { if_positive } else { if_negative } as u32;
        let steps = offset.unsigned_abs() as u32;
        self.steps += u64::from(steps);
        match self.runs.last_mut() {
            _ if steps == 0 => {}
            Some(last) if *last % 4 == direction => *last += steps * 4,
            _ => self.runs.push(steps * 4 + direction),
        }
    }
}

impl fmt::Display for Path {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.runs()
            .try_for_each(|run| write!(out, "{}{}", run.steps, run.direction))
    }
}
