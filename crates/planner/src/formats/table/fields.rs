//! What one field of a table holds: a number in a spreadsheet's notation, a symbol or a word.

use std::cell::OnceCell;

use super::records::Table;
use crate::error::quoted;
use crate::formats::lookup::{Lookup, needs_meaning};
use crate::formats::numbers::Numbers;
use crate::{Argument, Invalid, Tile};

/// Reads the fields of one table.
pub(super) struct Fields<'a> {
    table: &'a Table<'a>,
    pub(super) legend: &'a Lookup<'a>,
    symbols: fn(&str) -> Option<Tile>,
    given_mark: Option<char>,
    /// Whether some number shows that the point, or the comma, is a decimal mark.
    is_decimal: OnceCell<[bool; 2]>,
}

impl<'a> Fields<'a> {
    pub(super) fn new(
        table: &'a Table<'a>,
        legend: &'a Lookup<'a>,
        symbols: fn(&str) -> Option<Tile>,
        given_mark: Option<char>,
    ) -> Self {
        Self {
            table,
            legend,
            symbols,
            given_mark,
            is_decimal: OnceCell::new(),
        }
    }

    /// The number in a field. Unless the mark was given, a point or a comma in it is taken as one.
    pub(super) fn number(&self, field: &str) -> Option<f64> {
        let parse = |text: &str| text.replace(',', ".").replace('\u{2212}', "-").parse().ok();
        let number: f64 = match self.given_mark {
            _ if field.eq_ignore_ascii_case("false") => 0.0,
            _ if field.eq_ignore_ascii_case("true") => 1.0,
            Some(mark) => parse(&field.replace(|part| part != mark && is_mark(part), ""))?,
            None => field.parse().ok().or_else(|| parse(field))?,
        };
        // `1e999` is a cost past the limit, and no way to write a wall.
        let overflows = number == f64::INFINITY && field.contains(char::is_numeric);
        (!number.is_nan()).then_some(if overflows { f64::MAX } else { number })
    }

    /// Whether a field has no meaning as a cell, and so may be a label.
    pub(super) fn is_word(&self, field: &str) -> bool {
        let is_cell =
            field.is_empty() || field.eq_ignore_ascii_case("nan") || self.legend.is_place(field);
        !is_cell && self.number(field).is_none() && self.symbol(field).is_none()
    }

    /// A field as a cell. It refuses a number that could be a thousand times as large.
    pub(super) fn meaning(&self, field: &str, numbers: &Numbers<'_>) -> Result<Tile, Invalid> {
        let fault = |cause: &str| Invalid::new(format!("{} {cause}", quoted(field)));
        let is_numeric = |part: char| part.is_ascii_digit() || is_mark(part);
        match self.number(field) {
            Some(number) if !self.is_ambiguous(field) => numbers.meaning(number),
            None if field.is_empty() => Ok(self.legend.empty().unwrap_or(Tile::Wall)),
            _ if field.len() > 4 && field.chars().all(is_numeric) => Err(fault(
                "is ambiguous, because a mark may separate thousands or decimals",
            )
            .with_remedy([Argument::Decimal('.')], "if a half is 0.5")
            .with_remedy([Argument::Decimal(',')], "if it is 0,5")),
            _ => (self.symbol(field).or_else(|| self.legend.other()))
                .ok_or_else(|| needs_meaning(fault("is not a number"), field)),
        }
    }

    fn symbol(&self, field: &str) -> Option<Tile> {
        self.legend.text(field).or_else(|| (self.symbols)(field))
    }

    fn is_ambiguous(&self, field: &str) -> bool {
        if self.given_mark.is_some() || !may_be_thousands(field) {
            return false;
        }
        let is_clear = |field: &str| !may_be_thousands(field) && self.number(field).is_some();
        let is_shown = |mark: char| {
            let shows = |field: &str| field.contains(mark) && is_clear(field);
            self.table.records().any(|row| row.fields().any(shows))
        };
        let &[point, comma] = self.is_decimal.get_or_init(|| ['.', ','].map(is_shown));
        match field.contains(',') {
            true => point || !comma,
            // Semicolons are what spreadsheets use where the point separates thousands.
            false => comma || !point && self.table.separator == b';',
        }
    }
}

/// Whether a character separates decimals or thousands somewhere in the world.
fn is_mark(character: char) -> bool {
    character.is_whitespace() || ".,'\u{2019}".contains(character)
}

/// Whether a field is one to three digits, a point or a comma, and three digits.
fn may_be_thousands(field: &str) -> bool {
    matches!(field.as_bytes(), [b'1'..=b'9', more @ .., b'.' | b',', a, b, c]
        if more.len() <= 2 && more.iter().chain([a, b, c]).all(u8::is_ascii_digit))
}
