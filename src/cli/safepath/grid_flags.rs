//! The flags that say what a grid file does not say about itself.

use std::ffi::OsString;

use anyhow::Result;
use clap::Args;
use gridwright_app::fault::bad_input;
use gridwright_planner::{Legend, ReadOptions};

/// How the file of `--grid` is read.
#[derive(Args, Default)]
#[command(next_help_heading = "Reading the grid", about = None, long_about = None)]
pub struct GridFlags {
    /// Give a symbol of the grid a cost, or make it wall or free: '~=5', 3=wall, '#0000ff=2.5',
    /// unknown=free, other=wall.
    #[arg(
        long,
        value_name = "SYMBOL=COST",
        global = true,
        allow_hyphen_values = true
    )]
    legend: Vec<String>,
    /// The layer of a Tiled or LDtk file, if it has several.
    #[arg(long, value_name = "NAME", global = true)]
    layer: Option<String>,
    /// The level of an LDtk project, if it has several.
    #[arg(long, value_name = "NAME", global = true)]
    map: Option<String>,
    /// Leave out the first N lines of a table or a picture in text. 0 says that it has no header.
    #[arg(long, value_name = "N", global = true)]
    skip_rows: Option<usize>,
    /// Leave out the first N columns of a table. 0 says that it has no index.
    #[arg(long, value_name = "N", global = true)]
    skip_columns: Option<usize>,
    /// The decimal mark of a table, where 1,250 could be read in two ways.
    #[arg(long, value_name = "point|comma", global = true, value_parser = ReadOptions::decimal_mark)]
    decimal: Option<char>,
}

impl GridFlags {
    /// The options that the flags stand for.
    pub fn options(&self) -> Result<ReadOptions> {
        // Clap drops a global flag's values before the subcommand if there are any after it.
        let is_legend = |word: &OsString| {
            word == "--legend" || word.as_encoded_bytes().starts_with(b"--legend=")
        };
        if std::env::args_os().filter(is_legend).count() > self.legend.len() {
            return Err(bad_input(
                "give every --legend on the same side of the command's name",
            ));
        }
        let mut options = ReadOptions::default();
        options.legend = Legend::from_entries(&self.legend).map_err(bad_input)?;
        (options.skip_rows, options.skip_columns) = (self.skip_rows, self.skip_columns);
        options.decimal = self.decimal;
        (options.layer, options.map) = (self.layer.clone(), self.map.clone());
        Ok(options)
    }
}
