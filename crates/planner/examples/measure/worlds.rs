//! Single queries on endless worlds.

use std::f64::consts::TAU;
use std::fs;

use gridwright_planner::{Cell, Fence, Placed, Quicksand, Rect, Registry, Sensor, Value, World};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::Result;
use crate::program::Program;

const HEADING: &str = "| World | Paths found | Mean, s | Slowest, s | MB |";

/// Each named world as it is, and with every coordinate and range ten times as large.
pub fn given(program: &Program, names: &[&str]) -> Result<()> {
    println!("{HEADING}");
    for name in names {
        let world = World::from_json(
            &fs::read_to_string(format!("{name}.json"))?,
            &Registry::default(),
        )?;
        let queries = fs::read_to_string(format!("{name}.queries"))?;
        let ends = queries
            .split_whitespace()
            .map(str::parse)
            .collect::<std::result::Result<Vec<Cell>, _>>()?;
        report(program, name, &world, &ends)?;
        let ends: Vec<Cell> = ends.into_iter().map(tenfold_cell).collect();
        report(
            program,
            &format!("{name}, ten times as wide"),
            &tenfold(&world)?,
            &ends,
        )?;
    }
    Ok(())
}

/// Random worlds a million cells across, equally crowded, with queries from side to side.
pub fn growth(program: &Program, counts: &[&str]) -> Result<()> {
    println!("{HEADING}");
    for count in counts {
        let world = scattered(count.parse()?, "gffss", 0.0)?;
        report(
            program,
            &format!("{count} obstacles"),
            &world,
            &crossings(&world),
        )?;
    }
    Ok(())
}

