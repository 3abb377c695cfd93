//! Answers the lines of a batch's jobs.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;
use gridwright_app::fault::{BadInput, bad_input};
use gridwright_app::map::Units;
use gridwright_app::map::report::{self, RouteReport, search_fault};
use gridwright_planner::{Cell, Heading, Moves, Plan, Planner, Route, RouteQuery, Scene, Watch};

use super::jobs::Job;
use super::scenario::ExpectedMap;
use crate::cli::map_printer::RouteFormat;
use crate::cli::safepath::flags::Opened;
use crate::cli::safepath::query::{self, Query};

/// What is to be printed for a job.
#[derive(Default)]
pub struct Answers {
    pub text: Vec<u8>,
    pub queries: usize,
    pub bad_lines: usize,
    /// The cause for each line that has no answer.
    pub complaints: Vec<String>,
    /// The first cell that is outside the grid. A batch warns of that only once.
    pub warning: Option<String>,
    pub unreadable: Option<anyhow::Error>,
}

/// What one thread of a batch works with.
#[derive(Clone)]
pub struct Worker {
    scene: Scene,
    units: Units,
    planner: Planner,
    /// The planner for `.scen` rows, if they move in another way.
    scenario_planner: Option<Planner>,
    expected_map: ExpectedMap,
    format: RouteFormat,
}

impl Worker {
    /// It refuses a scene in which no query could be answered.
    pub fn new(opened: Opened, expected_map: ExpectedMap, format: RouteFormat) -> Result<Self> {
        let Opened { scene, units, .. } = opened;
        // The lengths in a `.scen` file are for eight moves.
        let implies_moves = !opened.is_moves_given && scene.travel.moves == Moves::Four;
        let eight_way =
            || Planner::with_travel(&scene.world, scene.travel.with_moves(Moves::Eight));
        let scenario_planner = implies_moves
            .then(eight_way)
            .transpose()
            .map_err(bad_input)?;
        let mut planner = scene.planner().map_err(bad_input)?;
        // A search for the place that one is at is quick, and is refused for what any other would be.
        let is_endless = scene.world.grid().is_none() && scene.travel.within.is_none();
        if scene.world.needs_box()
            || scene.travel.moves == Moves::Any && scene.fewest_turns
            || is_endless && (scene.nearest || scene.travel != scene.travel.as_point())
        {
            let any = scene.with_options(RouteQuery::new(Cell::default(), Cell::default()));
            planner.route(&any).map_err(search_fault)?;
        }
        Ok(Self {
            scene,
            units,
            planner,
            scenario_planner,
            expected_map,
            format,
        })
    }

    pub fn answer(&mut self, job: Job) -> Answers {
        let (began, mut answers) = (Instant::now(), Answers::default());
        for (number, line) in (job.first_number..).zip(&job.lines) {
            let Some(query) = query::read(line, self.units).transpose() else {
                continue;
            };
            let plan = query.map_err(bad_input).and_then(|query| {
                let plan = self.plan(&query, job.lines_left)?;
                if answers.warning.is_none() && !matches!(plan, Plan::Found(_)) {
                    answers.warning = self.outside_warning(query.ends, number);
                }
                Ok(plan)
            });
            let written = match plan {
                Ok(plan) => self.write_plan(&plan, &mut answers.text),
                Err(cause) => {
                    let is_bad = cause.is::<BadInput>();
                    answers.complaints.push(format!("line {number}: {cause}"));
                    answers.bad_lines += usize::from(is_bad);
                    self.write_status(if is_bad { "invalid" } else { "failed" }, &mut answers.text)
                }
            };
            written.expect("memory takes any text");
            answers.queries += 1;
        }
        job.took(began.elapsed());
        answers.unreadable = job.unreadable;
        answers
    }

    fn plan(&mut self, query: &Query<'_>, left: Option<usize>) -> Result<Plan> {
        let mut planner = &mut self.planner;
        if let Some(map) = &query.map {
            self.expected_map.check(map)?;
            planner = self.scenario_planner.as_mut().unwrap_or(planner);
        }
        let [from, to] = query.ends;
        let points = query.points.as_slice().as_flattened();
        let query = self
            .scene
            .with_options(RouteQuery::new(from, to).points(points));
        let plan = (planner.prepare_as_it_pays(left, Watch::default()))
            .and_then(|_| planner.route(&query));
        plan.map_err(search_fault)
    }

    fn outside_warning(&self, ends: [Cell; 2], number: usize) -> Option<String> {
        let outside = |cell: Cell| report::outside(&self.scene, self.units, cell);
        let cause = ends.into_iter().find_map(outside)?;
        Some(format!(
            "warning: line {number}: {cause} Later cells outside get no warning."
        ))
    }

    fn write_status(&self, status: &str, text: &mut Vec<u8>) -> io::Result<()> {
        match self.format.json {
            true => writeln!(text, r#"{{"status": "{status}"}}"#),
            false => writeln!(text, "{status}"),
        }
    }

    fn write_plan(&self, plan: &Plan, text: &mut Vec<u8>) -> io::Result<()> {
        let mut report = RouteReport::new(&self.scene, self.units, plan);
        report.as_corners = self.format.corners;
        if self.format.json {
            return report.write_json(text, self.format.points);
        }
        let Some(route) = plan.route() else {
            return self.write_status(plan.status(), text);
        };
        if let Plan::Nearest(_) = plan {
            write!(text, "{} ", plan.status())?;
        }
        write!(text, "{}", self.units.cost(route.cost()))?;
        if let Some(corners) = report.corners() {
            return writeln!(text, " {}", corners.join(" "));
        }
        text.extend((route.steps() > 0).then_some(b' '));
        match route.timing() {
            Some(_) => write!(text, "{route}")?,
            None => write_runs(route, text),
        }
        text.write_all(b"\n")
    }
}

/// Writes what the route's `Display` does, which would take longer than a search on a grid. A run
/// of under 100 steps is put together in four bytes, so that its length takes no branch.
fn write_runs(route: &Route, text: &mut Vec<u8>) {
    const LONGEST_RUN: usize = 12;
    let letters = Heading::ALL.map(|heading| {
        let letters = heading.letters().as_bytes();
        let bytes = [0, 0, letters[0], letters[letters.len() - 1]];
        (u32::from_le_bytes(bytes), letters.len())
    });
    let mut end = text.len();
    text.resize(end + LONGEST_RUN * route.runs().len(), 0);
    let room = text.as_mut_slice();
    for (heading, steps) in route.runs() {
        let mut rest = steps;
        if steps >= 100 {
            let mut buffer = itoa::Buffer::new();
            let hundreds = buffer.format(steps / 100).as_bytes();
            room[end..][..hundreds.len()].copy_from_slice(hundreds);
            (end, rest) = (end + hundreds.len(), steps % 100);
        }
        let ((letters, length), skipped) = (letters[heading as usize], usize::from(steps < 10));
        let digits = u32::from_le_bytes(*b"00\0\0") + rest / 10 + ((rest % 10) << 8);
        room[end..end + 4].copy_from_slice(&((letters | digits) >> (8 * skipped)).to_le_bytes());
        end += 2 - skipped + length;
    }
    text.truncate(end);
}
