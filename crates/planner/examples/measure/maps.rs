//! Batches on Moving AI maps, in turn with a peer.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::Result;
use crate::program::Program;

/// A long batch repeats the queries until it takes about this many seconds.
const BATCH_SECONDS: f64 = 0.5;

pub fn measure(program: &Program, folder: &str, peer: &[&str]) -> Result<()> {
    let mut maps = fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>>>()?;
    maps.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
    maps.sort();
    println!(
        "| Map | Query, µs | Two threads, µs | Preparation, s | One `path`, s | MB | Peer query, µs | Peer preparation, s | Ratio |"
    );
    let ratios = maps
        .iter()
        .map(|map| measure_map(program, map, peer))
        .collect::<Result<Vec<f64>>>()?;
    let mean = ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64;
    println!("Geometric mean of the ratios: {:.1}", mean.exp());
    Ok(())
}

/// Prints a row, and gives how many times as fast as the peer a query is.
fn measure_map(program: &Program, path: &Path, peer: &[&str]) -> Result<f64> {
    let (map, query_file) = (
        path.display().to_string(),
        path.with_extension("queries").display().to_string(),
    );
    let queries = fs::read_to_string(&query_file)?.trim().to_owned() + "\n";
    let answers = program.output(&["batch", "--grid", &map, &query_file])?;
    let costs = answers.lines().filter_map(|line| line.split(' ').next());
    if !costs.eq(fs::read_to_string(path.with_extension("costs"))?.split_whitespace()) {
        return Err(format!("a cost on {map} is wrong").into());
    }

    let batch = |repeats: usize, threads: &str| {
        let file = program.file("queries", &queries.repeat(repeats))?;
        program.seconds(&["batch", "--grid", &map, "--threads", threads, &file])
    };
    let preparation = batch(0, "1")?;
    let repeats = (BATCH_SECONDS * 10.0 / (batch(10, "1")? - preparation).max(0.004)) as usize + 1;
    let micros = |threads: &str| -> Result<f64> {
        Ok((batch(repeats, threads)? - preparation) * 1e6
            / (repeats * queries.lines().count()) as f64)
    };
    let (one, two) = (micros("1")?, micros("2")?);
    let longest = queries.lines().last().ok_or("no queries")?;
    let (from, to) = longest.split_once(' ').ok_or("a query is X,Y X,Y")?;
    let alone = program.seconds(&["path", "--grid", &map, "--from", from, "--to", to])?;
    let megabytes = program.single("--grid", &map, longest)?.megabytes;

    let [peer_preparation, peer_query] = peer_seconds(peer, [&map, &query_file])?;
    let (name, peer_micros) = (
        path.file_stem().unwrap_or_default().display(),
        peer_query * 1e6,
    );
    let ratio = peer_micros / one;
    println!(
        "| {name} | {one:.2} | {two:.2} | {preparation:.3} | {alone:.3} | {megabytes} | {peer_micros:.1} | {peer_preparation:.3} | {ratio:.1} |"
    );
    Ok(ratio)
}

fn peer_seconds(peer: &[&str], files: [&str; 2]) -> Result<[f64; 2]> {
    let [command, arguments @ ..] = peer else {
        return Ok([f64::NAN; 2]);
    };
    let output = Command::new(command).args(arguments).args(files).output()?;
    let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    Ok(["prepare_seconds", "query_seconds"].map(|key| report[key].as_f64().unwrap_or(f64::NAN)))
}
