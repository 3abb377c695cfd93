//! An overlay graph for levels of rooms, as in customizable route planning (Delling, Goldberg, Pajor
//! and Werneck, 2011).
//!
//! Rows and columns that are mostly wall cut the surface into blocks, and their open cells are the
//! *portals*. Each block stores the weight from each of its cells to each of its portals, so a query
//! searches only portals, and a change is repaired in the blocks that it touches.

use std::iter::once;
use std::ops::RangeInclusive;

use super::a_star::{AStar, Target};
use super::bucket_queue::BucketQueue;
use super::dijkstra::cell_work;
use crate::search::bits::ones;
use crate::search::preprocessing::{Budget, Interrupted};
use crate::search::surface::{BLOCKED, Scale, Surface};
use crate::{Cell, Heading, Rect, Route, SearchError, Watch};

/// How far apart two cuts may be.
const SPACING: RangeInclusive<usize> = 8..=40;

/// The most portals that a cell's block may have on average, and the most weights in all blocks,
/// which then take 128 MB.
const PORTAL_LIMIT: usize = 32;
const WEIGHT_LIMIT: usize = 16_000_000;

/// The cheap steps in a bucket of the queue. The portals of one doorway then mostly share a bucket.
const BUCKET_STEPS: f64 = 2.0;

const EXPANDED: u32 = u32::MAX;
const NO_BLOCK: usize = EXPANDED as usize - 1;

#[derive(Clone)]
pub(crate) struct Overlay {
    scale: Scale,
    /// The cuts of the columns, and of the rows.
    axes: [Cuts; 2],
    /// Row by row. One that must be worked out again is `None`.
    blocks: Vec<Option<Block>>,
}

/// The columns or the rows that divide a surface, from its first border to its last.
#[derive(Clone)]
struct Cuts {
    lines: Vec<usize>,
    /// For each column or row, the first and the last strip between two cuts that holds it.
    strips: Vec<[u32; 2]>,
}

/// The cells between four cuts, and on them.
#[derive(Clone)]
struct Block {
    /// Their positions, in order.
    portals: Vec<u32>,
    /// For each cell, the weight from it to each portal within the block.
    weights: Vec<f64>,
    /// For each portal, the weight to it from each portal.
    arrivals: Vec<f64>,
}

/// The columns and the rows of a block. As a target, it keeps a search within them.
struct Area {
    columns: RangeInclusive<usize>,
    rows: RangeInclusive<usize>,
    stride: usize,
}

/// Tables that one thread reuses.
#[derive(Default)]
pub(super) struct PortalSearch {
    /// The weight from each portal to the objective, by position.
    labels: Vec<f64>,
    reached: Vec<u32>,
    /// The block through which each portal was last reached, until it is expanded.
    through: Vec<u32>,
    queue: BucketQueue,
    batch: Vec<u32>,
}

