//! Which rows and columns of a table are cells, and which are a title, a header or an index.

use super::notation::{no_number, number};
use super::records::{Record, Table};
use crate::Invalid;
use crate::formats::Warning;
use crate::formats::legend::Lookup;

/// A row or a column that counts from 0 for this long is more likely a label than chance.
const SUSPICIOUS_COUNT: usize = 3;

/// What people and pandas call an index column.
const INDEX_NAMES: [&str; 7] = ["", "index", "id", "row", "y", "#", "unnamed: 0"];

/// The part of a table that holds cells.
pub(super) struct Layout {
    pub(super) skipped_rows: usize,
    pub(super) has_index: bool,
    pub(super) width: usize,
    pub(super) height: usize,
    first_line: usize,
}

/// What the rows under the header have in common.
struct Body {
    height: usize,
    /// The number from which the first column counts up, if that is 0 or 1.
    counts_from: Option<usize>,
    /// Whether the first column holds words, each unlike the one above it.
    has_names: bool,
}

impl Layout {
    pub(super) fn of(table: &Table<'_>, legend: &Lookup<'_>) -> Result<Self, Invalid> {
        let is_word = |field: &str| {
            let is_nan = field.eq_ignore_ascii_case("nan");
            !field.is_empty() && !is_nan && number(field).is_none() && legend.text(field).is_none()
        };
        let (mut skipped_rows, mut header) = skip_words(table, is_word)?;
        let row = |index: usize| table.records().nth(index);
        let Some(mut first) = row(skipped_rows) else {
            return Err(no_cells(table));
        };

        // pandas numbers the columns, and leaves the field above its index empty.
        let has_corner = first.first().is_empty() || is_word(first.first());
        let numbered_from = count_start(first.fields().skip(1)).filter(|_| has_corner);
        if let (Some(start), Some(second)) = (numbered_from, row(skipped_rows + 1)) {
            let body = Body::of(table, skipped_rows + 1, is_word)?;
            let is_index = body.counts_from == Some(0) && start == 0
                || body.counts_from.is_some() && body.height > 1 && first.len() > 2
                || body.has_names && first.first().is_empty();
            if is_index && second.len() == first.len() {
                (skipped_rows, header, first) = (skipped_rows + 1, Some(first), second);
            } else if start == 0 && first.len() > SUSPICIOUS_COUNT {
                return Err(maybe_labels("the row", "a header", &first));
            }
        }
        let header = header.filter(|header| names_columns(header, first.len()));
        if header.is_none()
            && first.len() >= SUSPICIOUS_COUNT
            && count_start(first.fields()) == Some(0)
        {
            return Err(maybe_labels("the row", "a header", &first));
        }

        let body = Body::of(table, skipped_rows, is_word)?;
        let has_index = first.len() > 1
            && match &header {
                Some(header) if header.first().is_empty() => true,
                // R leaves out the field above the index, and puts the index in quotes.
                Some(header) if header.len() < first.len() => {
                    first.starts_with_quote() || body.has_names
                }
                Some(header) if body.counts_from.is_some() => {
                    INDEX_NAMES.contains(&header.first().to_lowercase().as_str())
                        || count_start(header.fields().skip(1)).is_some()
                }
                _ => body.has_names && (header.is_some() || body.height > 1),
            };
        let may_be_index = body.counts_from == Some(0) && body.height >= SUSPICIOUS_COUNT;
        if may_be_index && !has_index && first.len() > 1 {
            return Err(maybe_labels("the first column", "an index", &first));
        }
        if first.len() == 1
            && let Some(line) = table.blank_line_after(&first)
        {
            return Err(Invalid::new(format!(
                "line {line}: in a table of one column, a blank line may be a wall or nothing. \
                 Write 0 there, or delete it"
            )));
        }
        Ok(Self {
            skipped_rows,
            has_index,
            width: first.len() - usize::from(has_index),
            height: body.height,
            first_line: first.line(),
        })
    }

    pub(super) fn warnings(&self) -> impl Iterator<Item = Warning> {
        let header = (self.skipped_rows > 0).then_some(Warning::CellsStartAtLine(self.first_line));
        header
            .into_iter()
            .chain(self.has_index.then_some(Warning::IndexColumn))
    }
}

