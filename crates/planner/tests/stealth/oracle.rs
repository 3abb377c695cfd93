//! The rules as they are stated, and a search over every cell, tick and set of keys.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use gridwright_planner::{Cell, Route, Scene};
use rand::Rng;
use rand_pcg::Pcg64;
use serde_json::{Value, json};

/// Costs are counted in these parts.
const UNIT: f64 = 1e10;

pub struct Watcher {
    /// Its cell and its facing at each tick of its cycle.
    cycle: Vec<(Cell, f64)>,
    phase: usize,
    range: f64,
    angle: f64,
}

pub struct Gate {
    at: Cell,
    key: u8,
    /// Whether it is open at each tick of its cycle.
    cycle: Vec<bool>,
    phase: usize,
}

#[derive(Default)]
pub struct Level {
    pub rows: Vec<Vec<char>>,
    watchers: Vec<Watcher>,
    gates: Vec<Gate>,
    keys: Vec<(Cell, u8)>,
    guards: Vec<Cell>,
    json: Vec<Value>,
    pub diagonals: bool,
    /// How many of the cells beside a diagonal step may be blocked.
    pub corners_cut: usize,
    pub least_seen: bool,
    pub tick: usize,
    pub start: Cell,
    pub via: Vec<Cell>,
    pub objectives: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State {
    pub at: Cell,
    tick: usize,
    keys: u8,
    passed: usize,
}

pub fn any<T: Copy>(random: &mut Pcg64, options: &[T]) -> T {
    options[random.random_range(0..options.len())]
}

/// Whether the line between two centres is clear, tested against every cell and every corner.
pub fn is_clear(a: Cell, b: Cell, is_opaque: impl Fn(Cell) -> bool) -> bool {
    // Twice the coordinates make the corners whole.
    let side = |x: i64, y: i64| (b.x - a.x) * (y - 2 * a.y) - (b.y - a.y) * (x - 2 * a.x);
    let cells = gridwright_planner::Rect::spanning(a, b);
    !cells.cells().any(|cell| {
        let sides =
            [(-1, -1), (-1, 1), (1, -1), (1, 1)].map(|(x, y)| side(2 * cell.x + x, 2 * cell.y + y));
        let is_crossed = sides.iter().any(|&s| s < 0) && sides.iter().any(|&s| s > 0);
        let is_pinched = |east: i64| {
            let other = Cell::new(cell.x + east, cell.y + 1);
            let is_on_line = side(2 * cell.x + east, 2 * cell.y + 1) == 0;
            cells.contains(other) && is_on_line && !is_crossed && is_opaque(other)
        };
        is_opaque(cell) && (is_crossed && cell != a && cell != b || is_pinched(1) || is_pinched(-1))
    })
}

pub fn is_in_cone(eye: Cell, cell: Cell, range: f64, facing: f64, angle: f64) -> bool {
    let (east, north) = ((cell.x - eye.x) as f64, (eye.y - cell.y) as f64);
    let off = (east.atan2(north).to_degrees() - facing).rem_euclid(360.0);
    let is_near = east * east + north * north <= range * range;
    cell == eye || is_near && off.min(360.0 - off) <= angle / 2.0 + 1e-9
}

impl Level {
    pub fn random(random: &mut Pcg64) -> Self {
        let (width, height) = (random.random_range(4..10), random.random_range(2..8));
        let palettes = [".....#", "...#", "........##=", "......##25", "....#.....~"];
        let palette = Vec::from_iter(any(random, &palettes).chars());
        let mut row = |_| (0..width).map(|_| any(random, &palette)).collect();
        let mut level = Self {
            rows: (0..height).map(&mut row).collect(),
            diagonals: random.random_bool(0.3),
            least_seen: random.random_bool(0.3),
            tick: any(random, &[0, 0, 1, 7, 1000]),
            ..Self::default()
        };
        level.rows[0][0] = '.';
        if level.diagonals {
            level.corners_cut = any(random, &[0, 0, 1, 2]);
        }
        let mut free = Vec::from_iter(level.cells().filter(|&cell| level.cost(cell).is_some()));
        level.start = any(random, &free);
        level.objectives = (0..any(random, &[1, 1, 1, 2]))
            .map(|_| any(random, &free))
            .collect();
        level.via = (0..any(random, &[0, 0, 0, 1, 2]))
            .map(|_| any(random, &free))
            .collect();
        for _ in 0..random.random_range(1..4) {
            level.add_watcher(random, &free);
        }
        for _ in 0..random.random_range(0..5).min(free.len() - 1) {
            let at = free.swap_remove(random.random_range(0..free.len()));
            level.add_gate(random, at, &free);
        }
        if random.random_bool(0.3) {
            let at = any(random, &free);
            level.guards.push(at);
            level
                .json
                .push(json!({"type": "guard", "at": [at.x, at.y]}));
        }
        level
    }

