//! Routes at any angle, against a full visibility graph.

use gridwright_planner::{
    Cell, Grid, Moves, Plan, Planner, Rect, Registry, Route, RouteQuery, Scene, Tile, Travel,
    Watch, World,
};
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use crate::worlds::*;

type Point = [f64; 2];

const TOLERANCE: f64 = 1e-7;

fn any<T: Copy>(random: &mut Pcg64, choices: &[T]) -> T {
    *choices.choose(random).unwrap()
}

fn centre(cell: Cell) -> Point {
    [cell.x as f64, cell.y as f64]
}

fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn along(a: Point, b: Point, share: f64) -> Point {
    [0, 1].map(|axis| a[axis] + share * (b[axis] - a[axis]))
}

/// The shares of a leg at which it crosses a side of a cell, with its ends.
fn crossings(a: Point, b: Point) -> Vec<f64> {
    let mut shares = vec![0.0, 1.0];
    for axis in [0, 1] {
        let (low, high) = (a[axis].min(b[axis]), a[axis].max(b[axis]));
        let sides = (low.floor() as i64 - 1..=high.ceil() as i64).map(|side| side as f64 + 0.5);
        let crossed = sides.filter(|&side| low + TOLERANCE < side && side < high - TOLERANCE);
        shares.extend(crossed.map(|side| (side - a[axis]) / (b[axis] - a[axis])));
    }
    shares.sort_by(f64::total_cmp);
    shares.dedup_by(|a, b| *a - *b < 1e-10);
    shares
}

/// The four cells around a point, some of which are the same unless it is at a corner.
fn around([x, y]: Point) -> [Cell; 4] {
    let cell =
        |east: f64, south: f64| Cell::new((x + east).round() as i64, (y + south).round() as i64);
    let e = TOLERANCE;
    [cell(-e, -e), cell(e, -e), cell(-e, e), cell(e, e)]
}

fn cost_of_cell(grid: &Grid, cell: Cell) -> f64 {
    match grid.tile(cell) {
        Tile::Ground(cost) => cost,
        _ => f64::INFINITY,
    }
}

/// What a leg costs, which is infinite if it breaks a rule.
fn cost_of_leg(grid: &Grid, a: Point, b: Point) -> f64 {
    let shares = crossings(a, b);
    let is_pinched = |&share: &f64| {
        let [a, b, c, d] = around(along(a, b, share)).map(|cell| grid.is_wall(cell));
        a == d && b == c && a != b
    };
    if shares[1..shares.len() - 1].iter().any(is_pinched) {
        return f64::INFINITY;
    }
    let part = |ends: &[f64]| {
        let cells = around(along(a, b, (ends[0] + ends[1]) / 2.0));
        let costs = cells.map(|cell| cost_of_cell(grid, cell));
        (ends[1] - ends[0]) * costs.into_iter().fold(f64::INFINITY, f64::min)
    };
    shares.windows(2).map(part).sum::<f64>() * distance(a, b).max(1e-300)
}

fn cost_of_legs(grid: &Grid, points: &[Point]) -> f64 {
    (points
        .windows(2)
        .map(|leg| cost_of_leg(grid, leg[0], leg[1])))
    .sum()
}

/// The least cost from a point to every corner of a wall, by Dijkstra's search over all legs.
struct Oracle<'a> {
    grid: &'a Grid,
    costs: Vec<(Point, f64)>,
}

impl<'a> Oracle<'a> {
    fn new(grid: &'a Grid, start: Point) -> Self {
        let points = (grid.bounds().cells()).map(|cell| centre(cell).map(|place| place - 0.5));
        let is_corner =
            |&point: &Point| around(point).iter().filter(|&&it| grid.is_wall(it)).count() == 1;
        let mut open = Vec::from_iter(points.filter(is_corner).map(|point| (point, f64::INFINITY)));
        let mut costs = vec![(start, 0.0)];
        while let Some(&(from, so_far)) = costs.last().filter(|_| !open.is_empty()) {
            for (point, cost) in open
                .iter_mut()
                .filter(|it| so_far + distance(from, it.0) < it.1)
            {
                *cost = cost.min(so_far + cost_of_leg(grid, from, *point));
            }
            open.sort_by(|a, b| b.1.total_cmp(&a.1));
            costs.extend(open.pop());
        }
        Self { grid, costs }
    }

