//! How the agent moves.

use std::fmt;
use std::str::FromStr;

use crate::error::at_most;
use crate::{Cell, Grid, Heading, Invalid, Rect, World};

/// Which steps the agent can take. It is written and read as `4`, `8` or `any`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Moves {
    /// North, south, east and west.
    #[default]
    Four,
    /// Diagonal steps too. One costs √2 times the cell that it enters, and keeps to the agent's
    /// rule of [`Diagonals`].
    Eight,
    /// Straight legs at any angle, which [`Route::points`](crate::Route::points) gives. A leg may
    /// touch a blocked cell, and costs its length in each cell times that cell's cost.
    Any,
}

impl Moves {
    /// The ways in which the agent can step.
    pub fn headings(self) -> &'static [Heading] {
        match self {
            Self::Four => &Heading::ALL[..4],
            Self::Eight | Self::Any => &Heading::ALL,
        }
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Any => "any".fmt(out),
            _ => self.headings().len().fmt(out),
        }
    }
}

impl FromStr for Moves {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        match text.trim() {
            "4" => Ok(Self::Four),
            "8" => Ok(Self::Eight),
            text if text.eq_ignore_ascii_case("any") => Ok(Self::Any),
            _ => Err(Invalid::new(
                "the agent moves in 4 or 8 directions, or in any",
            )),
        }
    }
}

/// Which of the two places beside a diagonal step must be open. It is written and read as
/// `both-free`, `one-free` or `always`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Diagonals {
    /// Both, so the agent cuts no corner.
    #[default]
    BothFree,
    /// At least one.
    OneFree,
    /// Neither, so the agent slips between two walls that touch at a corner.
    Always,
}

impl Diagonals {
    /// Every rule, from the strictest.
    pub const ALL: [Self; 3] = [Self::BothFree, Self::OneFree, Self::Always];

    /// Whether a step can be taken, given which of the cells around its middle are blocked.
    pub(crate) fn allows(self, are_blocked: impl IntoIterator<Item = bool>) -> bool {
        are_blocked.into_iter().filter(|&is| is).count() <= self as usize
    }
}

impl fmt::Display for Diagonals {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        ["both-free", "one-free", "always"][*self as usize].fmt(out)
    }
}

impl FromStr for Diagonals {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let name = text.trim().to_lowercase().replace('_', "-");
        let rule = Self::ALL.into_iter().find(|rule| rule.to_string() == name);
        rule.ok_or_else(|| Invalid::new("the rule for diagonals is both-free, one-free or always"))
    }
}

/// The agent's body, and how it moves. By default it is a point that takes straight steps, and may
/// go wherever nothing blocks it. All lengths are in cells.
///
/// ```
/// use gridwright_planner::{Moves, Travel};
///
/// let robot = Travel::default().with_moves(Moves::Eight).with_radius(2.5).with_clearance(4.0);
/// let tank = Travel::default().with_size(2);
/// assert_eq!((robot.radius, tank.size), (2.5, 2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Travel {
    /// Which steps it can take.
    pub moves: Moves,
    /// It keeps more than this far from every blocked cell, centre to centre. The cells outside a
    /// grid count, but the edge of [`within`](Self::within) does not.
    pub margin: f64,
    /// It stays in this box.
    pub within: Option<Rect>,
    /// Above 0, it is a disc that stays more than this far from every blocked square, along each
    /// step as well as at its ends.
    pub radius: f64,
    /// It covers this many rows and columns, and its place is the top-left cell. A step costs the
    /// costliest cell that it then covers.
    pub size: u32,
    /// When it may take a diagonal step.
    pub diagonals: Diagonals,
    /// It prefers to keep this far from walls. Where the gap *g* from its edge to the nearest
    /// blocked square is less, a cell costs 1 + `clearance_weight` (1 − *g* / `clearance`)² times
    /// as much.
    pub clearance: f64,
    /// How strong that preference is. The default is 4.
    pub clearance_weight: f64,
}

impl Default for Travel {
    fn default() -> Self {
        Self {
            moves: Moves::default(),
            margin: 0.0,
            within: None,
            radius: 0.0,
            size: 1,
            diagonals: Diagonals::default(),
            clearance: 0.0,
            clearance_weight: 4.0,
        }
    }
}

impl Travel {
    /// The same, with other steps.
    pub fn with_moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// The same, with another margin.
    pub fn with_margin(self, margin: f64) -> Self {
        Self { margin, ..self }
    }

