//! Positions for the exact solver, which has a smaller type of its own and no finished games.

use anyhow::Result;
use gridwright_rules::{self as rules, Cell, Player, Row, Rules, Status, Turn, Variant};
use gridwright_solver::{BoardError, Column, Limits, Options, Position, PositionError, Side, Size};

use super::foreign::is_uci_row;
use super::plays::{FLAG_HINT, Numbering, is_number};
use super::{PartialRules, Reader, trimmed};
use crate::fault::bad_input;
use crate::solve::{AnySizeSolver, Query};

/// The most work that goes into telling a position's score from one more play.
const NODES_TO_CHECK_A_SCORE: u64 = 100_000_000;

/// Reads Connect 4 positions in any notation, on any grid that the solver holds.
#[derive(Clone, Copy, Debug)]
pub struct SolverReader {
    size: Size,
    reader: Reader,
}

impl SolverReader {
    /// A reader for a grid of 6 by 7, or of the rows and columns given. A board gives its own
    /// size, which must agree with those that are given.
    pub fn new(rows: Option<usize>, cols: Option<usize>) -> Result<Self> {
        let mut partial = PartialRules::new(Variant::Connect4, (rows, cols), None, None);
        let (rows, cols) = partial.size();
        let size = Size::new(rows, cols).map_err(bad_input)?;
        // This exempts the size from the game's rule for sizes.
        partial.usual_size = (rows, cols);
        let reader = Reader::under(partial);
        Ok(Self { size, reader })
    }

    /// As [`Reader::zero_based`].
    #[must_use]
    pub fn zero_based(mut self, is_on: bool) -> Self {
        self.reader = self.reader.zero_based(is_on);
        self
    }

    /// The size of a position that gives none of its own.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Reads a position that nobody has won. Every error is bad input.
    pub fn read(&self, text: &str) -> Result<Position> {
        if trimmed(text).is_empty() {
            return Err(bad_input(
                "there is no position; the empty grid is written 'empty'",
            ));
        }
        // Plain digits are most of the input, and need not be played under the slow rules.
        let numbering = self.reader.numbering;
        let is_plain = || text.trim().bytes().all(|b| matches!(b, b'0'..=b'9' | b','));
        if numbering != Numbering::ZeroBased {
            match Position::parse(self.size, text) {
                Ok(position) => return Ok(position),
                Err(cause) if is_plain() => {
                    let is_zero = matches!(&cause, PositionError::NotAColumn { text, .. } if text.parse() == Ok(0));
                    let names_flag = is_zero && numbering == Numbering::OneBasedWithoutFlag;
                    let hint = if names_flag { FLAG_HINT } else { "" };
                    return Err(bad_input(format_args!("{cause}{hint}")));
                }
                Err(_) => {}
            }
        }
        let mut fields = text.split_whitespace();
        if fields.clone().count() > 1 && fields.all(is_number) {
            return Err(bad_input(
                "spaces do not separate plays, and only a score may follow a position; write 4453 or 4,4,5,3",
            ));
        }
        let reading = self.reader.read(text)?;
        let (position, plays) = (reading.game.position(), reading.game.turns().len());
        match (position.status(), reading.warning) {
            (Status::Won(_), _) if plays == 0 => Err(bad_input("the game is already won")),
            (Status::Won(_), _) => Err(bad_input(PositionError::AlreadyWon { play: plays })),
            (_, Some(warning)) => Err(warning.into_error()),
            (_, None) => solver_position(position),
        }
    }

    /// Reads a board of 0, 1 and 2, row by row from the top left. It has the reader's size, unless
    /// it gives rows and columns of its own.
    pub fn read_cells(&self, cells: &[u8], own_size: Option<(usize, usize)>) -> Result<Position> {
        let size = match own_size {
            Some((rows, cols)) => Size::new(rows, cols).map_err(bad_input)?,
            None => self.size,
        };
        let (rows, cols) = (size.rows(), size.cols());
        if size != self.size {
            self.reader
                .rules
                .for_board((rows, cols))
                .map_err(bad_input)?;
        }
        if cells.len() != size.cells() {
            let count = cells.len();
            return Err(bad_input(format_args!(
                "a flat board lists every cell of {rows} rows by {cols} columns, but this one has {count}"
            )));
        }
        if let Some(index) = cells.iter().position(|&cell| cell > 2) {
            let (row, col) = (index / cols, index % cols);
            return Err(bad_input(format_args!(
                "a board holds only 0, 1 and 2, or only 0, 1 and -1, or two planes of 0 and 1, but ({row}, {col}) is something else"
            )));
        }
        let side = |column: Column, row: usize| {
            let cell = cells[(rows - 1 - row) * cols + column.index()];
            [None, Some(Side::First), Some(Side::Second)][usize::from(cell)]
        };
        Position::from_board(size, side).map_err(|cause| match cause {
            BoardError::Floating(column) => bad_input(format_args!("a disc in the column at index {} is floating: the cell below it is empty. The top row comes first, unless bottom_first=True", column.index())),
            cause => bad_input(cause),
        })
    }

