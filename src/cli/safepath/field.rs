//! `gridwright safepath field`: the cost of reaching every cell, or of getting from it to a goal.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwright_app::fault::bad_input;
use gridwright_app::map::report::{self, search_fault};
use gridwright_planner::Flow;
use gridwright_store::replace::FileKind;

use super::flags::{Opened, takes_standard_output};
use crate::cli::map_printer::watched;
use crate::output::{self, ForceFlag, note};

/// Someone at a terminal who asks for a picture does not want more numbers than this as well.
const READABLE_CELLS: u64 = 10_000;

/// Print the cost of reaching every cell, or of getting from it to a goal, as CSV.
///
/// There is a line for each row of the grid, or of --within. A field is empty where there is no
/// path.
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright safepath field --grid level.csv --from 0,0 --from 9,4 --limit 20
  gridwright safepath field --grid level.csv --size 2 --to 9,4
  gridwright safepath field --world base.json --within -20,-20:20,20 --from 0,0 --png heat.png")]
pub struct FieldArgs {
    /// A start. With several, each cell gets the cost from the nearest.
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Vec<String>,
    /// A goal, in place of a start. Each cell gets the cost of getting to the nearest.
    #[arg(
        long,
        value_name = "X,Y",
        allow_hyphen_values = true,
        conflicts_with = "from"
    )]
    to: Vec<String>,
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
        self.from.iter().chain(&self.to).collect()
    }

    /// Prints the field, and draws it if that is wanted.
    pub fn run(self, opened: &Opened) -> Result<()> {
        let (mut scene, units) = (opened.scene.clone(), opened.units);
        let (mut sources, end) = match self.to.is_empty() {
            true => (opened.cells("--from", &self.from)?, "start"),
            false => (opened.cells("--to", &self.to)?, "goal"),
        };
        if sources.is_empty() {
            let missing =
                || bad_input("a field needs a start or a goal: add --from X,Y or --to X,Y");
            sources.push(scene.start.ok_or_else(missing)?);
        }
        let picture = opened.picture_file(self.png.as_deref(), FileKind::Png, self.force)?;
        let planner = scene.planner().map_err(bad_input)?;
        let limit = self.limit.map(|cost| units.length(cost));
        let field = watched("Measuring", |watch| {
            if self.to.is_empty() {
                return planner.distances(&sources, limit, watch);
            }
            let goals = Vec::from_iter(sources.iter().map(|&goal| (goal, 0.0)));
            planner.flow(&goals, limit, watch).map(Flow::into_field)
        });
        let field = field.map_err(search_fault)?;
        let is_closed = |source: &_| field.cost(*source).is_none();
        for source in sources.iter().copied().filter(is_closed) {
            scene.start = Some(source);
            let cause = report::blocked_by(&scene, units, source).unwrap_or_default();
            if sources.iter().all(is_closed) {
                return Err(bad_input(format!("a field needs an open {end}. {cause}")));
            }
            note(format_args!("warning: a {end} is left out. {cause}"));
        }

        if let Some(mut file) = picture {
            file.write(report::heat_map(&field, &planner, units))?;
            if takes_standard_output(Some(file.path())) {
                return Ok(());
            } else if io::stdout().is_terminal() && field.bounds().area() > READABLE_CELLS {
                note("The heat map is drawn. To get the numbers too, add > FILE.csv.");
                return Ok(());
            }
        }
        let mut out = output::stdout();
        report::write_csv(&mut out, &field, units)?;
        Ok(out.flush()?)
    }
}
