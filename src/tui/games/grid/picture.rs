//! What each cell of the grid looks like at one moment.

use std::ops::{Index, IndexMut};

use gridwright_app::view::{Marker, MarkerKind};
use gridwright_rules::{Cell, Column, Disc, Frame, Grid, Play, Player, Position, Row, Turn};

/// Why a cell stands out.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Highlight {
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
    Removed,
    /// The disc in hand would move this one up.
    Rises,
    /// The disc in hand would move this one down.
    Sinks,
    /// The reason for a marked play is about it.
    Reason,
    /// A disc is being destroyed here.
    Burst,
}

/// One cell.
#[derive(Clone, Copy, Default)]
pub struct CellView {
    pub disc: Option<(Player, Disc)>,
    pub mark: Highlight,
    /// Whether each player has a threat here.
    pub threats: [bool; 2],
    /// A play that the coach points out: a word for it, and its kind of disc.
    pub advice: Option<(&'static str, Disc)>,
}

/// The whole grid.
#[derive(Clone)]
pub struct Picture(Vec<Vec<CellView>>);

impl Picture {
    /// The discs of a grid, which need not make a position.
    pub fn of_grid(grid: &Grid) -> Self {
        let look = |column: Column, row: Row| CellView {
            disc: (grid.owner(Cell::new(column, row))).map(|owner| (owner, Disc::Ordinary)),
            ..CellView::default()
        };
        let column = |column: Column| grid.rows().map(|row| look(column, row)).collect();
        Self(grid.columns().map(column).collect())
    }

    /// A position, with the turn that led to it and any winning lines.
    pub fn at_rest(position: &Position, last: Option<&Turn>) -> Self {
        let mut picture = Self::of_grid(position.grid());
        if !position.lines().is_empty() {
            for look in picture.0.iter_mut().flatten() {
                look.mark = Highlight::Faded;
            }
        }
        if let Some(cell) = last.and_then(Turn::resting) {
            picture[cell].mark = Highlight::Last;
        }
        for &cell in position.lines().iter().flat_map(|line| &line.cells) {
            picture[cell].mark = Highlight::Winning;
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
                self[cell].mark = Highlight::Removed;
            }
            for shift in &step.moved {
                let rises = shift.to.row > shift.from.row;
                self[shift.from].mark = if rises {
                    Highlight::Rises
                } else {
                    Highlight::Sinks
                };
            }
        }
        self[turn.landed] = CellView {
            disc: Some((turn.player, play.disc)),
            mark: Highlight::Landing,
            ..CellView::default()
        };
    }

    pub fn add_markers(&mut self, markers: &[Marker]) {
        for &Marker { cell, kind } in markers {
            match kind {
                MarkerKind::Threat(player) => self[cell].threats[player.index()] = true,
                MarkerKind::Reason => self[cell].mark = Highlight::Reason,
                MarkerKind::Best(play) => self[cell].advice = Some(("best", play.disc)),
                MarkerKind::Better(play) => self[cell].advice = Some(("better", play.disc)),
            }
        }
    }

    pub fn rows(&self) -> usize {
        self.0[0].len()
    }

    pub fn cols(&self) -> usize {
        self.0.len()
    }
}

impl Index<Cell> for Picture {
    type Output = CellView;

    fn index(&self, cell: Cell) -> &CellView {
        &self.0[cell.column.index()][cell.row.index()]
    }
}

impl IndexMut<Cell> for Picture {
    fn index_mut(&mut self, cell: Cell) -> &mut CellView {
        &mut self.0[cell.column.index()][cell.row.index()]
    }
}