    fn cost_to(&self, end: Point) -> f64 {
        (self.costs.iter()).fold(f64::INFINITY, |least, &(from, so_far)| {
            match so_far + distance(from, end) < least {
                true => least.min(so_far + cost_of_leg(self.grid, from, end)),
                false => least,
            }
        })
    }
}

/// Specks, boxes and slanted walls, on ground of one cost.
fn any_walls(random: &mut Pcg64, side: usize, cost: f64) -> Grid {
    let [width, height] = [(); 2].map(|()| random.random_range(side / 4..=side).max(1));
    let density = any(random, &[0.0, 0.3, 1.0, 3.0, 5.0]) / side.max(14) as f64;
    let costs =
        (0..width * height).map(|_| cost * f64::from(u8::from(!random.random_bool(density))));
    let mut grid = Grid::from_costs(width, height, costs).unwrap();
    let area = grid.bounds();
    for _ in 0..random.random_range(0..side.min(16)) {
        let from = cell_in(random, area);
        let to = cell_in(random, Rect::around(from, side as u32 / 4));
        let slanted = (0..=side)
            .map(|step| around(along(centre(from), centre(to), step as f64 / side as f64))[0]);
        let parts = match random.random_bool(0.5) {
            true => vec![Rect::spanning(from, to)],
            false => slanted.map(Rect::from).collect(),
        };
        for part in parts.into_iter().filter_map(|part| part.intersection(area)) {
            grid.fill(part, Tile::Wall).unwrap();
        }
    }
    grid.set(ORIGIN, Tile::Ground(cost)).unwrap();
    grid
}

fn planner_on(grid: &Grid, travel: Travel) -> Planner {
    let mut world = World::default();
    world.set_grid(Some(grid.clone()));
    Planner::with_travel(&world, travel).unwrap()
}

fn at_any_angle() -> Travel {
    Travel::default().with_moves(Moves::Any)
}

/// An open cell, and its centre or another point of it, which is often on a side or at a corner.
fn any_place(random: &mut Pcg64, grid: &Grid) -> (Cell, Point) {
    let mut cells = (0..20).map(|_| cell_in(random, grid.bounds()));
    let cell = cells.find(|&cell| !grid.is_wall(cell)).unwrap_or(ORIGIN);
    let (spread, odd) = (
        any(random, &[0.0, 0.0, 1.0]),
        random.random_range(-0.5..0.5),
    );
    let point = centre(cell).map(|place| place + spread * any(random, &[-0.5, 0.5, 0.25, odd]));
    // Where two walls touch, only the cell tells on which side of them a point is.
    let [a, b, c, d] = around(point).map(|cell| grid.is_wall(cell));
    (
        cell,
        if a == d && b == c && a != b {
            centre(cell)
        } else {
            point
        },
    )
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!(
        found == expected || (found - expected).abs() < 1e-5 * expected.max(1.0).sqrt(),
        "{found} is not {expected}"
    );
}

/// Checks that a route is legal and costs what it says, and that its cells lie in the open.
#[track_caller]
fn check_legs(grid: &Grid, route: &Route, ends: [Point; 2]) {
    let points = route.points();
    assert_eq!([points[0], points[points.len() - 1]], ends);
    assert_close(route.cost(), cost_of_legs(grid, &points));
    let length = points.windows(2).map(|leg| distance(leg[0], leg[1])).sum();
    assert_close(route.length(), length);
    assert_eq!(route.turns(), points.len().saturating_sub(2));
    assert!(route.cells().all(|cell| !grid.is_wall(cell)), "{route}");
    assert_eq!(route.cells().last(), Some(route.end()));
    assert_eq!(route.cells().count() as u64, route.steps() + 1);
}

