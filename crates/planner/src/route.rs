//! A route, kept as straight and diagonal runs.

use std::borrow::Cow;
use std::fmt;
use std::hint::select_unpredictable;

use crate::polyline::{self, Polyline, Vertex};
use crate::{Cell, Heading, Moves, Rect, Timing};

/// A way from one cell to another, with any steps and any cost. It is written as runs, such as
/// `1N5NE3E`, with `H` for a wait.
///
/// With [`Moves::Any`] it is the legs between its [`points`](Self::points), and is written as those.
/// Its cells, steps and runs are then those that lie under the legs.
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
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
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
    timing: Option<Box<Timing>>,
    /// The legs of a route at any angle, which keeps no runs.
    polyline: Option<Box<Polyline>>,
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

    /// The sum of the costs of its steps and waits.
    pub fn cost(&self) -> f64 {
        self.cost.unwrap_or(self.steps as f64)
    }

    /// How long it is, whatever the ground costs.
    pub fn length(&self) -> f64 {
        if let Some(polyline) = &self.polyline {
            return polyline::length(&polyline.vertices);
        }
        let diagonal = self.runs().filter(|(heading, _)| heading.is_diagonal());
        let diagonals: u64 = diagonal.map(|(_, steps)| u64::from(steps)).sum();
        (self.steps - diagonals) as f64 + diagonals as f64 * std::f64::consts::SQRT_2
    }

    /// Whether no route of the same moves costs less. That can be false only with [`Moves::Any`],
    /// on ground of several costs or for an agent with a body.
    pub fn is_exact(&self) -> bool {
        (self.polyline.as_ref()).is_none_or(|polyline| polyline.is_exact)
    }

    /// The start, each point where it turns, and the end. The centre of cell X,Y is the point X,Y.
    pub fn points(&self) -> Vec<[f64; 2]> {
        match &self.polyline {
            Some(polyline) => polyline.points(),
            None => self.corners().map(Cell::centre).collect(),
        }
    }

    /// The number of cells that it enters.
    pub fn steps(&self) -> u64 {
        (self.polyline.as_ref()).map_or(self.steps, |polyline| polyline.steps().count() as u64)
    }

    /// The number of times that it changes its heading.
    pub fn turns(&self) -> usize {
        match &self.polyline {
            Some(polyline) => polyline.points().len().saturating_sub(2),
            None => self.runs.len().saturating_sub(1),
        }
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
        let runs = (self.polyline.as_ref()).map_or(Cow::from(&self.runs), |polyline| {
            let mut under = Self::at(self.start, self.moves, 0);
            let offsets = polyline.steps().map(Heading::offset);
            offsets.for_each(|(east, south)| under.advance(east, south));
            under.runs.into()
        });
        (0..runs.len()).map(move |run| (Heading::ALL[runs[run] as usize % 8], runs[run] / 8))
    }

    /// The start, each cell where it turns, and the end.
    pub fn corners(&self) -> impl Iterator<Item = Cell> {
        let ends = self.runs().scan(self.start, |cell, (heading, steps)| {
            *cell = heading.moved(*cell, steps.into());
            Some(*cell)
        });
        std::iter::once(self.start).chain(ends)
    }

    /// Its cell at each tick, from the start to the end.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let entered = self.actions().flat_map(|(from, heading, count)| {
            (1..=count as i64).map(move |steps| heading.map_or(from, |way| way.moved(from, steps)))
        });
        std::iter::once(self.start).chain(entered)
    }

    /// When it is walked, if the world has lookouts, doors or keys, or the query was about time.
    pub fn timing(&self) -> Option<&Timing> {
        self.timing.as_deref()
    }

    /// The number of its steps and waits.
    pub fn ticks(&self) -> u64 {
        self.steps() + self.timing().map_or(0, Timing::waits)
    }

    /// Its runs and its waits, in order. Each is the cell where it begins, a heading unless it is a
    /// wait, and its ticks.
    pub fn actions(&self) -> impl Iterator<Item = (Cell, Option<Heading>, u64)> {
        let (mut runs, mut waits) = (
            self.runs(),
            self.timing().map_or(&[][..], |timing| &timing.waits),
        );
        let (mut cell, mut steps, mut run) = (self.start, 0, (Heading::North, 0));
        std::iter::from_fn(move || {
            if let [(before, ticks), later @ ..] = waits
                && *before == steps
            {
                waits = later;
                return Some((cell, None, *ticks));
            }
            if run.1 == 0 {
                run = runs.next()?;
            }
            let to_wait = waits
                .first()
                .map_or(u64::MAX, |&(before, _)| before - steps);
            let (from, count) = (cell, to_wait.min(run.1.into()));
            (cell, steps, run.1) = (
                run.0.moved(cell, count as i64),
                steps + count,
                run.1 - count as u32,
            );
            Some((from, Some(run.0), count))
        })
    }

    /// Each cell in which it waits, with the ticks.
    pub fn waits(&self) -> impl Iterator<Item = (Cell, u64)> {
        (self.actions())
            .filter_map(|(cell, heading, ticks)| heading.is_none().then_some((cell, ticks)))
    }

    /// Where the agent is at a tick: on the start before it sets out, and on the end once it is there.
    pub fn cell_at(&self, tick: u64) -> Cell {
        let mut left = tick.saturating_sub(self.timing().map_or(0, Timing::start_tick));
        for (from, heading, count) in self.actions() {
            if left < count {
                return heading.map_or(from, |way| way.moved(from, left as i64));
            }
            left -= count;
        }
        self.end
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
            timing: None,
            polyline: None,
        }
    }

    /// The route along some legs at any angle.
    pub(crate) fn of_legs(polyline: Polyline, cost: f64) -> Self {
        let vertices = &polyline.vertices;
        let mut route = Self::at(vertices[0].cell, Moves::Any, 0);
        route.end = vertices[vertices.len() - 1].cell;
        route.polyline = Some(Box::new(polyline));
        route.costing(cost)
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
            end,
            runs,
            steps,
            ..Self::at(start, moves, 0)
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

    /// The same route, after the steps by which the agent got clear of a wall. At any angle, those
    /// leave from the very point where it starts, and an escape of no steps has the cost of its cell.
    pub(crate) fn after_escape(&self, start: Vertex, escape: Self) -> Self {
        let whole = match &self.polyline {
            None => escape.followed_by(self),
            Some(rest) => {
                let turns = escape
                    .corners()
                    .skip(1)
                    .map(Vertex::from)
                    .chain([rest.vertices[0]]);
                let mut vertices = Vec::from_iter([start].into_iter().chain(turns));
                let stretch = polyline::length(&vertices) / escape.length().max(1.0);
                vertices.extend(&rest.vertices[1..]);
                let legs = Polyline {
                    vertices,
                    is_exact: false,
                };
                Self::of_legs(legs, escape.cost() * stretch + self.cost())
            }
        };
        Self {
            has_escaped: true,
            ..whole
        }
    }

    /// The same route, with its waits and what they cost.
    pub(crate) fn timed(self, timing: Timing) -> Self {
        let cost = self.cost() + timing.waits() as f64;
        Self {
            timing: Some(Box::new(timing)),
            ..self.costing(cost)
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
        if let Some(polyline) = &self.polyline {
            let points = polyline
                .points()
                .into_iter()
                .map(|[x, y]| format!("{x},{y}"));
            return out.write_str(&Vec::from_iter(points).join(" "));
        }
        self.actions().try_for_each(|(_, heading, count)| {
            write!(out, "{count}{}", heading.map_or("H", Heading::letters))
        })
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
