//! The rows of a table, and the character that separates their fields.

use csv::{ReaderBuilder, StringRecord};

use crate::formats::lines::{after_lines, sample};

/// The text of a table.
pub(super) struct Table<'a> {
    text: &'a str,
    /// The end of the text, from the first line that holds a row.
    body: &'a str,
    pub(super) separator: u8,
}

/// One row of a table.
pub(super) struct Record<'a> {
    fields: StringRecord,
    table: &'a Table<'a>,
}

impl<'a> Table<'a> {
    pub(super) fn new(text: &'a str, skipped_lines: usize) -> Self {
        // Excel reads the separator from a first line such as `sep=;`, so exporters write one.
        let first = text.lines().next().unwrap_or_default().trim_matches('"');
        let named = match first.as_bytes() {
            &[b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator] => Some(separator),
            _ => None,
        };
        let body = after_lines(text, skipped_lines.max(named.is_some().into()));
        let separator = named.unwrap_or_else(|| separator_of(body));
        Self {
            text,
            body,
            separator,
        }
    }

    /// The rows, without blank lines.
    pub(super) fn records(&self) -> impl Iterator<Item = Record<'_>> {
        let reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(self.separator)
            .from_reader(self.body.as_bytes());
        // Valid text in memory, in rows of any length, leaves the reader no cause for an error.
        let records = reader.into_records().map_while(Result::ok);
        let records = records.map(|fields| Record {
            fields,
            table: self,
        });
        records.filter(|row| row.len() > 1 || row.filled() > 0 || row.rest().starts_with('"'))
    }
}

/// A comma may be a decimal mark, a space may be padding, and a title may hold anything. So the
/// separator is the first of these that stands in the last line, or in most of the first ones.
fn separator_of(text: &str) -> u8 {
    let lines = sample(text);
    let last = text.lines().rfind(|line| !line.trim().is_empty());
    let separates = |&separator: &u8| {
        let holds = |line: &str| match separator == b' ' || line.contains(',') {
            true => line.trim().contains(char::from(separator)),
            false => line.contains(char::from(separator)),
        };
        let is_padding = separator == b'\t' && text.contains(",\t");
        let count = lines.iter().filter(|line| holds(line)).count();
        !is_padding && (2 * count > lines.len() || last.is_some_and(holds))
    };
    b";\t|, ".iter().copied().find(separates).unwrap_or(b',')
}

impl Record<'_> {
    /// The fields, without the spaces around them. Several spaces are one separator.
    pub(super) fn fields(&self) -> impl DoubleEndedIterator<Item = &str> {
        let fields = self.fields.iter().map(str::trim);
        fields.filter(|field| self.table.separator != b' ' || !field.is_empty())
    }

    pub(super) fn first(&self) -> &str {
        self.fields().next().unwrap_or_default()
    }

    pub(super) fn len(&self) -> usize {
        match self.table.separator {
            b' ' => self.fields().count(),
            _ => self.fields.len(),
        }
    }

    /// The number of fields up to the last that is not empty.
    pub(super) fn filled(&self) -> usize {
        self.len() - self.fields().rev().take_while(|f| f.is_empty()).count()
    }

    /// The number of its line, counted from 1. It reads the text up to there.
    pub(super) fn line(&self) -> usize {
        let text = self.table.text;
        1 + text[..text.len() - self.rest().len()].matches('\n').count()
    }

    /// Whether a blank line stands between this row and another.
    pub(super) fn precedes_blank_line(&self) -> bool {
        let mut blanks = self
            .rest()
            .lines()
            .skip(1)
            .map(|line| line.trim().is_empty());
        blanks.next() == Some(true) && blanks.any(|is_blank| !is_blank)
    }

    /// The text from this row on. The reader's position is before the empty lines that it skips.
    pub(super) fn rest(&self) -> &str {
        let read = self.fields.position().map_or(0, |place| place.byte());
        self.table.body[read as usize..].trim_start_matches(['\r', '\n'])
    }
}
