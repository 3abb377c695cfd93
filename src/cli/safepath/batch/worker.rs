//! Answers the lines of a batch's jobs.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;
use gridwright_app::fault::bad_input;
use gridwright_app::map::Units;
use gridwright_app::map::report::{self, RouteReport, search_fault};
use gridwright_planner::{
    Cell, Heading, Plan, Planner, Route, RouteQuery, Scene, SearchError, Watch,
};

use super::jobs::Job;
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
    /// The first `.scen` row that is for another map, and the first other cell outside the grid.
    /// A batch warns of each only once.
    pub warnings: [Option<String>; 2],
    pub unreadable: Option<anyhow::Error>,
}

/// What one thread of a batch works with.
#[derive(Clone)]
pub struct Worker {
    scene: Scene,
    units: Units,
    planner: Planner,
    as_json: bool,
    with_points: bool,
}

impl Worker {
    /// It refuses a scene in which no query could be answered.
    pub fn new(opened: Opened, as_json: bool, with_points: bool) -> Result<Self> {
        let Opened { scene, units, .. } = opened;
        let mut planner = scene.planner().map_err(bad_input)?;
        let is_endless = scene.world.grid().is_none() && scene.travel.within.is_none();
        if is_endless && (scene.nearest || scene.travel.margin > 0.0) {
            let any = RouteQuery::new(Cell::default(), Cell::default()).nearest(scene.nearest);
            planner.route(&any).map_err(search_fault)?;
        }
        Ok(Self {
            scene,
            units,
            planner,
            as_json,
            with_points,
        })
    }

    pub fn answer(&mut self, job: Job) -> Answers {
        let (began, mut answers) = (Instant::now(), Answers::default());
        for (number, line) in (job.first_number..).zip(&job.lines) {
            let Some(query) = query::read(line, self.units).transpose() else {
                continue;
            };
            let plan = query.map_err(SearchError::from).and_then(|query| {
                let plan = self.plan(query.ends, job.lines_left)?;
                self.warn(&query, &plan, number, &mut answers.warnings);
                Ok(plan)
            });
            let written = match plan {
                Ok(plan) => self.write_plan(&plan, &mut answers.text),
                Err(cause) => {
                    let is_bad =
                        matches!(cause, SearchError::Invalid(_) | SearchError::NeedsBox(_));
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

    fn plan(&mut self, [from, to]: [Cell; 2], left: Option<usize>) -> Result<Plan, SearchError> {
        self.planner.prepare_as_it_pays(left, Watch::default())?;
        let query = RouteQuery::new(from, to).nearest(self.scene.nearest);
        (self.planner).route(&query.fewest_turns(self.scene.fewest_turns))
    }

    fn warn(&self, query: &Query, plan: &Plan, number: usize, warnings: &mut [Option<String>; 2]) {
        let [other_map, outside] = warnings;
        let grid = self.scene.world.grid().map(|grid| grid.bounds());
        let grid_size = grid.map(|grid| [grid.width(), grid.height()]);
        if let Some([width, height]) = query.map_size.filter(|&size| Some(size) != grid_size) {
            other_map.get_or_insert_with(|| {
                let but = match grid_size {
                    Some([width, height]) => format!("the grid is {width} by {height}"),
                    None => "there is no grid: give the map with --grid".to_owned(),
                };
                format!(
                    "warning: line {number} is for a map of {width} by {height} cells, but {but}."
                )
            });
        } else if outside.is_none() && !matches!(plan, Plan::Found(_)) {
            let cause = |cell: Cell| report::outside(&self.scene, self.units, cell);
            *outside = query.ends.into_iter().find_map(cause).map(|cause| {
                format!("warning: line {number}: {cause} Later cells outside get no warning.")
            });
        }
    }

    fn write_status(&self, status: &str, text: &mut Vec<u8>) -> io::Result<()> {
        match self.as_json {
            true => writeln!(text, r#"{{"status": "{status}"}}"#),
            false => writeln!(text, "{status}"),
        }
    }

    fn write_plan(&self, plan: &Plan, text: &mut Vec<u8>) -> io::Result<()> {
        if self.as_json {
            return RouteReport::new(&self.scene, self.units, plan)
                .write_json(text, self.with_points);
        }
        let Some(route) = plan.route() else {
            return self.write_status(plan.status(), text);
        };
        if let Plan::Nearest(_) = plan {
            write!(text, "{} ", plan.status())?;
        }
        write!(text, "{}", self.units.cost(route.cost()))?;
        text.extend((route.steps() > 0).then_some(b' '));
        write_runs(route, text);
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
