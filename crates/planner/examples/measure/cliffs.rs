//! Cases in which a grid's size, or its preparation, could cost far more than the question does.

use std::time::Instant;

use gridwright_planner::{Cell, Grid, Moves, Planner, RouteQuery, Tile, Watch};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::Result;
use crate::grids::{mean_millis, planner, random_ends, seconds};
use crate::program::Program;

const LARGE: usize = 4096;
const BATCH_LENGTHS: [usize; 7] = [1, 10, 30, 100, 300, 1000, 3000];

/// Batches of any length among slanted walls, whose many corners are slow to prepare.
pub fn batches(side: usize) -> Result<()> {
    let is_free = |at: usize| {
        let (x, y) = (at % side, at / side);
        u8::from(y % 500 <= 20 || y == side - 1 || x % 40 != y % 40)
    };
    let grid = Grid::from_costs(side, side, (0..side * side).map(is_free))?;
    let ends = random_ends(&grid, BATCH_LENGTHS[BATCH_LENGTHS.len() - 1]);
    println!("| Moves | Queries | The better way, s | From a file | From a pipe |");
    for moves in [Moves::Four, Moves::Eight] {
        let fresh = || planner(grid.clone(), moves);
        let prepared = running_times(fresh()?, &ends, f64::INFINITY, |planner, _| {
            planner.prepare();
            Ok(())
        })?;
        let never = running_times(fresh()?, &ends, prepared[ends.len() - 1], |_, _| Ok(()))?;
        let piped = running_times(fresh()?, &ends, f64::INFINITY, |planner, _| {
            Ok(planner.prepare_as_it_pays(None, Watch::default())?)
        })?;
        for length in BATCH_LENGTHS {
            let known =
                running_times(fresh()?, &ends[..length], f64::INFINITY, |planner, left| {
                    Ok(planner.prepare_as_it_pays(Some(left), Watch::default())?)
                })?;
            let (last, ways) = (length - 1, moves.headings().len());
            let better = prepared[last].min(never.get(last).copied().unwrap_or(f64::INFINITY));
            let [known, piped] = [known[last] / better, piped[last] / better];
            println!("| {ways} | {length} | {better:.3} | {known:.2}× | {piped:.2}× |");
        }
    }
    Ok(())
}

/// The time by which each query has been answered, until that is over `limit`. Before each,
/// `prepare` hears how many are left.
fn running_times(
    mut planner: Planner,
    ends: &[[Cell; 2]],
    limit: f64,
    prepare: impl Fn(&Planner, usize) -> Result<()>,
) -> Result<Vec<f64>> {
    let (began, mut times) = (Instant::now(), Vec::new());
    for &[from, to] in ends {
        if began.elapsed().as_secs_f64() > limit {
            break;
        }
        prepare(&planner, ends.len() - times.len())?;
        planner.route(&RouteQuery::new(from, to))?;
        times.push(began.elapsed().as_secs_f64());
    }
    Ok(times)
}

/// Short queries and changed cells on large grids, and the memory of an empty one.
pub fn large(program: &Program) -> Result<()> {
    let mut random = Pcg64::seed_from_u64(3);
    let mut grid = |cost: fn(&mut Pcg64) -> u8| {
        Grid::from_costs(LARGE, LARGE, (0..LARGE * LARGE).map(|_| cost(&mut random)))
    };
    println!("| Grid | Moves | Short query, µs | Change a cell and ask, µs |");
    for (name, grid) in [
        ("Empty", grid(|_| 1)?),
        (
            "Specks of wall",
            grid(|random| random.random_bool(0.9).into())?,
        ),
        ("Random costs", grid(|random| random.random_range(1..=9))?),
    ] {
        let starts = random_ends(&grid, 1000).into_iter().map(|[start, _]| start);
        let ends: Vec<_> = (starts.map(|start| [start, Cell::new(start.x + 10, start.y + 6)]))
            .filter(|&[_, end]| !grid.is_wall(end))
            .collect();
        for moves in [Moves::Four, Moves::Eight] {
            let mut planner = planner(grid.clone(), moves)?;
            planner.set_tile(Cell::default(), Tile::Wall)?;
            planner.set_tile(Cell::default(), Tile::FREE)?;
            seconds(&mut planner, &ends)?;
            let short = 1e3 * mean_millis(&ends, |&ends| seconds(&mut planner, &[ends]))?;
            let changed = 1e3
                * mean_millis(&ends, |&[from, to]| {
                    planner.set_tile(Cell::new(from.x + 3, from.y + 3), Tile::Wall)?;
                    seconds(&mut planner, &[[from, to]])
                })?;
            let ways = moves.headings().len();
            println!("| {name} | {ways} | {short:.1} | {changed:.1} |");
        }
    }
    let rows = (".".repeat(LARGE) + "\n").repeat(LARGE);
    let text = format!("type octile\nheight {LARGE}\nwidth {LARGE}\nmap\n{rows}");
    let map = program.file("empty.map", &text)?;
    let single = program.single("--grid", &map, &format!("0,0 {0},{0}", LARGE - 1))?;
    println!(
        "A batch across the empty grid: {:.2} s, {} MB",
        single.seconds, single.megabytes
    );
    Ok(())
}
