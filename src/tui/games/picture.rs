//! What each cell of the grid looks like at one moment.

use std::ops::{Index, IndexMut};

use gridwright_rules::{Cell, Disc, Frame, Grid, Play, Player, Position, Turn};

/// Why a cell stands out.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mark {
    #[default]
    None,
    /// The last disc played.
    Last,
    /// Part of a winning line.
    Winning,
    /// Not part of a winning line, when there is one.
    Faded,
    /// Where the disc in hand would land.
    Landing,
    /// The disc in hand would take this one off the grid.
    Doomed,
    /// The disc in hand would move this one up.
    Rises,
    /// The disc in hand would move this one down.
    Sinks,
    /// A disc is being destroyed here.
    Burst,
}

/// One cell.
#[derive(Clone, Copy, Default)]
pub struct Look {
    pub disc: Option<(Player, Disc)>,
    pub mark: Mark,
}

/// The whole grid.
#[derive(Clone)]
pub struct Picture(Vec<Vec<Look>>);

impl Picture {
    fn of_grid(grid: &Grid) -> Self {
        let look = |cell: Cell| Look {
            disc: grid.owner(cell).map(|owner| (owner, Disc::Ordinary)),
            mark: Mark::None,
        };
        let columns = grid.columns();
        Self(
            columns
                .map(|column| grid.rows().map(|r| look(Cell::new(column, r))).collect())
                .collect(),
        )
    }

    /// A position, with the turn that led to it and any winning lines.
    pub fn at_rest(position: &Position, last: Option<&Turn>) -> Self {
        let mut picture = Self::of_grid(position.grid());
        if !position.lines().is_empty() {
            for look in picture.0.iter_mut().flatten() {
                look.mark = Mark::Faded;
            }
        }
        if let Some(cell) = last.and_then(Turn::resting) {
            picture[cell].mark = Mark::Last;
        }
        for &cell in position.lines().iter().flat_map(|line| &line.cells) {
            picture[cell].mark = Mark::Winning;
        }
        picture
    }

    /// A frame of a turn, in which the played disc shows its kind.
    pub fn of_frame(frame: &Frame, turn: &Turn) -> Self {
        let mut picture = Self::of_grid(&frame.grid);
        if let Some(cell) = frame.played {
            picture[cell].disc = Some((turn.player, turn.play.disc));
        }
        picture
    }

    /// Marks what a play would do, by trying it on a copy of the position.
    pub fn preview(&mut self, position: &Position, play: Play) {
        let Ok(turn) = position.clone().play(play) else {
            return;
        };
        for step in &turn.steps {
            for &cell in &step.removed {
                self[cell].mark = Mark::Doomed;
            }
            for shift in &step.moved {
                let rises = shift.to.row > shift.from.row;
                self[shift.from].mark = if rises { Mark::Rises } else { Mark::Sinks };
            }
        }
        self[turn.landed] = Look {
            disc: Some((turn.player, play.disc)),
            mark: Mark::Landing,
        };
    }

    pub fn rows(&self) -> usize {
        self.0[0].len()
    }

    pub fn cols(&self) -> usize {
        self.0.len()
    }
}

impl Index<Cell> for Picture {
    type Output = Look;

    fn index(&self, cell: Cell) -> &Look {
        &self.0[cell.column.index()][cell.row.index()]
    }
}

impl IndexMut<Cell> for Picture {
    fn index_mut(&mut self, cell: Cell) -> &mut Look {
        &mut self.0[cell.column.index()][cell.row.index()]
    }
}
