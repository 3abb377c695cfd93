//! The connected regions of a surface, found by joining the runs of open cells in adjacent rows.

use std::cmp::Reverse;
use std::ops::Range;

use super::surface::{BLOCKED, Surface};
use crate::{Cell, Heading, Rect, SearchError, Watch};

/// Open cells in a row, as positions.
#[derive(Clone, Copy)]
struct Run {
    start: u32,
    end: u32,
    /// The index of an earlier run of its region, and in the end of that region's first.
    region: u32,
}

/// Tells which open cells can be reached from each other.
pub(crate) struct Regions {
    runs: Vec<Run>,
}

impl Regions {
    pub(crate) fn new(surface: &Surface, watch: Watch<'_>) -> Result<Self, SearchError> {
        let (mut regions, stride) = (Self { runs: Vec::new() }, surface.stride());
        let mut above = 0..0;
        for row in (stride..surface.len() - stride).step_by(stride) {
            watch.check_cancelled()?;
            let (first, mut end) = (regions.runs.len(), row);
            let is_open = |position: &usize| surface.ground(*position) != BLOCKED;
            while let Some(start) = (end..row + stride).find(is_open) {
                end = (start..)
                    .find(|at| !is_open(at))
                    .expect("the border is blocked");
                regions.add(surface, start..end, &mut above);
            }
            above = first..regions.runs.len();
        }
        for index in 0..regions.runs.len() {
            regions.runs[index].region = regions.runs[regions.runs[index].region as usize].region;
        }
        Ok(regions)
    }

    /// Whether a way leads between two open cells.
    pub(crate) fn joins(&self, surface: &Surface, one: Cell, other: Cell) -> bool {
        self.region(surface, one) == self.region(surface, other)
    }

    /// A cell of the region that has the most cells, and the box around it. Some cell must be open.
    pub(crate) fn largest(&self, surface: &Surface) -> (Cell, Rect) {
        let mut sizes = vec![0; self.runs.len()];
        (self.runs.iter()).for_each(|run| sizes[run.region as usize] += run.end - run.start);
        let region = (0..sizes.len())
            .min_by_key(|&index| Reverse(sizes[index]))
            .unwrap_or(0);
        let cell = |position: u32| surface.cell(position as usize);
        let first = cell(self.runs[region].start);
        let runs = self.runs.iter().filter(|run| run.region as usize == region);
        let boxes = runs.map(|run| Rect::spanning(cell(run.start), cell(run.end - 1)));
        (first, boxes.fold(first.into(), Rect::union))
    }

    /// The cells that can be reached from the open `start` and are closest in a straight line to
    /// any of the objectives, in order.
    pub(crate) fn closest(
        &self,
        surface: &Surface,
        start: Cell,
        objectives: &[Cell],
        watch: Watch<'_>,
    ) -> Result<Vec<Cell>, SearchError> {
        let (region, window) = (self.region(surface, start), surface.window());
        let runs = Vec::from_iter(self.runs.iter().filter(|run| run.region == region));
        let [top, bottom] = [0, runs.len() - 1].map(|at| surface.cell(runs[at].start as usize).y);
        let (mut least, mut closest) = (i64::MAX, Vec::new());
        for &objective in objectives {
            watch.check_cancelled()?;
            let (x, middle) = (window.nearest(objective).x, objective.y.clamp(top, bottom));
            for (first, south) in [(middle, 1), (middle - 1, -1)] {
                let mut y = first;
                while (top..=bottom).contains(&y) && (y - objective.y).pow(2) <= least {
                    let position = surface.position(Cell::new(x, y)) as u32;
                    let after = runs.partition_point(|run| run.start <= position);
                    for run in &runs[after.saturating_sub(1)..runs.len().min(after + 1)] {
                        let cell = surface.cell(position.clamp(run.start, run.end - 1) as usize);
                        let squared = (cell.x - objective.x).pow(2) + (cell.y - objective.y).pow(2);
                        if squared < least {
                            least = squared;
                            closest.clear();
                        }
                        closest.extend((squared == least).then_some(cell));
                    }
                    y += south;
                }
            }
        }
        closest.sort_unstable();
        closest.dedup();
        Ok(closest)
    }

    fn region(&self, surface: &Surface, cell: Cell) -> u32 {
        let position = surface.position(cell) as u32;
        self.runs[self.runs.partition_point(|run| run.end <= position)].region
    }

    /// Adds a run, and joins it to those of the row above, of which it drops the ones to its left.
    fn add(&mut self, surface: &Surface, run: Range<usize>, above: &mut Range<usize>) {
        let index = self.runs.len();
        self.runs.push(Run {
            start: run.start as u32,
            end: run.end as u32,
            region: index as u32,
        });
        let north = |position: usize| position - surface.stride();
        let diagonal = |from: usize, heading: Heading| {
            surface.moves().headings().contains(&heading) && surface.step(from, heading).is_some()
        };
        let left = north(run.start) - usize::from(diagonal(run.start, Heading::NorthWest));
        let right = north(run.end) + usize::from(diagonal(run.end - 1, Heading::NorthEast));
        for other in above.clone() {
            if self.runs[other].start as usize >= right {
                break;
            } else if self.runs[other].end as usize > left {
                let [one, other] = [index, other].map(|run| self.root(run));
                self.runs[one.max(other)].region = one.min(other) as u32;
            } else {
                above.start += 1;
            }
        }
    }

    /// The first run of a region so far. The way there is halved for the next time.
    fn root(&mut self, mut run: usize) -> usize {
        while self.runs[run].region as usize != run {
            self.runs[run].region = self.runs[self.runs[run].region as usize].region;
            run = self.runs[run].region as usize;
        }
        run
    }
}
