//! The JSON that scripts read.

use std::io::{self, Write};

use gridwright_planner::{CostText, Moves, Plan, Route, Timing};
use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use super::RouteReport;
use crate::map::Units;

/// The answer to a query, as `path --json` and `batch --json` print it.
#[derive(Serialize)]
pub struct PlanJson<'a> {
    status: &'static str,
    #[serde(flatten)]
    route: Option<RouteJson<'a>>,
    #[serde(flatten)]
    explanation: Option<ExplanationJson>,
    /// The tick that a search reached before it gave up.
    #[serde(skip_serializing_if = "Option::is_none")]
    tick: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chokepoints: Option<Vec<[f64; 2]>>,
}

#[derive(Serialize)]
struct RouteJson<'a> {
    cost: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exact: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ticks: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Runs<'a>>,
    end: [f64; 2],
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    escaped: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    seen: Option<&'a [u64]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<Points<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    corners: Option<Vec<[f64; 2]>>,
}

/// Obstacles are numbered from 1.
#[derive(Serialize)]
struct ExplanationJson {
    barrier: Vec<usize>,
    remove: Vec<RemovalJson>,
    /// A smallest set to remove, if no single obstacle will do.
    #[serde(skip_serializing_if = "Option::is_none")]
    remove_together: Option<RemovalSetJson>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    incomplete: bool,
}

#[derive(Serialize)]
struct RemovalJson {
    obstacle: usize,
    cost: f64,
}

#[derive(Serialize)]
struct RemovalSetJson {
    obstacles: Vec<usize>,
    cost: f64,
}

/// A route can take many megabytes, so its runs and its points are written as they are read.
struct Runs<'a>(&'a Route);

impl Serialize for Runs<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self.0)
    }
}

struct Points<'a>(&'a Route, Units);

impl Serialize for Points<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.moves() {
            Moves::Any => serializer.collect_seq(self.1.corners(self.0)),
            _ => serializer.collect_seq(self.0.cells().map(|cell| self.1.point(cell))),
        }
    }
}

impl RouteReport<'_> {
    /// Writes one line of JSON.
    pub fn write_json(self, out: &mut impl Write, with_points: bool) -> io::Result<()> {
        write_json(out, &PlanJson::new(self, with_points))
    }
}

impl<'a> PlanJson<'a> {
    fn new(report: RouteReport<'a>, with_points: bool) -> Self {
        let RouteReport { plan, units, .. } = report;
        // At any angle, the corners are the route.
        let legs = plan.route().filter(|route| route.moves() == Moves::Any);
        let corners = report.corner_points();
        let route = plan.route().map(|route| RouteJson {
            cost: units.cost(route.cost()).0,
            length: corners.as_ref().map(|_| units.cost(route.length()).0),
            exact: legs.map(Route::is_exact),
            steps: legs.is_none().then(|| route.steps()),
            ticks: route.timing().map(|_| route.ticks()),
            seen: route.timing().and_then(Timing::seen),
            path: legs.is_none().then_some(Runs(route)),
            end: (corners.iter().flatten().last().copied()).unwrap_or(units.point(route.end())),
            escaped: route.has_escaped(),
            points: with_points.then_some(Points(route, units)),
            corners,
        });
        let explanation = report.why.map(|why| ExplanationJson {
            barrier: why.barrier.iter().map(|index| index + 1).collect(),
            remove: (why.removals.iter())
                .map(|removal| RemovalJson {
                    obstacle: removal.obstacle + 1,
                    cost: units.cost(removal.cost).0,
                })
                .collect(),
            remove_together: (why.smallest.as_ref().filter(|set| set.obstacles.len() > 1)).map(
                |set| RemovalSetJson {
                    obstacles: set.obstacles.iter().map(|index| index + 1).collect(),
                    cost: units.cost(set.cost).0,
                },
            ),
            incomplete: !why.complete,
        });
        let points = |cells: &[_]| cells.iter().map(|&cell| units.point(cell)).collect();
        Self {
            status: plan.status(),
            route,
            explanation,
            tick: match *plan {
                Plan::Unknown { tick } => Some(tick),
                _ => None,
            },
            chokepoints: report.chokepoints.map(points),
        }
    }
}

/// Writes a value as one line of JSON.
pub fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let mut serializer = serde_json::Serializer::with_formatter(&mut *out, Spaced);
    value.serialize(&mut serializer)?;
    out.write_all(b"\n")
}

/// JSON with a space after each comma and colon, and with numbers written as costs are.
struct Spaced;

impl Formatter for Spaced {
    fn write_f64<W: Write + ?Sized>(&mut self, out: &mut W, number: f64) -> io::Result<()> {
        let sign = if number < 0.0 { "-" } else { "" };
        write!(out, "{sign}{}", CostText(number.abs()))
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}
