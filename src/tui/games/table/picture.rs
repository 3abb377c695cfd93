//! What each cell of the grid looks like at one moment.

use std::ops::{Index, IndexMut};

use gridwright_engine::{Hint, threats};
use gridwright_rules::{Cell, Column, Disc, Frame, Grid, Play, Player, Position, Row, Rules, Turn};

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

/// Why a play is pointed out.
#[derive(Clone, Copy, PartialEq)]
pub enum Advice {
    /// It is the best play now.
    Best,
    /// It would have been better than the last play.
    Better,
}

/// What the coach draws on a cell.
#[derive(Clone, Copy)]
pub enum Sign {
    /// A disc of this player's here would complete a line.
    Threat(Player),
    /// A play of this kind of disc lands here.
    Play(Advice, Disc),
}

impl Sign {
    /// The best play, on the cell where it lands.
    pub fn best(play: Play, position: &Position) -> Option<(Cell, Self)> {
        let cell = position.grid().landing(play.column)?;
        Some((cell, Self::Play(Advice::Best, play.disc)))
    }

    /// A hint's play, and the threats that there are now or that its ideas make at once.
    pub fn of_hint(hint: &Hint, position: &Position) -> Vec<(Cell, Self)> {
        let mut after = position.clone();
        // A special disc moves others, so its threats would be drawn on the wrong grid.
        let made = (hint.play.disc == Disc::Ordinary && after.play(hint.play).is_ok())
            .then(|| threats(&after));
        let named = |cell: Cell| hint.ideas.iter().any(|idea| idea.cells.contains(&cell));
        let made = made
            .into_iter()
            .flatten()
            .filter(|threat| named(threat.cell));
        let all = threats(position).into_iter().chain(made);
        let signs = all.map(|threat| (threat.cell, Self::Threat(threat.player)));
        signs.chain(Self::best(hint.play, position)).collect()
    }
}

/// One cell.
#[derive(Clone, Copy, Default)]
pub struct Look {
    pub disc: Option<(Player, Disc)>,
    pub mark: Mark,
    /// Whether each player has a threat here.
    pub threats: [bool; 2],
    pub advice: Option<(Advice, Disc)>,
}

/// The whole grid.
#[derive(Clone)]
pub struct Picture(Vec<Vec<Look>>);

impl Picture {
    /// Ordinary discs wherever `owner` puts them.
    pub fn new(rules: Rules, owner: impl Fn(Cell) -> Option<Player>) -> Self {
        Self::sized(rules.rows(), rules.cols(), owner)
    }

    fn of_grid(grid: &Grid) -> Self {
        Self::sized(grid.rows().count(), grid.columns().count(), |cell| {
            grid.owner(cell)
        })
    }

    fn sized(rows: usize, cols: usize, owner: impl Fn(Cell) -> Option<Player>) -> Self {
        let look = |column: usize, row: usize| {
            let cell = Cell::new(Column::from_index(column), Row::from_index(row));
            Look {
                disc: owner(cell).map(|owner| (owner, Disc::Ordinary)),
                ..Look::default()
            }
        };
        let column = |column: usize| (0..rows).map(|row| look(column, row)).collect();
        Self((0..cols).map(column).collect())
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
            ..Look::default()
        };
    }

    pub fn add_signs(&mut self, signs: &[(Cell, Sign)]) {
        for &(cell, sign) in signs {
            match sign {
                Sign::Threat(player) => self[cell].threats[player.index()] = true,
                Sign::Play(advice, disc) => self[cell].advice = Some((advice, disc)),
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
