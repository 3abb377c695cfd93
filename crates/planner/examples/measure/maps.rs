//! Batches on Moving AI maps, in turn with peers.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use gridwright_planner::{Cell, Moves, Quicksand, World};

use crate::Result;
use crate::grids::planner;
use crate::program::Program;

/// A long batch repeats the queries until they take about this many seconds.
const BATCH_SECONDS: f64 = 0.25;

/// The patches of quicksand that are laid on a map, their range and their depth.
const PATCHES: usize = 3;
const PATCH: [f64; 2] = [8.0, 5.0];

/// A map's queries.
struct Queries {
    file: String,
    ends: Vec<[Cell; 2]>,
    costs: Vec<f64>,
}

impl Queries {
    /// `NAME.queries` and `NAME.costs` for straight steps, or `NAME.map.scen` with diagonal ones.
    fn read(map: &Path, moves: Moves) -> Result<Self> {
        let (mut ends, mut costs) = (Vec::new(), Vec::new());
        let file = map.with_extension(if moves == Moves::Four {
            "queries"
        } else {
            "map.scen"
        });
        for line in fs::read_to_string(&file)?.lines() {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                [] | ["version", _] => {}
                [from, to] => ends.push([from.parse()?, to.parse()?]),
                [.., x, y, to_x, to_y, cost] => {
                    ends.push([
                        format!("{x},{y}").parse()?,
                        format!("{to_x},{to_y}").parse()?,
                    ]);
                    costs.push(cost.parse()?);
                }
                _ => return Err(format!("{line} is no query").into()),
            }
        }
        if moves == Moves::Four {
            for cost in fs::read_to_string(map.with_extension("costs"))?.split_whitespace() {
                costs.push(cost.parse()?);
            }
        }
        let file = file.display().to_string();
        Ok(Self { file, ends, costs })
    }
}

/// The Moving AI maps of a folder, in order.
pub fn maps_in(folder: &str) -> Result<Vec<PathBuf>> {
    let mut maps = fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>>>()?;
    maps.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
    maps.sort();
    Ok(maps)
}

/// Every map of the folder that has queries for these moves.
pub fn measure(program: &Program, folder: &str, moves: Moves, peers: &[&str]) -> Result<()> {
    let mut maps = maps_in(folder)?;
    maps.retain(|path| moves == Moves::Four || path.with_extension("map.scen").exists());
    println!(
        "| Map | Query, µs | Preparation, s | MB | With quicksand | Each peer, µs | Times as fast |"
    );
    let ratios = maps
        .iter()
        .map(|map| measure_map(program, map, moves, peers))
        .collect::<Result<Vec<f64>>>()?;
    let mean = ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64;
    println!("Geometric mean of the ratios: {:.1}", mean.exp());
    Ok(())
}

/// Prints a row, and gives how many times as fast as the fastest peer a query is.
fn measure_map(program: &Program, path: &Path, moves: Moves, peers: &[&str]) -> Result<f64> {
    let (map, queries) = (path.display().to_string(), Queries::read(path, moves)?);
    let ways = moves.headings().len().to_string();
    let batch = ["batch", "--threads", "1", "--moves", &ways, "--grid", &map];
    let answers = program.output(&[&batch[..], &[&queries.file]].concat())?;
    let is_right = |(answer, expected): (&str, &f64)| {
        let cost = answer.split(' ').next().and_then(|cost| cost.parse().ok());
        cost.is_some_and(|cost: f64| (cost - expected).abs() <= 0.01)
    };
    let right = (answers.lines().zip(&queries.costs)).filter(|&pair| is_right(pair));
    if right.count() != queries.ends.len() {
        return Err(format!("a cost on {map} is wrong").into());
    }

    let mut planner = planner(fs::read_to_string(path)?.parse()?, moves)?;
    let began = Instant::now();
    planner.prepare();
    let preparation = began.elapsed().as_secs_f64();
    let pass = crate::grids::seconds(&mut planner, &queries.ends)?;
    let repeats = (BATCH_SECONDS / pass).ceil() as usize;

    let lines: String = (queries
        .ends
        .iter()
        .map(|[from, to]| format!("{from} {to}\n")))
    .collect();
    let long = program.file("long", &lines.repeat(repeats))?;
    let longer = program.file("longer", &lines.repeat(3 * repeats))?;
    let sand = program.file("sand.json", &quicksand(&queries.ends)?.to_json())?;
    let seconds = |more: &[&str]| program.seconds(&[&batch, more].concat());
    let plain = seconds(&[&long])?;
    let micros = (seconds(&[&longer])? - plain) * 1e6 / (2 * repeats * queries.ends.len()) as f64;
    let slowing = seconds(&["--world", &sand, &long])? / plain;
    let megabytes = program.megabytes(&[&batch[..], &[&long]].concat())?;

    let theirs = (peers
        .iter()
        .map(|peer| peer_micros(peer, [&map, &queries.file])))
    .collect::<Result<Vec<f64>>>()?;
    let ratio = theirs.iter().copied().fold(f64::NAN, f64::min) / micros;
    let name = path.file_stem().unwrap_or_default().display();
    println!(
        "| {name} | {micros:.2} | {preparation:.3} | {megabytes} | {slowing:.1}× | {theirs:.1?} | {ratio:.1} |"
    );
    Ok(ratio)
}

/// Patches round the starts of some queries.
fn quicksand(ends: &[[Cell; 2]]) -> Result<World> {
    let mut world = World::default();
    for (seed, [start, _]) in (0..).zip(ends.iter().step_by(ends.len().div_ceil(PATCHES))) {
        world.add(Quicksand::new(*start, PATCH[0], PATCH[1], seed)?)?;
    }
    Ok(world)
}

/// The time of a peer's query, or NaN if it reports none.
pub fn peer_micros(peer: &str, files: [&str; 2]) -> Result<f64> {
    let mut words = peer.split_whitespace();
    let mut command = Command::new(words.next().ok_or("a peer is a command")?);
    let output = command.args(words).args(files).output()?;
    let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    Ok(report["query_seconds"].as_f64().unwrap_or(f64::NAN) * 1e6)
}
