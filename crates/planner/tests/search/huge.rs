//! Worlds that are millions of cells across.

use gridwright_planner::Direction::{East, North, South, West};
use gridwright_planner::{Answer, Cell, Path, Placed, Planner, Rect, Value, World};
use rand::Rng;

use crate::oracle::{Oracle, walk};
use crate::worlds::*;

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
    path.corners()
        .zip(path.corners().skip(1))
        .all(|(from, to)| {
            let leg = Rect::spanning(from, to);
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
    let gate = Cell::new(800_000, 0);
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
    assert_eq!(long.cost(), short.cost() + 800_000 - 50);
    assert_eq!(walk(&world, &long).1, walk(&world, &short).1);
}

#[test]
fn a_corridor_of_puddles_costs_one_more_for_each() {
    let (count, side) = (20_000, |y| fence(Cell::new(-2, y), Cell::new(800_000, y)));
    let walls = [
        side(-1),
        side(1),
        fence(Cell::new(-2, -1), Cell::new(-2, 1)),
    ];
    let puddles = (0..count).map(|place| quicksand(Cell::new(40 * place, 0), 0.5, 2.0, 0));
    let world = world_of(walls.into_iter().chain(puddles));
    let path = found(&world, ORIGIN, Cell::new(40 * count, 0));
    assert_eq!(path.cost(), 41 * count as u64 - 1);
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
