//! A play, and how it is typed.

use std::fmt;
use std::str::FromStr;

use crate::{Column, Disc};

/// A disc and the column that it is dropped in. As text it is `O4`, `b 3`, or `4` for `O4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Play {
    /// The kind of disc.
    pub disc: Disc,
    /// Where it is dropped.
    pub column: Column,
}

impl Play {
    /// A disc of this kind in this column.
    pub const fn new(disc: Disc, column: Column) -> Self {
        Self { disc, column }
    }

    /// An ordinary disc in this column.
    pub const fn ordinary(column: Column) -> Self {
        Self::new(Disc::Ordinary, column)
    }
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.disc.letter(), self.column))
    }
}

/// Why a text is not a play.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePlayError {
    /// There is no column.
    #[error("the column is missing")]
    NoColumn,
    /// The letter names no disc.
    #[error("'{0}' is not a kind of disc: use O, B, M or E")]
    UnknownDisc(char),
    /// Something other than one whole number stands for the column.
    #[error("the column must be one whole number")]
    NotANumber,
    /// The column is 0.
    #[error("there is no column 0: columns count from 1")]
    ColumnZero,
    /// The column has more digits than any number.
    #[error("there is no such column: the number is far too large")]
    ColumnTooLarge,
}

impl FromStr for Play {
    type Err = ParsePlayError;

    fn from_str(text: &str) -> Result<Self, ParsePlayError> {
        let text = text.trim();
        let (disc, digits) = match text.chars().next() {
            Some(letter) if letter.is_alphabetic() => (
                Disc::from_letter(letter).ok_or(ParsePlayError::UnknownDisc(letter))?,
                text[letter.len_utf8()..].trim_start(),
            ),
            _ => (Disc::Ordinary, text),
        };
        if digits.is_empty() {
            return Err(ParsePlayError::NoColumn);
        }
        if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(ParsePlayError::NotANumber);
        }
        let number: usize = digits.parse().or(Err(ParsePlayError::ColumnTooLarge))?;
        let index = number.checked_sub(1).ok_or(ParsePlayError::ColumnZero)?;
        Ok(Self::new(disc, Column::from_index(index)))
    }
}
