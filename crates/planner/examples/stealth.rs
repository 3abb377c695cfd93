//! Times routes past patrols, against a distance field on the same level without them.
//!
//! ```text
//! stealth SIDE PATROLS [SEED]   five levels of rooms, SIDE cells square, from this seed on
//! stealth scene SEED            the level of 256 cells and 50 patrols, as a world file
//! ```
//!
//! Every time is the least of several runs with a new planner, so it includes casting the views.

use std::time::Instant;

use gridwright_planner::{Cell, Grid, Lookout, Moves, Planner, Rect, Scene, Tile, Value, Watch};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A room, with one of its walls.
const ROOM: i64 = 16;

/// Rooms with doorways in most walls. Half of the patrols walk round a room, and the others
/// through the doorways of up to four.
fn level(side: i64, patrols: usize, random: &mut Pcg64) -> Result<Scene> {
    let (mut grid, rooms) = (Grid::new(side as usize, side as usize)?, side / ROOM);
    let mut fill = |a: (i64, i64), b: (i64, i64), tile: Tile| {
        grid.fill(
            Rect::spanning(Cell::new(a.0, a.1), Cell::new(b.0, b.1)),
            tile,
        )
    };
    for line in (1..rooms).map(|room| room * ROOM) {
        fill((line, 0), (line, side - 1), Tile::Wall)?;
        fill((0, line), (side - 1, line), Tile::Wall)?;
    }
    for line in (1..rooms).map(|room| room * ROOM) {
        for room in 0..rooms {
            let [a, b] = [0; 2].map(|_| room * ROOM + random.random_range(2..ROOM - 2));
            if random.random_bool(0.8) {
                fill((line, a), (line, a + 1), Tile::FREE)?;
            }
            if random.random_bool(0.8) {
                fill((b, line), (b + 1, line), Tile::FREE)?;
            }
        }
    }
    let mut scene = Scene::default();
    for number in 0..patrols {
        // The first row and column of rooms have no patrol, so that the start is not in view.
        let [x, y] =
            [0; 2].map(|_| random.random_range(1..rooms - 1) * ROOM + random.random_range(2..6));
        let [across, down] = [0; 2].map(|_| random.random_range(4..10));
        let far = (ROOM * random.random_range(1..4) + across).min(side - 2 - x.max(y));
        let stops = match number % 4 {
            0 => vec![(x + far, y)],
            1 => vec![(x, y + far)],
            _ => vec![(x + across, y), (x + across, y + down), (x, y + down)],
        };
        fill((x, y), stops[0], Tile::FREE)?;
        let stops = Vec::from_iter(stops.into_iter().map(|(x, y)| Cell::new(x, y)));
        let [pause, phase] = [3, 100].map(|most| Value::Ticks(random.random_range(0..most)));
        let patrol = Lookout::patrolling(Cell::new(x, y), 8.0, &stops)?;
        scene
            .world
            .add(patrol.with([("pause", pause), ("phase", phase)])?)?;
    }
    scene.world.set_grid(Some(grid));
    (scene.start, scene.objectives) = (Some(Cell::new(1, 1)), vec![Cell::new(side - 1, side - 1)]);
    Ok(scene)
}

/// The least time of some runs in milliseconds, and what they gave.
fn millis<T>(work: impl Fn() -> T) -> (f64, T) {
    let time = |_| {
        let began = Instant::now();
        let result = work();
        (1e3 * began.elapsed().as_secs_f64(), result)
    };
    (0..7)
        .map(time)
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .expect("there are runs")
}

fn peak_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim().to_owned())
}

fn main() -> Result<()> {
    if let [_, command, seed] = &Vec::from_iter(std::env::args())[..]
        && command == "scene"
    {
        let scene = level(256, 50, &mut Pcg64::seed_from_u64(seed.parse()?))?;
        print!("{}", scene.to_json());
        return Ok(());
    }
    let numbers: Vec<u32> = std::env::args()
        .skip(1)
        .map(|word| word.parse())
        .collect::<std::result::Result<_, _>>()?;
    let (side, patrols, first) = match numbers[..] {
        [side, patrols] if side >= 64 => (side, patrols, 1),
        [side, patrols, seed] if side >= 64 => (side, patrols, seed),
        _ => return Err("usage: stealth SIDE PATROLS [SEED], with a side of at least 64".into()),
    };
    println!("| Seed | Moves | Status | Ticks | Waits | Route, ms | Field, ms | Fields |");
    for moves in [Moves::Four, Moves::Eight] {
        for seed in first..first + 5 {
            let mut scene = level(
                side.into(),
                patrols as usize,
                &mut Pcg64::seed_from_u64(seed.into()),
            )?;
            scene.travel.moves = moves;
            let mut bare = scene.world.clone();
            bare.take_obstacles_from(Default::default());
            let (field, _) = millis(|| {
                Planner::with_travel(&bare, scene.travel)?.distances(
                    scene.start.as_slice(),
                    None,
                    Watch::default(),
                )
            });
            let (time, plan) = millis(|| scene.plan(Watch::default()));
            let plan = plan?.ok_or("the scene has no question")?;
            let (ticks, steps) = plan
                .route()
                .map_or((0, 0), |route| (route.ticks(), route.steps()));
            let (status, waits, ratio) = (plan.status(), ticks - steps, time / field);
            println!(
                "| {seed} | {moves} | {status} | {ticks} | {waits} | {time:.1} | {field:.2} | {ratio:.1} |"
            );
        }
        println!(
            "Peak memory so far: {}",
            peak_memory().unwrap_or("unknown".into())
        );
    }
    Ok(())
}
