//! `gridwright safepath field`: the cost of reaching every cell.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwright_app::fault::bad_input;
use gridwright_app::map::report::{self, search_fault};
use gridwright_store::replace::FileKind;

use super::flags::{Opened, takes_standard_output};
use crate::cli::map_printer::watched;
use crate::output::{self, ForceFlag, note};

/// Someone at a terminal who asks for a picture does not want more numbers than this as well.
const READABLE_CELLS: u64 = 10_000;

/// Print the cost of reaching every cell, as CSV.
///
/// There is a line for each row of the grid, or of --within. A field is empty where there is no
/// path.
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright safepath field --grid level.csv --from 0,0 --from 9,4 --limit 20
  gridwright safepath field --world base.json --within -20,-20:20,20 --from 0,0 --png heat.png")]
pub struct FieldArgs {
    /// A start. With several, each cell gets the cost from the nearest.
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Vec<String>,
    /// Leave out the cells that cost more than this.
    #[arg(long, value_name = "COST", allow_negative_numbers = true, value_parser = limit)]
    limit: Option<f64>,
    /// Also draw a heat map in this file. With -, no CSV is printed.
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    #[command(flatten)]
    force: ForceFlag,
}

fn limit(text: &str) -> Result<f64, &'static str> {
    let cost = text.trim().parse().ok().filter(|&cost| cost >= 0.0);
    cost.ok_or("a limit is a number from 0 up")
}

impl FieldArgs {
    /// The values of the flags that take a place.
    pub fn places(&self) -> Vec<&String> {
        self.from.iter().collect()
    }

    /// Prints the field, and draws it if that is wanted.
    pub fn run(self, opened: &Opened) -> Result<()> {
        let (mut scene, units) = (opened.scene.clone(), opened.units);
        let mut starts = opened.cells("--from", &self.from)?;
        if starts.is_empty() {
            let missing = || bad_input("a field needs a start: add --from X,Y");
            starts.push(scene.start.ok_or_else(missing)?);
        }
        let picture = opened.picture_file(self.png.as_deref(), FileKind::Png, self.force)?;
        let planner = scene.planner().map_err(bad_input)?;
        let limit = self.limit.map(|cost| units.length(cost));
        let field = watched("Measuring", |watch| {
            planner.distances(&starts, limit, watch)
        });
        let field = field.map_err(search_fault)?;
        for &start in starts.iter().filter(|&&start| field.cost(start).is_none()) {
            scene.start = Some(start);
            let cause = report::blocked_by(&scene, units, start).unwrap_or_default();
            if starts.iter().all(|&start| field.cost(start).is_none()) {
                return Err(bad_input(format_args!(
                    "a field needs an open start. {cause}"
                )));
            }
            note(format_args!("warning: a start is left out. {cause}"));
        }

        if let Some(mut file) = picture {
            file.write(report::heat_map(&field, &planner, units))?;
            let cells = field.bounds().width() * field.bounds().height();
            if takes_standard_output(Some(file.path())) {
                return Ok(());
            } else if io::stdout().is_terminal() && cells > READABLE_CELLS {
                note("The heat map is drawn. To get the numbers too, add > FILE.csv.");
                return Ok(());
            }
        }
        let mut out = output::stdout();
        report::write_csv(&mut out, &field, units)?;
        Ok(out.flush()?)
    }
}
