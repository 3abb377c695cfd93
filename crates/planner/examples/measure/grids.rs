//! Made-up grids, and the library's time on them.

use std::time::Instant;

use gridwright_planner::{Cell, Grid, Moves, Planner, RouteQuery, Travel, Watch, World};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::Result;

const SIDE: usize = 512;
const PATCH: usize = 16;

pub fn planner(grid: Grid, moves: Moves) -> Result<Planner> {
    let mut world = World::default();
    world.set_grid(Some(grid));
    Ok(Planner::with_travel(
        &world,
        Travel::default().with_moves(moves),
    )?)
}

/// The time that the planner takes for all these queries.
pub fn seconds(planner: &mut Planner, ends: &[[Cell; 2]]) -> Result<f64> {
    let began = Instant::now();
    for &[from, to] in ends {
        planner.route(&RouteQuery::new(from, to))?;
    }
    Ok(began.elapsed().as_secs_f64())
}

/// Queries between random free cells.
pub fn random_ends(grid: &Grid, count: usize) -> Vec<[Cell; 2]> {
    let mut random = Pcg64::seed_from_u64(1);
    let bounds = grid.bounds();
    let cells = std::iter::repeat_with(|| {
        Cell::new(
            random.random_range(0..bounds.width()) as i64,
            random.random_range(0..bounds.height()) as i64,
        )
    });
    let free: Vec<Cell> = cells
        .filter(|&cell| !grid.is_wall(cell))
        .take(2 * count)
        .collect();
    free.as_chunks().0.to_vec()
}

/// Paths and fields on ground of many costs.
pub fn weighted() -> Result<()> {
    let mut random = Pcg64::seed_from_u64(2);
    let kinds = [0, 1, 1, 1, 1, 2, 2, 3, 5, 9];
    let patches: Vec<u8> = (0..(SIDE / PATCH).pow(2))
        .filter_map(|_| kinds.choose(&mut random).copied())
        .collect();
    let patch = |at: usize| patches[at / SIDE / PATCH * (SIDE / PATCH) + at % SIDE / PATCH];
    let patchy: Vec<u8> = (0..SIDE * SIDE).map(patch).collect();
    let noisy: Vec<u8> = (0..SIDE * SIDE)
        .map(|_| random.random_range(1..=9))
        .collect();
    println!(
        "| Grid | Moves | First path, ms | Later path, ms | Prepared, ms | Preparation, ms | Field, ms |"
    );
    for (name, costs) in [("Patches of ground", patchy), ("Random costs", noisy)] {
        let grid = || Grid::from_costs(SIDE, SIDE, costs.iter().copied());
        let ends = random_ends(&grid()?, 300);
        for moves in [Moves::Four, Moves::Eight] {
            let first = mean_millis(&ends, |&ends| {
                seconds(&mut planner(grid()?, moves)?, &[ends])
            })?;
            let field = mean_millis(&ends[..30], |ends| {
                Ok(planner(grid()?, moves)?.distances(&ends[..1], None, Watch::default())?)
            })?;
            let mut kept = planner(grid()?, moves)?;
            let later = mean_millis(&ends, |&ends| seconds(&mut kept, &[ends]))?;
            let began = Instant::now();
            kept.prepare();
            let preparation = began.elapsed().as_secs_f64() * 1e3;
            let prepared = mean_millis(&ends, |&ends| seconds(&mut kept, &[ends]))?;
            let ways = moves.headings().len();
            println!(
                "| {name} | {ways} | {first:.2} | {later:.2} | {prepared:.2} | {preparation:.0} | {field:.1} |"
            );
        }
    }
    Ok(())
}

/// The mean time of a job over some items, in milliseconds.
pub fn mean_millis<I, T>(items: &[I], mut job: impl FnMut(&I) -> Result<T>) -> Result<f64> {
    let began = Instant::now();
    items.iter().try_for_each(|item| job(item).map(drop))?;
    Ok(began.elapsed().as_secs_f64() * 1e3 / items.len() as f64)
}