/// Counts the rows at the top that hold only words, with the empty rows among them, and gives the
/// last of them.
fn skip_words<'a>(
    table: &'a Table<'a>,
    is_word: impl Fn(&str) -> bool,
) -> Result<(usize, Option<Record<'a>>), Invalid> {
    let (mut count, mut last, mut empty_row) = (0, None, None);
    for (index, record) in table.records().enumerate() {
        let filled = || record.fields().filter(|field| !field.is_empty());
        if filled().next().is_none() {
            empty_row.get_or_insert(record);
        } else if filled().all(&is_word) {
            (count, last, empty_row) = (index + 1, Some(record), None);
        } else {
            let is_header =
                record.first().is_empty() && count_start(record.fields().skip(1)) == Some(0);
            let under_title = last
                .as_ref()
                .is_some_and(|last| !names_columns(last, record.len()));
            return match empty_row {
                // A level with wall all along its top would have wall down its left side too.
                Some(_) if is_header || under_title && !record.first().is_empty() => {
                    Ok((index, last))
                }
                Some(empty) if under_title => Err(Invalid::new(format!(
                    "line {}: the empty row under the title may be a gap or a row of wall. \
                     Delete it, or write 0 in its cells",
                    empty.line()
                ))),
                _ => Ok((count, last)),
            };
        }
    }
    Ok((count, last))
}

/// Whether a row has a label for each column, or for each but an index.
fn names_columns(row: &Record<'_>, width: usize) -> bool {
    let has_labels = row.fields().skip(1).all(|label| !label.is_empty());
    has_labels && (row.len() == width || row.len() > 1 && row.len() + 1 == width)
}

impl Body {
    /// Looks at the rows after the `skipped` ones, and refuses rows of unequal length.
    fn of(
        table: &Table<'_>,
        skipped: usize,
        is_word: impl Fn(&str) -> bool,
    ) -> Result<Self, Invalid> {
        let (mut height, mut has_names) = (0, true);
        let mut above: Option<Record<'_>> = None;
        for record in table.records().skip(skipped) {
            if let Some(above) = above.as_ref().filter(|above| above.len() != record.len()) {
                return Err(Invalid::new(format!(
                    "line {}: the row has {}, but line {} has {}",
                    record.line(),
                    fields(record.len()),
                    above.line(),
                    above.len()
                )));
            }
            let is_new = above.is_none_or(|above| above.first() != record.first());
            has_names = has_names && is_new && is_word(record.first());
            (height, above) = (height + 1, Some(record));
        }
        let column = table.records().skip(skipped);
        Ok(Self {
            height,
            counts_from: count_start(column.map(|record| record.first().to_owned())),
            has_names,
        })
    }
}

fn fields(count: usize) -> String {
    format!("{count} field{}", if count == 1 { "" } else { "s" })
}

/// The first of some fields that count up from 0 or from 1.
fn count_start(mut fields: impl Iterator<Item = impl AsRef<str>>) -> Option<usize> {
    let whole = |field: &str| field.parse::<usize>().ok();
    let start = whole(fields.next()?.as_ref()).filter(|&start| start <= 1)?;
    let mut rest = (start + 1..).zip(fields);
    rest.all(|(count, field)| whole(field.as_ref()) == Some(count))
        .then_some(start)
}

fn maybe_labels(part: &str, label: &str, first: &Record<'_>) -> Invalid {
    Invalid::new(format!(
        "line {}: {part} counts 0, 1, 2, so it may be {label} or cells. \
         If it is {label}, delete it (in pandas, save with header=False, index=False). \
         If it is cells, write its 0 as 0.0",
        first.line()
    ))
}

/// The fault of a table with no row of numbers: it is that of the last row's first word.
fn no_cells(table: &Table<'_>) -> Invalid {
    let last = table.records().last();
    let fault = last.and_then(|record| {
        let (column, word) = (1..)
            .zip(record.fields())
            .find(|(_, field)| !field.is_empty())?;
        Some(no_number(word).at(format_args!("line {}, column {column}", record.line())))
    });
    fault.unwrap_or_else(crate::formats::no_cells)
}
