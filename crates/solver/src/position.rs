//! A game in progress, and its notation.

use crate::board::{Layout, Word};
use crate::{Column, Size};

/// A position that nobody has won yet. The grid may be full.
///
/// ```
/// use gridwright_solver::{Column, Position, Size};
///
/// // . O O O . . .
/// // . X X X . . .
/// let position = Position::parse(Size::STANDARD, "223344")?;
/// assert!(position.wins_with(Column::from_index(0)));
/// # Ok::<(), gridwright_solver::PositionError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    size: Size,
    /// The discs of the player to move.
    mine: u128,
    theirs: u128,
}

/// Why some plays lead to no [`Position`]. Plays are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// The text of a play is no column's number.
    #[error("play {play}: {text:?} is not a column; columns are numbers counted from 1")]
    NotAColumn {
        /// Which play.
        play: usize,
        /// The start of its text.
        text: String,
    },
    /// The column is off the grid.
    #[error("play {play}: there is no column {column}")]
    NoSuchColumn {
        /// Which play.
        play: usize,
        /// Its column.
        column: Column,
    },
    /// The column has no room.
    #[error("play {play}: column {column} is full")]
    FullColumn {
        /// Which play.
        play: usize,
        /// Its column.
        column: Column,
    },
    /// The play makes a line, which leaves nothing to solve.
    #[error("play {play}: the game is already won")]
    AlreadyWon {
        /// Which play.
        play: usize,
    },
}

impl Position {
    /// The empty grid.
    pub const fn empty(size: Size) -> Self {
        Self {
            size,
            mine: 0,
            theirs: 0,
        }
    }

    /// The position after playing `columns` in turn on the empty grid.
    pub fn from_columns(
        size: Size,
        columns: impl IntoIterator<Item = Column>,
    ) -> Result<Self, PositionError> {
        columns.into_iter().try_fold(Self::empty(size), Self::play)
    }

    /// Reads the columns played, counted from 1: `4453`, `4,4,5,3` or `empty`.
    ///
    /// Above nine columns only commas separate plays, so `11` is one play.
    pub fn parse(size: Size, text: &str) -> Result<Self, PositionError> {
        let (text, start) = (text.trim(), Self::empty(size));
        if text.eq_ignore_ascii_case("empty") {
            Ok(start)
        } else if text.is_empty() {
            start.play_number(text)
        } else if text.contains(',') || size.cols() > 9 {
            text.split_terminator(',')
                .map(str::trim)
                .try_fold(start, Self::play_number)
        } else {
            text.split_inclusive(|_| true)
                .try_fold(start, Self::play_number)
        }
    }

    fn play_number(self, text: &str) -> Result<Self, PositionError> {
        match text.parse::<usize>() {
            Ok(number @ 1..) => self.play(Column::from_index(number - 1)),
            _ => Err(PositionError::NotAColumn {
                play: self.discs() + 1,
                text: text.chars().take(20).collect(),
            }),
        }
    }

    /// The position after a play. A winning play is an error: ask [`Self::wins_with`] first.
    pub fn play(self, column: Column) -> Result<Self, PositionError> {
        let play = self.discs() + 1;
        if column.index() >= self.size.cols() {
            Err(PositionError::NoSuchColumn { play, column })
        } else if !self.can_play(column) {
            Err(PositionError::FullColumn { play, column })
        } else if self.wins_with(column) {
            Err(PositionError::AlreadyWon { play })
        } else {
            Ok(Self {
                mine: self.theirs,
                theirs: self.mine | self.landing(column),
                ..self
            })
        }
    }

    /// Whether the column exists and has room.
    pub fn can_play(&self, column: Column) -> bool {
        self.landing(column) != 0
    }

    /// Whether playing the column makes a line at once.
    pub fn wins_with(&self, column: Column) -> bool {
        self.landing(column) & Layout::<u128>::new(self.size).completions(self.mine) != 0
    }

    /// The grid's dimensions.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The number of discs on the grid.
    pub const fn discs(&self) -> usize {
        (self.mine | self.theirs).count_ones() as usize
    }

    /// The discs of the player to move, and the opponent's.
    pub(crate) fn boards<W: Word>(&self) -> (W, W) {
        (W::narrow(self.mine), W::narrow(self.theirs))
    }

    /// The cell where a disc would land, or none.
    fn landing(&self, column: Column) -> u128 {
        if column.index() >= self.size.cols() {
            return 0;
        }
        let layout = Layout::<u128>::new(self.size);
        layout.playable(self.mine | self.theirs) & layout.column(column.index())
    }
}