impl Overlay {
    /// Goes on working out the blocks. It is too costly where there are many portals, and where
    /// sums are not exact, so that ties could fall otherwise than in the search over cells.
    pub(crate) fn complete(
        surface: &Surface,
        partial: &mut Option<Self>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Interrupted> {
        if partial
            .as_ref()
            .is_none_or(|own| own.scale != surface.scale())
        {
            *partial = Self::without_blocks(surface);
        }
        let own = partial.as_mut().ok_or(Interrupted::TooCostly)?;
        let mut search = AStar::default();
        for index in 0..own.blocks.len() {
            if own.blocks[index].is_some() {
                continue;
            }
            budget.pause_if_due()?;
            let area = own.area(surface, index);
            let portals = Vec::from_iter(area.portals(surface).map(|portal| portal as u32));
            let mut weights = vec![0.0; area.positions().count() * portals.len()];
            let mut arrivals = Vec::new();
            for (column, &portal) in portals.iter().enumerate() {
                let source = &mut once((portal as usize, 0.0));
                search.run(surface, own.scale, source, &area, budget.watch)?;
                budget.spend(search.expanded * cell_work(surface))?;
                for (row, position) in weights.chunks_mut(portals.len()).zip(area.positions()) {
                    row[column] = search.labels.weight(position);
                }
                arrivals.extend(
                    portals
                        .iter()
                        .map(|&from| search.labels.weight(from as usize)),
                );
            }
            own.blocks[index] = Some(Block {
                portals,
                weights,
                arrivals,
            });
        }
        Ok(partial.take().expect("it has just been completed"))
    }

    /// Notes a part of the surface that has changed. The overlay must then be completed again.
    pub(crate) fn note_change(&mut self, surface: &Surface, part: Rect) {
        let [first, last] = [part.top_left(), part.bottom_right()]
            .map(|cell| self.strips(surface, surface.position(cell)));
        for row in first[1][0]..=last[1][1] {
            for column in first[0][0]..=last[0][1] {
                let index = self.index(column, row);
                self.blocks[index] = None;
            }
        }
    }

    fn without_blocks(surface: &Surface) -> Option<Self> {
        let (stride, scale) = (surface.stride(), surface.scale());
        let mut open = [vec![0; stride], vec![0; surface.len() / stride]];
        for (row, in_row) in (0..).step_by(stride).zip(0..open[1].len()) {
            for column in (0..stride).filter(|column| surface.ground(row + column) != BLOCKED) {
                open[0][column] += 1;
                open[1][in_row] += 1;
            }
        }
        let axes = open.map(|open| Cuts::new(&open));
        let blocks = vec![None; axes.iter().map(|cuts| cuts.lines.len() - 1).product()];
        let own = Self {
            scale,
            axes,
            blocks,
        };
        let areas = (0..own.blocks.len()).map(|index| own.area(surface, index));
        let weights: usize = areas
            .map(|area| area.portals(surface).count() * area.positions().count())
            .sum();
        let is_small = weights <= WEIGHT_LIMIT.min(PORTAL_LIMIT * surface.open_cells() as usize);
        (is_small && scale.tolerance(1.0) == 0.0).then_some(own)
    }

    /// The strips of columns and of rows that hold a position.
    #[inline]
    fn strips(&self, surface: &Surface, position: usize) -> [[u32; 2]; 2] {
        let (position, stride) = (position as u32, surface.stride() as u32);
        [(0, position % stride), (1, position / stride)]
            .map(|(axis, at)| self.axes[axis].strips[at as usize])
    }

    #[inline]
    fn index(&self, column: u32, row: u32) -> usize {
        row as usize * (self.axes[0].lines.len() - 1) + column as usize
    }

    /// The block that holds a position, unless that is a portal.
    #[inline]
    fn inside(&self, surface: &Surface, position: usize) -> Option<usize> {
        let [[left, right], [top, bottom]] = self.strips(surface, position);
        (left == right && top == bottom).then(|| self.index(left, top))
    }

    fn block(&self, index: usize) -> &Block {
        self.blocks[index]
            .as_ref()
            .expect("the overlay is complete")
    }

    fn area(&self, surface: &Surface, index: usize) -> Area {
        let across = self.axes[0].lines.len() - 1;
        let span = |axis: usize, strip: usize| {
            self.axes[axis].lines[strip]..=self.axes[axis].lines[strip + 1]
        };
        Area {
            columns: span(0, index % across),
            rows: span(1, index / across),
            stride: surface.stride(),
        }
    }

    /// The weights from a position inside a block to that block's portals.
    #[inline]
    fn exits(&self, surface: &Surface, index: usize, position: usize) -> &[f64] {
        let (block, [[column, _], [row, _]]) = (self.block(index), self.strips(surface, position));
        let (columns, top) = (
            &self.axes[0].lines[column as usize..],
            self.axes[1].lines[row as usize],
        );
        let (x, y) = (
            position as u32 % surface.stride() as u32,
            position as u32 / surface.stride() as u32,
        );
        let cell = (y as usize - top) * (columns[1] - columns[0] + 1) + x as usize - columns[0];
        &block.weights[cell * block.portals.len()..]
    }
}

impl Cuts {
    /// Each cut is the first line in reach that has nearly as few open cells as any there.
    fn new(open: &[u32]) -> Self {
        let (mut lines, mut line, last) = (vec![0], 0, open.len() - 1);
        while line < last {
            let reach = last.min(line + SPACING.start())..=last.min(line + SPACING.end());
            let inner = reach.clone().filter(|&line| line < last);
            let enough = inner.map(|line| 2 * open[line]).min().unwrap_or(0);
            line = reach
                .into_iter()
                .find(|&line| open[line] <= enough)
                .unwrap_or(last);
            lines.push(line);
        }
        let strip = |before: usize| before.clamp(1, lines.len() - 1) as u32 - 1;
        let strips = (0..=last)
            .map(|at| [at, at + 1].map(|end| strip(lines.partition_point(|&line| line < end))));
        Self {
            strips: strips.collect(),
            lines,
        }
    }
}

impl Area {
    fn positions(&self) -> impl Iterator<Item = usize> {
        let row = |y: usize| {
            y * self.stride + self.columns.start()..y * self.stride + self.columns.end() + 1
        };
        self.rows.clone().flat_map(row)
    }

