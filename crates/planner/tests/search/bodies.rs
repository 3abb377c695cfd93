//! Discs, squares, rules for diagonals, clearance and flows, against the manual's plain definitions.

use std::collections::HashMap;
use std::f64::consts::SQRT_2;

use gridwright_planner::{
    Cell, Diagonals, Flow, Grid, Heading, Movement, Moves, Plan, Planner, Rect, Route, RouteQuery,
    SearchError, Tile, Travel, Watch, World,
};
use rand::Rng;
use rand_pcg::Pcg64;

use crate::levels::{any, any_grid, any_tile};
use crate::worlds::*;

/// An agent on land, for which every cell and step is worked out from all the blocked squares.
struct Body {
    travel: Travel,
    walls: Vec<Cell>,
    ground: HashMap<Cell, f64>,
    /// The cost of each place that the agent can be in.
    open: HashMap<Cell, f64>,
}

impl Body {
    fn new(world: &World, travel: Travel) -> Self {
        let grid = world.grid().unwrap();
        let ground = |cell: Cell| {
            let Tile::Ground(cost) = grid.tile(cell) else {
                return None;
            };
            let mut covering = world.obstacles().iter().filter(|found| found.covers(cell));
            let cost = covering.try_fold(cost, |cost, found| match found.movement() {
                Movement::Costs(depth) => Some(cost.max(depth.into())),
                _ => None,
            });
            Some((cell, cost?))
        };
        let ground: HashMap<_, _> = grid.bounds().cells().filter_map(ground).collect();
        let beyond = Heading::SouthEast.moved(grid.bounds().bottom_right(), 1);
        let cells = Rect::spanning(Cell::new(-1, -1), beyond).cells();
        let mut body = Self {
            travel,
            walls: cells.filter(|cell| !ground.contains_key(cell)).collect(),
            ground,
            open: HashMap::new(),
        };
        let is_clear = |&cell: &Cell| {
            body.keeps_margin(cell)
                && body.gap(point(cell)) > travel.radius - f64::from(travel.size - 1)
        };
        let clear = grid.bounds().cells().filter(is_clear);
        body.open = clear
            .filter_map(|cell| Some((cell, body.cost(cell)?)))
            .collect();
        body
    }

    fn covered(&self, place: Cell) -> impl Iterator<Item = Cell> {
        let last = Heading::SouthEast.moved(place, i64::from(self.travel.size) - 1);
        Rect::spanning(place, last).cells()
    }

    /// The distance from a point to the nearest blocked cell, taken as a square of this half side.
    fn distance(&self, [x, y]: [f64; 2], half: f64) -> f64 {
        let axis = |from: f64, to: i64| ((from - to as f64).abs() - half).max(0.0).powi(2);
        let squares = self
            .walls
            .iter()
            .map(|wall| axis(x, wall.x) + axis(y, wall.y));
        squares.fold(f64::INFINITY, f64::min).sqrt()
    }

    fn gap(&self, at: [f64; 2]) -> f64 {
        self.distance(at, 0.5)
    }

    fn centre_gap(&self, place: Cell) -> f64 {
        let gaps = self
            .covered(place)
            .map(|cell| self.distance(point(cell), 0.0));
        gaps.fold(f64::INFINITY, f64::min)
    }

    fn keeps_margin(&self, place: Cell) -> bool {
        self.cost(place).is_some() && self.centre_gap(place) > self.travel.margin
    }

    /// The cost of a place where the body fits, however near a wall it is.
    fn cost(&self, place: Cell) -> Option<f64> {
        let Travel {
            size,
            within,
            radius,
            clearance,
            clearance_weight,
            ..
        } = self.travel;
        let (mut cost, mut gap) = (0_f64, f64::INFINITY);
        for cell in self.covered(place) {
            within
                .is_none_or(|within| within.contains(cell))
                .then_some(())?;
            cost = cost.max(*self.ground.get(&cell)?);
            gap = gap.min(self.distance(point(cell), if size > 1 { 1.0 } else { 0.5 }));
        }
        let gap = (gap - radius).max(0.0);
        let lack = if gap < clearance {
            1.0 - gap / clearance
        } else {
            0.0
        };
        Some(cost * (1.0 + clearance_weight * lack * lack))
    }

