//! A game in progress, and its notation.

use crate::board::{Layout, Node, Word};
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

/// Whose disc is in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The player who started.
    First,
    /// The other player.
    Second,
}

/// Why a board is no [`Position`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A disc in this column has an empty cell below it.
    #[error("a disc in column {0} is floating: the cell below it is empty")]
    Floating(Column),
    /// The first and the second player have so many discs, and cannot have taken turns.
    #[error(
        "impossible counts: the players have {0} and {1} discs, \
         but the first has as many as the second or one more"
    )]
    Unbalanced(usize, usize),
    /// The board has a line, which leaves nothing to solve.
    #[error("the game is already won")]
    AlreadyWon,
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

    /// The position on a board. `owner` is asked for each cell by its column and its row, which
    /// counts from 0 at the bottom. The disc counts decide whose turn it is.
    ///
    /// ```
    /// use gridwright_solver::{Position, Side, Size};
    ///
    /// let board = Position::from_board(Size::STANDARD, |column, row| match (column.index(), row) {
    ///     (3, 0) => Some(Side::First),
    ///     (3, 1) => Some(Side::Second),
    ///     _ => None,
    /// })?;
    /// assert_eq!(board, Position::parse(Size::STANDARD, "44")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_board(
        size: Size,
        mut owner: impl FnMut(Column, usize) -> Option<Side>,
    ) -> Result<Self, BoardError> {
        let layout = Layout::<u128>::new(size);
        let (mut first, mut second) = (0_u128, 0_u128);
        for column in size.columns() {
            let bottom = 1 << (column.index() as u32 * layout.stride);
            for row in 0..size.rows() {
                match owner(column, row) {
                    Some(Side::First) => first |= bottom << row,
                    Some(Side::Second) => second |= bottom << row,
                    None => {}
                }
            }
            // The carry of the addition clears a stack of discs, and stops at the first gap.
            let stack = (first | second) & layout.column(column.index());
            if (stack + bottom) & stack != 0 {
                return Err(BoardError::Floating(column));
            }
        }
        let counts = [first, second].map(|discs| discs.count_ones() as usize);
        let (mine, theirs) = match counts[0].checked_sub(counts[1]) {
            Some(0) => (first, second),
            Some(1) => (second, first),
            _ => return Err(BoardError::Unbalanced(counts[0], counts[1])),
        };
        if layout.line_cells(mine) | layout.line_cells(theirs) != 0 {
            return Err(BoardError::AlreadyWon);
        }
        Ok(Self { size, mine, theirs })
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

    /// The position as the search holds it.
    pub(crate) fn node<W: Word>(&self, layout: &Layout<W>) -> Node<W> {
        let (mine, theirs) = self.boards();
        layout.node_of(mine, theirs)
    }

    /// A number that only this position has: the discs of the player to move, with a mark on top
    /// of each column.
    pub(crate) fn key<W: Word>(&self, layout: &Layout<W>) -> W {
        let (mine, theirs) = self.boards::<W>();
        mine | layout.surface(mine | theirs)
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
