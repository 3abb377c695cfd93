//! Random worlds.

use gridwright_planner::{
    Answer, Cell, Direction, Path, Placed, Planner, Rect, Registry, Value, World,
};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

pub const ORIGIN: Cell = Cell::new(0, 0);

/// Generators with fixed seeds. Set `GRIDWRIGHT_ROUNDS` to try that many times more.
pub fn seeds(count: u64) -> impl Iterator<Item = Pcg64> {
    let rounds = std::env::var("GRIDWRIGHT_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    (0..count * rounds).map(Pcg64::seed_from_u64)
}

pub fn obstacle(name: &str, values: &[Value]) -> Placed {
    Registry::default()
        .named(name)
        .unwrap()
        .build(values.into())
        .unwrap()
}

pub fn guard(at: Cell) -> Placed {
    obstacle("guard", &[Value::Cell(at), Value::Name("Ada".into())])
}

pub fn fence(from: Cell, to: Cell) -> Placed {
    obstacle("fence", &[Value::Cell(from), Value::Cell(to)])
}

pub fn sensor(at: Cell, range: f64) -> Placed {
    obstacle("sensor", &[Value::Cell(at), Value::Number(range)])
}

pub fn camera(at: Cell, facing: Direction) -> Placed {
    obstacle("camera", &[Value::Cell(at), Value::Direction(facing)])
}

pub fn quicksand(at: Cell, range: f64, depth: f64, seed: u64) -> Placed {
    obstacle(
        "quicksand",
        &[
            Value::Cell(at),
            Value::Number(range),
            Value::Number(depth),
            Value::Seed(seed),
        ],
    )
}

pub fn world_of(obstacles: impl IntoIterator<Item = Placed>) -> World {
    let mut world = World::default();
    obstacles
        .into_iter()
        .for_each(|obstacle| world.add(obstacle).unwrap());
    world
}

pub fn cell_in(random: &mut Pcg64, area: Rect) -> Cell {
    let (first, last) = (area.top_left(), area.bottom_right());
    Cell::new(
        random.random_range(first.x..=last.x),
        random.random_range(first.y..=last.y),
    )
}

/// A cell that is free, if one is soon found.
pub fn free_cell_in(random: &mut Pcg64, world: &World, area: Rect) -> Cell {
    let free = (0..6)
        .map(|_| cell_in(random, area))
        .find(|&cell| world.blocker(cell).is_none());
    free.unwrap_or(area.top_left())
}

/// Obstacles of up to `size`, with kinds drawn from the letters of `mix`.
pub fn scatter(random: &mut Pcg64, area: Rect, count: usize, size: i64, mix: &str) -> World {
    world_of((0..count).map(|_| {
        let at = cell_in(random, area);
        let way = Direction::ALL[random.random_range(0..4)];
        let range = random.random_range(1..=4 * size) as f64 / 4.0;
        match mix.as_bytes()[random.random_range(0..mix.len())] {
            b'g' => guard(at),
            b'f' => fence(at, at.moved(way, random.random_range(1..=3 * size))),
            b's' => sensor(at, range),
            b'c' => camera(at, way),
            b'l' => obstacle(
                "spotlight",
                &[Value::Cell(at), Value::Direction(way), Value::Number(range)],
            ),
            _ => quicksand(
                at,
                range.min(200.0),
                [0.5, 2.0, 3.5, 40.0][random.random_range(0..4)],
                random.random(),
            ),
        }
    }))
}

pub fn found(world: &World, from: Cell, to: Cell) -> Path {
    match Planner::new(world).path(from, to).unwrap() {
        Answer::Found(path) => path,
        refusal => panic!("{refusal:?}"),
    }
}

/// Two sensors with about `gap` between them, and cones that leave no other way through.
pub fn narrow_gap(near_range: f64, far: Cell, gap: f64) -> World {
    let far_range = (far.x as f64).hypot(far.y as f64) - near_range - gap;
    world_of([
        sensor(ORIGIN, near_range),
        sensor(far, far_range),
        camera(ORIGIN, Direction::West),
        camera(far, Direction::East),
    ])
}
