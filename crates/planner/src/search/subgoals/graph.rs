//! The graph of subgoals.
//!
//! An edge is a hop, or one step onto, off or past a weighted cell. Between its cost and its tolls,
//! a weight counts the slow cells, so the lightest path is a best one.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::scramble::scramble;
use crate::search::board::{Board, Weighted};
use crate::search::graph_search::{Bearing, Graph, LEAST_TOLL, Point, Side, Weight};
use crate::search::surface::{OCTILE_STEPS, Surface};
use crate::{Cell, Heading, Moves, Route};

/// The most weighted cells that a graph may have. Past this, contracting it takes seconds.
pub(crate) const WEIGHTED_CELL_LIMIT: u64 = 30_000;

const SLOW_CELL: Weight = 1 << 47;

/// What each column further west adds to a first hop. Ties then lean east, as they do in the
/// other searches.
const LEAN: u64 = 16 * LEAST_TOLL;

/// A board and its surface, whose costs are whole hundredths from 1 up.
#[derive(Clone, Copy)]
pub(super) struct SubgoalGraph<'a> {
    pub(super) board: &'a Board,
    surface: &'a Surface,
    /// The weight of a hundredth of cost in a straight step and in a diagonal one.
    steps: [u64; 2],
}

impl<'a> SubgoalGraph<'a> {
    #[inline]
    pub(super) fn new(board: &'a Board, surface: &'a Surface) -> Self {
        let steps = match board.moves {
            Moves::Four => [2, 4],
            _ => OCTILE_STEPS.map(u64::from),
        };
        Self {
            board,
            surface,
            steps,
        }
    }

    #[inline]
    pub(super) fn point(self, cell: Cell) -> Point {
        let corner = self.surface.window().top_left();
        Point::new(
            (cell.x - corner.x + 1) as usize,
            (cell.y - corner.y + 1) as usize,
        )
    }

    /// The route along edges through these points. Where a hop has two parts, it first goes on
    /// the way that it is heading, which saves a turn.
    pub(super) fn route(self, start: Cell, points: &[Point]) -> Route {
        let (moves, origin) = (self.board.moves, self.point(start));
        let offset = |from: Point, to: Point| {
            [(from.x, to.x), (from.y, to.y)].map(|(from, to)| i64::from(to) - i64::from(from))
        };
        let (mut here, mut diagonals, mut extra) = (origin, 0, [0; 2]);
        let has_weights = self.board.weighted == Weighted::Kept && !self.surface.is_plain();
        let hops = points.iter().map(|&next| {
            let [east, south] = offset(here, next);
            if has_weights && next != here && self.board.is_solid(next.x.into(), next.y.into()) {
                let cost = hundredths(self.surface.ground(self.position(next)));
                extra[usize::from(east != 0 && south != 0)] += cost - 100;
            }
            here = next;
            let (across, down) = (east.unsigned_abs() as u32, south.unsigned_abs() as u32);
            let upright = select_unpredictable(south < 0, Heading::North, Heading::South);
            let level = select_unpredictable(east < 0, Heading::West, Heading::East);
            if moves == Moves::Four {
                return [(upright, down), (level, across)];
            }
            diagonals += u64::from(across.min(down));
            let straight = select_unpredictable(across > down, level, upright);
            [
                (Heading::toward(east, south), across.min(down)),
                (straight, across.abs_diff(down)),
            ]
        });
        let [east, south] = offset(origin, points.last().copied().unwrap_or(origin));
        let route = Route::of_hops(
            [start, Cell::new(start.x + east, start.y + south)],
            moves,
            hops,
        );
        let [straight, diagonal] = [(route.steps() - diagonals, extra[0]), (diagonals, extra[1])]
            .map(|(steps, extra)| (100 * steps + extra) as f64 / 100.0);
        route.costing(straight + diagonal * std::f64::consts::SQRT_2)
    }

    #[inline]
    fn is_rough(self, point: Point) -> bool {
        !self.surface.is_plain() && self.board.is_rough(point)
    }

    fn position(self, point: Point) -> usize {
        usize::from(point.y) * self.board.size.0 + usize::from(point.x)
    }

    /// With straight steps each cell is paid half on entering and half on leaving. That changes
    /// all paths between two cells alike, and makes the graph symmetric.
    fn step_weight(self, [from, to]: [usize; 2], heading: Heading) -> Weight {
        let entry = |position: usize, length: u64| {
            let ground = self.surface.ground(position);
            (Weight::from(hundredths(ground) * length) << 64)
                + SLOW_CELL * Weight::from(ground < 0.0)
        };
        match self.board.moves {
            Moves::Four => entry(from, 1) + entry(to, 1),
            _ => entry(to, self.steps[usize::from(heading.is_diagonal())]),
        }
    }
}

