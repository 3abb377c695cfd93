//! Routes in time.

use std::collections::BTreeMap;

use gridwright_planner::{Cell, Grid, Lookout, Plan, Rect, Scene, Tile, Watch};
use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::oracle::Level;
use crate::{plan, read, rounds};

#[test]
fn a_route_is_safe_and_cheapest_and_no_path_is_true() {
    let mut counts = BTreeMap::<&str, u32>::new();
    for seed in rounds(1200) {
        let level = Level::random(&mut Pcg64::seed_from_u64(seed));
        let mut scene = level.scene();
        scene.nearest = seed % 3 == 0;
        let (plan, best) = (plan(&scene), level.best());
        let distance = |cell: &Cell| {
            let squares = level
                .objectives
                .iter()
                .map(|end| (end.x - cell.x).pow(2) + (end.y - cell.y).pow(2));
            squares.min().unwrap()
        };
        let least = best
            .keys()
            .map(distance)
            .min()
            .filter(|&least| scene.nearest || least == 0);
        let ends = best
            .iter()
            .filter(|(cell, _)| Some(distance(cell)) == least);
        let expected = ends
            .map(|(_, &best)| best)
            .min_by(|a, b| a.partial_cmp(b).unwrap());
        let context = || {
            format!(
                "seed {seed}: {plan:?} for {expected:?} in {}",
                scene.to_json()
            )
        };
        assert_eq!(
            plan == Plan::StartBlocked,
            level.first().is_none(),
            "{}",
            context()
        );
        assert_eq!(plan.route().is_some(), expected.is_some(), "{}", context());
        *counts.entry(plan.status()).or_default() += 1;
        let (Some(route), Some((least_seen, least_cost))) = (plan.route(), expected) else {
            continue;
        };
        let ((seen, cost), timing) = (level.walk(route), route.timing().unwrap());
        assert_eq!(
            timing.seen(),
            level.least_seen.then_some(&seen[..]),
            "{}",
            context()
        );
        assert_eq!(
            (seen.len(), Some(distance(&route.end()))),
            (least_seen, least),
            "{}",
            context()
        );
        assert!(
            (cost - least_cost).abs() < 1e-6 && (cost - route.cost()).abs() < 1e-6,
            "{}",
            context()
        );
        *counts.entry("waits").or_default() += u32::from(timing.waits() > 0);
        *counts.entry("seen").or_default() += u32::from(least_seen > 0);
    }
    assert!(
        !counts.contains_key("unknown") && counts.values().all(|&count| count > 20),
        "{counts:?}"
    );
}

#[test]
fn directions_are_the_steps_that_end_safely() {
    for seed in rounds(600) {
        let mut level = Level::random(&mut Pcg64::seed_from_u64(seed));
        level.least_seen = false;
        let scene = level.scene();
        let expected = level.first().map(|(state, _)| {
            let all = scene.travel.moves.headings().iter().copied();
            Vec::from_iter(all.filter(|way| level.act(state, way.moved(level.start, 1)).is_some()))
        });
        let found = scene
            .planner()
            .unwrap()
            .headings_at(level.start, scene.tick);
        assert_eq!(found.unwrap(), expected, "seed {seed}");
    }
}

fn path(rows: &[&str], fields: &str, obstacles: &str) -> String {
    let plan = plan(&read(rows, fields, obstacles).unwrap());
    plan.route()
        .map_or(plan.status().to_owned(), ToString::to_string)
}

