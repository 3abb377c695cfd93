//! CSV and TSV: a cost for each cell, as spreadsheets, pandas and NumPy save them.

mod edges;
mod layout;
mod notation;
mod records;

use self::edges::Edges;
use self::layout::Layout;
use self::notation::Notation;
use self::records::Table;
use super::legend::Lookup;
use super::numbers::Numbers;
use super::{GridFile, Legend, Rows, with_line_feeds};
use crate::{Invalid, Tile};

impl GridFile {
    /// Reads a table of costs, separated by commas, semicolons or tabs. Zero, a negative number,
    /// `inf` and an empty cell are wall.
    ///
    /// A title, a header row and an index column are left out, with a warning. Numbers that are
    /// all 0 or 1 are refused unless the legend says which of the two is wall.
    pub fn from_csv(text: &str, legend: &Legend) -> Result<Self, Invalid> {
        let text = with_line_feeds(text);
        let (table, legend) = (Table::new(&text), Lookup::new(legend));
        let layout = Layout::of(&table, &legend)?;
        let mut rows = Rows::new(layout.width, layout.height)?;
        let records = || table.records().skip(layout.skipped_rows);
        let skipped_columns = usize::from(layout.has_index);

        let all = records().flat_map(|record| {
            let fields = record.fields().skip(skipped_columns);
            fields.filter_map(notation::number).collect::<Vec<f64>>()
        });
        let numbers = Numbers::of(all, &legend)?;
        let notation = Notation::of(&table);
        let meaning = |field: &str| match notation.read(field)? {
            Some(number) => numbers.meaning(number),
            None if field.is_empty() => Ok(Tile::Wall),
            None => legend.text(field).ok_or_else(|| notation::no_number(field)),
        };
        let mut edges = Edges::default();
        for record in records() {
            edges.see(record.fields().skip(skipped_columns));
            for (column, field) in (1..).zip(record.fields()).skip(skipped_columns) {
                let place = |cause: Invalid| {
                    cause.at(format_args!("line {}, column {column}", record.line()))
                };
                rows.push(meaning(field).map_err(place)?);
            }
        }
        let warnings = layout
            .warnings()
            .chain(numbers.warning())
            .chain(edges.warnings());
        Ok(Self::new(rows, warnings, &legend))
    }
}