    /// The least gap along a step, sampled at its eighths.
    fn gap_along(&self, from: Cell, heading: Heading) -> f64 {
        let ((east, south), [x, y]) = (heading.offset(), point(from));
        let at = |part: f64| self.gap([x + east as f64 * part, y + south as f64 * part]);
        (0..=8)
            .map(|eighth| at(f64::from(eighth) / 8.0))
            .fold(f64::INFINITY, f64::min)
    }

    fn step(&self, from: Cell, heading: Heading) -> Option<f64> {
        let to = heading.moved(from, 1);
        let cost = *self.open.get(&to)?;
        let beside = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
        let free = beside
            .iter()
            .filter(|&&cell| self.keeps_margin(cell))
            .count();
        let is_allowed = match self.travel.diagonals {
            Diagonals::BothFree => free == 2,
            Diagonals::OneFree => free >= 1,
            Diagonals::Always => true,
        };
        let radius = self.travel.radius;
        (is_allowed && (radius == 0.0 || self.gap_along(from, heading) > radius))
            .then(|| cost * length(heading))
    }

    /// The cost from each place to the best goal, by Bellman and Ford's method.
    fn costs_to(&self, goals: &[(Cell, f64)]) -> HashMap<Cell, f64> {
        let mut steps = Vec::new();
        for (&from, &heading) in self.open.keys().flat_map(|from| {
            self.travel
                .moves
                .headings()
                .iter()
                .map(move |way| (from, way))
        }) {
            steps.extend(
                self.step(from, heading)
                    .map(|cost| (from, heading.moved(from, 1), cost)),
            );
        }
        let mut costs = HashMap::new();
        let mut offers = Vec::from_iter(
            goals
                .iter()
                .copied()
                .filter(|goal| self.open.contains_key(&goal.0)),
        );
        while !offers.is_empty() {
            for (cell, cost) in offers {
                let known: &mut f64 = costs.entry(cell).or_insert(cost);
                *known = known.min(cost);
            }
            let through = steps
                .iter()
                .filter_map(|(from, to, cost)| Some((*from, costs.get(to)? + cost)));
            offers = through
                .filter(|(from, cost)| costs.get(from).is_none_or(|known| cost < known))
                .collect();
        }
        costs
    }

    /// Checks each step of a route and its cost, and gives the cell at which it is first clear.
    fn walk(&self, route: &Route) -> Cell {
        let (mut cell, mut cost, mut clear) = (route.start(), 0.0, None);
        for heading in route
            .runs()
            .flat_map(|(heading, steps)| (0..steps).map(move |_| heading))
        {
            let next = heading.moved(cell, 1);
            if self.open.contains_key(&cell) {
                clear.get_or_insert(cell);
                cost += self.step(cell, heading).expect("a legal step");
            } else {
                assert!(route.has_escaped() && clear.is_none());
                assert!(
                    self.travel.radius == 0.0
                        || self.gap_along(cell, heading) >= self.gap(point(cell))
                );
                assert!(
                    self.travel.margin == 0.0 || self.centre_gap(next) >= self.centre_gap(cell)
                );
                cost += self.cost(next).expect("open ground") * length(heading);
            }
            cell = next;
        }
        assert!(self.open.contains_key(&cell));
        assert_near(Some(route.cost()), Some(cost));
        clear.unwrap_or(cell)
    }
}

fn point(cell: Cell) -> [f64; 2] {
    [cell.x as f64, cell.y as f64]
}

fn length(heading: Heading) -> f64 {
    if heading.is_diagonal() { SQRT_2 } else { 1.0 }
}

#[track_caller]
fn assert_near(found: Option<f64>, expected: Option<f64>) {
    match (found, expected) {
        (Some(found), Some(cost)) => assert!(
            (found - cost).abs() <= 1e-9 * (1.0 + cost.abs()),
            "{found} {cost}"
        ),
        _ => assert_eq!(found, expected),
    }
}