    /// The position on a line of a test file, where its score may follow it, or on a line that
    /// `solve` printed. Any other line is given whole.
    pub fn without_score<'a>(&self, line: &'a str) -> &'a str {
        let Some((before, score)) = split_score(line) else {
            return self.without_answer(line);
        };
        // Nobody wins before their fourth disc.
        let fits = |size: Size, discs: usize| {
            score.unsigned_abs() as usize <= size.cells().saturating_sub(discs.max(6)).div_ceil(2)
        };
        let is_possible = |position: Position| fits(position.size(), position.discs());
        // A run of digits has at most one disc a digit, so most lines need not be read twice.
        match is_number(before) && fits(self.size, before.len())
            || self.read(before).map_or(true, is_possible)
        {
            true => before,
            false => line,
        }
    }

    /// The position on a line that `solve` printed. Any other text is given whole.
    ///
    /// Scores that could also be further plays count only if they are the true ones.
    pub fn without_answer<'a>(&self, line: &'a str) -> &'a str {
        let mut fields = line.split_whitespace();
        let text = fields.next().unwrap_or_default();
        let score = |field: &str| match field {
            "-" => Some(None),
            _ => field.parse::<i32>().ok().map(Some),
        };
        let scores: Vec<Option<i32>> = fields.map(score).collect::<Option<_>>().unwrap_or_default();
        let is_answer = |position: Position| {
            let analyze = scores.len() > 1;
            let is_true = || {
                let solver = AnySizeSolver::new(position.size(), Options::default()).ok()?;
                let limits = Limits::NONE.nodes(NODES_TO_CHECK_A_SCORE);
                let mut found = [false, true]
                    .into_iter()
                    .flat_map(|weak| solver.solve(&position, Query { analyze, weak }, limits));
                found.find(|found| {
                    *found.columns.as_ref().unwrap_or(&vec![Some(found.score)]) == scores
                })
            };
            let first_column = i32::from(self.reader.numbering != Numbering::ZeroBased);
            (!analyze || scores.len() == position.size().cols())
                && (scores.iter().any(|&score| score < Some(first_column)) || is_true().is_some())
        };
        match !scores.is_empty() && !text.ends_with(',') && self.read(text).is_ok_and(is_answer) {
            true => text,
            false => line,
        }
    }

    /// A position's text without spaces or quotes, so that it stays one field where it is repeated.
    pub fn as_one_field(&self, text: &str) -> String {
        let text = text.trim();
        if !text.contains(|c: char| c.is_whitespace() || c == '"') {
            return text.to_owned();
        }
        let joined = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
        let first = joined.split_whitespace().next().unwrap_or_default();
        if first == joined && !joined.contains('"') {
            // Straight before a comma, digits would be one play.
            let alone = joined.strip_suffix(',').filter(|one| is_number(one));
            return alone.unwrap_or(&joined).to_owned();
        }
        let first_number = usize::from(self.reader.numbering != Numbering::ZeroBased);
        let play = |turn: &Turn| format!("O{}", turn.play.column.index() + first_number);
        match self.reader.read_strictly(text) {
            Ok(game) if game.starts_empty() && !game.turns().is_empty() => {
                game.turns().iter().map(play).collect::<Vec<_>>().join(",")
            }
            Ok(game) => super::board(game.position()),
            Err(_) if first.starts_with(char::is_numeric) => first.to_owned(),
            Err(_) => joined.split_whitespace().collect::<Vec<_>>().join(","),
        }
    }
}

/// A position of plain Connect Four as the solver takes it, if the solver holds its grid and nobody
/// has won.
pub(super) fn solver_position(position: &rules::Position) -> Result<Position> {
    let rules: Rules = position.rules();
    let size = Size::new(rules.rows(), rules.cols()).map_err(bad_input)?;
    let side = |column: Column, row: usize| {
        let cell = Cell::new(
            rules::Column::from_index(column.index()),
            Row::from_index(row),
        );
        position.grid().owner(cell).map(|player| match player {
            Player::One => Side::First,
            Player::Two => Side::Second,
        })
    };
    Position::from_board(size, side).map_err(bad_input)
}

/// A position and the whole number that follows it, if the line has just those two fields.
fn split_score(line: &str) -> Option<(&str, i32)> {
    let (before, last) = line.trim().rsplit_once(char::is_whitespace)?;
    let before = before.trim_end();
    let mut fields = before.split_whitespace();
    let previous = fields.next_back()?;
    // In `O4, O 5` and in `4, 5` the last number is a play.
    let awaits_column = |field: &str| {
        let last = field.rsplit(',').next().unwrap_or_default();
        last.is_empty() || last.eq_ignore_ascii_case("o") && !is_uci_row(before)
    };
    let follows_a_score = fields
        .next_back()
        .is_some_and(|field| !awaits_column(field))
        && (previous == "-" || previous.parse::<i32>().is_ok());
    let is_score = !awaits_column(previous) && !follows_a_score;
    Some((before, last.parse().ok().filter(|_| is_score)?))
}
