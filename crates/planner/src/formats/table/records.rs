//! The rows of a table, and the character that separates their fields.

use csv::{ReaderBuilder, StringRecord};

/// The text of a table.
pub(super) struct Table<'a> {
    text: &'a str,
    /// Where the rows start, after any line that names the separator.
    start: usize,
    pub(super) separator: u8,
}

/// One row of a table.
pub(super) struct Record<'a> {
    fields: StringRecord,
    table: &'a Table<'a>,
}

impl<'a> Table<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        // Excel reads the separator from a first line such as `sep=;`, so exporters write one.
        let first_line = text.lines().next().unwrap_or_default();
        let (start, separator) = match first_line.trim_matches('"').as_bytes() {
            &[b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator] => {
                (first_line.len(), separator)
            }
            _ => (0, separator_of(text)),
        };
        Self {
            text,
            start,
            separator,
        }
    }

    /// The rows, without blank lines.
    pub(super) fn records(&self) -> impl Iterator<Item = Record<'_>> {
        let reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(self.separator)
            .from_reader(&self.text.as_bytes()[self.start..]);
        // Valid text in memory, in rows of any length, leaves the reader no cause for an error.
        let records = reader.into_records().map_while(Result::ok);
        records
            .filter(|fields| fields.len() > 1 || self.is_quoted_or_filled(fields))
            .map(|fields| Record {
                fields,
                table: self,
            })
    }

    /// Tells the one field of a row, which is written `""` if it is empty, from a line of spaces.
    fn is_quoted_or_filled(&self, fields: &StringRecord) -> bool {
        fields.as_slice().is_empty() || !fields.as_slice().trim().is_empty()
    }

    /// The number of the first blank line that has rows after it, from this record on.
    pub(super) fn blank_line_after(&self, record: &Record<'_>) -> Option<usize> {
        let rest = self.text[record.offset()..].trim_end();
        let index = rest.lines().position(|line| line.trim().is_empty())?;
        Some(record.line() + index)
    }
}

/// A comma may be a decimal mark, and a title may hold anything. So another separator counts if it
/// is in the last line, or in most of the first ones.
fn separator_of(text: &str) -> u8 {
    let filled = || {
        text.lines()
            .filter(|line| !line.trim_matches(' ').is_empty())
    };
    let sample: Vec<&str> = filled().take(100).collect();
    let separates = |&separator: &u8| {
        let holds = |line: &str| {
            let line = if line.contains(',') {
                line.trim_end()
            } else {
                line
            };
            line.contains(char::from(separator))
        };
        let count = sample.iter().filter(|line| holds(line)).count();
        2 * count > sample.len() || filled().next_back().is_some_and(holds)
    };
    let is_padding = |&separator: &u8| separator == b'\t' && text.contains(",\t");
    let mut others = b";\t|".iter().copied();
    let other = others.find(|other| separates(other) && !is_padding(other));
    other.unwrap_or(b',')
}

impl Record<'_> {
    /// The fields, without the spaces around them.
    pub(super) fn fields(&self) -> impl Iterator<Item = &str> + Clone {
        self.fields.iter().map(str::trim)
    }

    pub(super) fn first(&self) -> &str {
        self.fields().next().unwrap_or_default()
    }

    pub(super) fn starts_with_quote(&self) -> bool {
        self.table.text[self.offset()..].starts_with('"')
    }

    pub(super) fn len(&self) -> usize {
        self.fields.len()
    }

    /// The number of its line, counted from 1. It reads the text up to there.
    pub(super) fn line(&self) -> usize {
        1 + self.table.text[..self.offset()].matches('\n').count()
    }

    fn offset(&self) -> usize {
        let text = self.table.text;
        let read = self.fields.position().map_or(0, |place| place.byte());
        // The reader's position is before the empty lines that it skips.
        let rest = text[self.table.start + read as usize..].trim_start_matches(['\r', '\n']);
        text.len() - rest.len()
    }
}
