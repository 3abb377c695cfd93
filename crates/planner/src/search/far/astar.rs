//! A* from one end of a query, over intervals and walked cells.
//!
//! A way is ranked by its *excess*: its cost, less the steps of progress that it has made across
//! the box between the ends. The excess never falls along a path, and the excesses of a cell from
//! both ends add up to that of the whole path through it.
//!
//! Entering a cell costs the same from every side, so the first way that reaches a walked cell is
//! its best. A cell therefore keeps only a mark, and no cost.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::ops::Range;

use super::bucket_queue::BucketQueue;
use super::cost::Cost;
use super::free_space::FreeSpace;
use super::intervals::{IntervalId, Intervals};
use super::labels::{Label, LabelId, Labels, Node};
use super::tiles::{Spot, Tiles};
use super::trace::Waypoint;
use crate::search::graph_search::Side;
use crate::{Cell, Direction, Rect};

/// The part of the free space that has been explored, which both sides share.
pub(super) struct Graph<'a> {
    pub(super) space: &'a FreeSpace<'a>,
    pub(super) intervals: Intervals<'a>,
    pub(super) tiles: Tiles<'a>,
}

/// Work that waits in the heap. All but the priority only orders ties.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Queued {
    priority: Cost,
    /// The cell of a shore to step on from the label. Without one, the label is to be expanded.
    /// That goes first, since going round a zone is much quicker to search than going through it.
    landing: Option<(i32, i32)>,
    rows_to_go: u32,
    lean: i32,
    label: LabelId,
}

/// Work on a walked cell, in 32 bits: to expand it, or to reach it by a step in some direction.
#[derive(Clone, Copy)]
struct Task(u32);

impl Task {
    fn new(spot: Spot, step: Option<Direction>) -> Self {
        Self(spot.0 << 3 | step.map_or(4, |way| way as u32))
    }

    fn spot(self) -> Spot {
        Spot(self.0 >> 3)
    }

    fn step(self) -> Option<Direction> {
        Direction::ALL.get(self.0 as usize & 7).copied()
    }
}

/// A search from one end, which is taken a few nodes at a time.
pub(super) struct AStar {
    side: Side,
    from: Cell,
    to: Cell,
    /// The box between the ends.
    straight: Rect,
    /// The [`rises`](Self::rises) of every cell that is well inside that box.
    inner_rises: [u8; 4],
    labels: Labels,
    /// For each shore cell that was reached along its interval, the label that led to it.
    landings: HashMap<Spot, LabelId>,
    heap: BinaryHeap<Reverse<Queued>>,
    tasks: BucketQueue<Task>,
    /// No path of a greater excess is wanted.
    pub(super) ceiling: Cost,
    /// The best way to the other end so far: its last node and its excess.
    finish: Option<(Node, Cost)>,
}

impl AStar {
    /// A search for a path of at most that excess. Both ends must be unblocked.
    pub(super) fn new(
        graph: &mut Graph<'_>,
        side: Side,
        [from, to]: [Cell; 2],
        ceiling: Cost,
    ) -> Self {
        let mut search = Self {
            side,
            from,
            to,
            straight: Rect::spanning(from, to),
            inner_rises: Direction::ALL.map(|way| {
                let is_onward = from.moved(way, 1).steps_to(to) < from.steps_to(to);
                if is_onward { 0 } else { 2 }
            }),
            labels: Labels::default(),
            landings: HashMap::new(),
            heap: BinaryHeap::new(),
            tasks: BucketQueue::new(),
            ceiling,
            finish: None,
        };
        if let Ok(interval) = graph.intervals.holding(from) {
            search.add_label(graph, interval, from, Cost::ZERO, None);
        } else {
            let spot = graph.tiles.spot(from);
            search.reach(&mut graph.tiles, spot, Cost::ZERO, None);
        }
        search
    }

    /// Does up to so many steps of work, and tells whether any that is left could find a better path.
    pub(super) fn advance(&mut self, graph: &mut Graph<'_>, steps: u32) -> bool {
        let mut steps = 0..steps;
        while steps.next().is_some() {
            let in_heap = self
                .heap
                .peek()
                .map_or(Cost::ENDLESS, |first| first.0.priority);
            let limit = self.least_unwanted();
            if self.walk(graph, in_heap.min(limit), &mut steps) {
                continue;
            }
            let open = graph.tiles.levels[self.side as usize];
            if in_heap.total == open && in_heap < limit {
                self.take_from_heap(graph);
                continue;
            }
            let level = self
                .tasks
                .next_level()
                .unwrap_or(u64::MAX)
                .min(in_heap.total);
            if level == open || Cost::plain(level) >= limit {
                return false;
            }
            self.tasks.open(level);
            graph.tiles.levels[self.side as usize] = level;
        }
        true
    }

