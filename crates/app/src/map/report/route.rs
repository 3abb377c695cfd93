//! The answer to a scene's question.

use std::io::{self, Write};

use gridwright_planner::{Cell, Explanation, Heading, Moves, Plan, Route, Scene, Timing};

use super::causes::{self, COMPROMISED, blocked_by, outside};
use crate::map::Units;
use crate::map::words::list;
use crate::words::count;

/// A longer route is written as runs.
const SPELLED_OUT_LIMIT: u64 = 100_000;

/// The most runs of a route that a summary shows.
const RUNS_SHOWN: usize = 12;

/// The most blocked objectives that are named.
const PLACES_NAMED: usize = 4;

/// A plan, with all that it takes to tell a person or a program of it.
#[derive(Clone, Copy)]
pub struct RouteReport<'a> {
    /// The world and the question.
    pub scene: &'a Scene,
    /// What places and costs are given in.
    pub units: Units,
    /// The answer.
    pub plan: &'a Plan,
    /// Why the objective is not reached, if that has been worked out.
    pub why: Option<&'a Explanation>,
    /// The cells that every way passes through, if they have been worked out.
    pub chokepoints: Option<&'a [Cell]>,
    /// Whether the route is given by its start, its turns and its end, as one at any angle always is.
    pub as_corners: bool,
}

impl<'a> RouteReport<'a> {
    /// A report without an explanation.
    pub fn new(scene: &'a Scene, units: Units, plan: &'a Plan) -> Self {
        Self {
            scene,
            units,
            plan,
            why: None,
            chokepoints: None,
            as_corners: false,
        }
    }

    /// The same, with an explanation.
    pub fn explained(self, why: Option<&'a Explanation>) -> Self {
        Self { why, ..self }
    }

    /// Whether the route reaches an objective.
    pub fn is_found(self) -> bool {
        matches!(self.plan, Plan::Found(_))
    }

