//! Endless worlds that are small enough for the oracle.

use std::f64::consts::TAU;
use std::sync::atomic::AtomicBool;

use gridwright_planner::Direction::{North, South};
use gridwright_planner::{
    Answer, Cell, Plan, Planner, Rect, RouteQuery, SearchError, Watch, World,
};
use rand::Rng;
use rand_pcg::Pcg64;

use crate::oracle::Oracle;
use crate::worlds::*;

/// The same world with a guard so far off that it cannot be searched cell by cell.
fn widened(world: &World) -> World {
    let mut wide = world.clone();
    wide.add(guard(Cell::new(9_000_000, -7_000_000))).unwrap();
    wide
}

/// Checks queries within `area`, on the world as it is and widened.
fn compare(random: &mut Pcg64, world: &World, area: Rect) {
    let bounds = world.bounds().map_or(area, |bounds| bounds.union(area));
    let frame = Rect::around(bounds.top_left(), 2).union(Rect::around(bounds.bottom_right(), 2));
    let oracle = Oracle::new(world, frame);
    let from = free_cell_in(random, world, area);
    let efforts = oracle.from(from);
    let mut planners = [Planner::new(world), Planner::new(&widened(world))];
    for query in 0..6 {
        let to = free_cell_in(random, world, area);
        for planner in &mut planners[usize::from(query > 1)..] {
            efforts.check(to, &planner.path(from, to).unwrap());
        }
    }
}

#[test]
fn small_crowded_worlds() {
    let mixes = [
        "gggf",
        "gfs",
        "ssssg",
        "ggffsslc",
        "ggffsslqq",
        "gggfffssslqqqc",
        "qqqf",
    ];
    for mut random in seeds(3000) {
        let (mix, count) = (
            mixes[random.random_range(0..mixes.len())],
            random.random_range(1..26),
        );
        let size = random.random_range(1..6);
        let world = scatter(&mut random, Rect::around(ORIGIN, 10), count, size, mix);
        compare(&mut random, &world, Rect::around(ORIGIN, 13));
    }
}

#[test]
fn worlds_of_large_shapes() {
    let mixes = ["s", "sssssssc", "ssffg", "sssfffqqqggc", "qqf"];
    for mut random in seeds(100) {
        let (mix, count) = (
            mixes[random.random_range(0..mixes.len())],
            random.random_range(2..24),
        );
        let world = scatter(&mut random, Rect::around(ORIGIN, 60), count, 28, mix);
        compare(&mut random, &world, Rect::around(ORIGIN, 70));
    }
}

#[test]
fn fields_of_more_quicksand_than_is_walked_at_once() {
    for mut random in seeds(12) {
        let world = scatter(&mut random, Rect::around(ORIGIN, 70), 700, 4, "qqqqqqf");
        compare(&mut random, &world, Rect::around(ORIGIN, 75));
    }
}

#[test]
fn large_patches_of_quicksand() {
    for mut random in seeds(3) {
        let area = Rect::around(ORIGIN, 170);
        let mut world = scatter(&mut random, area, 4, 60, "fs");
        for seed in 0..3 {
            world
                .add(quicksand(cell_in(&mut random, area), 130.0, 3.0, seed))
                .unwrap();
        }
        compare(&mut random, &world, Rect::around(ORIGIN, 330));
    }
}

#[test]
fn rows_of_quicksand_searched_from_both_ends() {
    for mut random in seeds(60) {
        let depth = [1.0, 2.0, 9.0, 1000.0][random.random_range(0..4)];
        let (spacing, range) = (random.random_range(20..70), random.random_range(15.0..45.0));
        let area = Rect::spanning(Cell::new(-60, -12), Cell::new(5 * spacing + 60, 12));
        let mut world = scatter(&mut random, area, 3, 8, "gfs");
        for patch in 0..6 {
            let at = Cell::new(patch * spacing, random.random_range(-9..9));
            world
                .add(quicksand(at, range, depth, random.random()))
                .unwrap();
        }
        compare(&mut random, &world, area);
    }
}

#[test]
fn nearly_equal_sensors() {
    for mut random in seeds(150) {
        let disc = |_| {
            sensor(
                cell_in(&mut random, Rect::around(ORIGIN, 2)),
                random.random_range(20.0..22.0),
            )
        };
        let world = world_of((0..6).map(disc));
        compare(&mut random, &world, Rect::around(ORIGIN, 22));
    }
}