    fn add_watcher(&mut self, random: &mut Pcg64, free: &[Cell]) {
        let (range, angle) = (
            any(random, &[0.5, 1.0, 1.5, 2.0, 3.0, 6.0]),
            any(random, &[20.0, 90.0, 90.0, 200.0]),
        );
        let (pause, phase) = (any(random, &[0, 0, 1, 2]), random.random_range(0..9));
        let (mut at, other) = (any(random, free), any(random, free));
        let mut json = json!({"type": "lookout", "range": range, "angle": angle, "pause": pause, "phase": phase});
        let stops = match random.random_range(0..3) {
            0 => vec![Cell::new(other.x, at.y)],
            1 => vec![Cell::new(at.x, other.y)],
            _ => vec![Cell::new(other.x, at.y), other, Cell::new(at.x, other.y)],
        };
        let (mut cycle, mut here) = (Vec::new(), at);
        for &stop in stops.iter().chain([&at]) {
            cycle.extend(vec![(here, f64::NAN); pause]);
            while here != stop {
                let (east, south) = ((stop.x - here.x).signum(), (stop.y - here.y).signum());
                here = Cell::new(here.x + east, here.y + south);
                cycle.push((here, (east as f64).atan2(-south as f64).to_degrees()));
            }
        }
        let walks = cycle.iter().any(|pose| pose.0 != at);
        if walks && cycle.iter().all(|pose| !"#=".contains(self.tile(pose.0))) {
            // The list is of ticks 1 to the period. While it pauses, it faces as it last did.
            for index in (0..cycle.len()).chain(0..cycle.len()) {
                if cycle[index].1.is_nan() {
                    cycle[index].1 = cycle[(index + cycle.len() - 1) % cycle.len()].1;
                }
            }
            cycle.rotate_right(1);
            json["patrol"] = stops.iter().map(|stop| json!([stop.x, stop.y])).collect();
        } else {
            at = any(random, &Vec::from_iter(self.cells()));
            let facing = |_| {
                any(
                    random,
                    &[0.0, 45.0, 90.0, 135.0, 180.0, 270.0, 300.0, -10.0],
                )
            };
            let sweep: Vec<f64> = (0..1 + phase % 4).map(facing).collect();
            cycle = sweep
                .iter()
                .flat_map(|&facing| vec![(at, facing); 1 + pause])
                .collect();
            json["sweep"] = json!(sweep);
        }
        json["at"] = json!([at.x, at.y]);
        self.json.push(json);
        self.watchers.push(Watcher {
            cycle,
            phase,
            range,
            angle,
        });
    }