/// Asks each planner for routes from one start. All must give the same, and a shortest one.
fn compare(random: &mut Pcg64, planners: &mut [Planner], routes: usize) {
    let grid = &planners[0].world().grid().unwrap().clone();
    let (start, from) = any_place(random, grid);
    let oracle = Oracle::new(grid, from);
    for round in 0..routes {
        let count = any(random, &[1, 1, 1, 1, 3]);
        let (objectives, ends): (Vec<_>, Vec<_>) =
            (0..count).map(|_| any_place(random, grid)).unzip();
        let points = [&[from], &ends[..]].concat();
        let query = RouteQuery::to_any(start, &objectives).points(&points);
        let plan = planners[0].route(&query).unwrap();
        let least = ends
            .iter()
            .map(|&end| oracle.cost_to(end))
            .fold(f64::INFINITY, f64::min);
        assert_close(plan.route().map_or(f64::INFINITY, Route::cost), least);
        if let Some(route) = plan.route() {
            let end = *route.points().last().unwrap();
            assert!(route.is_exact() && ends.contains(&end));
            check_legs(grid, route, [from, end]);
        }
        for planner in &mut planners[1..] {
            (planner.prepare_as_it_pays(Some(round), Watch::default())).unwrap();
            assert_eq!(
                planner.route(&query).unwrap(),
                plan,
                "preparation changes no answer"
            );
        }
    }
}

#[test]
fn routes_are_the_shortest_prepared_or_not() {
    for (side, grids, routes) in [(6, 200, 6), (16, 200, 15), (40, 20, 60), (140, 1, 100)] {
        for mut random in seeds(grids) {
            let cost = any(&mut random, &[1.0, 1.0, 2.5]);
            let grid = any_walls(&mut random, side, cost);
            let mut planners = [(); 3].map(|()| planner_on(&grid, at_any_angle()));
            planners[2].prepare();
            compare(&mut random, &mut planners, routes);
        }
    }
}

#[test]
fn a_prepared_map_may_change() {
    for mut random in seeds(40) {
        let grid = any_walls(&mut random, 18, 1.0);
        let mut planner = planner_on(&grid, at_any_angle());
        for _ in 0..6 {
            for _ in 0..3 {
                planner.prepare();
                let cell = cell_in(&mut random, grid.bounds());
                if random.random_bool(0.2) {
                    planner.set_tile(cell, Tile::Ground(3.0)).unwrap();
                    planner.prepare();
                }
                let is_wall = cell != ORIGIN && random.random_bool(0.5);
                planner
                    .set_tile(cell, if is_wall { Tile::Wall } else { Tile::FREE })
                    .unwrap();
            }
            let new = planner_on(planner.world().grid().unwrap(), at_any_angle());
            compare(&mut random, &mut [planner.clone(), new], 4);
        }
    }
}

#[test]
fn waypoints_and_the_nearest_cell() {
    for mut random in seeds(150) {
        let grid = &any_walls(&mut random, 14, 1.0);
        let [(start, from), (via, by)] = [(); 2].map(|()| any_place(&mut random, grid));
        let (via, objective, points) = ([via], cell_in(&mut random, grid.bounds()), [from, by]);
        let query = RouteQuery::new(start, objective)
            .via(&via)
            .points(&points)
            .nearest(true);
        let [plan, by_steps] = [Moves::Any, Moves::Eight].map(|moves| {
            planner_on(grid, Travel::default().with_moves(moves))
                .route(&query)
                .unwrap()
        });
        assert_eq!(plan.status(), by_steps.status());
        if let Some((route, by_steps)) = plan.route().zip(by_steps.route()) {
            let [end, other] = [route, by_steps].map(|route| centre(route.end()));
            assert_close(
                distance(end, centre(objective)),
                distance(other, centre(objective)),
            );
            let onward = Oracle::new(grid, by);
            assert_close(route.cost(), onward.cost_to(from) + onward.cost_to(end));
            check_legs(grid, route, [from, end]);
        }
    }
}