#[test]
fn rings_of_overlapping_sensors() {
    for mut random in seeds(40) {
        let (count, spread) = (random.random_range(20..120), random.random_range(4.0..22.0));
        let disc = |place: i32| {
            let (sine, cosine) = (f64::from(place) * TAU / f64::from(count)).sin_cos();
            let [x, y] = [cosine, sine].map(|part| (spread * part).round() as i64);
            sensor(Cell::new(x, y), 16.0 + random.random_range(0.0..0.7))
        };
        let world = world_of((0..count).map(disc));
        compare(&mut random, &world, Rect::around(ORIGIN, 38));
    }
}

#[test]
fn quicksand_of_many_depths_in_one_place() {
    for mut random in seeds(30) {
        let area = Rect::around(ORIGIN, 12);
        let patch = |seed| {
            let depth = 10_f64.powf(random.random_range(0.0..6.0));
            quicksand(
                cell_in(&mut random, area),
                random.random_range(0.5..3.0),
                depth,
                seed,
            )
        };
        let world = world_of((0..300).map(patch));
        compare(&mut random, &world, area);
    }
}

#[test]
fn narrow_gaps_are_open_exactly_when_their_cells_join() {
    let mut open = [0, 0];
    for mut random in seeds(300) {
        let far = Cell::new(random.random_range(34..44), random.random_range(-36..36));
        let (range, gap) = (
            random.random_range(8.0..24.0),
            random.random_range(0.0..1.6),
        );
        let mut world = narrow_gap(range, far, gap);
        if random.random() {
            world.replace(0, camera(ORIGIN, if far.y < 0 { North } else { South }));
            world.replace(
                1,
                sensor(
                    far,
                    (far.x - far.y.abs()).max(4) as f64 * 0.5_f64.sqrt() - gap,
                ),
            );
        }
        let (from, to) = (Cell::new(60, -75), Cell::new(far.x / 2, 75));
        let to = if world.blocker(to).is_some() {
            Cell::new(70, 69)
        } else {
            to
        };
        let answer = Planner::new(&world).path(from, to).unwrap();
        Oracle::new(
            &world,
            Rect::spanning(Cell::new(-30, -90), Cell::new(95, 90)),
        )
        .from(from)
        .check(to, &answer);
        open[usize::from(matches!(answer, Answer::Found(_)))] += 1;
    }
    assert!(open[0] > 30 && open[1] > 30, "{open:?}");
}

#[test]
fn ties_lean_as_the_manual_says() {
    let (from, to) = (Cell::new(3, 5), Cell::new(7, 1));
    let fenced = world_of([fence(Cell::new(3, 3), Cell::new(7, 3))]);
    for (world, expected) in [(World::default(), "4N4E"), (fenced, "1N5E3N1W")] {
        assert_eq!(found(&world, from, to).to_string(), expected);
        assert_eq!(found(&widened(&world), from, to).to_string(), expected);
    }
    assert_eq!(
        found(&World::default(), from, Cell::new(-999_997, 1_000_005)).to_string(),
        "1000000S1000000W"
    );
}

#[test]
fn a_cancelled_search_gives_no_answer() {
    let world = world_of([sensor(ORIGIN, 5000.0)]);
    let stop = AtomicBool::new(true);
    let query = RouteQuery::new(Cell::new(-6000, 0), Cell::new(6000, 0));
    let answer = Planner::new(&world).route(&query.watch(Watch::default().cancelled_by(&stop)));
    assert_eq!(answer, Err(SearchError::Cancelled));
}

#[test]
fn a_cancelled_search_stops_before_it_has_indexed_the_world() {
    let mut planner = Planner::new(&world_of([sensor(ORIGIN, 5000.0)]));
    // Only the index can tell that the start is blocked.
    let mut ask = |cancelled| {
        let stop = AtomicBool::new(cancelled);
        planner.route(
            &RouteQuery::new(ORIGIN, Cell::new(6000, 0))
                .watch(Watch::default().cancelled_by(&stop)),
        )
    };
    assert_eq!(ask(true), Err(SearchError::Cancelled));
    assert_eq!(ask(false), Ok(Plan::StartBlocked));
}