    /// The same, confined to a box.
    pub fn with_box(self, within: Rect) -> Self {
        let within = Some(within);
        Self { within, ..self }
    }

    /// The same, as a disc.
    pub fn with_radius(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    /// The same, as a square of cells.
    pub fn with_size(self, size: u32) -> Self {
        Self { size, ..self }
    }

    /// The same, with another rule for diagonal steps.
    pub fn with_diagonals(self, diagonals: Diagonals) -> Self {
        Self { diagonals, ..self }
    }

    /// The same, with another clearance.
    pub fn with_clearance(self, clearance: f64) -> Self {
        Self { clearance, ..self }
    }

    /// The same agent as a point, with no margin and no clearance.
    pub fn as_point(self) -> Self {
        Self {
            moves: self.moves,
            within: self.within,
            diagonals: self.diagonals,
            ..Self::default()
        }
    }

    /// What can close an open cell to the agent: "the radius", "the size" or "the margin".
    pub fn closes_cells(self) -> Option<&'static str> {
        first_cause(&[
            (self.radius > 0.0, "the radius"),
            (self.size > 1, "the size"),
            (self.margin > 0.0, "the margin"),
        ])
    }

    /// What the agent has that an endless world cannot take into account.
    pub(crate) fn needs_box(self) -> Option<&'static str> {
        first_cause(&[
            (self.margin > 0.0, "a margin"),
            (self.radius > 0.0, "a radius"),
            (self.size > 1, "a size"),
            (self.clearance > 0.0, "a clearance"),
        ])
    }

    /// How many rows and columns away a cell can change the agent's ground or steps at another.
    pub(crate) fn reach(self) -> i64 {
        let felt = self.radius + self.clearance;
        let from_squares = if felt > 0.0 { felt as i64 + 2 } else { 0 };
        from_squares.max(self.margin as i64) + i64::from(self.size) - 1
    }

    /// The same, unless a number is out of range or a combination has no meaning.
    pub fn checked(self) -> Result<Self, Invalid> {
        for (length, name) in [
            (self.margin, "margin"),
            (self.radius, "radius"),
            (self.clearance, "clearance"),
            (self.size.into(), "size"),
        ] {
            if length.is_nan() || length < 0.0 {
                return Err(Invalid::new(format!("a {name} is a number from 0 up")));
            } else if length > Cell::LIMIT as f64 {
                return Err(Invalid::limit(format!(
                    "a {name} is at most 10,000,000 cells"
                )));
            }
        }
        let has_weight = self.clearance_weight != Self::default().clearance_weight;
        let cause = if self.size == 0 {
            "a size is a whole number of cells from 1 up"
        } else if !(0.0..=1000.0).contains(&self.clearance_weight) {
            "a clearance weight is a number from 0 to 1,000"
        } else if has_weight && self.clearance == 0.0 {
            "a clearance weight needs a clearance"
        } else if self.size > 1 && self.radius > 0.0 {
            "the agent is a disc with a radius or a square with a size, and cannot be both"
        } else if self.diagonals != Diagonals::BothFree && self.moves != Moves::Eight {
            "a rule for diagonals needs an agent that moves in 8 directions"
        } else {
            return Ok(self);
        };
        Err(Invalid::new(cause))
    }

    /// The cells to which the agent is confined in a world, if it is. It refuses what is out of
    /// range or has no meaning.
    pub(crate) fn window(self, world: &World) -> Result<Option<Rect>, Invalid> {
        self.checked()?;
        let grid = world.grid().map(|grid| grid.bounds());
        let Some(within) = self.within else {
            return Ok(grid);
        };
        within.top_left().checked()?;
        within.bottom_right().checked()?;
        match grid {
            Some(grid) => within.intersection(grid).map(Some).ok_or_else(|| {
                let (width, height) = (grid.width(), grid.height());
                Invalid::new(format!(
                    "the box is outside the grid, which is {width} cells wide and {height} high"
                ))
            }),
            None => {
                let area = within.grown(self.reach()).area();
                let subject = "a box, with the margin around it, has";
                at_most(area, Grid::CELL_LIMIT, subject, "cells").map(|()| Some(within))
            }
        }
    }
}

fn first_cause(causes: &[(bool, &'static str)]) -> Option<&'static str> {
    causes.iter().find_map(|&(is, cause)| is.then_some(cause))
}
