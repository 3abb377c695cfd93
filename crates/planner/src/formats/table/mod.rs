//! Tables: a cost for each cell, as spreadsheets, pandas and NumPy save them.

mod fields;
mod layout;
mod records;

use self::fields::Fields;
use self::layout::Layout;
use self::records::Table;
use super::grid_file::GridFile;
use super::lines::with_line_feeds;
use super::lookup::Lookup;
use super::numbers::{Histogram, Numbers};
use super::options::ReadOptions;
use crate::Argument::{SkipColumns, SkipRows};
use crate::grid::GridBuilder;
use crate::{Invalid, Tile};

impl GridFile {
    /// Reads a table of costs, separated by commas, semicolons, tabs or spaces. Zero, a negative
    /// number, `inf` and an empty cell are wall. A title and labels are left out.
    ///
    /// A table whose commonest number is 0 or -1, or that has one of those and only one other, may
    /// be a mask. It is refused until the legend says what that number means.
    pub fn from_csv(text: &str, options: impl Into<ReadOptions>) -> Result<Self, Invalid> {
        read(&with_line_feeds(text), &options.into(), |_| None)
    }
}

/// Reads a table. `symbols` gives the meanings that the format has for fields other than numbers.
pub(super) fn read(
    text: &str,
    options: &ReadOptions,
    symbols: fn(&str) -> Option<Tile>,
) -> Result<GridFile, Invalid> {
    let table = Table::new(text, options.skip_rows.unwrap_or(0));
    let legend = Lookup::new(&options.legend, &options.places);
    let fields = Fields::new(&table, &legend, symbols, options.decimal);
    let layout = Layout::of(&table, &fields, options)?;
    let mut grid = GridBuilder::new(layout.columns.len(), layout.height)?;
    let records = || table.records().skip(layout.top).take(layout.height);

    let mut histogram = Histogram::default();
    for record in records() {
        for (_, field) in layout.cells(&record) {
            match fields.number(field) {
                Some(number) if !legend.is_place(field) => histogram.add(number, 1),
                _ => histogram.has_empty_cells |= field.is_empty(),
            }
        }
    }
    let numbers = Numbers::of(histogram, &legend)?;
    for (row, record) in records().enumerate() {
        for (column, field) in layout.cells(&record) {
            let tile = match legend.is_place(field) {
                true => legend.locate(field, grid.next_cell()),
                false => fields.meaning(field, &numbers),
            };
            grid.push(tile.map_err(|mut fault| {
                let line = record.line();
                if row == 0 && fields.is_word(field) {
                    fault = fault.with_remedy([SkipRows(line)], "if the line is a header");
                }
                let words = record.fields().filter(|field| fields.is_word(field));
                let is_alone = words.count() == 1;
                if column == layout.columns.start + 1 && is_alone && fields.is_word(field) {
                    fault = fault.with_remedy([SkipColumns(column)], "if the column is an index");
                }
                fault.at(format_args!("line {line}, column {column}"))
            })?);
        }
    }
    GridFile::new(grid.finish(), &legend)
}