impl Graph for SubgoalGraph<'_> {
    type End = Point;

    fn size(self) -> (usize, usize) {
        self.board.size
    }

    fn sides(self) -> usize {
        2 - usize::from(self.board.moves == Moves::Four || self.surface.is_plain())
    }

    fn nodes(self) -> impl Iterator<Item = Point> {
        self.board.subgoals()
    }

    #[inline]
    fn edges(
        self,
        side: Side,
        at: Point,
        _: Bearing,
        reach: usize,
        mut visit: impl FnMut(Point, Weight),
    ) {
        let (x, y) = at.xy();
        if !self.board.is_solid(x, y) {
            let own_toll = at.toll();
            self.board.hops(at, reach, |next| {
                visit(next, self.least_weight(at, next) + own_toll + next.toll());
            });
        }
        if !self.is_rough(at) {
            return;
        }
        let here = self.position(at);
        for &heading in self.board.moves.headings() {
            let Some(there) = self.surface.step(here, heading) else {
                continue;
            };
            let next = heading.moved(Cell::new(x as i64, y as i64), 1);
            let (next_x, next_y) = (next.x as usize, next.y as usize);
            let square = [(x, y), (next_x, y), (x, next_y), (next_x, next_y)];
            if square.iter().any(|&(x, y)| self.board.is_solid(x, y)) {
                let ends = if side == Side::Forward {
                    [here, there]
                } else {
                    [there, here]
                };
                let next = Point::new(next_x, next_y);
                visit(next, self.step_weight(ends, heading) + step_toll(at, next));
            }
        }
    }

    #[inline]
    fn end_edges(self, end: Point, reach: usize, mut visit: impl FnMut(Point)) {
        match self.is_rough(end) {
            true => visit(end),
            false => self.board.first_hops(end, reach, visit),
        }
    }

    #[inline]
    fn end_weight(self, side: Side, end: Point, node: Point) -> Weight {
        let lean = u64::from(side == Side::Forward) * LEAN * u64::from(u16::MAX - node.x);
        self.least_weight(end, node) + node.toll() + Weight::from(lean)
    }

    #[inline]
    fn cell(self, end: Point) -> Option<Point> {
        (!self.is_rough(end)).then_some(end)
    }

    fn cells_with_edge(self, node: Point, visit: impl FnMut(Range<usize>, Range<usize>)) {
        self.board.cells_with_first_hop(node, visit);
    }

    #[inline]
    fn least_weight(self, from: Point, to: Point) -> Weight {
        let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        let (most, least) = (u64::from(across.max(down)), u64::from(across.min(down)));
        Weight::from(100 * ((most - least) * self.steps[0] + least * self.steps[1])) << 64
    }

    /// With diagonal steps, a path goes on along the one diagonal on which it grazes a corner.
    #[inline]
    fn bearing(self, at: Point, toward: Point) -> Bearing {
        if self.board.moves == Moves::Four {
            return Bearing::ANY;
        }
        let [falling, rising] =
            [0, 1].map(|it| self.board.stops[it].rows.get(at.y.into(), at.x.into()));
        let [east, south] =
            [(at.x, toward.x), (at.y, toward.y)].map(|(at, to)| i32::from(to) - i32::from(at));
        let along = i32::from(falling) * (east + south) + i32::from(rising) * (east - south);
        Bearing(along.signum() as i16 * i16::from(falling != rising))
    }

    fn revision(self) -> Option<u64> {
        Some(self.surface.revision())
    }

    fn unit_weight(self) -> Weight {
        Weight::from(100 * self.steps[0]) << 64
    }
}

#[inline]
fn hundredths(ground: f64) -> u64 {
    (ground.abs() * 100.0 + 0.5) as u64
}

/// Steps along one row, column or diagonal have nearly the same toll. So a path across even ground
/// keeps to a few straight lines, and so do the paths near it, which keeps a hierarchy small.
#[inline]
fn step_toll(one: Point, other: Point) -> Weight {
    let [x, y] = [(one.x, other.x), (one.y, other.y)].map(|(a, b)| i64::from(a) + i64::from(b));
    let line = match (one.x == other.x, one.y == other.y) {
        (true, _) => Cell::new(0, x),
        (_, true) => Cell::new(1, y),
        _ if (one.x < other.x) == (one.y < other.y) => Cell::new(2, x - y),
        _ => Cell::new(3, x + y),
    };
    let own = scramble(1, Cell::new(x, y)) % (LEAST_TOLL >> 10);
    Weight::from(LEAST_TOLL + scramble(2, line) % LEAST_TOLL + own)
}
