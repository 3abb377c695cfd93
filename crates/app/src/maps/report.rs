//! Safepath's answers for programs and for the eye: JSON, CSV and pictures.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use gridwright_planner::{
    CostText, DistanceField, Explanation, Heading, HeatMap, Moves, Picture, Plan, Planner, Rect,
    Route, Scene, SearchError,
};
use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use super::{Units, words};
use crate::fault::bad_input;

/// The time that an explanation may take when nobody asked for one.
const UNASKED_TIME: Duration = Duration::from_millis(500);

/// A failed search as an error. It is the user's fault if another question would have an answer.
pub fn search_fault(error: SearchError) -> anyhow::Error {
    match error {
        SearchError::Invalid(_) | SearchError::NeedsBox(_) => bad_input(error),
        _ => error.into(),
    }
}

/// The explanation of a refusal, if it can be found before the user would notice the wait.
pub fn quick_explanation(scene: &Scene) -> Option<Explanation> {
    let cancelled = AtomicBool::new(false);
    let (found, result) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(|| drop(found.send(scene.explain(&cancelled))));
        let explanation = result.recv_timeout(UNASKED_TIME);
        cancelled.store(true, Ordering::Relaxed);
        explanation.ok()?.ok()?
    })
}

/// Refuses a name that promises another format than the picture's own, which is `svg` or `png`.
pub fn check_picture_name(file: &Path, format: &str) -> anyhow::Result<()> {
    const FORMATS: [&str; 12] = [
        "svg", "svgz", "png", "jpg", "jpeg", "gif", "bmp", "webp", "pgm", "tif", "tiff", "pdf",
    ];
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    if extension == format || !FORMATS.iter().any(|&other| extension == other) {
        return Ok(());
    }
    let (kind, right) = (format.to_uppercase(), file.with_extension(format));
    Err(bad_input(format_args!(
        "the picture is {kind}, so name it {}",
        right.display()
    )))
}

/// An SVG picture of a scene, with its plan and the explanation of a refusal if it has them.
pub fn picture(
    scene: &Scene,
    units: Units,
    plan: Option<&Plan>,
    why: Option<&Explanation>,
) -> String {
    let picture = plan.into_iter().fold(in_units(scene, units), Picture::plan);
    why.into_iter().fold(picture, Picture::explanation).to_svg()
}

/// An SVG picture of some cells of a scene.
pub fn map_picture(scene: &Scene, units: Units, window: Rect) -> String {
    in_units(scene, units).window(window).to_svg()
}

fn in_units(scene: &Scene, units: Units) -> Picture<'_> {
    let metres = units.georeference().into_iter();
    metres.fold(Picture::of_scene(scene), Picture::metres)
}

/// A PNG heat map of a distance field.
pub fn heat_map(field: &DistanceField, planner: &Planner, units: Units) -> Vec<u8> {
    let metres = units.georeference().into_iter();
    metres
        .fold(HeatMap::new(field).blocked_for(planner), HeatMap::metres)
        .to_png()
}

/// Writes a distance field as CSV, with an empty field where there is no path.
pub fn write_csv(out: &mut impl Write, field: &DistanceField, units: Units) -> io::Result<()> {
    let width = field.bounds().width();
    for (column, cost) in (1..=width).cycle().zip(field.costs()) {
        match cost.is_finite() {
            true => write!(out, "{}", units.cost(cost))?,
            // Readers of CSV pass over a blank line.
            false if width == 1 => out.write_all(b"\"\"")?,
            false => {}
        }
        out.write_all(if column == width { b"\n" } else { b"," })?;
    }
    Ok(())
}

/// The answer to a query, as `path --json` and `batch --json` print it.
#[derive(Serialize)]
pub struct PathJson<'a> {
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

impl<'a> PathJson<'a> {
    /// A plan's status, with its route and perhaps every point of that.
    pub fn new(plan: &'a Plan, units: Units, with_points: bool) -> Self {
        let route = plan.route().map(|route| RouteJson {
            cost: units.cost(route.cost()).0,
            steps: route.steps(),
            path: route,
            end: units.point(route.end()),
            points: with_points.then_some(Points(route, units)),
        });
        Self {
            status: plan.status(),
            route,
            explanation: None,
        }
    }

    /// Adds the barrier and what to remove.
    pub fn explained(self, why: Option<&Explanation>, units: Units) -> Self {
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
            explanation,
            ..self
        }
    }
}

/// The safe directions from a cell, as `directions --json` prints them.
#[derive(Serialize)]
pub struct DirectionsJson {
    blocked: bool,
    directions: String,
}

impl DirectionsJson {
    /// A blocked cell has no directions.
    pub fn new(safe: Option<&[Heading]>, moves: Moves) -> Self {
        Self {
            blocked: safe.is_none(),
            directions: words::letters(safe.unwrap_or_default(), moves),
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
