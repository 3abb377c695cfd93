//! The settings of a game, checked once.

use std::fmt;

use crate::{Disc, Hand, Play, Specials};

const MIN_ROWS: usize = 6;
const MIN_COLS: usize = 7;
const MIN_LINE: usize = 4;

/// Which game is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Connect Four with special discs, hands that run out and a line that grows with the grid.
    LineUp,
    /// The plain game.
    Connect4,
}

impl Variant {
    /// Every game.
    pub const ALL: &[Self] = &[Self::LineUp, Self::Connect4];

    /// Its name in commands and files: `lineup` or `connect4`.
    pub const fn id(self) -> &'static str {
        match self {
            Self::LineUp => "lineup",
            Self::Connect4 => "connect4",
        }
    }

    /// A play as this game's players write it: `O4` in LineUp, and `4` in Connect 4.
    pub fn notation(self, play: Play) -> String {
        match self {
            Self::LineUp => play.to_string(),
            Self::Connect4 => play.column.to_string(),
        }
    }

    /// What this game's players call a game that nobody wins: `tie` or `draw`.
    pub const fn tie_word(self) -> &'static str {
        match self {
            Self::LineUp => "tie",
            Self::Connect4 => "draw",
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::LineUp => "LineUp",
            Self::Connect4 => "Connect 4",
        })
    }
}

/// Why some settings are not allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// There are fewer rows than this.
    #[error("the grid needs at least {0} rows")]
    TooFewRows(usize),
    /// There are fewer columns than this.
    #[error("the grid needs at least {0} columns")]
    TooFewColumns(usize),
    /// A side is longer than [`Rules::MAX_SIDE`].
    #[error("the limit is {max} rows and {max} columns", max = Rules::MAX_SIDE)]
    TooLarge,
    /// A LineUp grid is taller than it is wide.
    #[error("a LineUp grid may not have more rows than columns")]
    TallerThanWide,
    /// The sides of a Connect 4 grid are too far apart.
    #[error("the rows and columns of a Connect 4 grid may differ by at most 2")]
    NotNearlySquare,
    /// The line is shorter than four, or longer than this number of columns.
    #[error("the line must be from {MIN_LINE} to {0} discs long")]
    LineLength(usize),
    /// Connect 4 was given special discs or another line.
    #[error(
        "Connect 4 has no special discs, and its line is always four; for another line, \
         play `lineup --specials none --win 5`"
    )]
    FixedInConnect4,
}

/// The game, its grid, its line and its discs.
///
/// ```
/// use gridwright_rules::{Rules, Specials, Variant};
///
/// let rules = Rules::new(Variant::LineUp, 8, 9)?.with_specials(Specials::NONE)?;
/// assert_eq!(rules.win_length(), 7);
/// assert!(Rules::standard(Variant::Connect4).is_plain());
/// # Ok::<(), gridwright_rules::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    variant: Variant,
    rows: usize,
    cols: usize,
    win_length: usize,
    specials: Specials,
}

/// The rules of a position, whose grid may be one that no new game can have.
#[cfg(feature = "transfer")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(remote = "Rules")]
pub(crate) struct AnyRules {
    variant: Variant,
    rows: usize,
    cols: usize,
    win_length: usize,
    specials: Specials,
}

impl Rules {
    /// The most rows, and the most columns, of any grid.
    pub const MAX_SIDE: usize = 64;

    /// A game on 6 rows by 7 columns.
    pub fn standard(variant: Variant) -> Self {
        Self::sized(variant, MIN_ROWS, MIN_COLS)
    }

    /// A game on a grid that its size rule allows, with its usual line and discs.
    pub fn new(variant: Variant, rows: usize, cols: usize) -> Result<Self, RulesError> {
        check_sides(rows, cols, MIN_ROWS, MIN_COLS)?;
        match variant {
            Variant::LineUp if rows > cols => Err(RulesError::TallerThanWide),
            Variant::Connect4 if rows.abs_diff(cols) > 2 => Err(RulesError::NotNearlySquare),
            _ => Ok(Self::sized(variant, rows, cols)),
        }
    }

    /// A game on any grid from 4×4, for analysis.
    pub fn any_size(variant: Variant, rows: usize, cols: usize) -> Result<Self, RulesError> {
        check_sides(rows, cols, MIN_LINE, MIN_LINE)?;
        Ok(Self::sized(variant, rows, cols))
    }

    fn sized(variant: Variant, rows: usize, cols: usize) -> Self {
        let (win_length, specials) = match variant {
            Variant::LineUp => (MIN_LINE.max(rows * cols / 10), Specials::STANDARD),
            Variant::Connect4 => (MIN_LINE, Specials::NONE),
        };
        Self {
            variant,
            rows,
            cols,
            win_length,
            specials,
        }
    }

    /// These rules with a line of 4 up to the number of columns, or with the line that they have.
    pub fn with_win_length(self, win_length: usize) -> Result<Self, RulesError> {
        if win_length == self.win_length {
            Ok(self)
        } else if !self.is_adjustable() {
            Err(RulesError::FixedInConnect4)
        } else if (MIN_LINE..=self.cols).contains(&win_length) {
            Ok(Self { win_length, ..self })
        } else {
            Err(RulesError::LineLength(self.cols))
        }
    }

    /// These rules with other special discs.
    pub fn with_specials(self, specials: Specials) -> Result<Self, RulesError> {
        if !self.is_adjustable() && specials != Specials::NONE {
            return Err(RulesError::FixedInConnect4);
        }
        Ok(Self { specials, ..self })
    }

    /// Which game this is.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The discs in a winning line. On a large LineUp grid it may be longer than either side.
    pub fn win_length(&self) -> usize {
        self.win_length
    }

    /// The special discs in play.
    pub fn specials(&self) -> Specials {
        self.specials
    }

    /// The kinds of disc in play, ordinary first.
    pub fn discs(&self) -> impl Iterator<Item = Disc> + use<> {
        std::iter::once(Disc::Ordinary).chain(self.specials.iter())
    }

    /// Whether it is plain Connect Four, on any grid: a play is only a column, the discs on the
    /// grid say whose turn it is, and the exact solver's scores apply.
    pub fn is_plain(&self) -> bool {
        self.variant == Variant::Connect4
    }

    /// Whether the players' discs can run out, so that the hands are part of a position.
    pub fn has_hands(&self) -> bool {
        self.variant == Variant::LineUp
    }

    /// Whether the line and the special discs may be chosen.
    pub fn is_adjustable(&self) -> bool {
        self.variant == Variant::LineUp
    }

    /// Each player's first hand. In a game without hands it is large enough never to run out.
    pub(crate) fn first_hand(&self) -> Hand {
        let cells = self.rows * self.cols;
        let total = match self.has_hands() {
            true => cells / 2,
            false => cells.div_ceil(2),
        };
        Hand::deal(total, self.specials)
    }
}

fn check_sides(
    rows: usize,
    cols: usize,
    min_rows: usize,
    min_cols: usize,
) -> Result<(), RulesError> {
    if rows < min_rows {
        Err(RulesError::TooFewRows(min_rows))
    } else if cols < min_cols {
        Err(RulesError::TooFewColumns(min_cols))
    } else if rows.max(cols) > Rules::MAX_SIDE {
        Err(RulesError::TooLarge)
    } else {
        Ok(())
    }
}
