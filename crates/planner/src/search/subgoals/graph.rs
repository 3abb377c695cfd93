//! The graph of subgoals, weighted so that each query has a single lightest path.
//!
//! An edge is a hop, or one step onto, off or past a weighted cell. A weight holds a cost in its
//! high half, and below that the slow cells and then tolls. Each subgoal has a toll that looks
//! random. So the lightest path is a best one, and every search finds the same, prepared or not.

use std::hint::select_unpredictable;

use super::board::{Board, Point, Weighted};
use crate::scramble::scramble;
use crate::search::surface::{OCTILE_STEPS, Surface};
use crate::{Cell, Heading, Moves, Route};

pub(super) type Weight = u128;

/// The weight of no path. A few of them can be added without overflow.
pub(super) const UNREACHED: Weight = Weight::MAX / 8;

/// The most weighted cells that a graph may have. Past this, contracting it takes seconds.
pub(crate) const WEIGHTED_CELL_LIMIT: u64 = 30_000;

const SLOW_CELL: Weight = 1 << 47;

/// A toll is at least this, and less than twice as much.
const LEAST_TOLL: u64 = 1 << 26;

/// What each column further west adds to a first hop. Ties then lean east, as they do in the
/// other searches.
const LEAN: u64 = 16 * LEAST_TOLL;

/// Which way edges are followed: from the start along them, or from the objective against them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Forward,
    Backward,
}

impl Side {
    pub(super) const BOTH: [Self; 2] = [Self::Forward, Self::Backward];

    pub(super) fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// The place of this side's tables, where a symmetric graph keeps one set for both.
    #[inline]
    pub(super) fn among(self, sides: usize) -> usize {
        self as usize & (sides - 1)
    }
}

/// A board and its surface, whose costs are all whole.
#[derive(Clone, Copy)]
pub(super) struct Graph<'a> {
    pub(super) board: &'a Board,
    surface: &'a Surface,
    /// The length of a straight step and of a diagonal one.
    steps: [u64; 2],
}

impl<'a> Graph<'a> {
    #[inline]
    pub(super) fn new(board: &'a Board, surface: &'a Surface) -> Self {
        let steps = match board.moves {
            Moves::Four => [2, 4],
            Moves::Eight => OCTILE_STEPS.map(u64::from),
        };
        Self {
            board,
            surface,
            steps,
        }
    }

    /// 1 if every edge weighs the same both ways, and otherwise 2.
    pub(super) fn sides(self) -> usize {
        if self.board.moves == Moves::Four || self.surface.is_plain() {
            1
        } else {
            2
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

    /// Visits the far end and the weight of each edge at a subgoal, within `reach` at least.
    #[inline]
    pub(super) fn edges(
        self,
        side: Side,
        at: Point,
        reach: usize,
        mut visit: impl FnMut(Point, Weight),
    ) {
        let (x, y) = at.xy();
        if !self.board.is_solid(x, y) {
            let own_toll = toll(at);
            self.board.hops(at, reach, |next| {
                visit(next, self.least_weight(at, next) + own_toll + toll(next));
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
            let Cell {
                x: next_x,
                y: next_y,
            } = heading.moved(Cell::new(x as i64, y as i64), 1);
            let (next_x, next_y) = (next_x as usize, next_y as usize);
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

    /// Visits each subgoal that a path from or to a cell can reach first, with the weight so far.
    #[inline]
    pub(super) fn end_edges(
        self,
        side: Side,
        at: Point,
        reach: usize,
        mut visit: impl FnMut(Point, Weight),
    ) {
        if self.is_rough(at) {
            return visit(at, 0);
        }
        let lean = if side == Side::Forward { LEAN } else { 0 };
        self.board.first_hops(at, reach, |next| {
            let lean = lean * u64::from(u16::MAX - next.x);
            visit(
                next,
                self.least_weight(at, next) + toll(next) + Weight::from(lean),
            );
        });
    }

    /// What any path between two cells weighs at least.
    #[inline]
    pub(super) fn least_weight(self, from: Point, to: Point) -> Weight {
        let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        let (most, least) = (u64::from(across.max(down)), u64::from(across.min(down)));
        Weight::from((most - least) * self.steps[0] + least * self.steps[1]) << 64
    }

    /// What any path of so many steps weighs at least.
    pub(super) fn weight_of_steps(self, steps: usize) -> Weight {
        Weight::from(steps as u64 * self.steps[0]) << 64
    }

    /// The route along edges through these points. Where a hop has two parts, it first goes on
    /// the way that it is heading, which saves a turn.
    pub(super) fn route(self, start: Cell, points: &[Point]) -> Route {
        let (moves, origin) = (self.board.moves, self.point(start));
        let offset = |from: Point, to: Point| {
            [(from.x, to.x), (from.y, to.y)].map(|(from, to)| i64::from(to) - i64::from(from))
        };
        let (mut here, mut diagonals, mut extra) = (origin, 0, [0.0; 2]);
        let has_weights = self.board.weighted == Weighted::Kept && !self.surface.is_plain();
        let hops = points.iter().map(|&next| {
            let [east, south] = offset(here, next);
            if has_weights && next != here && self.board.is_solid(next.x.into(), next.y.into()) {
                let cost = self.surface.ground(self.position(next)).abs();
                extra[usize::from(east != 0 && south != 0)] += cost - 1.0;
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
        let straight = route.steps() as f64 - diagonals as f64 + extra[0];
        route.costing(straight + (diagonals as f64 + extra[1]) * std::f64::consts::SQRT_2)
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
            (Weight::from(ground.abs() as u64 * length) << 64)
                + SLOW_CELL * Weight::from(ground < 0.0)
        };
        match self.board.moves {
            Moves::Four => entry(from, 1) + entry(to, 1),
            Moves::Eight => entry(to, self.steps[usize::from(heading.is_diagonal())]),
        }
    }
}

#[inline]
fn toll(point: Point) -> Weight {
    let random = scramble(0, Cell::new(point.x.into(), point.y.into()));
    Weight::from(LEAST_TOLL + random % LEAST_TOLL)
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