fn any_body(random: &mut Pcg64, area: Rect) -> Travel {
    let mut travel = Travel::default()
        .with_moves(any(random, &[Moves::Four, Moves::Eight, Moves::Eight]))
        .with_margin(any(random, &[0.0, 0.0, 0.0, 1.0, 1.5]))
        .with_clearance(any(random, &[0.0, 0.0, 0.7, 2.0, 3.3]));
    match random.random_range(0..4) {
        0 => travel.size = random.random_range(2..5),
        1 | 2 => travel.radius = any(random, &[0.2, 0.5, 0.71, 1.0, 1.45, 1.5, 2.1]),
        _ => {}
    }
    if travel.moves == Moves::Eight {
        travel.diagonals = any(random, &Diagonals::ALL);
    }
    if travel.clearance > 0.0 {
        travel.clearance_weight = any(random, &[4.0, 0.5]);
    }
    match random.random_bool(0.2) {
        true => travel.with_box(Rect::spanning(ORIGIN, cell_in(random, area))),
        false => travel,
    }
}

/// A world on land, its bounds, and its family of costs.
fn any_world(random: &mut Pcg64) -> (World, Rect, usize) {
    let family = any(random, &[0, 0, 1, 2]);
    let mut grid = any_grid(random, 22, family);
    let area = grid.bounds();
    for cell in area.cells() {
        grid.set(cell, on_land(grid.tile(cell))).unwrap();
    }
    let mut world = scatter(random, area, 2, 3, "gq");
    world.set_grid(Some(grid));
    (world, area, family)
}

fn on_land(tile: Tile) -> Tile {
    if tile == Tile::Water {
        Tile::Wall
    } else {
        tile
    }
}

#[test]
fn several_bodies_on_one_changing_map() {
    let (mut found, mut escaped) = (0, 0);
    for mut random in seeds(120) {
        let (world, area, family) = any_world(&mut random);
        let bodies = [(); 2].map(|()| any_body(&mut random, area));
        let mut planner = Planner::new(&world);
        for round in 0..4 {
            let travel = bodies[round % 2];
            planner.set_travel(travel).unwrap();
            let (body, goal) = (
                Body::new(planner.world(), travel),
                cell_in(&mut random, area),
            );
            let costs = body.costs_to(&[(goal, 0.0)]);
            let mut new = Planner::with_travel(planner.world(), travel).unwrap();
            for cell in area.cells() {
                let ways = travel.moves.headings().iter().copied();
                let ways = || ways.filter(|&way| body.step(cell, way).is_some()).collect();
                let expected = body.open.contains_key(&cell).then(ways);
                assert_eq!(planner.headings(cell), Ok(expected), "{cell} {travel:?}");
            }
            for _ in 0..6 {
                let start = cell_in(&mut random, area);
                let query = RouteQuery::new(start, goal).fewest_turns(random.random_bool(0.2));
                let plan = planner.route(&query).unwrap();
                assert_near(plan.route().map(Route::cost), costs.get(&start).copied());
                found += plan.route().map(|route| body.walk(route)).iter().count();
                assert_eq!(new.route(&query).unwrap(), plan);

                let plan = planner.route(&query.nearest(true)).unwrap();
                let Some(route) = plan.route() else {
                    assert!(plan == Plan::StartBlocked && !body.open.contains_key(&start));
                    continue;
                };
                let clear = body.walk(route);
                assert_eq!(route.has_escaped(), clear != start);
                escaped += usize::from(route.has_escaped());
                let miss = |cell: &Cell| (cell.x - goal.x).pow(2) + (cell.y - goal.y).pow(2);
                let least = body.costs_to(&[(clear, 0.0)]).keys().map(miss).min();
                assert_eq!(Some(miss(&route.end())), least);
            }
            planner.prepare();
            let count = any(&mut random, &[1, 2, 30]);
            let change = |_| {
                (
                    cell_in(&mut random, area),
                    on_land(any_tile(&mut random, family)),
                )
            };
            let mut changes: Vec<_> = (0..count).map(change).collect();
            changes.push((cell_in(&mut random, area), Tile::FREE));
            planner.set_tiles(changes).unwrap();
        }
    }
    assert!(found > 200 && escaped > 100, "{found} {escaped}");
}

fn check_flow(body: &Body, flow: &Flow, goals: &[(Cell, f64)], area: Rect) {
    let costs = body.costs_to(goals);
    for cell in area.cells() {
        let (cost, next) = (costs.get(&cell).copied(), flow.step(cell));
        assert_near(flow.field().cost(cell), cost);
        match Heading::ALL.iter().find(|way| way.moved(cell, 1) == next) {
            Some(&way) => assert_near(body.step(cell, way).map(|step| step + costs[&next]), cost),
            None => {
                let own = goals
                    .iter()
                    .filter(|goal| goal.0 == cell)
                    .map(|goal| goal.1);
                assert_near(own.reduce(f64::min).filter(|_| cost.is_some()), cost);
                assert_eq!(next, cell);
            }
        }
    }
}