    /// The first line of the answer.
    pub fn headline(self) -> &'static str {
        match self.plan {
            Plan::StartBlocked => COMPROMISED,
            Plan::Found(route) if route.length() == 0.0 => {
                "Agent, you are already at the objective."
            }
            Plan::Found(_) => "The following path will take you to the objective:",
            Plan::Nearest(route) if route.length() == 0.0 => {
                "The objective cannot be reached, and you are already as near as you can get."
            }
            Plan::Nearest(_) => {
                "The objective cannot be reached. The following path will take you nearest to it:"
            }
            Plan::WaypointBlocked(_) => {
                "A waypoint is blocked by an obstacle and cannot be reached."
            }
            Plan::ObjectiveBlocked => {
                "The objective is blocked by an obstacle and cannot be reached."
            }
            Plan::Unknown { .. } => {
                "The search found no safe path, and no proof that there is none."
            }
            _ => "There is no safe path to the objective.",
        }
    }

    /// Writes the headline, and then a letter for each step. A route that is very long or may go
    /// diagonally is written as runs.
    pub fn write_text(self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}", self.headline())?;
        if let Plan::Unknown { tick } = self.plan {
            writeln!(out, "It stopped at its limit of work, at tick {tick}.")?;
        }
        match (self.walked(), self.corners()) {
            (None, _) => {}
            (_, Some(corners)) => writeln!(out, "{}", corners.join(" "))?,
            (Some(route), None) => write_steps(out, route)?,
        }
        let timing = self.plan.route().and_then(Route::timing);
        match timing.and_then(Timing::seen) {
            None => Ok(()),
            Some([]) => writeln!(out, "The agent is never in view."),
            Some([tick]) => writeln!(out, "The agent is in view at tick {tick}."),
            Some(ticks) => {
                let ticks = list(&Vec::from_iter(ticks.iter().map(u64::to_string)));
                writeln!(out, "The agent is in view at ticks {ticks}.")
            }
        }
    }

    /// Writes each place of the route on a line of its own, and nothing if there is no route.
    pub fn write_points(self, out: &mut impl Write) -> io::Result<()> {
        if let Some(corners) = self.corners() {
            return writeln!(out, "{}", corners.join("\n"));
        }
        let mut cells = self.plan.route().into_iter().flat_map(Route::cells);
        cells.try_for_each(|cell| writeln!(out, "{}", self.units.place(cell)))
    }

    /// The start, the turns and the end as `X,Y`, if the route is given by those.
    pub fn corners(self) -> Option<Vec<String>> {
        let corners = self.corner_points()?.into_iter();
        Some(corners.map(|[x, y]| format!("{x},{y}")).collect())
    }

    pub(super) fn corner_points(self) -> Option<Vec<[f64; 2]>> {
        let route = self.plan.route()?;
        (self.as_corners || route.moves() == Moves::Any).then(|| self.units.corners(route))
    }

    /// What the route costs, and where it ends if that is not simply the objective.
    pub fn figures(self) -> Option<String> {
        let (route, units) = (self.walked()?, self.units);
        let cost = units.cost(route.cost());
        let steps = match route.moves() {
            Moves::Any => count(route.turns() + 1, "leg"),
            _ => count(route.steps() as usize, "step"),
        };
        let waits = match route.ticks() - route.steps() {
            0 => String::new(),
            ticks => format!(" and {} of waiting", count(ticks as usize, "tick")),
        };
        let line = format!("Cost: {cost}{}, in {steps}{waits}.", units.suffix());
        Some(match self.scene.objectives == [route.end()] {
            true => line,
            false => format!("{line} It ends at {}.", units.place(route.end())),
        })
    }

    /// The answer in the few words that fit under a map.
    pub fn summary(self) -> String {
        let Some(route) = self.walked() else {
            return self.headline().to_owned();
        };
        if !self.is_found() {
            let end = self.units.place(route.end());
            return format!(
                "The objective cannot be reached. The path ends nearest to it, at {end}."
            );
        }
        let (cost, unit) = (self.units.cost(route.cost()), self.units.suffix());
        if route.moves() == Moves::Any {
            let legs = count(route.turns() + 1, "leg");
            return format!("Path, at cost {cost}{unit}, in {legs}.");
        }
        let run = |(_, way, ticks)| format!(" {ticks}{}", letters(way));
        let runs: String = route.actions().take(RUNS_SHOWN).map(run).collect();
        let more = route.actions().nth(RUNS_SHOWN).map_or("", |_| " …");
        format!("Path, at cost {cost}{unit}:{runs}{more}")
    }

    /// What the answer leaves out, and a script's author should hear of: which places are outside
    /// the grid, and which waypoint is blocked.
    pub fn notes(self) -> Vec<String> {
        let Self { scene, units, .. } = self;
        let outside = |cell| outside(scene, units, cell);
        let mut lines = Vec::from_iter(scene.places().filter_map(outside));
        if matches!(self.plan, Plan::WaypointBlocked(_)) && lines.is_empty() {
            lines = self.blocked_places();
        }
        lines
    }

    /// A few sentences on why the objective is not reached. They advise the removal at the index
    /// `chosen` of [`Explanation::removals`].
    pub fn causes(self, chosen: usize) -> Vec<String> {
        let mut lines = self.blocked_places();
        match self.why {
            Some(why) if lines.is_empty() => {
                lines = causes::gist(self.scene, self.units, why, chosen)
            }
            Some(why) => lines.extend(causes::removal(self.scene, self.units, why, chosen)),
            None => {}
        }
        lines
    }

    /// Every cause and every remedy that is known, one a line.
    pub fn explanation(self) -> Vec<String> {
        let mut lines = self.blocked_places();
        if let Some(why) = self.why
            && (lines.is_empty() || !why.barrier.is_empty())
        {
            lines.extend(causes::in_full(self.scene, self.units, why));
        }
        lines.extend(self.chokepoints.map(|cells| {
            let places = Vec::from_iter(cells.iter().map(|&cell| self.units.place(cell))).join(" ");
            match cells {
                [] => "There is no chokepoint.".to_owned(),
                _ => format!("Every way passes through these chokepoints: {places}"),
            }
        }));
        lines
    }

    /// The route, if it has any steps.
    fn walked(self) -> Option<&'a Route> {
        self.plan.route().filter(|route| route.length() > 0.0)
    }

    /// Lines that name what blocks the start, a waypoint or the objectives, if that is the refusal.
    fn blocked_places(self) -> Vec<String> {
        let (cells, label) = match self.plan {
            Plan::StartBlocked => (self.scene.start.as_slice(), ""),
            Plan::WaypointBlocked(cell) => (std::slice::from_ref(cell), "The waypoint "),
            Plan::ObjectiveBlocked | Plan::Nearest(_) => (&self.scene.objectives[..], ""),
            _ => return Vec::new(),
        };
        let line = |&cell| {
            let labelled = || Some(label.to_owned() + &blocked_by(self.scene, self.units, cell)?);
            outside(self.scene, self.units, cell).or_else(labelled)
        };
        cells.iter().take(PLACES_NAMED).filter_map(line).collect()
    }
}

fn write_steps(out: &mut impl Write, route: &Route) -> io::Result<()> {
    if route.ticks() > SPELLED_OUT_LIMIT || route.moves() != Moves::Four {
        return writeln!(out, "{route}");
    }
    for (_, heading, ticks) in route.actions() {
        write!(out, "{}", letters(heading).repeat(ticks as usize))?;
    }
    writeln!(out)
}

/// The letters of a step, or `H` for a wait.
fn letters(heading: Option<Heading>) -> &'static str {
    heading.map_or("H", Heading::letters)
}
