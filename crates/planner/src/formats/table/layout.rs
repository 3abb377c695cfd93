//! Which rows and columns of a table are cells, and which are a title, a header or an index.

use std::collections::HashSet;
use std::ops::Range;

use super::fields::Fields;
use super::records::{Record, Table};
use crate::Argument::{SkipColumns, SkipRows};
use crate::Invalid;
use crate::formats::options::ReadOptions;

/// What people and pandas call an index column.
const INDEX_NAMES: [&str; 6] = ["index", "id", "row", "y", "#", "unnamed: 0"];

/// How many rows show whether the first column holds labels.
const SAMPLE_ROWS: usize = 100;

/// The part of a table that holds cells.
pub(super) struct Layout {
    pub(super) top: usize,
    pub(super) height: usize,
    pub(super) columns: Range<usize>,
}

impl Layout {
    pub(super) fn of(
        table: &Table<'_>,
        fields: &Fields<'_>,
        options: &ReadOptions,
    ) -> Result<Self, Invalid> {
        let (mut top, words) = match options.skip_rows {
            Some(_) => (0, None),
            None => skip_words(table, fields)?,
        };
        let rows: Vec<Record<'_>> = table.records().skip(top).take(SAMPLE_ROWS).collect();
        let first = rows.first().ok_or(Invalid::new("it has no cells"))?;
        let header = words.filter(|words| words.filled() + 1 >= first.filled().max(3));
        let row: Vec<&str> = first.fields().take(first.filled().max(1)).collect();
        let height = 1 + rows.iter().rposition(|row| row.filled() > 0).unwrap_or(0);
        let column: Vec<&str> = rows[..height].iter().map(Record::first).collect();
        let mut labels = header.as_ref().map_or(0, Record::filled);
        let numbers = |labels: &[&str], skipped: usize| {
            let numbers = labels
                .iter()
                .skip(skipped)
                .map(|label| fields.number(label));
            numbers.collect::<Option<Vec<f64>>>().unwrap_or_default()
        };
        let (line, mut left) = (first.line(), options.skip_columns);
        let may_be_header = |arguments: Vec<_>| {
            Invalid::new(format!(
                "line {line}: its numbers are in order, as labels are"
            ))
            .with_remedy(arguments, "if they are labels")
            .with_remedy([SkipRows(line - 1)], "if they are cells")
        };
        if let Some(header) = header {
            let name = header.first().to_lowercase();
            // R leaves out the field above the index, and puts the index in quotes.
            let is_from_r = header.filled() < first.filled() && first.rest().starts_with('"');
            let is_named = INDEX_NAMES.contains(&&*name) && is_monotonic(&numbers(&column, 0));
            let has_index = name.is_empty() || is_from_r || is_named || are_names(&column, fields);
            left = left.or(has_index.then_some(1));
        } else if options.skip_rows.is_none() {
            let (has_corner, across) = (
                row[0].is_empty() || fields.is_word(row[0]),
                numbers(&row, 1),
            );
            let has_names = row[0].is_empty() && are_names(&column[1..], fields);
            if has_corner && rises(&across) && (has_names || rises(&numbers(&column, 1))) {
                (top, left, labels) = (top + 1, left.or(Some(1)), row.len());
            } else if has_corner && across.len() > 2 && is_monotonic(&across) {
                return Err(may_be_header(vec![SkipRows(line), SkipColumns(1)]));
            } else if counts(&numbers(&row, left.unwrap_or(0))) {
                return Err(may_be_header(vec![SkipRows(line)]));
            }
        }
        if left.is_none() && first.len() > 1 && counts(&numbers(&column, 0)) {
            return Err(Invalid::new("the first column counts up, as an index does")
                .with_remedy([SkipColumns(1)], "if it is one")
                .with_remedy([SkipColumns(0)], "if it holds cells"));
        }
        Self::extent(table, fields, top, left.unwrap_or(0)..labels)
    }

