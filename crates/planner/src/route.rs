//! A route, kept as straight and diagonal runs.

use std::fmt;
use std::hint::select_unpredictable;

use crate::{Cell, Heading, Moves, Rect};

/// A way from one cell to another, with any steps and any cost. It is written as runs, such as
/// `1N5NE3E`.
///
/// ```
/// use gridwright_planner::{Cell, Moves, Planner, RouteQuery, Travel, World};
///
/// let travel = Travel::default().with_moves(Moves::Eight);
/// let mut planner = Planner::with_travel(&World::default(), travel)?;
/// let plan = planner.route(&RouteQuery::new(Cell::new(0, 0), Cell::new(2, 2)))?;
/// let route = plan.route().expect("nothing is in the way");
/// assert_eq!(route.to_string(), "2SE");
/// assert_eq!(route.cells().nth(1), Some(Cell::new(1, 1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    start: Cell,
    end: Cell,
    /// Steps times eight, plus the heading: a diagonal channel can take tens of millions.
    runs: Vec<u32>,
    steps: u64,
    /// The cost, unless that is the number of steps.
    cost: Option<f64>,
    moves: Moves,
    has_escaped: bool,
}

impl Route {
    /// The cell that it leaves.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The cell that it reaches.
    pub fn end(&self) -> Cell {
        self.end
    }

    /// The sum of the costs of its steps.
    pub fn cost(&self) -> f64 {
        self.cost.unwrap_or(self.steps as f64)
    }

    /// The number of cells that it enters.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The number of times that it changes its heading.
    pub fn turns(&self) -> usize {
        self.runs.len().saturating_sub(1)
    }

    /// Whether it starts too near a wall, and first gets clear. Only a query for the
    /// [nearest](crate::RouteQuery::nearest) cell does that.
    pub fn has_escaped(&self) -> bool {
        self.has_escaped
    }

    /// The steps that the agent was allowed.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// The heading and the number of steps of each run, in order. Each turns from the one before.
    pub fn runs(&self) -> impl ExactSizeIterator<Item = (Heading, u32)> {
        (self.runs.iter()).map(|&run| (Heading::ALL[run as usize % 8], run / 8))
    }

    /// The start, each cell where it turns, and the end.
    pub fn corners(&self) -> impl Iterator<Item = Cell> {
        let ends = self.runs().scan(self.start, |cell, (heading, steps)| {
            *cell = heading.moved(*cell, steps.into());
            Some(*cell)
        });
        std::iter::once(self.start).chain(ends)
    }

    /// Every cell, from the start to the end.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let runs = self.corners().zip(self.runs());
        let entered = runs.flat_map(|(from, (heading, steps))| {
            (1..=steps).map(move |step| heading.moved(from, step.into()))
        });
        std::iter::once(self.start).chain(entered)
    }

    /// The smallest box that holds it.
    pub fn bounds(&self) -> Rect {
        (self.corners().map(Rect::from)).fold(self.start.into(), Rect::union)
    }

    /// A route that has not left `start` yet, with room for so many runs.
    pub(crate) fn at(start: Cell, moves: Moves, runs: usize) -> Self {
        Self {
            start,
            end: start,
            runs: Vec::with_capacity(runs),
            steps: 0,
            cost: None,
            moves,
            has_escaped: false,
        }
    }

    /// The route through some hops, each given as two runs that may be empty. It takes the second
    /// run first if that goes straight on.
    ///
    /// A prepared query spends much of its time here, so no branch depends on the runs.
    #[inline]
    pub(crate) fn of_hops(
        [start, end]: [Cell; 2],
        moves: Moves,
        hops: impl ExactSizeIterator<Item = [(Heading, u32); 2]>,
    ) -> Self {
        let mut runs = vec![0; 2 * hops.len()];
        let (mut count, mut steps, mut last, mut heading) = (0_usize, 0, 0, u32::MAX);
        for hop in hops {
            let [usual, other] = hop.map(|(heading, steps)| steps * 8 + heading as u32);
            let first = select_unpredictable(other % 8 == heading, other, usual);
            for run in [first, first ^ usual ^ other] {
                let turns = (run >= 8) & (run % 8 != heading);
                heading = select_unpredictable(turns, run % 8, heading);
                last = select_unpredictable(turns, run, last + (run & !7));
                count += usize::from(turns);
                steps += u64::from(run / 8);
                runs[count.saturating_sub(1)] = last;
            }
        }
        runs.truncate(count);
        Self {
            start,
            end,
            runs,
            steps,
            cost: None,
            moves,
            has_escaped: false,
        }
    }

    /// Goes on by an offset that is straight, diagonal or nothing.
    #[inline]
    pub(crate) fn advance(&mut self, east: i64, south: i64) {
        let steps = east.unsigned_abs().max(south.unsigned_abs()) as u32;
        let heading = Heading::toward(east, south) as u32;
        self.steps += u64::from(steps);
        self.end = Cell::new(self.end.x + east, self.end.y + south);
        match self.runs.last_mut() {
            _ if steps == 0 => {}
            Some(last) if *last % 8 == heading => *last += steps * 8,
            _ => self.runs.push(steps * 8 + heading),
        }
    }

    /// Goes on north or south, and then east or west, to `cell`.
    #[inline]
    pub(crate) fn extend_to(&mut self, cell: Cell) {
        self.advance(0, cell.y - self.end.y);
        self.advance(cell.x - self.end.x, 0);
    }

    /// The box that each run spans.
    pub(crate) fn legs(&self) -> impl Iterator<Item = Rect> {
        let pairs = self.corners().zip(self.corners().skip(1));
        pairs.map(|(from, to)| Rect::spanning(from, to))
    }

    /// Goes on along a route that starts where this one ends.
    pub(crate) fn followed_by(mut self, next: &Self) -> Self {
        let cost = self.cost() + next.cost();
        for corner in next.corners() {
            self.advance(corner.x - self.end.x, corner.y - self.end.y);
        }
        self.costing(cost)
    }

    /// The same route, after the steps by which the agent got clear of a wall.
    pub(crate) fn after_escape(&self, escape: Self) -> Self {
        Self {
            has_escaped: true,
            ..escape.followed_by(self)
        }
    }

    /// The same route, with the cost that a search found for it.
    pub(crate) fn costing(self, cost: f64) -> Self {
        let cost = (cost != self.steps as f64).then_some(cost);
        Self { cost, ..self }
    }
}

impl fmt::Display for Route {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.runs()).try_for_each(|(heading, steps)| write!(out, "{steps}{heading}"))
    }
}

/// A cost as it is printed: a whole number as such, and any other with six decimals, or with more
/// if it is so small that those would show fewer than four digits.
///
/// ```
/// use gridwright_planner::CostText;
///
/// let texts = [43.0, 2.5, 0.000_012_5].map(|cost| CostText(cost).to_string());
/// assert_eq!(texts, ["43", "2.500000", "0.00001250"]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct CostText(pub f64);

impl fmt::Display for CostText {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(cost) = *self;
        let decimals = match cost.abs() {
            size if size == size as u64 as f64 => return write!(out, "{}", cost as i128),
            size if size < 0.001 => 3 + (-size.log10()).ceil() as usize,
            // Whole numbers are written several times as fast as a float's decimals.
            size if size < 1e9 => {
                let millionths = (size * 1e6 + 0.5) as u64;
                let (whole, part) = (millionths / 1_000_000, millionths % 1_000_000);
                let sign = if cost < 0.0 { "-" } else { "" };
                return write!(out, "{sign}{whole}.{part:06}");
            }
            _ => 6,
        };
        write!(out, "{cost:.decimals$}")
    }
}
