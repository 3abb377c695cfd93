//! Dijkstra's search over cell, heading and waypoints passed, straight from the manual's rules.

use std::cmp::{Ordering, Reverse};
use std::collections::{BinaryHeap, HashMap, HashSet};

use gridwright_planner::{Cell, Heading, Movement, Plan, Rect, Route, Tile, Travel, World};

/// An exact cost, in thousandths: `self.0 + self.1 * √2`. The tests' costs have three decimals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost(i128, i128);

impl Cost {
    pub fn value(self) -> f64 {
        (self.0 as f64 + self.1 as f64 * 2_f64.sqrt()) / 1000.0
    }
}

impl Ord for Cost {
    fn cmp(&self, other: &Self) -> Ordering {
        let (whole, roots) = (self.0 - other.0, other.1 - self.1);
        (whole * whole.abs()).cmp(&(2 * roots * roots.abs()))
    }
}

impl PartialOrd for Cost {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The cost, the runs if turns count, and the slow cells.
pub type Tally = (Cost, u32, u32);

#[derive(Clone, Debug, Default)]
pub struct Question {
    pub start: Cell,
    pub via: Vec<Cell>,
    pub objectives: Vec<Cell>,
    pub nearest: bool,
    pub fewest_turns: bool,
}

/// The open cells for one agent, each with its cost and whether it is slow.
pub struct Level {
    travel: Travel,
    open: HashMap<Cell, (i128, bool)>,
}

impl Level {
    /// The part of a world within `frame`, for an agent that starts at `start`.
    pub fn new(world: &World, travel: Travel, frame: Rect, start: Cell) -> Self {
        let tile = |cell: Cell| world.grid().map_or(Tile::FREE, |grid| grid.tile(cell));
        let swims = tile(start) == Tile::Water;
        let entry = |cell: Cell| {
            let mut entry = match tile(cell) {
                Tile::Ground(cost) if !swims => ((cost * 1000.0).round() as i128, false),
                Tile::Water if swims => (1000, false),
                _ => return None,
            };
            for obstacle in world.obstacles().iter().filter(|found| found.covers(cell)) {
                let Movement::Costs(cost) = obstacle.movement() else {
                    return None;
                };
                entry = (entry.0.max(i128::from(cost) * 1000), true);
            }
            Some(entry)
        };
        let is_clear = |cell: &Cell| {
            Rect::around(*cell, travel.margin as u32)
                .cells()
                .all(|other| {
                    let squared = (other.x - cell.x).pow(2) + (other.y - cell.y).pow(2);
                    squared as f64 > travel.margin.powi(2) || entry(other).is_some()
                })
        };
        let inside = |cell: &Cell| travel.within.is_none_or(|within| within.contains(*cell));
        let cells = frame.cells().filter(inside).filter(is_clear);
        let open = cells.map(|cell| (cell, entry(cell).unwrap())).collect();
        Self { travel, open }
    }

    pub fn blocks(&self, cell: Cell) -> bool {
        !self.open.contains_key(&cell)
    }

    /// The tally after a step, if it can be taken.
    pub fn step(&self, from: Cell, heading: Heading, turns: bool, tally: Tally) -> Option<Tally> {
        let to = heading.moved(from, 1);
        let &(cost, is_slow) = self.open.get(&to)?;
        if self.blocks(Cell::new(from.x, to.y)) || self.blocks(Cell::new(to.x, from.y)) {
            return None;
        }
        let Cost(straight, diagonal) = tally.0;
        let cost = match heading.is_diagonal() {
            true => Cost(straight, diagonal + cost),
            false => Cost(straight + cost, diagonal),
        };
        Some((
            cost,
            tally.1 + u32::from(turns),
            tally.2 + u32::from(is_slow),
        ))
    }

    /// The best tally of each cell that can be reached after all the waypoints.
    pub fn tallies(&self, start: Cell, via: &[Cell], count_turns: bool) -> HashMap<Cell, Tally> {
        let (mut best, mut seen) = (HashMap::new(), HashSet::new());
        let mut queue = BinaryHeap::from([Reverse((Tally::default(), start, None, 0))]);
        while let Some(Reverse((tally, cell, last, mut passed))) = queue.pop() {
            while via.get(passed) == Some(&cell) {
                passed += 1;
            }
            if self.blocks(cell) || !seen.insert((cell, last, passed)) {
                continue;
            }
            if passed == via.len() {
                best.entry(cell).or_insert(tally);
            }
            for &heading in self.travel.moves.headings() {
                let kept = count_turns.then_some(heading);
                if let Some(tally) = self.step(cell, heading, kept != last, tally) {
                    queue.push(Reverse((tally, heading.moved(cell, 1), kept, passed)));
                }
            }
        }
        best
    }

    /// The tally of a route, which is checked step by step.
    pub fn walk(&self, route: &Route, question: &Question) -> Tally {
        let (mut cell, mut tally, mut cells) = (question.start, Tally::default(), vec![]);
        cells.push(cell);
        for (heading, steps) in route.runs() {
            assert!(self.travel.moves.headings().contains(&heading));
            for step in 0..steps {
                let turns = step == 0 && question.fewest_turns;
                tally = self
                    .step(cell, heading, turns, tally)
                    .expect("a legal step");
                cell = heading.moved(cell, 1);
                cells.push(cell);
            }
        }
        assert_eq!(route.cells().collect::<Vec<_>>(), cells);
        assert_eq!((route.end(), route.steps() + 1), (cell, cells.len() as u64));
        assert!((route.cost() - tally.0.value()).abs() <= 1e-12 * route.cost());
        let mut rest = &cells[..];
        for waypoint in &question.via {
            rest = &rest[rest.iter().position(|cell| cell == waypoint).unwrap()..];
        }
        tally
    }

    /// What is wrong with a plan, if anything is.
    pub fn fault(&self, question: &Question, plan: &Plan) -> Option<String> {
        let Question {
            start,
            via,
            objectives,
            ..
        } = question;
        if question.nearest && self.travel.margin >= 1.0 && self.blocks(*start) {
            // The agent may escape, which the tests of bodies check.
            return None;
        }
        let tallies = self.tallies(*start, via, question.fewest_turns);
        let distance = |cell: Cell| {
            let squared = |to: &Cell| (to.x - cell.x).pow(2) + (to.y - cell.y).pow(2);
            objectives.iter().map(squared).min().unwrap()
        };
        let best = tallies
            .iter()
            .map(|(&cell, &tally)| (distance(cell), tally))
            .min();
        let expected = match (via.iter().find(|&&cell| self.blocks(cell)), best) {
            _ if self.blocks(*start) => Err(Plan::StartBlocked),
            (Some(&waypoint), _) => Err(Plan::WaypointBlocked(waypoint)),
            (_, Some(best)) if best.0 == 0 || question.nearest => Ok((best.0 == 0, best)),
            _ if !question.nearest && objectives.iter().all(|&cell| self.blocks(cell)) => {
                Err(Plan::ObjectiveBlocked)
            }
            _ => Err(Plan::NoPath),
        };
        let found = plan.route().ok_or_else(|| plan.clone()).map(|route| {
            let reached = (distance(route.end()), self.walk(route, question));
            (matches!(plan, Plan::Found(_)), reached)
        });
        (found != expected).then(|| format!("{question:?}: {found:?}, not {expected:?}"))
    }
}