    /// Spreadsheets and LDtk add empty cells to the right and below. Those are left out, unless the
    /// opposite edge is empty too, they have a label, or the legend gives them a meaning.
    fn extent(
        table: &Table<'_>,
        fields: &Fields<'_>,
        top: usize,
        labelled: Range<usize>,
    ) -> Result<Self, Invalid> {
        let (rows, left) = (|| table.records().skip(top), labelled.start);
        let (mut count, mut height, mut right, mut shortest) = (0, 0, 0, usize::MAX);
        for row in rows() {
            (count, right, shortest) =
                (count + 1, right.max(row.filled()), shortest.min(row.len()));
            height = if row.filled() > 0 { count } else { height };
        }
        if shortest < right
            && let Some(row) = rows().take(height).find(|row| row.len() < right)
        {
            let (line, length) = (row.line(), row.len());
            let cause = format!("line {line}: the row has only {length} of {right} fields");
            return Err(Invalid::new(cause));
        }
        if right == 1 && rows().any(|row| row.len() == 1 && row.precedes_blank_line()) {
            let cause = "in a table of one column, write 0 on each blank line or delete it";
            return Err(Invalid::new(cause));
        }
        let is_meant = |opposite_is_empty| opposite_is_empty || fields.legend.empty().is_some();
        if shortest > right && is_meant(rows().all(|row| row.fields().nth(left) == Some(""))) {
            right = shortest;
        }
        right = right.max(labelled.end.min(shortest));
        if count > height && is_meant(rows().next().is_some_and(|row| row.filled() == 0)) {
            height = count;
        }
        Ok(Self {
            top,
            height,
            columns: left..right,
        })
    }

    /// The fields of a row that are cells, each with its column, counted from 1.
    pub(super) fn cells<'r>(&self, row: &'r Record<'_>) -> impl Iterator<Item = (usize, &'r str)> {
        let fields = (1..).zip(row.fields().chain(std::iter::repeat("")));
        fields.take(self.columns.end).skip(self.columns.start)
    }
}

/// Counts the rows of titles and names at the top, with the gaps between them, and gives the last.
fn skip_words<'a>(
    table: &'a Table<'a>,
    fields: &Fields<'_>,
) -> Result<(usize, Option<Record<'a>>), Invalid> {
    let (mut count, mut last, mut gap) = (0, None::<Record<'a>>, None);
    for (index, row) in table.records().enumerate() {
        // A header's corner may be empty, and NumPy starts a comment with `#`.
        let corner = usize::from(["", "#"].contains(&row.first()));
        let words: Vec<&str> = row.fields().take(row.filled()).skip(corner).collect();
        if row.filled() == 0 {
            gap.get_or_insert(row);
        } else if are_names(&words, fields) && (words.concat().len() > 1 || row.len() == 1 + corner)
        {
            (count, last, gap) = (index + 1, Some(row), None);
        } else {
            // A level with wall all along its top would have wall down its left side too.
            let is_open = !row.first().is_empty() || row.fields().nth(1) == Some("0");
            let gap = gap.map(|gap| gap.line());
            return match (gap, last.as_ref().map(|words| words.filled() == 1)) {
                (Some(_), Some(true)) if is_open => Ok((index, None)),
                (Some(line), under_title) if under_title.unwrap_or(is_open) => {
                    Err(Invalid::new(format!("line {line}: the row is empty"))
                        .with_remedy([SkipRows(row.line() - 1)], "if it is a gap")
                        .with_remedy([SkipRows(line - 1)], "if it is wall"))
                }
                _ => Ok((count, last)),
            };
        }
    }
    Ok((0, None))
}

/// Whether the labels are words that all differ. A word that comes twice is more likely a cell.
fn are_names(labels: &[&str], fields: &Fields<'_>) -> bool {
    let mut seen = HashSet::new();
    !labels.is_empty() && (labels.iter()).all(|&word| fields.is_word(word) && seen.insert(word))
}

fn rises(numbers: &[f64]) -> bool {
    numbers == [0.0] || numbers.len() > 1 && numbers.is_sorted_by(|a, b| a < b)
}

fn is_monotonic(numbers: &[f64]) -> bool {
    rises(numbers) || !numbers.is_empty() && numbers.is_sorted_by(|a, b| a > b)
}

/// Whether the numbers rise in even steps for so long that chance is unlikely.
fn counts(numbers: &[f64]) -> bool {
    let is_even = |n: &[f64]| (n[2] - 2.0 * n[1] + n[0]).abs() < (n[1] - n[0]) / 10.0;
    numbers == [0.0, 1.0, 2.0] || numbers.len() > 3 && numbers.windows(3).all(is_even)
}