#[test]
fn on_uneven_ground_a_route_is_no_dearer_than_the_eight_way_one() {
    let mut savings = Vec::new();
    for mut random in seeds(150) {
        let mut grid = any_walls(&mut random, 30, 1.0);
        for _ in 0..any(&mut random, &[1, 5, 200]) {
            let patch = Rect::around(
                cell_in(&mut random, grid.bounds()),
                any(&mut random, &[0, 0, 3]),
            );
            let tile = Tile::Ground(any(&mut random, &[0.5, 1.5, 9.0]));
            grid.fill(patch.intersection(grid.bounds()).unwrap(), tile)
                .unwrap();
        }
        grid.set(ORIGIN, Tile::Ground(2.0)).unwrap();
        let [mut planner, mut stepper] = [Moves::Any, Moves::Eight]
            .map(|moves| planner_on(&grid, Travel::default().with_moves(moves)));
        for _ in 0..4 {
            let [(start, from), (end, _)] = [(); 2].map(|()| any_place(&mut random, &grid));
            let points = [from.map(|place| place.round() + (place - place.round()) * 0.9)];
            let points = if around(points[0])[0] == start {
                points
            } else {
                [centre(start)]
            };
            let query = RouteQuery::new(start, end).points(&points);
            let [plan, by_steps] = [&mut planner, &mut stepper].map(|it| it.route(&query).unwrap());
            assert_eq!(plan.status(), by_steps.status());
            if let Some((route, by_steps)) = plan.route().zip(by_steps.route()) {
                assert!(!route.is_exact());
                check_legs(&grid, route, [points[0], centre(end)]);
                let most = cost_of_legs(&grid, &[&points[..], &by_steps.points()].concat());
                assert!(route.cost() <= most + 1e-9);
                savings.push(1.0 - route.cost() / most.max(1e-9));
            }
        }
    }
    assert!(savings.iter().sum::<f64>() > 0.03 * savings.len() as f64);
}

/// The least gap between the walls and a box of some half side that moves along legs.
fn least_gap(grid: &Grid, points: &[Point], half: f64) -> f64 {
    let samples = points.windows(2).flat_map(|leg| {
        let count = (distance(leg[0], leg[1]) * 20.0).ceil();
        (0..=count as usize).map(move |step| along(leg[0], leg[1], step as f64 / count))
    });
    let gap = |point: Point| {
        let walls = Rect::around(around(point)[0], 3)
            .cells()
            .filter(|&cell| grid.is_wall(cell));
        let to_wall = |wall: Cell| {
            let [x, y] = [0, 1].map(|axis| (point[axis] - centre(wall)[axis]).abs() - 0.5 - half);
            if x.max(y) < 0.0 {
                x.max(y)
            } else {
                x.max(0.0).hypot(y.max(0.0))
            }
        };
        walls.map(to_wall).fold(f64::INFINITY, f64::min)
    };
    samples
        .chain(points.iter().copied())
        .map(gap)
        .fold(f64::INFINITY, f64::min)
}

