//! Numbers as spreadsheets write them, with a decimal point or a decimal comma.

use std::cell::OnceCell;

use super::records::Table;
use crate::Invalid;
use crate::formats::{legend_hint, quoted};

/// The number in a field, if a point or a comma in it is the decimal mark.
pub(super) fn number(field: &str) -> Option<f64> {
    let respelled = || field.replace(',', ".").replace('\u{2212}', "-").parse();
    let number: f64 = field.parse().or_else(|_| respelled()).ok()?;
    // `1e999` is a cost past the limit, and no way to write a wall.
    let overflows = number == f64::INFINITY && field.contains(|digit: char| digit.is_ascii_digit());
    (!number.is_nan()).then_some(if overflows { f64::MAX } else { number })
}

/// Why a field is no cell.
pub(super) fn no_number(field: &str) -> Invalid {
    let is_numeric = |character: char| character.is_ascii_digit() || ".,'+-e".contains(character);
    let has_digit = field.contains(|digit: char| digit.is_ascii_digit());
    let hint = match field
        .split_whitespace()
        .all(|word| word.chars().all(is_numeric))
    {
        true if has_digit => "Write numbers without separators of thousands, \
            and separate cells with commas, semicolons or tabs"
            .to_owned(),
        _ => legend_hint(field),
    };
    Invalid::new(format!("{} is not a number. {hint}", quoted(field)))
}

/// Decides whether the mark in a number such as `1,250` is a decimal mark.
pub(super) struct Notation<'a> {
    table: &'a Table<'a>,
    /// Whether some number shows that the point, or the comma, is a decimal mark.
    is_decimal: OnceCell<[bool; 2]>,
}

impl<'a> Notation<'a> {
    pub(super) fn of(table: &'a Table<'a>) -> Self {
        Self {
            table,
            is_decimal: OnceCell::new(),
        }
    }

    /// The number in a field. It refuses one that could be a thousand times as large.
    pub(super) fn read(&self, field: &str) -> Result<Option<f64>, Invalid> {
        if !may_be_thousands(field) {
            return Ok(number(field));
        }
        let &[point, comma] = self.is_decimal.get_or_init(|| self.decimal_marks());
        let is_clear = match field.contains(',') {
            true => comma && !point,
            // Semicolons are what spreadsheets use where the point separates thousands.
            false => !comma && (point || self.table.separator != b';'),
        };
        if is_clear {
            return Ok(number(field));
        }
        let whole = field.replace(['.', ','], "");
        Err(Invalid::new(format!(
            "{} is ambiguous, because its mark may separate thousands or decimals. \
             Write {whole} or {field}0",
            quoted(field)
        )))
    }

    fn decimal_marks(&self) -> [bool; 2] {
        let mut marks = [false; 2];
        for record in self.table.records() {
            let clear = record.fields().filter(|field| !may_be_thousands(field));
            for field in clear.filter(|field| number(field).is_some()) {
                marks = [
                    marks[0] || field.contains('.'),
                    marks[1] || field.contains(','),
                ];
            }
        }
        marks
    }
}

/// Whether a field is one to three digits, a point or a comma, and three digits.
fn may_be_thousands(field: &str) -> bool {
    match field.as_bytes() {
        [b'1'..=b'9', more @ .., b'.' | b',', a, b, c] => {
            more.len() <= 2 && more.iter().chain([a, b, c]).all(u8::is_ascii_digit)
        }
        _ => false,
    }
}