    /// The least priority of work that can only lead to a path that is not wanted.
    fn least_unwanted(&self) -> Cost {
        self.finish.map_or(
            self.ceiling.successor().min(Cost::ENDLESS),
            |(_, excess)| excess,
        )
    }

    /// Does the tasks whose priority is below `limit`, until the steps run out or one adds to the
    /// heap. It tells whether it did any.
    fn walk(&mut self, graph: &mut Graph<'_>, limit: Cost, steps: &mut Range<u32>) -> bool {
        let (in_heap, mut did_any) = (self.heap.len(), false);
        loop {
            if let Some(tasks) = self.tasks.upcoming() {
                graph.tiles.prefetch(tasks.map(Task::spot));
            }
            let Some((priority, task)) = self.tasks.pop_below(limit) else {
                return did_any;
            };
            match task.step() {
                None => self.expand_cell(graph, task.spot(), priority),
                step => _ = self.reach(&mut graph.tiles, task.spot(), priority, step),
            }
            did_any = true;
            if self.heap.len() != in_heap || steps.next().is_none() {
                return true;
            }
        }
    }

    fn take_from_heap(&mut self, graph: &mut Graph<'_>) {
        let Some(Reverse(queued)) = self.heap.pop() else {
            return;
        };
        let Some((x, y)) = queued.landing else {
            return self.expand_label(graph, queued.label);
        };
        let spot = graph.tiles.spot(Cell::new(x.into(), y.into()));
        if self.reach(&mut graph.tiles, spot, queued.priority, None) {
            self.landings.insert(spot, queued.label);
        }
    }

    /// Whether it has found any way to the other end.
    pub(super) fn has_finished(&self) -> bool {
        self.finish.is_some()
    }

    /// The steps that the way to a cell has made across the box between the ends.
    fn progress(&self, cell: Cell) -> u64 {
        self.from.steps_to(self.straight.nearest(cell))
    }

    /// The least excess of a whole path that reaches `cell` at `cost`.
    fn estimate(&self, cell: Cell, cost: Cost) -> Cost {
        cost.less(self.progress(cell)) + Cost::plain(self.straight.gap(cell.into()))
    }

    fn finish(&mut self, last: Node, excess: Cost) {
        if self.finish.is_none_or(|(_, best)| excess < best) && excess <= self.ceiling {
            self.finish = Some((last, excess));
            self.lower_ceiling(excess.total);
        }
    }

    /// Notes that there is a path of at most this excess, with however many slow cells.
    fn lower_ceiling(&mut self, total: u64) {
        let slow_cells = u32::MAX - 1;
        self.ceiling = self.ceiling.min(Cost { total, slow_cells });
    }

    /// Goes on from a label, unless its interval holds the other end.
    fn expand_label(&mut self, graph: &mut Graph<'_>, id: LabelId) {
        let here = self.labels.get(id);
        if self.labels.is_dominated(id) || self.estimate(here.cell, here.cost) > self.ceiling {
            return;
        }
        let cells = graph.intervals.get(here.interval).cells;
        if cells.contains(self.to) {
            return self.finish(
                Node::Label(id),
                self.estimate(self.to, here.cost_to(self.to)),
            );
        }
        let mut neighbours = Vec::new();
        for step in [-1, 1] {
            if !self.came_through_room(&here, step) {
                graph
                    .intervals
                    .neighbours(here.interval, step, &mut neighbours);
            }
        }
        for neighbour in neighbours {
            let cell = graph.intervals.get(neighbour).cells.nearest(here.cell);
            self.add_label(
                graph,
                neighbour,
                cell,
                here.cost_to(cell),
                Some(Node::Label(id)),
            );
        }
        for shore in graph.space.shores(cells) {
            // The rest of the shore is walked from its nearest cell.
            let cell = shore.nearest(here.cell);
            self.heap.push(Reverse(Queued {
                priority: here.cost_to(cell).less(self.progress(cell)),
                landing: Some((cell.x as i32, cell.y as i32)),
                rows_to_go: 0,
                lean: 0,
                label: id,
            }));
        }
    }

    /// Whether the label came through a room on that side, which has no other way out.
    fn came_through_room(&self, label: &Label, step: i64) -> bool {
        let Some(Node::Label(parent)) = label.parent else {
            return false;
        };
        (self.labels.get(parent).cell.y - label.cell.y) * step > 1
    }

