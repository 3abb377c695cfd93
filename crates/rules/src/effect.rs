//! What a disc does once it has landed, as data.

use crate::{Cell, Disc, Grid, Play, Player};

/// A disc that goes from one cell to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Shift {
    /// Where it was.
    pub from: Cell,
    /// Where it ends.
    pub to: Cell,
}

/// One stage of a special disc's effect. It may change nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Step {
    /// The discs that leave the grid.
    pub removed: Vec<Cell>,
    /// The discs that then move, all at once.
    pub moved: Vec<Shift>,
}

/// A play and all that it did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Turn {
    /// Who played.
    pub player: Player,
    /// What they played.
    pub play: Play,
    /// Where the disc landed, before any effect.
    pub landed: Cell,
    /// The stages of the effect: none for an ordinary disc.
    pub steps: Vec<Step>,
}

/// The grid at one moment of a turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The discs.
    pub grid: Grid,
    /// Where the played disc is, unless it has been destroyed.
    pub played: Option<Cell>,
}

impl Turn {
    /// The grid when the disc has landed and after each step, given the grid before the play.
    ///
    /// # Panics
    /// If `before` is smaller than the grid of this turn.
    pub fn frames(&self, before: &Grid) -> Vec<Frame> {
        let mut frame = Frame {
            grid: before.clone(),
            played: Some(self.landed),
        };
        frame.grid.set(self.landed, Some(self.player));
        let mut frames = vec![frame.clone()];
        for step in &self.steps {
            step.apply(&mut frame.grid);
            frame.played = frame.played.and_then(|cell| step.follow(cell));
            frames.push(frame.clone());
        }
        frames
    }

    /// Where the played disc came to rest, unless it was destroyed.
    pub fn resting(&self) -> Option<Cell> {
        self.steps
            .iter()
            .try_fold(self.landed, |cell, step| step.follow(cell))
    }

    /// The cells that received a disc. A new line must pass through one of them.
    pub(crate) fn arrivals(&self) -> impl Iterator<Item = Cell> {
        let moved = self.steps.iter().flat_map(|step| &step.moved);
        moved.map(|shift| shift.to).chain([self.landed])
    }
}

impl Step {
    /// Removes its discs from a grid, and then moves the others all at once.
    pub(crate) fn apply(&self, grid: &mut Grid) {
        let lifted: Vec<Option<Player>> = self.moved.iter().map(|s| grid.owner(s.from)).collect();
        let sources = self.moved.iter().map(|shift| &shift.from);
        for &cell in self.removed.iter().chain(sources) {
            grid.set(cell, None);
        }
        for (shift, owner) in self.moved.iter().zip(lifted) {
            grid.set(shift.to, owner);
        }
    }

    fn follow(&self, cell: Cell) -> Option<Cell> {
        let shift = self.moved.iter().find(|shift| shift.from == cell);
        (!self.removed.contains(&cell)).then(|| shift.map_or(cell, |shift| shift.to))
    }
}

/// The steps of a disc that has just landed on this grid.
pub(crate) fn steps(disc: Disc, grid: &Grid, landed: Cell) -> Vec<Step> {
    match disc {
        Disc::Ordinary => Vec::new(),
        Disc::Boring => vec![bore(landed)],
        Disc::Magnetic => vec![lift(grid, landed)],
        Disc::Exploding => {
            let blast = blast(grid, landed);
            let fall = fall(grid, &blast.removed);
            vec![blast, fall]
        }
    }
}

fn bore(landed: Cell) -> Step {
    let to_bottom = landed.below().next().map(|to| Shift { from: landed, to });
    Step {
        removed: landed.below().collect(),
        moved: to_bottom.into_iter().collect(),
    }
}

fn lift(grid: &Grid, magnet: Cell) -> Step {
    let own = |cell: &Cell| grid.owner(*cell) == grid.owner(magnet);
    let nearest = magnet.below().rfind(own);
    let above = nearest.and_then(|cell| cell.offset(0, 1));
    match (nearest, above) {
        (Some(from), Some(to)) if to != magnet => Step {
            removed: Vec::new(),
            moved: vec![Shift { from, to }, Shift { from: to, to: from }],
        },
        _ => Step::default(),
    }
}

fn blast(grid: &Grid, centre: Cell) -> Step {
    let around = (-1..=1).flat_map(|right| (-1..=1).filter_map(move |up| centre.offset(right, up)));
    Step {
        removed: around.filter(|&cell| grid.owner(cell).is_some()).collect(),
        moved: Vec::new(),
    }
}

/// How the discs fall once those in `gone`, which is sorted by column, have left the grid.
fn fall(grid: &Grid, gone: &[Cell]) -> Step {
    let mut moved = Vec::new();
    for holes in gone.chunk_by(|a, b| a.column == b.column) {
        let column = || grid.cells_of(holes[0].column);
        let left = column().filter(|cell| grid.owner(*cell).is_some() && !holes.contains(cell));
        let shifts = left.zip(column()).map(|(from, to)| Shift { from, to });
        moved.extend(shifts.filter(|shift| shift.from != shift.to));
    }
    Step {
        removed: Vec::new(),
        moved,
    }
}