#[test]
fn flows_lead_to_the_best_goal_and_away() {
    for mut random in seeds(80) {
        let (world, area, _) = any_world(&mut random);
        let travel = any_body(&mut random, area);
        let (planner, body) = (
            Planner::with_travel(&world, travel).unwrap(),
            Body::new(&world, travel),
        );
        let goal = |_| {
            (
                cell_in(&mut random, area),
                any(&mut random, &[0.0, 0.0, -7.25, 3.0]),
            )
        };
        let goals: Vec<_> = (0..4).map(goal).collect();
        let flow = planner.flow(&goals, None, Watch::default()).unwrap();
        check_flow(&body, &flow, &goals, area);
        let costs = body.costs_to(&goals).into_iter();
        let refuges: Vec<_> = costs.map(|(cell, cost)| (cell, -1.2 * cost)).collect();
        check_flow(
            &body,
            &flow.flee(Flow::DARING, Watch::default()).unwrap(),
            &refuges,
            area,
        );
    }
}

fn planner_on(grid: Grid, travel: Travel) -> Planner {
    let mut world = World::default();
    world.set_grid(Some(grid));
    Planner::with_travel(&world, travel).unwrap()
}

#[test]
fn a_cornered_unit_flees_past_its_pursuer() {
    let planner = planner_on(Grid::new(60, 1).unwrap(), Travel::default());
    let chase = planner.flow(&[(Cell::new(2, 0), 0.0)], None, Watch::default());
    let away = chase.unwrap().flee(Flow::DARING, Watch::default()).unwrap();
    let end = (0..99).fold(Cell::new(1, 0), |cell, _| away.step(cell));
    assert_eq!(end, Cell::new(59, 0));
}

#[test]
fn an_agent_in_a_doorway_escapes_toward_its_objective() {
    let mut grid = Grid::new(21, 9).unwrap();
    for y in [0, 1, 2, 6, 7, 8] {
        grid.set(Cell::new(10, y), Tile::Wall).unwrap();
    }
    let mut planner = planner_on(grid, Travel::default().with_radius(1.6));
    for (objective, expected) in [(Cell::new(3, 4), "7W"), (Cell::new(17, 4), "7E")] {
        let query = RouteQuery::new(Cell::new(10, 4), objective);
        assert_eq!(planner.route(&query), Ok(Plan::StartBlocked));
        let Ok(Plan::Found(route)) = planner.route(&query.nearest(true)) else {
            panic!("it can get clear on either side");
        };
        assert!(route.has_escaped() && route.to_string() == expected);
    }
}

#[test]
fn a_body_without_meaning_is_refused_and_so_is_a_bad_change() {
    let point = Travel::default();
    let mut planner = planner_on(Grid::new(3, 3).unwrap(), point);
    let mut weighted = point;
    weighted.clearance_weight = 2.0;
    for travel in [
        point.with_radius(f64::NAN),
        point.with_clearance(-1.0),
        point.with_size(0),
        point.with_size(2).with_radius(1.0),
        point.with_diagonals(Diagonals::Always),
        weighted,
    ] {
        assert!(planner.set_travel(travel).is_err() && planner.travel() == point);
    }
    assert!(
        planner
            .set_tiles([(ORIGIN, Tile::Wall), (Cell::new(3, 0), Tile::Wall)])
            .is_err()
    );
    assert_eq!(planner.blocks(ORIGIN), Ok(false));
    for huge in [
        point.with_size(9_999_999),
        point.with_radius(1e7).with_clearance(1e7),
    ] {
        planner.set_travel(huge).unwrap();
        let query = RouteQuery::new(ORIGIN, ORIGIN).nearest(true);
        assert_eq!(planner.route(&query), Ok(Plan::StartBlocked));
        let endless = Planner::with_travel(&World::default(), huge)
            .unwrap()
            .route(&query.nearest(false));
        assert!(matches!(endless, Err(SearchError::NeedsBox(_))));
    }
}