    fn add_gate(&mut self, random: &mut Pcg64, at: Cell, free: &[Cell]) {
        let (key, phase) = (any(random, &[0, 0, 0, 1, 2, 4]), random.random_range(0..5));
        let mut json = json!({"type": "door", "at": [at.x, at.y], "phase": phase});
        let mut cycle = vec![true];
        if key == 0 || random.random_bool(0.2) {
            let (open, shut) = any(
                random,
                &[(1, 1), (1, 2), (3, 1), (2, 4), (1, 3), (0, 2), (2, 0)],
            );
            (json["open"], json["shut"]) = (json!(open), json!(shut));
            cycle = [vec![true; open], vec![false; shut]].concat();
        }
        if key != 0 {
            let place = any(random, free);
            json["key"] = json!(format!("k{key}"));
            self.json
                .push(json!({"type": "key", "at": [place.x, place.y], "name": format!("K{key}")}));
            self.keys.push((place, key));
        }
        self.json.push(json);
        self.gates.push(Gate {
            at,
            key,
            cycle,
            phase,
        });
    }

    pub fn scene(&self) -> Scene {
        let pair = |cell: &Cell| json!([cell.x, cell.y]);
        let text = json!({
            "grid": {"rows": Vec::from_iter(self.rows.iter().map(String::from_iter))},
            "obstacles": self.json,
            "start": pair(&self.start),
            "via": Vec::from_iter(self.via.iter().map(pair)),
            "objective": Vec::from_iter(self.objectives.iter().map(pair)),
            "moves": if self.diagonals { 8 } else { 4 },
            "diagonals": (["both-free", "one-free", "always"][self.corners_cut]),
            "tick": self.tick,
            "least_seen": self.least_seen,
        });
        Scene::from_json(&text.to_string(), &Default::default()).unwrap()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let last = Cell::new(self.rows[0].len() as i64 - 1, self.rows.len() as i64 - 1);
        gridwright_planner::Rect::spanning(Cell::new(0, 0), last).cells()
    }

    pub fn tile(&self, cell: Cell) -> char {
        let row = self.rows.get(cell.y as usize);
        row.and_then(|row| row.get(cell.x as usize))
            .map_or('#', |&tile| tile)
    }

    /// The cost of a cell that walls and guards leave open.
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        match self.tile(cell) {
            _ if self.guards.contains(&cell) => None,
            '.' => Some(1.0),
            other => other.to_digit(10).map(f64::from),
        }
    }

    fn period(&self) -> usize {
        let all = || {
            (self.watchers.iter().map(|one| one.cycle.len()))
                .chain(self.gates.iter().map(|one| one.cycle.len()))
        };
        (1..)
            .find(|period| all().all(|own| period % own == 0))
            .unwrap()
    }

    fn gate(&self, cell: Cell) -> Option<&Gate> {
        self.gates.iter().find(|gate| gate.at == cell)
    }

    pub fn is_seen(&self, cell: Cell, tick: usize) -> bool {
        let hides = |gate: &Gate| gate.key != 0 || !gate.is_open(tick);
        let is_opaque = |cell: Cell| self.tile(cell) == '#' || self.gate(cell).is_some_and(hides);
        self.watchers.iter().any(|watcher| {
            let (eye, facing) = watcher.pose(tick);
            is_in_cone(eye, cell, watcher.range, facing, watcher.angle)
                && is_clear(eye, cell, is_opaque)
        })
    }

    /// The state of an agent that comes to stand somewhere, and whether it is seen, if it may.
    fn stand(&self, mut state: State) -> Option<(State, bool)> {
        let State { at, tick, .. } = state;
        (self.keys.iter().filter(|key| key.0 == at)).for_each(|key| state.keys |= key.1);
        while self.via.get(state.passed) == Some(&at) {
            state.passed += 1;
        }
        let is_closed = self.cost(at).is_none()
            || self
                .gate(at)
                .is_some_and(|gate| gate.key & !state.keys != 0 || !gate.is_open(tick))
            || self
                .watchers
                .iter()
                .any(|watcher| watcher.pose(tick).0 == at);
        let is_seen = !is_closed && self.is_seen(at, tick);
        (!is_closed && (self.least_seen || !is_seen)).then_some((state, is_seen))
    }