#[test]
fn a_body_keeps_clear_along_every_leg() {
    let (mut found, mut escaped) = (0, 0);
    for mut random in seeds(150) {
        let grid = &any_walls(&mut random, 36, 1.0);
        let (radius, size) = any(&mut random, &[(0.3, 1), (0.8, 1), (1.6, 1), (0.0, 2)]);
        let travel = at_any_angle().with_radius(radius).with_size(size);
        let [mut planner, mut stepper] =
            [travel, travel.with_moves(Moves::Eight)].map(|it| planner_on(grid, it));
        let gap = |points: &[Point]| {
            let shift = f64::from(size - 1) / 2.0;
            let middles =
                Vec::from_iter(points.iter().map(|point| point.map(|place| place + shift)));
            least_gap(grid, &middles, 2.0 * shift) - radius
        };
        for _ in 0..8 {
            let [(start, from), (end, to)] = [(); 2].map(|()| any_place(&mut random, grid));
            let (points, nearest) = ([from, to], random.random_bool(0.2));
            let query = RouteQuery::new(start, end).points(&points).nearest(nearest);
            let [plan, by_steps] = [&mut planner, &mut stepper].map(|it| it.route(&query).unwrap());
            match (&plan, by_steps.route()) {
                (Plan::Found(route) | Plan::Nearest(route), _) if route.has_escaped() => {
                    assert!(nearest && route.points()[0] == from);
                    assert_close(route.cost(), route.length());
                    escaped += 1;
                }
                (Plan::Found(route), Some(by_steps)) => {
                    check_legs(grid, route, points);
                    assert!(
                        !route.is_exact() && gap(&route.points()) > -TOLERANCE,
                        "{route}"
                    );
                    let stubs = distance(from, centre(start)) + distance(to, centre(end));
                    assert!(route.cost() <= by_steps.cost() + stubs + TOLERANCE);
                    found += 1;
                }
                (Plan::StartBlocked, Some(_)) => assert!(gap(&[from, centre(start)]) < 0.01),
                (_, Some(_)) => assert!(nearest || gap(&[to, centre(end)]) < 0.01),
                (plan, None) => assert_eq!(plan.route(), None),
            }
        }
    }
    assert!(found > 150 && escaped > 15, "{found} and {escaped}");
}

#[test]
fn a_saved_scene_keeps_its_very_points() {
    let mut scene = Scene::default();
    (scene.start, scene.objectives) = (Some(ORIGIN), vec![Cell::new(3, 1)]);
    scene.travel = at_any_angle();
    assert!(scene.to_json().contains(r#""version": 3"#));
    scene.points = vec![[0.25, -0.5], [3.0, 1.0]];
    let (text, kinds) = (scene.to_json(), Registry::default());
    assert_eq!(Scene::from_json(&text, &kinds), Ok(scene));
    assert!(Scene::from_json(&text.replace("0.25", "1.25"), &kinds).is_err());
}

#[test]
fn what_counts_steps_is_refused() {
    let mut planner = planner_on(&Grid::new(3, 3).unwrap(), at_any_angle());
    assert!(
        planner
            .route(&RouteQuery::new(ORIGIN, ORIGIN).fewest_turns(true))
            .is_err()
    );
    assert!(
        planner
            .distances(&[ORIGIN], None, Watch::default())
            .is_err()
    );
    assert!(
        planner
            .flow(&[(ORIGIN, 0.0)], None, Watch::default())
            .is_err()
    );
}

#[test]
fn a_leg_may_touch_walls_but_not_pass_between_two() {
    let route = |width: usize, costs: &[u8], end: Cell| {
        let grid = Grid::from_costs(width, costs.len() / width, costs.iter().copied()).unwrap();
        let plan = planner_on(&grid, at_any_angle()).route(&RouteQuery::new(ORIGIN, end));
        plan.unwrap().route().map(Route::to_string)
    };
    assert_eq!(route(2, &[1, 0, 1, 1], Cell::new(1, 1)).unwrap(), "0,0 1,1");
    assert_eq!(route(2, &[1, 0, 0, 1], Cell::new(1, 1)), None);
    assert_eq!(
        route(3, &[1, 0, 1, 1, 1, 1], Cell::new(2, 0)).unwrap(),
        "0,0 0.5,0.5 1.5,0.5 2,0"
    );
    assert_eq!(route(1, &[1], ORIGIN).unwrap(), "0,0");
}

#[test]
fn an_endless_world_has_routes_at_any_angle() {
    let world = world_of([fence(Cell::new(-900, -3), Cell::new(-900, 2))]);
    let mut planner = Planner::with_travel(&world, at_any_angle()).unwrap();
    let plan = planner.route(&RouteQuery::new(Cell::new(-905, 0), Cell::new(-890, 1)));
    let Ok(Plan::Found(route)) = plan else {
        panic!("{plan:?}")
    };
    assert_eq!(route.to_string(), "-905,0 -900.5,2.5 -899.5,2.5 -890,1");
}
