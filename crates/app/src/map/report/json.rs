//! The JSON that scripts read.

use std::io::{self, Write};

use gridwright_planner::{CostText, Explanation, Plan, Route};
use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use crate::map::Units;

/// The answer to a query, as `path --json` and `batch --json` print it.
#[derive(Serialize)]
pub struct PlanJson<'a> {
    status: &'static str,
    #[serde(flatten)]
    route: Option<RouteJson<'a>>,
    #[serde(flatten)]
    explanation: Option<ExplanationJson>,
}

#[derive(Serialize)]
struct RouteJson<'a> {
    cost: f64,
    steps: u64,
    #[serde(serialize_with = "as_text")]
    path: &'a Route,
    end: [f64; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<Points<'a>>,
}

/// Obstacles are numbered from 1.
#[derive(Serialize)]
struct ExplanationJson {
    barrier: Vec<usize>,
    remove: Vec<RemovalJson>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    incomplete: bool,
}

#[derive(Serialize)]
struct RemovalJson {
    obstacle: usize,
    cost: f64,
}

/// A route can take many megabytes, so its runs and its points are written as they are read.
fn as_text<S: Serializer>(route: &&Route, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(route)
}

struct Points<'a>(&'a Route, Units);

impl Serialize for Points<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.cells().map(|cell| self.1.point(cell)))
    }
}

impl<'a> PlanJson<'a> {
    pub fn new(plan: &'a Plan, why: Option<&Explanation>, units: Units, with_points: bool) -> Self {
        let route = plan.route().map(|route| RouteJson {
            cost: units.cost(route.cost()).0,
            steps: route.steps(),
            path: route,
            end: units.point(route.end()),
            points: with_points.then_some(Points(route, units)),
        });
        let explanation = why.map(|why| ExplanationJson {
            barrier: why.barrier.iter().map(|index| index + 1).collect(),
            remove: (why.removals.iter())
                .map(|removal| RemovalJson {
                    obstacle: removal.obstacle + 1,
                    cost: units.cost(removal.cost).0,
                })
                .collect(),
            incomplete: !why.complete,
        });
        Self {
            status: plan.status(),
            route,
            explanation,
        }
    }
}

/// Writes a value as one line of JSON.
pub fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(
        &mut *out, Spaced,
    ))?;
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