/// Worlds that lean on one slow part of the search each.
pub fn hard(program: &Program) -> Result<()> {
    println!("{HEADING}");
    for range in [30.0, 1000.0] {
        let world = scattered(2000, "gffssqqqqq", range)?;
        report(
            program,
            &format!("2000 obstacles, half of them quicksand of range {range}"),
            &world,
            &crossings(&world),
        )?;
    }
    let sand = r#"{"type": "quicksand", "at": [0, 0], "range": 1000, "depth": 1000}"#;
    let sensors = r#"{"type": "sensor", "at": [-5000000, -3000000], "range": 5830951.2},
        {"type": "sensor", "at": [5000000, 3000000], "range": 5830951.2},
        {"type": "camera", "at": [-5000000, -3000000], "facing": "w"},
        {"type": "camera", "at": [5000000, 3000000], "facing": "e"}"#;
    let cones = r#"{"type": "camera", "at": [-500000, 499999], "facing": "n"},
        {"type": "camera", "at": [-499998, 500000], "facing": "e"},
        {"type": "camera", "at": [500002, -500000], "facing": "s"}"#;
    let (row, wall) = (sand_line(50, 3000, 0), sand_line(100, 0, 900));
    for (name, obstacles, ends) in [
        (
            "To the middle of quicksand of range 1000",
            sand,
            [(-900_000, 70), (0, 0)],
        ),
        (
            "Along a row of 50 such patches",
            &row,
            [(-80_000, 0), (80_000, 0)],
        ),
        (
            "Aslant through a wall of 100",
            &wall,
            [(-5000, -9000), (5000, 9000)],
        ),
        (
            "A gap of one cell between sensors of millions",
            sensors,
            [(0, -10_000_000), (0, 10_000_000)],
        ),
        (
            "Two million turns between two cones",
            cones,
            [(-500_000, 500_000), (500_000, -500_000)],
        ),
    ] {
        let world = World::from_json(
            &format!(r#"{{"obstacles": [{obstacles}]}}"#),
            &Registry::default(),
        )?;
        report(program, name, &world, &ends.map(|(x, y)| Cell::new(x, y)))?;
    }
    for count in [10_000, 100_000] {
        ring(program, count)?;
        nested(program, count)?;
        puddles(program, count)?;
    }
    marsh(program)
}

/// Overlapping sensors whose centres lie on a circle.
fn ring(program: &Program, count: i64) -> Result<()> {
    let mut world = World::default();
    for place in 0..count {
        let (sine, cosine) = (TAU * place as f64 / count as f64).sin_cos();
        let [x, y] = [cosine, sine].map(|part| (1e6 * part).round() as i64);
        world.add(Sensor::new(Cell::new(x, y), 2e6)?)?;
    }
    let ends = [Cell::new(-3_000_005, 3), Cell::new(3_000_005, -3)];
    report(
        program,
        &format!("Round a ring of {count} sensors"),
        &world,
        &ends,
    )
}

/// Squares of fences inside one another, with gaps at alternate corners.
fn nested(program: &Program, count: i64) -> Result<()> {
    let mut world = World::default();
    for square in 1..=count / 4 {
        let (reach, flip) = (20 * square, square % 2 * 2 - 1);
        let corners = [(-1, 1), (1, 1), (1, -1), (-1, -1), (-1, 1)];
        let mut corners = corners.map(|(x, y)| Cell::new(x * reach, y * flip * reach));
        corners[4].y -= 2 * flip;
        for side in corners.windows(2) {
            world.add(Fence::new(side[0], side[1])?)?;
        }
    }
    let ends = [Cell::new(0, 0), Cell::new(6 * count, 0)];
    report(
        program,
        &format!("Out of {count} nested fences"),
        &world,
        &ends,
    )
}

/// Patches of one cell in a corridor.
fn puddles(program: &Program, count: i64) -> Result<()> {
    let (mut world, end) = (World::default(), 40 * count);
    let corners = [(end, -1), (-2, -1), (-2, 1), (end, 1)].map(|(x, y)| Cell::new(x, y));
    for side in corners.windows(2) {
        world.add(Fence::new(side[0], side[1])?)?;
    }
    for place in 0..count {
        world.add(Quicksand::new(Cell::new(40 * place, 0), 0.5, 2.0, 0)?)?;
    }
    let ends = [Cell::new(0, 0), Cell::new(end, 0)];
    report(program, &format!("Through {count} puddles"), &world, &ends)
}

/// The largest patches, scattered so that they overlap.
fn marsh(program: &Program) -> Result<()> {
    const SIDE: i64 = 13_000;
    let (mut world, mut random) = (World::default(), Pcg64::seed_from_u64(1));
    for seed in 0..100 {
        let [x, y] = [(); 2].map(|()| random.random_range(0..SIDE));
        world.add(Quicksand::new(
            Cell::new(x, y),
            1000.0,
            (2 + seed % 5) as f64,
            seed,
        )?)?;
    }
    let ends = [Cell::new(0, 0), Cell::new(SIDE, SIDE)];
    report(program, "Across a marsh of 100 patches", &world, &ends)
}

/// Patches of the largest quicksand, evenly spaced on a line through the origin, as JSON.
fn sand_line(count: i64, east: i64, south: i64) -> String {
    let patch = |seed: i64| {
        let (x, y) = ((seed - count / 2) * east, (seed - count / 2) * south);
        format!(
            r#"{{"type": "quicksand", "at": [{x}, {y}], "range": 1000, "depth": 9, "seed": {seed}}}"#
        )
    };
    (0..count).map(patch).collect::<Vec<_>>().join(",")
}

/// Prints a row for the queries between each two of `ends`.
fn report(program: &Program, name: &str, world: &World, ends: &[Cell]) -> Result<()> {
    let file = program.file("world.json", &world.to_json())?;
    let run = |ends: &[Cell]| program.single("--world", &file, &format!("{} {}", ends[0], ends[1]));
    let runs = ends.chunks_exact(2).map(run).collect::<Result<Vec<_>>>()?;
    let found = runs
        .iter()
        .filter(|run| run.answer.parse::<u64>().is_ok())
        .count();
    let mean = runs.iter().map(|run| run.seconds).sum::<f64>() / runs.len() as f64;
    let slowest = runs.iter().map(|run| run.seconds).fold(0.0, f64::max);
    let megabytes = runs.iter().map(|run| run.megabytes).max().unwrap_or(0);
    println!(
        "| {name} | {found} of {} | {mean:.4} | {slowest:.4} | {megabytes} |",
        runs.len()
    );
    Ok(())
}

fn tenfold_cell(cell: Cell) -> Cell {
    Cell::new(10 * cell.x, 10 * cell.y)
}

fn tenfold(world: &World) -> Result<World> {
    let value = |value: &Value| match *value {
        Value::Cell(cell) => Value::Cell(tenfold_cell(cell)),
        Value::Number(range) => Value::Number(10.0 * range),
        _ => value.clone(),
    };
    let mut wide = World::default();
    for obstacle in world.obstacles() {
        wide.add(
            obstacle
                .kind()
                .build(obstacle.values().iter().map(value).collect())?,
        )?;
    }
    Ok(wide)
}

const HALF_WIDTH: i64 = 500_000;

/// Obstacles with kinds drawn from the letters of `mix`, sized so that they hinder about equally
/// however many there are.
fn scattered(count: u32, mix: &str, sand_range: f64) -> Result<World> {
    let (kinds, mut random, mut world) = (
        Registry::default(),
        Pcg64::seed_from_u64(1),
        World::default(),
    );
    let spacing = 2.0 * HALF_WIDTH as f64 / f64::from(count).sqrt();
    for letter in mix.chars().cycle().take(count as usize) {
        let [x, y] = [(); 2].map(|()| random.random_range(-HALF_WIDTH..HALF_WIDTH));
        let size = spacing * random.random_range(0.2..0.7);
        let rest = match letter {
            'g' => vec![Value::Name("Ada".into())],
            'f' if random.random() => vec![Value::Cell(Cell::new(x + 4 * size as i64, y))],
            'f' => vec![Value::Cell(Cell::new(x, y + 4 * size as i64))],
            's' => vec![Value::Number(size.ceil())],
            _ => vec![
                Value::Number(sand_range),
                Value::Number(5.0),
                Value::Seed(random.random()),
            ],
        };
        let kind = kinds.with_letter(letter).ok_or("no such kind")?;
        world.add(kind.build([vec![Value::Cell(Cell::new(x, y))], rest].concat())?)?;
    }
    Ok(world)
}

/// The ends of four queries that cross the world: along each axis and each diagonal.
fn crossings(world: &World) -> Vec<Cell> {
    let is_free = |&cell: &Cell| {
        !world
            .obstacles()
            .iter()
            .any(|obstacle: &Placed| obstacle.covers(cell))
    };
    let free_near = |x: i64, y: i64| {
        let spots = Rect::around(Cell::new(0, 0), 9).cells();
        spots
            .map(|spot| Cell::new(x * 450_000 + spot.x * 5000, y * 450_000 + spot.y * 5000))
            .find(is_free)
    };
    [(1, 0), (0, 1), (1, 1), (1, -1)]
        .into_iter()
        .flat_map(|(x, y)| [free_near(-x, -y), free_near(x, y)])
        .flatten()
        .collect()
}
