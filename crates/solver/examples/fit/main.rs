//! Fits the network that orders plays on the 6×7 grid. `docs/solver.md` has the recipe.
//!
//! ```text
//! fit sample SEED POSITIONS SAMPLES     search random positions, and label nodes met on the way
//! fit train EPOCHS NETWORK SAMPLES...   fit the weights to files of samples
//! ```

mod train;

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufWriter, Write};

use gridwright_solver::fitting::{Sample, Sampler};
use gridwright_solver::{Column, Position, Size};
use rand::prelude::*;
use rand_pcg::Pcg64;

/// No position is searched further than this, so that many get a turn.
const NODES_A_POSITION: u64 = 150_000;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.as_slice() {
        [verb, seed, positions, path] if verb == "sample" => {
            sample(seed.parse()?, positions.parse()?, path)
        }
        [verb, epochs, network, paths @ ..] if verb == "train" => {
            train(epochs.parse()?, network, paths)
        }
        _ => {
            Err("usage: fit sample SEED POSITIONS SAMPLES | train EPOCHS NETWORK SAMPLES...".into())
        }
    }
}

fn sample(seed: u64, positions: usize, path: &str) -> Result<(), Box<dyn Error>> {
    let mut random = Pcg64::seed_from_u64(seed);
    let sampler = Sampler::new()?;
    let mut file = BufWriter::new(File::create(path)?);
    let random_game = || {
        let discs = random.random_range(4..=16);
        let columns = (0..discs).map(|_| Column::from_index(random.random_range(0..7)));
        Position::from_columns(Size::STANDARD, columns)
    };
    for position in std::iter::repeat_with(random_game)
        .flatten()
        .take(positions)
    {
        for Sample {
            mine,
            theirs,
            target,
            costs: [a, b, c, d, e, f, g],
        } in sampler.samples(&position, NODES_A_POSITION)
        {
            writeln!(file, "{mine} {theirs} {target} {a} {b} {c} {d} {e} {f} {g}")?;
        }
    }
    Ok(file.flush()?)
}

fn parse(line: &str) -> Option<Sample> {
    let mut fields = line.split(' ').map_while(|field| field.parse::<i64>().ok());
    let (mine, theirs, target) = (
        fields.next()? as u64,
        fields.next()? as u64,
        fields.next()? as i32,
    );
    let costs = fields
        .map(|cost| cost as i32)
        .collect::<Vec<_>>()
        .try_into()
        .ok()?;
    Some(Sample {
        mine,
        theirs,
        target,
        costs,
    })
}

fn train(epochs: usize, network_path: &str, paths: &[String]) -> Result<(), Box<dyn Error>> {
    let mut samples = Vec::new();
    for path in paths {
        samples.extend(fs::read_to_string(path)?.lines().filter_map(parse));
    }
    let held_out = samples.len() / 50;
    let (held_out, samples) = samples.split_at_mut(held_out);
    let mut random = Pcg64::seed_from_u64(0);
    let mut network = train::Network::new(&mut random);
    network.train(samples, epochs, &mut random);
    let (fitted, unseen) = (
        network.regret(&samples[..held_out.len()]),
        network.regret(held_out),
    );
    println!(
        "{} samples: regret {fitted:.4}, and {unseen:.4} on those held out",
        samples.len()
    );
    Ok(fs::write(network_path, network.to_bytes())?)
}