    fn portals(&self, surface: &Surface) -> impl Iterator<Item = usize> {
        let is_end =
            |span: &RangeInclusive<usize>, at: usize| at == *span.start() || at == *span.end();
        self.positions().filter(move |&at| {
            (is_end(&self.columns, at % self.stride) || is_end(&self.rows, at / self.stride))
                && surface.ground(at) != BLOCKED
        })
    }
}

impl Target for Area {
    const IS_BACKWARD: bool = true;

    #[inline]
    fn matters(&self, position: usize, _: f64) -> bool {
        let (position, stride) = (position as u32, self.stride as u32);
        self.columns.contains(&((position % stride) as usize))
            & self.rows.contains(&((position / stride) as usize))
    }
}

impl PortalSearch {
    /// The route that the search over cells would find between two open cells. The outer `None`
    /// leaves the query to that search, because its weights are too great to be exact.
    pub(super) fn route(
        &mut self,
        (surface, overlay): (&Surface, &Overlay),
        near_end: &mut AStar,
        [from, to]: [Cell; 2],
        watch: Watch<'_>,
    ) -> Result<Option<Option<Route>>, SearchError> {
        let ([start, end], scale) = ([from, to].map(|cell| surface.position(cell)), overlay.scale);
        (self.reached.drain(..)).for_each(|portal| self.labels[portal as usize] = f64::INFINITY);
        self.labels
            .resize(self.labels.len().max(surface.len()), f64::INFINITY);
        self.through.resize(self.labels.len(), EXPANDED);
        self.queue.drain_into(&mut self.batch);
        self.queue.start(BUCKET_STEPS * scale.small_weight());
        let ([straight, diagonal], stride) = (scale.least_weights(), surface.stride() as u32);
        let estimate = |portal: u32| {
            let across = (portal % stride).abs_diff(start as u32 % stride);
            let down = (portal / stride).abs_diff(start as u32 / stride);
            f64::from(across.abs_diff(down)) * straight + f64::from(across.min(down)) * diagonal
        };
        let last_block = overlay.inside(surface, end);
        if let Some(index) = last_block {
            let area = overlay.area(surface, index);
            near_end.run(surface, scale, &mut once((end, 0.0)), &area, watch)?;
            for &portal in &overlay.block(index).portals {
                let weight = near_end.labels.weight(portal as usize);
                if weight < f64::INFINITY {
                    self.offer(portal, weight, estimate, index);
                }
            }
        } else {
            self.offer(end as u32, 0.0, estimate, NO_BLOCK);
        }
        let weight = |labels: &[f64], position: usize| match overlay.inside(surface, position) {
            None => labels[position],
            Some(index) => {
                let exits = (overlay.block(index).portals.iter())
                    .zip(overlay.exits(surface, index, position));
                let direct = if last_block == Some(index) {
                    near_end.labels.weight(position)
                } else {
                    f64::INFINITY
                };
                let ways = exits.map(|(&portal, weight)| weight + labels[portal as usize]);
                ways.fold(direct, |least, way| if way < least { way } else { least })
            }
        };

        // It goes on through every tie, so that each portal of a lightest path has its weight.
        let (first_block, mut whole) =
            (overlay.inside(surface, start), weight(&self.labels, start));
        let mut batch = std::mem::take(&mut self.batch);
        while self.queue.take(&mut batch, whole) {
            watch.check_cancelled()?;
            for &portal in &batch {
                let through = std::mem::replace(&mut self.through[portal as usize], EXPANDED);
                if through == EXPANDED {
                    continue;
                }
                let rest = self.labels[portal as usize];
                let [[left, right], [top, bottom]] = overlay.strips(surface, portal as usize);
                let indexes = |row: u32| overlay.index(left, row)..overlay.index(right, row) + 1;
                for index in (top..bottom + 1).flat_map(indexes) {
                    // Going back into the same block finds nothing lighter.
                    if index as u32 != through {
                        self.cross(overlay.block(index), index, (portal, rest), estimate);
                    }
                    if first_block == Some(index) || portal as usize == start {
                        whole = weight(&self.labels, start);
                    }
                }
            }
        }
        self.batch = batch;
        watch.visit(self.reached.len() as u64)?;
        if whole == f64::INFINITY || scale.tolerance(2.0 * whole) > 0.0 {
            return Ok((whole == f64::INFINITY).then_some(None));
        }
        let (mut route, mut here, mut rest) = (Route::at(from, surface.moves(), 32), start, whole);
        // Within a block, a lightest path can leave only by the portals that were best on entering.
        let (mut block, mut best_exits) = (None, Vec::new());
        while here != end {
            let before = std::mem::replace(&mut block, overlay.inside(surface, here));
            if let Some(index) = block.filter(|_| block != before) {
                let exits = overlay.exits(surface, index, here);
                let labels = (overlay.block(index).portals.iter())
                    .map(|&portal| self.labels[portal as usize]);
                best_exits.clear();
                best_exits.extend(
                    labels
                        .enumerate()
                        .filter(|&(exit, label)| exits[exit] + label == rest),
                );
            }
            let weighs = |next: usize, after: f64| match overlay.inside(surface, next) {
                Some(index) if block == Some(index) && block != last_block => {
                    let exits = overlay.exits(surface, index, next);
                    best_exits
                        .iter()
                        .any(|&(exit, label)| exits[exit] + label == after)
                }
                _ => weight(&self.labels, next) == after,
            };
            let step = |&heading: &Heading| {
                let next = surface.step(here, heading)?;
                let after =
                    rest - scale.weights(surface.ground(next))[usize::from(heading.is_diagonal())];
                weighs(next, after).then(|| (next, after, heading.offset()))
            };
            let first = surface.moves().headings().iter().find_map(step);
            let (next, after, (east, south)) = first.expect("a cell was reached from a neighbour");
            route.advance(east, south);
            (here, rest) = (next, after);
        }
        Ok(Some(Some(surface.priced(route))))
    }