#[test]
fn the_agent_waits_at_a_door_and_fetches_a_key() {
    let ends = r#""start": [1, 0], "objective": [4, 0],"#;
    let door = r#"{"type": "door", "at": [3, 0], "open": 1, "shut": 5}"#;
    assert_eq!(path(&["....."], ends, door), "1E4H2E");
    assert_eq!(
        path(&["....."], &format!(r#"{ends} "tick": 4,"#), door),
        "3E"
    );
    let locked = |x: u8| {
        format!(
            r#"{{"type": "door", "at": [3, 0], "key": "a"}}, {{"type": "key", "at": [{x}, 0], "name": "a"}}"#
        )
    };
    assert_eq!(path(&["....."], ends, &locked(0)), "1W4E");
    assert_eq!(path(&["....."], ends, &locked(4)), "no_path");
    assert_eq!(path(&["....."], ends, &locked(3)), "no_path");
}

#[test]
fn on_cheap_ground_the_agent_paces_and_no_path_is_still_proved() {
    let door = |open: u8| {
        format!(
            r#"{{"type": "door", "at": [2, 0], "open": {open}, "shut": 7}}, {{"type": "door", "at": [3, 0], "open": 1, "shut": 7, "phase": 7}}"#
        )
    };
    let mut scene = read(
        &["....."],
        r#""start": [0, 0], "objective": [4, 0],"#,
        &door(1),
    )
    .unwrap();
    let cheap = Grid::from_costs(5, 1, [0.25, 0.25, 1.0, 1.0, 1.0]).unwrap();
    scene.world.set_grid(Some(cheap));
    let found = plan(&scene);
    assert_eq!(
        found.route().map(|route| (route.cost(), route.ticks())),
        Some((4.75, 10))
    );
    let late = scene.world.obstacles()[1].with([("phase", gridwright_planner::Value::Ticks(3))]);
    scene.world.replace(1, late.unwrap());
    assert_eq!(plan(&scene), Plan::NoPath);
}

/// Doors in a row that are each open for one tick, with periods that share no factor.
fn doors_in_a_row(periods: &[u32]) -> String {
    let door = |(x, period): (u32, &u32)| {
        format!(
            r#"{{"type": "door", "at": [{x}, 0], "open": 1, "shut": {}}}"#,
            period - 1
        )
    };
    let row = ".".repeat(periods.len() + 2);
    let ends = format!(
        r#""start": [0, 0], "objective": [{}, 0],"#,
        periods.len() + 1
    );
    path(
        &[&row],
        &ends,
        &Vec::from_iter((1..).zip(periods).map(door)).join(","),
    )
}

#[test]
fn a_long_wait_is_found_and_a_hopeless_search_says_that_it_does_not_know() {
    let tick = (1..)
        .map(|turn| turn * 997)
        .find(|tick| (tick + 1) % 1009 == 0)
        .unwrap();
    assert_eq!(doors_in_a_row(&[997, 1009]), format!("{}H3E", tick - 1));
    assert_eq!(
        doors_in_a_row(&[999_983, 999_979, 999_961, 999_959]),
        "unknown"
    );
}

/// A hall of patrols whose common period is over 10¹⁴, and then a corridor.
fn hall_and_corridor() -> Scene {
    let mut grid = Grid::new(80, 14).unwrap();
    grid.fill(
        Rect::spanning(Cell::new(60, 1), Cell::new(79, 13)),
        Tile::Wall,
    )
    .unwrap();
    let mut scene = Scene::default();
    scene.world.set_grid(Some(grid));
    for (y, length) in (1..).zip([13, 17, 19, 23, 29, 31, 37, 41, 43, 47]) {
        let patrol = Lookout::patrolling(Cell::new(58, y), 2.0, &[Cell::new(58 - length, y)]);
        scene.world.add(patrol.unwrap()).unwrap();
    }
    (scene.start, scene.objectives) = (Some(Cell::new(0, 13)), vec![Cell::new(79, 0)]);
    scene
}

#[test]
fn neither_a_route_nor_a_proof_waits_for_the_common_period() {
    let mut scene = hall_and_corridor();
    assert!(
        plan(&scene)
            .route()
            .is_some_and(|route| route.ticks() < 120)
    );
    let sentry = Lookout::patrolling(Cell::new(59, 0), 2.0, &[Cell::new(70, 0)]).unwrap();
    scene.world.add(sentry).unwrap();
    assert_eq!(plan(&scene), Plan::NoPath);
}

#[test]
fn the_least_seen_route_does_not_wait_for_the_common_period() {
    let mut scene = hall_and_corridor();
    scene.least_seen = true;
    // Two lookouts hang on the wall, and one of them is always watching the corridor.
    for phase in 0..2 {
        let json = format!(
            r#"{{"type": "lookout", "at": [{}, 1], "sweep": [{}, 180], "range": 2, "angle": 10, "phase": {phase}}}"#,
            61 + 2 * phase,
            45 - 90 * phase
        );
        let one = read(&["."], "", &json).unwrap().world.remove(0);
        scene.world.add(one).unwrap();
    }
    let sentry = Lookout::patrolling(Cell::new(59, 1), 4.0, &[Cell::new(59, 3)]).unwrap();
    scene.world.add(sentry).unwrap();
    let found = plan(&scene);
    assert_eq!(
        found
            .route()
            .unwrap()
            .timing()
            .unwrap()
            .seen()
            .unwrap()
            .len(),
        1
    );
}

#[test]
fn views_follow_a_changed_tile() {
    let lookout = r#"{"type": "lookout", "at": [2, 2], "facing": "n", "range": 5, "angle": 10}"#;
    let scene = read(&[".....", "##=##", "##.##"], "", lookout).unwrap();
    let (mut planner, start) = (scene.planner().unwrap(), Cell::new(0, 0));
    let query = gridwright_planner::RouteQuery::new(start, Cell::new(4, 0));
    for (tile, cost) in [
        (Tile::Glass, None),
        (Tile::Wall, Some(4.0)),
        (Tile::Water, None),
    ] {
        planner.set_tile(Cell::new(2, 1), tile).unwrap();
        assert_eq!(
            planner
                .route(&query)
                .unwrap()
                .route()
                .map(|route| route.cost()),
            cost
        );
        let field = planner.distances(&[start], None, Watch::default()).unwrap();
        assert_eq!(field.cost(Cell::new(4, 0)), cost);
    }
}

#[test]
fn of_equally_cheap_routes_it_takes_one_through_no_quicksand() {
    let obstacles = |at: &str| {
        format!(
            r#"{{"type": "key", "at": [0, 0], "name": "a"}}, {{"type": "quicksand", "at": {at}, "range": 0.5, "depth": 1}}"#
        )
    };
    let ends = r#""start": [0, 0], "objective": [1, 1],"#;
    assert_eq!(
        ["[0, 1]", "[1, 0]"].map(|at| path(&["..", ".."], ends, &obstacles(at))),
        ["1E1S", "1S1E"]
    );
}

#[test]
fn a_lookout_outside_the_box_sees_into_it() {
    let text = r#"{"start": [-9, -5], "objective": [-7, -5], "within": [[-9, -5], [-7, -5]], "obstacles": [
        {"type": "lookout", "at": [-8, 20], "sweep": ["n", "s"], "pause": 2, "angle": 1, "range": 25}]}"#;
    let scene = Scene::from_json(text, &Default::default()).unwrap();
    assert_eq!(plan(&scene).route().unwrap().to_string(), "2H2E");
}
