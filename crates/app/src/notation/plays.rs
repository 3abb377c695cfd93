//! Lists of plays: with commas or spaces, as a run of digits, as column letters or as squares.

use anyhow::{Result, anyhow, bail, ensure};
use gridwright_rules::{Column, Disc, Game, IllegalPlay, ParsePlayError, Play, Rules};

use super::{EMPTY, PlayAfterTheEnd, Reading, lines};
use crate::fault::bad_input;

/// Above this many columns a play may have two digits, so digits cannot run together.
const WIDEST_RUN: usize = 9;

/// What follows the message about a column 0, where the command has the flag.
pub(super) const FLAG_HINT: &str = "; to count from 0, add --zero-based";

/// The number of the leftmost column in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Numbering {
    OneBased,
    /// From 1, in a command that has `--zero-based`.
    OneBasedWithoutFlag,
    ZeroBased,
}

/// How the columns of one list are written.
#[derive(Clone, Copy)]
enum Columns {
    Numbers(Numbering),
    Letters,
    /// A column's letter and the row on which the disc lands, such as `d1`.
    Squares,
}

/// Reads one play, such as `4`, `O4` or `b 3`. It need not be legal.
pub fn play(rules: Rules, text: &str) -> Result<Play> {
    numbered(rules, text.trim(), Numbering::OneBased).map_err(bad_input)
}

/// Makes the plays of a list on the empty grid, as far as the first bad one.
pub(super) fn replay(rules: Rules, list: &str, numbering: Numbering) -> (Reading, Result<()>) {
    let mut reading = Reading {
        game: Game::new(rules),
        warning: None,
    };
    let (texts, columns) = split(rules, list, numbering);
    for (text, number) in texts.into_iter().zip(1_usize..) {
        if reading.game.position().next_player().is_none() {
            let text = format!("{text:.40}");
            reading.warning = Some(PlayAfterTheEnd { number, text });
            break;
        }
        if let Err(cause) = columns.play(&mut reading.game, text) {
            return (reading, Err(anyhow!("play {number} ({text:.40}): {cause}")));
        }
    }
    (reading, Ok(()))
}

/// The text of each play, and how to read it. A line break separates plays as a comma does.
fn split(rules: Rules, list: &str, numbering: Numbering) -> (Vec<&str>, Columns) {
    let is_separator = |c: char| c == ',' || c.is_whitespace();
    let is_lettered = |c: char| c.is_ascii_alphabetic() || is_separator(c);
    if list.eq_ignore_ascii_case(EMPTY) {
        return (Vec::new(), Columns::Letters);
    }
    if rules.is_plain() && list.contains(char::is_alphabetic) && list.chars().all(is_lettered) {
        return (
            list.matches(char::is_alphabetic).collect(),
            Columns::Letters,
        );
    }
    if let Some(squares) = squares(rules, list) {
        return (squares, Columns::Squares);
    }
    let fields = lines(list).flat_map(|line| line.split_terminator(',').map(str::trim));
    let texts = match fields.flat_map(split_at_disc_letters).collect::<Vec<_>>() {
        only if only.len() == 1 && is_run(rules, only[0], numbering) => {
            only[0].split_inclusive(|_| true).collect()
        }
        texts => texts,
    };
    (texts, Columns::Numbers(numbering))
}

/// The squares of a Connect 4 game that is written like `1. d1 d2 2. e1 c1`, if it is.
fn squares(rules: Rules, list: &str) -> Option<Vec<&str>> {
    let mut squares = Vec::new();
    for word in list.split(|c: char| c == ',' || c.is_whitespace()) {
        let mut rest = match word.split_once('.') {
            Some((number, rest)) if is_number(number) => rest.trim_start_matches('.'),
            _ => word,
        };
        while !rest.is_empty() {
            let row = rest.strip_prefix(|c: char| c.is_ascii_alphabetic())?;
            let after = row.trim_start_matches(|c: char| c.is_ascii_digit());
            squares.push(Some(&rest[..rest.len() - after.len()]).filter(|text| text.len() > 1)?);
            rest = after;
        }
    }
    // `O4` is an ordinary disc in column 4, unless there is a column o and other letters are used.
    let discs = squares
        .iter()
        .filter(|text| text.starts_with(['o', 'O']))
        .count();
    let has_column_o = rules.cols() > usize::from(b'o' - b'a');
    let are_squares = discs < squares.len() && (discs == 0 || has_column_o);
    (are_squares && !rules.has_hands()).then_some(squares)
}