    pub fn first(&self) -> Option<(State, bool)> {
        self.stand(State {
            at: self.start,
            tick: self.tick,
            keys: 0,
            passed: 0,
        })
    }

    pub fn passes_walls(&self, at: Cell, to: Cell) -> bool {
        let beside = [Cell::new(at.x, to.y), Cell::new(to.x, at.y)].into_iter();
        self.diagonals
            && beside.filter(|&cell| self.cost(cell).is_none()).count() <= self.corners_cut
    }

    /// One step or wait: the next state, whether it is seen, and the cost.
    pub fn act(&self, state: State, to: Cell) -> Option<(State, bool, f64)> {
        let State { at, tick, .. } = state;
        let beside = [Cell::new(at.x, to.y), Cell::new(to.x, at.y)];
        let passes =
            self.passes_walls(at, to) && beside.iter().all(|&cell| self.gate(cell).is_none());
        let cost = match ((to.x - at.x).abs(), (to.y - at.y).abs()) {
            (0, 0) => 1.0,
            (0, 1) | (1, 0) => self.cost(to)?,
            (1, 1) if passes => self.cost(to)? * 2_f64.sqrt(),
            _ => return None,
        };
        // A key that lies in its own door is out of reach.
        if self
            .gate(to)
            .is_some_and(|gate| gate.key & !state.keys != 0)
        {
            return None;
        }
        let swaps =
            |watcher: &Watcher| watcher.pose(tick).0 == to && watcher.pose(tick + 1).0 == at;
        let (next, is_seen) = self.stand(State {
            at: to,
            tick: tick + 1,
            ..state
        })?;
        (!self.watchers.iter().any(swaps)).then_some((next, is_seen, cost))
    }

    /// The least ticks in view, and then the least cost, of ending in each cell after the waypoints.
    pub fn best(&self) -> HashMap<Cell, (usize, f64)> {
        let (period, mut done, mut best) = (self.period(), HashSet::new(), HashMap::new());
        let first = self
            .first()
            .map(|(state, is_seen)| Reverse((usize::from(is_seen), 0, state)));
        let mut queue = BinaryHeap::from_iter(first);
        while let Some(Reverse((seen, cost, state))) = queue.pop() {
            if !done.insert(State {
                tick: state.tick % period,
                ..state
            }) {
                continue;
            }
            if state.passed == self.via.len() {
                best.entry(state.at).or_insert((seen, cost as f64 / UNIT));
            }
            for to in gridwright_planner::Rect::around(state.at, 1).cells() {
                if let Some((next, is_seen, step)) = self.act(state, to) {
                    queue.push(Reverse((
                        seen + usize::from(is_seen),
                        cost + (step * UNIT) as u64,
                        next,
                    )));
                }
            }
        }
        best
    }

    /// Walks a route, and gives its ticks in view and its cost. It panics if the route is not safe.
    pub fn walk(&self, route: &Route) -> (Vec<u64>, f64) {
        let (mut state, is_seen) = self.first().unwrap();
        let (mut seen, mut cost) = (Vec::from_iter(is_seen.then_some(self.tick as u64)), 0.0);
        assert_eq!(route.start(), self.start);
        for cell in route.cells().skip(1) {
            let (next, is_seen, step) = self.act(state, cell).expect("every step is safe");
            assert_eq!(route.cell_at(next.tick as u64), cell);
            seen.extend(is_seen.then_some(next.tick as u64));
            (state, cost) = (next, cost + step);
        }
        assert_eq!((state.passed, state.at), (self.via.len(), route.end()));
        assert_eq!((state.tick - self.tick) as u64, route.ticks());
        (seen, cost)
    }
}

impl Watcher {
    fn pose(&self, tick: usize) -> (Cell, f64) {
        self.cycle[(tick + self.phase) % self.cycle.len()]
    }
}

impl Gate {
    fn is_open(&self, tick: usize) -> bool {
        self.cycle[(tick + self.phase) % self.cycle.len()]
    }
}