    /// Offers each portal of a block the way through one whose weight is known.
    #[inline]
    fn cross(
        &mut self,
        block: &Block,
        index: usize,
        (portal, rest): (u32, f64),
        estimate: impl Fn(u32) -> f64,
    ) {
        let column = block
            .portals
            .iter()
            .filter(|&&other| other < portal)
            .count();
        let arrivals = &block.arrivals[column * block.portals.len()..];
        // The tests are gathered in a word first, because a branch on each is often mispredicted.
        for (portals, arrivals) in block.portals.chunks(64).zip(arrivals.chunks(64)) {
            let pairs = portals.iter().zip(arrivals);
            let lighter = pairs.rfold(0, |lighter, (&other, arrival)| {
                lighter << 1 | u64::from(rest + arrival < self.labels[other as usize])
            });
            ones(lighter)
                .for_each(|at| self.offer(portals[at], rest + arrivals[at], &estimate, index));
        }
    }

    /// Gives a portal a lighter way.
    #[inline]
    fn offer(&mut self, portal: u32, weight: f64, estimate: impl Fn(u32) -> f64, through: usize) {
        (self.labels[portal as usize], self.through[portal as usize]) = (weight, through as u32);
        self.reached.push(portal);
        self.queue.push(weight + estimate(portal), portal);
    }
}
