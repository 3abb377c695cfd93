//! Prints the answers that Safepath's menu and its commands have in common.
//!
//! A pipe gets just the fixed text. A terminal also gets costs, causes, colour and axes.

mod drawing;
mod progress;

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use gridwright_app::map::Units;
use gridwright_app::map::report::{self, DirectionsReport, RouteReport, search_fault};
use gridwright_planner::{Cell, Map, Scene};

pub use self::drawing::Drawing;
use self::progress::quick_explanation;
pub use self::progress::watched;
use crate::output::{self, note, say};

fn on_terminal() -> bool {
    io::stdout().is_terminal()
}

/// How a route is printed.
#[derive(clap::Args, Clone, Copy, Default)]
#[command(about = None, long_about = None)]
pub struct RouteFormat {
    /// Give every cell of the path, one X,Y a line, and one for each tick of a wait.
    #[arg(long)]
    pub points: bool,
    /// Give only the start, the turns and the end, one X,Y a line.
    #[arg(long)]
    pub corners: bool,
    /// Name the obstacles that close the way and those to remove, or a path's chokepoints.
    #[arg(long)]
    pub explain: bool,
    /// Print the answer as JSON.
    #[arg(long)]
    pub json: bool,
}

/// Prints the answer to a scene's question.
pub fn route(out: &mut impl Write, mut report: RouteReport, format: RouteFormat) -> Result<()> {
    report.as_corners = format.corners;
    let notes = report.notes();
    notes.iter().for_each(note);
    let mut causes = match report.why {
        _ if format.explain => report.explanation(),
        _ if format.json || report.is_found() || !on_terminal() => Vec::new(),
        Some(_) => report.causes(0),
        None => (report.explained(quick_explanation(report.scene).as_ref())).causes(0),
    };
    causes.retain(|line| !notes.contains(line));
    if format.json {
        let why = report.why.filter(|_| format.explain);
        report.explained(why).write_json(out, format.points)?;
    } else if format.points || format.corners {
        // Standard output holds only points, so that another program can read them.
        if !report.is_found() {
            note(report.headline());
        }
        causes.iter().for_each(note);
        report.write_points(out)?;
    } else {
        report.write_text(out)?;
        let figures = report.figures().filter(|_| on_terminal());
        for line in figures.iter().chain(&causes) {
            writeln!(out, "{line}")?;
        }
    }
    Ok(out.flush()?)
}

/// Prints the safe directions from a cell.
pub fn directions(scene: &Scene, units: Units, at: Cell, as_json: bool) -> Result<()> {
    let report = DirectionsReport::new(scene, units, at).map_err(search_fault)?;
    let outside = report::outside(scene, units, at).inspect(|line| note(line));
    if as_json {
        return Ok(report::write_json(&mut io::stdout(), &report)?);
    }
    say(report.text())?;
    if on_terminal() && outside.is_none() {
        report.causes.iter().try_for_each(say)?;
    }
    Ok(())
}

/// Prints a map.
pub fn map(map: &Map, units: Units) -> Result<()> {
    if on_terminal() {
        return Drawing::of_map(map).print(units);
    }
    let mut out = output::stdout();
    map.rows().try_for_each(|row| writeln!(out, "{row}"))?;
    Ok(out.flush()?)
}