    fn add_label(
        &mut self,
        graph: &Graph<'_>,
        interval: IntervalId,
        cell: Cell,
        cost: Cost,
        parent: Option<Node>,
    ) {
        let Some(label) = self.labels.add(Label {
            interval,
            cell,
            cost,
            parent,
        }) else {
            return;
        };
        // A search that runs alone need not keep its excesses comparable with another's.
        let priority = match graph.space.walks_any {
            true => cost.less(self.progress(cell)),
            false => self.estimate(cell, cost),
        };
        // Ties lean to the east of the objective. On each side the farthest goes first, because
        // at an equal priority it dominates the nearer ones wherever they meet.
        let east = (cell.x - self.to.x) as i32;
        self.heap.push(Reverse(Queued {
            priority,
            landing: None,
            rows_to_go: cell.y.abs_diff(self.to.y) as u32,
            lean: if east > 0 { i32::MIN / 2 - east } else { east },
            label,
        }));
    }

    /// Goes on from a walked cell, unless no wanted path can pass it.
    #[inline]
    fn expand_cell(&mut self, graph: &mut Graph<'_>, spot: Spot, excess: Cost) {
        let (cell, tiles) = (graph.tiles.cell(spot), &mut graph.tiles);
        let rest = || tiles.lower_bound(spot, self.side.other());
        if self.ceiling < Cost::ENDLESS
            && excess + Cost::plain(rest().max(self.straight.gap(cell.into()))) > self.ceiling
        {
            return;
        }
        let (spots, mut unreached) = tiles.around(spot, self.side);
        let rises = self.rises(cell);
        while unreached != 0 {
            // The last that is queued goes first, so ties lean north and south.
            let way = unreached.ilog2() as usize % 4;
            unreached ^= 1 << way;
            let (next, step) = (spots[way], Some(Direction::ALL[way]));
            match rises[way] {
                0 => _ = self.reach(tiles, next, excess, step),
                rise => self
                    .tasks
                    .push(excess, Cost::plain(rise.into()), Task::new(next, step)),
            }
        }
        if tiles.square(spot).is_shore()
            && let Ok(interval) = graph.intervals.holding(cell)
        {
            let cost = excess + Cost::plain(self.progress(cell));
            self.add_label(graph, interval, cell, cost, Some(Node::Walked(spot)));
        }
    }

    /// What a step in each direction adds to the excess, before the surcharge of the next cell.
    fn rises(&self, cell: Cell) -> [u8; 4] {
        let (Cell { x, y }, sides) = (cell, self.straight);
        if sides.left < x && x < sides.right && sides.top < y && y < sides.bottom {
            return self.inner_rises;
        }
        Direction::ALL
            .map(|way| (self.progress(cell) + 1 - self.progress(cell.moved(way, 1))) as u8)
    }

    /// Enters a walked cell if this is the first way to it, and tells whether it is.
    #[inline(always)]
    fn reach(
        &mut self,
        tiles: &mut Tiles<'_>,
        spot: Spot,
        excess: Cost,
        step: Option<Direction>,
    ) -> bool {
        let (square, opposite) = (tiles.square(spot), self.side.other());
        if square.is_reached(self.side) {
            return false;
        }
        let mut surcharge = tiles.reach(spot, self.side, step);
        if square.is_reached(opposite) {
            self.lower_ceiling(excess.total + surcharge.total + tiles.upper_bound(spot, opposite));
            if tiles.cell(spot) == self.to {
                self.finish(Node::Walked(spot), excess);
            }
        }
        // Only the forward search lays the path, so only it has ties to break.
        if self.side == Side::Backward {
            surcharge.slow_cells = 0;
        }
        self.tasks.push(excess, surcharge, Task::new(spot, None));
        true
    }

    /// The nodes of the best way found, then the other end, and the excess of that way.
    pub(super) fn waypoints<'a>(&self, graph: &mut Graph<'a>) -> Option<(Vec<Waypoint<'a>>, Cost)> {
        let (last, excess) = self.finish?;
        let walked = |cell: Cell| Waypoint { cell, walls: None };
        let (mut waypoints, mut node) = (vec![walked(self.to)], Some(last));
        while let Some(here) = node {
            node = match here {
                Node::Label(id) => {
                    let label = self.labels.get(id);
                    waypoints.push(Waypoint {
                        cell: label.cell,
                        walls: Some(graph.intervals.get(label.interval).walls),
                    });
                    label.parent
                }
                Node::Walked(spot) => {
                    let cell = graph.tiles.cell(spot);
                    waypoints.push(walked(cell));
                    match graph.tiles.square(spot).last_step(self.side) {
                        Some(way) => Some(Node::Walked(graph.tiles.spot(cell.moved(way, -1)))),
                        None => self.landings.get(&spot).copied().map(Node::Label),
                    }
                }
            };
        }
        waypoints.reverse();
        Some((waypoints, excess))
    }
}
