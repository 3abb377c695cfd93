//! Endless worlds.

use std::sync::atomic::AtomicBool;

use gridwright_planner::Direction::{East, North, South, West};
use gridwright_planner::{Answer, Cell, Path, Placed, Planner, Rect, SearchError, Value, World};
use rand::Rng;
use rand_pcg::Pcg64;

use crate::oracle::{Oracle, walk};
use crate::worlds::*;

const ORIGIN: Cell = Cell::new(0, 0);

/// The same world with a guard so far off that it cannot be searched cell by cell.
fn widened(world: &World) -> World {
    let mut wide = world.clone();
    wide.add(guard(Cell::new(9_000_000, -7_000_000))).unwrap();
    wide
}

fn found(world: &World, from: Cell, to: Cell) -> Path {
    match Planner::new(world).path(from, to).unwrap() {
        Answer::Found(path) => path,
        refusal => panic!("{refusal:?}"),
    }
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

/// Two sensors with about `gap` between them, and cones that leave no other way through.
fn narrow_gap(near_range: f64, far: Cell, gap: f64) -> World {
    let far_range = (far.x as f64).hypot(far.y as f64) - near_range - gap;
    world_of([
        sensor(ORIGIN, near_range),
        sensor(far, far_range),
        camera(ORIGIN, West),
        camera(far, East),
    ])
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

/// Whether free cells join the rows within `reach` of `row`, between the first two obstacles.
fn channel_is_open(world: &World, far: Cell, row: i64, reach: i64) -> bool {
    let [west, east, ..] = world.obstacles() else {
        unreachable!()
    };
    let first_where = |holds: &dyn Fn(i64) -> bool| {
        let (mut fails, mut passes) = (0, far.x);
        while passes - fails > 1 {
            let middle = (fails + passes) / 2;
            *(if holds(middle) {
                &mut passes
            } else {
                &mut fails
            }) = middle;
        }
        passes
    };
    let free = |y| {
        first_where(&|x| !west.covers(Cell::new(x, y)))..first_where(&|x| {
            east.covers(Cell::new(x, y))
        })
    };
    let rows: Vec<_> = (row - reach..row + reach).map(free).collect();
    rows.windows(2)
        .all(|pair| pair[0].start.max(pair[1].start) < pair[0].end.min(pair[1].end))
}

#[test]
fn narrow_gaps_between_sensors_of_millions() {
    let mut open = [0, 0];
    for mut random in seeds(24) {
        let far = Cell::new(
            random.random_range(6_000_000..7_000_000),
            random.random_range(-4_000_000..4_000_000),
        );
        let range = random.random_range(3e6..4e6);
        let world = narrow_gap(range, far, random.random_range(0.8..1.5));
        let contact = (far.y as f64 * range / (far.x as f64).hypot(far.y as f64)) as i64;
        let (from, to) = (
            Cell::new(far.x / 2, -10_000_000),
            Cell::new(far.x / 2, 10_000_000),
        );
        let is_open = channel_is_open(&world, far, contact, 5000);
        match Planner::new(&world).path(from, to).unwrap() {
            Answer::Found(path) => assert!(is_open && is_safe(&world, &path)),
            refusal => assert!(!is_open && refusal == Answer::NoPath),
        }
        open[usize::from(is_open)] += 1;
    }
    assert!(open[0] > 3 && open[1] > 3, "{open:?}");
}

/// Whether no blocker touches any run. A blocker is convex, or small, so only its cell nearest to
/// each of its own centres, and the ends of the run, need a look.
fn is_safe(world: &World, path: &Path) -> bool {
    let mut centres = Vec::new();
    for obstacle in world.obstacles() {
        let extent = obstacle.extent().finite_part();
        let (first, last) = (extent.top_left(), extent.bottom_right());
        centres.push((
            obstacle,
            Cell::new(first.x.midpoint(last.x), first.y.midpoint(last.y)),
        ));
        if let [Value::Cell(at), Value::Direction(way), Value::Number(range)] = *obstacle.values() {
            centres.extend([
                (obstacle, at),
                (obstacle, at.moved(way, range.round() as i64)),
            ]);
        }
    }
    centres.retain(|(obstacle, _)| obstacle.kind().name() != "quicksand");
    path.legs().all(|leg| {
        let (first, last) = (leg.top_left(), leg.bottom_right());
        centres.iter().all(|(obstacle, centre)| {
            let nearest = Cell::new(
                centre.x.clamp(first.x, last.x),
                centre.y.clamp(first.y, last.y),
            );
            [first, nearest, last]
                .iter()
                .all(|&cell| !obstacle.covers(cell))
        })
    })
}

/// The world with each cell and direction changed by a symmetry of the grid.
fn mapped(world: &World, map: fn(Cell) -> Cell) -> World {
    let turned = |way| {
        [North, South, East, West]
            .into_iter()
            .find(|&new| map(ORIGIN).moved(new, 1) == map(ORIGIN.moved(way, 1)))
    };
    let value = |value: &Value| match *value {
        Value::Cell(cell) => Value::Cell(map(cell)),
        Value::Direction(way) => Value::Direction(turned(way).unwrap()),
        _ => value.clone(),
    };
    let obstacle = |old: &Placed| {
        old.kind()
            .build(old.values().iter().map(value).collect())
            .unwrap()
    };
    world_of(world.obstacles().iter().map(obstacle))
}

#[test]
fn huge_worlds_cost_the_same_reversed_mirrored_and_shifted() {
    let mut detours = 0;
    for mut random in seeds(150) {
        let area = Rect::around(ORIGIN, 5_000_000);
        let mut world = scatter(&mut random, area, 70, 900_000, "ssssffffgl");
        world
            .add(camera(
                cell_in(&mut random, area),
                [North, East][random.random_range(0..2)],
            ))
            .unwrap();
        let [from, to] = [(); 2].map(|()| free_cell_in(&mut random, &world, area));
        let cost = |world: &World, from, to| match Planner::new(world).path(from, to).unwrap() {
            Answer::Found(path) => {
                assert!(is_safe(world, &path) && (path.start(), path.end()) == (from, to));
                Some(path.cost())
            }
            _ => None,
        };
        let expected = cost(&world, from, to);
        detours += usize::from(expected > Some(from.x.abs_diff(to.x) + from.y.abs_diff(to.y)));
        assert_eq!(cost(&world, to, from), expected);
        let maps: [fn(Cell) -> Cell; 4] = [
            |cell| Cell::new(-cell.x, cell.y),
            |cell| Cell::new(cell.x, -cell.y),
            |cell| Cell::new(cell.y, cell.x),
            |cell| Cell::new(cell.x + 1_234_567, cell.y - 765_431),
        ];
        for map in maps {
            assert_eq!(
                cost(&mapped(&world, map), map(from), map(to)),
                expected,
                "{}",
                world.to_json()
            );
        }
    }
    assert!(detours > 30, "{detours}");
}

#[test]
fn quicksand_in_a_far_gate_is_crossed_at_its_true_cost() {
    let gate = Cell::new(8_000_000, 0);
    let near = [
        fence(gate.moved(North, 4), gate.moved(North, 9_000_000)),
        fence(gate.moved(South, 4), gate.moved(South, 9_000_000)),
        quicksand(gate, 40.0, 9.0, 1),
    ];
    let world = world_of(near);
    let (before, after) = (gate.moved(West, 50), gate.moved(East, 50));
    let short = found(&world, before, after);
    Oracle::new(&world, Rect::around(gate, 52))
        .from(before)
        .check(after, &Answer::Found(short.clone()));
    assert!(short.cost() > 100);
    let long = found(&world, ORIGIN, after);
    assert_eq!(long.cost(), short.cost() + 8_000_000 - 50);
    assert_eq!(walk(&world, &long).1, walk(&world, &short).1);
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
fn a_way_round_a_huge_sensor_has_few_turns() {
    let world = world_of([sensor(ORIGIN, 9_000_000.5)]);
    let path = found(
        &world,
        Cell::new(-7_000_000, -7_000_000),
        Cell::new(7_000_000, 7_000_000),
    );
    assert_eq!(path.cost(), 28_000_000 + 4 * 2_000_001);
    assert!(path.runs().len() <= 5, "{path}");
}

#[test]
fn a_cancelled_search_gives_no_answer() {
    let world = world_of([sensor(ORIGIN, 5000.0)]);
    let answer = Planner::new(&world).path_unless(
        Cell::new(-6000, 0),
        Cell::new(6000, 0),
        &AtomicBool::new(true),
    );
    assert_eq!(answer, Err(SearchError::Cancelled));
}

#[test]
fn a_barrier_holds_just_the_obstacles_that_cut_the_way() {
    let ring = [North, South, East, West].map(|way| guard(ORIGIN.moved(way, 1)));
    let mut world = world_of(ring);
    world.insert(0, sensor(Cell::new(50, 50), 9.0)).unwrap();
    world.insert(3, guard(Cell::new(1, 1))).unwrap();
    let barrier = |to| {
        world
            .barrier(Cell::new(-500, 9), to, &AtomicBool::new(false))
            .unwrap()
    };
    assert_eq!(barrier(ORIGIN), Some(vec![1, 2, 4, 5]));
    assert_eq!(barrier(Cell::new(9, 9)), None);
}
