//! Prepared queries between random cells of Moving AI maps, in turn with peers.

use std::fs;
use std::time::Instant;

use gridwright_planner::{Cell, Grid, Moves, RouteQuery};

use crate::Result;
use crate::grids::{planner, random_ends, seconds};
use crate::maps::{maps_in, peer_micros};
use crate::program::{Program, peak_megabytes};

const QUERIES: usize = 2000;

/// So many queries are asked before preparation too, and must get the same answers.
const UNPREPARED: usize = 50;

/// Every map of the folder. A query's time is the library's, at its best of three passes.
pub fn measure(program: &Program, folder: &str, moves: Moves, peers: &[&str]) -> Result<()> {
    println!(
        "| Map | Unprepared, µs | Preparation, s | Query, µs | Each peer, µs | Times as fast |"
    );
    let (maps, mut logarithms) = (maps_in(folder)?, 0.0);
    for path in &maps {
        let grid: Grid = fs::read_to_string(path)?.parse()?;
        let mut ends = random_ends(&grid, QUERIES);
        let [mut plain, mut prepared] = [planner(grid.clone(), moves)?, planner(grid, moves)?];
        let began = Instant::now();
        prepared.prepare();
        let preparation = began.elapsed().as_secs_f64();

        // Some peers search the whole map before they give up, so only joined cells are kept.
        let query = |&[from, to]: &[Cell; 2]| RouteQuery::new(from, to);
        ends.retain(|ends| (prepared.route(&query(ends))).is_ok_and(|plan| plan.route().is_some()));
        let few = &ends[..UNPREPARED.min(ends.len())];
        if (few.iter().map(query)).any(|query| plain.route(&query) != prepared.route(&query)) {
            return Err(format!("preparation changed an answer on {}", path.display()).into());
        }
        let unprepared = seconds(&mut plain, few)? * 1e6 / few.len() as f64;
        let mut micros = f64::INFINITY;
        for _ in 0..3 {
            micros = micros.min(seconds(&mut prepared, &ends)? * 1e6 / ends.len() as f64);
        }

        let lines = String::from_iter(ends.iter().map(|[from, to]| format!("{from} {to}\n")));
        let files = [
            &path.display().to_string(),
            &program.file("random", &lines)?,
        ];
        let theirs = peers
            .iter()
            .map(|peer| peer_micros(peer, files.map(String::as_str)));
        let theirs = theirs.collect::<Result<Vec<f64>>>()?;
        let ratio = theirs.iter().copied().fold(f64::NAN, f64::min) / micros;
        let name = path.file_stem().unwrap_or_default().display();
        println!(
            "| {name} | {unprepared:.0} | {preparation:.3} | {micros:.2} | {theirs:.1?} | {ratio:.1} |"
        );
        logarithms += ratio.ln();
    }
    let mean = (logarithms / maps.len() as f64).exp();
    let peak = peak_megabytes(std::process::id())?;
    println!("Geometric mean of the ratios: {mean:.1}. Peak memory: {peak} MB");
    Ok(())
}
