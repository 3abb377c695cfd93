//! Prints the answers that the menu and the commands for scripts have in common.
//!
//! A pipe gets just the fixed text. A terminal also gets costs, causes, colour and axes.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use gridwright_app::maps::report::{self, search_fault};
use gridwright_app::maps::{Units, words};
use gridwright_planner::{Cell, Direction, Heading, Map, Plan, Scene};

use super::drawing::Drawing;
use crate::output::{self, note, say};

fn on_terminal() -> bool {
    io::stdout().is_terminal()
}

/// Says on standard error which of these cells are outside the grid, and gives those lines.
pub fn note_outside(
    scene: &Scene,
    units: Units,
    cells: impl IntoIterator<Item = Cell>,
) -> Vec<String> {
    let lines = cells
        .into_iter()
        .filter_map(|cell| words::outside(scene, units, cell));
    lines.inspect(|line| note(line)).collect()
}

/// Says on standard error what a plan's answer leaves out, and gives those lines: which places are
/// outside the grid, and which waypoint is blocked.
pub fn note_places(scene: &Scene, units: Units, plan: &Plan) -> Vec<String> {
    let mut noted = note_outside(scene, units, scene.places());
    if let Plan::WaypointBlocked(waypoint) = *plan
        && let Some(line) =
            words::blocked_by(scene, units, waypoint).filter(|line| !noted.contains(line))
    {
        note(format_args!("The waypoint {line}"));
        noted.push(line);
    }
    noted
}

/// Prints the answer to a scene's question. A terminal gets the causes of a refusal too.
pub fn path(scene: &Scene, units: Units, plan: &Plan) -> Result<()> {
    let noted = note_places(scene, units, plan);
    route(&mut output::stdout(), scene, units, plan)?;
    if on_terminal() && !matches!(plan, Plan::Found(_)) {
        let causes = words::causes(
            scene,
            units,
            plan,
            report::quick_explanation(scene).as_ref(),
        );
        causes
            .iter()
            .filter(|line| !noted.contains(line))
            .try_for_each(say)?;
    }
    Ok(())
}

/// Writes a plan's headline and its steps.
pub fn route(out: &mut impl Write, scene: &Scene, units: Units, plan: &Plan) -> io::Result<()> {
    writeln!(out, "{}", words::headline(plan))?;
    if let Some(route) = plan.route().filter(|route| route.steps() > 0) {
        writeln!(out, "{}", words::Steps(route))?;
        if on_terminal() {
            let lines = [
                Some(words::cost(route, units)),
                words::end(scene, units, route),
            ];
            writeln!(
                out,
                "{}",
                Vec::from_iter(lines.into_iter().flatten()).join(" ")
            )?;
        }
    }
    out.flush()
}

/// The safe directions from a cell, unless it is blocked.
pub fn safe_headings(scene: &Scene, at: Cell) -> Result<Option<Vec<Heading>>> {
    let headings = scene
        .planner()
        .map_err(Into::into)
        .and_then(|planner| planner.headings(at));
    headings.map_err(search_fault)
}

/// Prints the safe directions from a cell.
pub fn directions(scene: &Scene, units: Units, at: Cell) -> Result<()> {
    let safe = safe_headings(scene, at)?;
    let noted = note_outside(scene, units, [at]);
    say(words::directions(safe.as_deref(), scene.travel.moves))?;
    let refused = match safe.as_deref() {
        _ if !on_terminal() || !noted.is_empty() => Vec::new(),
        None => vec![at],
        Some([]) => Direction::ALL.map(|way| at.moved(way, 1)).into(),
        Some(_) => Vec::new(),
    };
    let mut from_here = scene.clone();
    from_here.start = Some(at);
    refused
        .into_iter()
        .filter_map(|cell| words::blocked_by(&from_here, units, cell))
        .try_for_each(say)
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
