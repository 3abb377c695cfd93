//! `gridwright safepath path`: one route, or the reason that there is none.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use clap::Args;
use gridwright_app::fault::bad_input;
use gridwright_app::map::report::{self, RouteReport, search_fault};
use gridwright_planner::Plan;
use gridwright_store::replace::FileKind;

use super::flags::{Opened, RouteFlags, takes_standard_output};
use crate::cli::map_printer::{self, RouteFormat, watched};
use crate::output::{self, ForceFlag};

/// Find a cheapest path, or prove that there is none.
///
/// A world file that holds a whole scene supplies whatever the flags leave out.
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright safepath path --world base.json --from -3,-5 --to 7,1 --svg route.svg
  gridwright safepath path --grid level.csv --moves 8 --from 0,0 --to 9,4 --nearest --json
  gridwright safepath path --grid map.yaml --metres --radius 0.2 --moves any --from -2,-0.5 --to 2,0.5 --corners")]
pub struct PathArgs {
    /// Where the agent starts. A place may also be a symbol that occurs once in a text grid.
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<String>,
    /// The objective. With several, the path leads to the cheapest.
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Vec<String>,
    /// A waypoint. The path passes through each, in order.
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    via: Vec<String>,
    #[command(flatten)]
    route: RouteFlags,
    #[command(flatten)]
    format: RouteFormat,
    /// Also draw the world and the path in this file. With -, the answer goes to standard error.
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    force: ForceFlag,
}

impl PathArgs {
    /// The values of the flags that take a place.
    pub fn places(&self) -> Vec<&String> {
        self.from.iter().chain(&self.to).chain(&self.via).collect()
    }

    /// Prints the answer, and draws it if that is wanted.
    pub fn run(self, mut opened: Opened) -> Result<()> {
        self.ask(&mut opened)?;
        let (scene, units) = (&opened.scene, opened.units);
        let picture = opened.picture_file(self.svg.as_deref(), FileKind::Svg, self.force)?;
        let plan = watched("Planning", |watch| scene.plan(watch)).map_err(search_fault)?;
        let plan = plan.expect("the scene has a start and an objective");
        let mut report = RouteReport::new(scene, units, &plan);
        let mut chokepoints = None;
        if report.is_found() && self.format.explain {
            match watched("Explaining", |watch| scene.chokepoints(watch)) {
                Ok(cells) => chokepoints = Some(cells),
                Err(cause) => output::note(format_args!("warning: {}", search_fault(cause))),
            }
        }
        report.chokepoints = chokepoints.as_deref();
        let is_refused = !report.is_found() && !matches!(plan, Plan::Unknown { .. });
        let why = match is_refused && (self.format.explain || self.svg.is_some()) {
            true => watched("Explaining", |_| scene.explain(&AtomicBool::new(false))),
            false => Ok(None),
        };
        let why = why.map_err(search_fault)?;
        if let Some(mut file) = picture {
            file.write(report::picture(scene, units, Some(&plan), why.as_ref()))?;
        }
        let mut out: Box<dyn Write> = match takes_standard_output(self.svg.as_deref()) {
            true => Box::new(BufWriter::new(io::stderr())),
            false => Box::new(output::stdout()),
        };
        map_printer::route(&mut out, report.explained(why.as_ref()), self.format)
    }

    /// The very points of the places that the flags give, and of the file's ends that they leave.
    fn points(&self, Opened { scene, units, .. }: &Opened) -> Vec<[f64; 2]> {
        let kept = scene.place_points();
        // A place that is not written as numbers is at the centre of its cell.
        let given = |text: &String| units.grid_point(text).unwrap_or([f64::INFINITY; 2]);
        let start = self.from.as_ref().map(given).or(kept.first().copied());
        let objectives = &kept[kept.len() - scene.objectives.len()..];
        let others = self.via.iter().chain(&self.to).map(given);
        (start.into_iter().chain(others))
            .chain(objectives.iter().copied().filter(|_| self.to.is_empty()))
            .collect()
    }

    /// Puts this command's question in place of the opened scene's own.
    fn ask(&self, opened: &mut Opened) -> Result<()> {
        self.route.apply(&mut opened.scene);
        // A file's waypoints belong to the route between its own ends.
        if !self.places().is_empty() {
            opened.scene.points = self.points(opened);
            opened.scene.via = opened.cells("--via", &self.via)?;
        }
        opened.set_ends(self.from.as_deref(), &self.to)?;
        let missing = match (opened.scene.start, &opened.scene.objectives[..]) {
            (None, []) => "its ends: add --from X,Y and --to X,Y",
            (None, _) => "a start: add --from X,Y",
            (_, []) => "an objective: add --to X,Y",
            _ => return Ok(()),
        };
        Err(bad_input(format_args!("a path needs {missing}")))
    }
}