/// Splits `O4 b 3` into `O4` and `b 3`. Spaces separate plays only if each has its disc letter.
fn split_at_disc_letters(field: &str) -> Vec<&str> {
    let (mut plays, mut start) = (Vec::new(), 0);
    if field.starts_with(char::is_alphabetic) {
        for (index, _) in field.match_indices(char::is_alphabetic) {
            if field[..index].ends_with(char::is_whitespace) {
                plays.push(field[start..index].trim_end());
                start = index;
            }
        }
    }
    plays.push(&field[start..]);
    plays
}

/// Whether each digit of a lone field is a play. `04` is one play, in column 4.
fn is_run(rules: Rules, field: &str, numbering: Numbering) -> bool {
    let is_padded = numbering != Numbering::ZeroBased
        && (field.parse::<usize>()).is_ok_and(|number| (1..=rules.cols()).contains(&number));
    rules.cols() <= WIDEST_RUN && is_number(field) && !is_padded
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

impl Columns {
    /// Makes one play. An error names columns the way that the list does.
    fn play(self, game: &mut Game, text: &str) -> Result<()> {
        let rules = game.rules();
        let play = match self {
            Self::Numbers(numbering) => numbered(rules, text, numbering)?,
            Self::Letters | Self::Squares => {
                let index = text.to_ascii_lowercase().as_bytes()[0] - b'a';
                Play::ordinary(Column::from_index(index.into()))
            }
        };
        if let Self::Squares = self
            && play.column.index() < rules.cols()
            && let Some(cell) = game.position().grid().landing(play.column)
        {
            let (column, row) = (self.name(play.column), cell.row.number());
            ensure!(
                text[1..].parse() == Ok(row),
                "as a square it is wrong, because that disc lands on {column}{row}; and Connect 4 has no special discs"
            );
        }
        match game.play(play) {
            Ok(_) => Ok(()),
            Err(IllegalPlay::ColumnFull(column)) => bail!("column {} is full", self.name(column)),
            Err(IllegalPlay::NoSuchColumn(column, cols)) => {
                let [column, first, last] =
                    [column.index(), 0, cols - 1].map(|index| self.name(Column::from_index(index)));
                let hint = match text.len() > 2 && is_number(text) {
                    true if cols > WIDEST_RUN => "; above nine columns, put commas between plays",
                    true => "; a run of digits must be the whole position",
                    false => "",
                };
                bail!("there is no column {column}: choose {first} to {last}{hint}")
            }
            Err(cause) => Err(cause.into()),
        }
    }

    fn name(self, column: Column) -> String {
        match (self, ('a'..='z').nth(column.index())) {
            (Self::Letters | Self::Squares, Some(letter)) => letter.to_string(),
            (Self::Numbers(Numbering::ZeroBased), _) => column.index().to_string(),
            _ => column.to_string(),
        }
    }
}

fn numbered(rules: Rules, text: &str, numbering: Numbering) -> Result<Play> {
    use ParsePlayError::{ColumnZero, NoColumn, NotANumber, UnknownDisc};

    let has_specials = rules.specials().iter().next().is_some();
    let at_index = |disc, index| Play::new(disc, Column::from_index(index));
    match (text.parse::<Play>(), numbering) {
        (Ok(play), Numbering::ZeroBased) => Ok(at_index(play.disc, play.column.number())),
        (Ok(play), _) => Ok(play),
        (Err(ColumnZero), Numbering::ZeroBased) => {
            let disc = text.chars().next().and_then(Disc::from_letter);
            Ok(at_index(disc.unwrap_or(Disc::Ordinary), 0))
        }
        (Err(ColumnZero), Numbering::OneBasedWithoutFlag) => bail!("{ColumnZero}{FLAG_HINT}"),
        (Err(UnknownDisc(_) | NoColumn), _) if !has_specials && !text.is_empty() => {
            bail!("'{text:.20}' is not a column: a play is a column's number, such as 4")
        }
        (Err(cause), _) => {
            ensure!(
                cause != NotANumber || !text.contains(char::is_whitespace),
                "{cause}, and spaces do not separate plays without disc letters; write 4,4,5 or O4 O4 O5"
            );
            Err(cause.into())
        }
    }
}
