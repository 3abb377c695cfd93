//! Fits the networks that order plays. `docs/solver.md` has the recipe.
//!
//! ```text
//! fit sample SEED POSITIONS SAMPLES SIZE...   search random positions, and label nodes met on the way
//! fit train EPOCHS NETWORK SAMPLES...         fit the weights to files of samples
//! ```

mod loss;
mod train;

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufWriter, Write};

use gridwright_solver::fitting::{Model, Sample, Sampler};
use gridwright_solver::{Position, Size};
use rand::prelude::*;
use rand_pcg::Pcg64;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// No position is searched further than this, so that many get a turn.
const NODES_A_POSITION: u64 = 10_000;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.as_slice() {
        [verb, seed, positions, path, sizes @ ..] if verb == "sample" && !sizes.is_empty() => {
            sample(seed.parse()?, positions.parse()?, path, sizes)
        }
        [verb, epochs, network, paths @ ..] if verb == "train" => {
            train(epochs.parse()?, network, paths)
        }
        _ => Err(
            "usage: fit sample SEED POSITIONS SAMPLES SIZE... | train EPOCHS NETWORK SAMPLES..."
                .into(),
        ),
    }
}

fn parse_size(text: &str) -> Result<Size> {
    let (rows, cols) = text.split_once('x').ok_or("write a size as 6x7")?;
    Ok(Size::new(rows.parse()?, cols.parse()?)?)
}

fn sample(seed: u64, positions: usize, path: &str, sizes: &[String]) -> Result<()> {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut samplers = Vec::new();
    for name in sizes {
        let size = parse_size(name)?;
        samplers.push((name, size, Sampler::new(size)?));
    }
    let mut file = BufWriter::new(File::create(path)?);
    for (name, size, sampler) in samplers.iter().cycle().take(positions) {
        let (position, target) = random_game(*size, sampler, &mut random);
        for sample in sampler.samples(&position, target, NODES_A_POSITION) {
            write!(
                file,
                "{name} {} {} {}",
                sample.mine, sample.theirs, sample.target
            )?;
            for cost in sample.costs {
                write!(file, " {cost}")?;
            }
            writeln!(file)?;
        }
    }
    Ok(file.flush()?)
}

/// A position such as a proof holds, with a target. Each side has a skill, which is the chance that
/// it makes the play that the search would try first. Otherwise it makes any safe play.
fn random_game(size: Size, sampler: &Sampler, random: &mut Pcg64) -> (Position, i32) {
    let skills = [(); 2].map(|()| random.random_range(0.2..1.0));
    let (mut position, mut target) = (Position::empty(size), random.random_range(0..=1));
    let discs = random.random_range(size.cells() / 8..size.cells() / 2);
    // An exact score spends most of its nodes on how soon the game is won.
    if random.random() {
        let margin = random.random_range(0..=(size.cells() - discs).saturating_sub(14) as i32 / 2);
        target += if target > 0 { margin } else { -margin };
    }
    for disc in 0..discs {
        let plays = sampler.ranking(&position, target);
        let play = match random.random_bool(skills[disc % 2]) {
            true => plays.first(),
            false => plays.choose(random),
        };
        match play.map(|&column| position.play(column)) {
            Some(Ok(next)) => (position, target) = (next, 1 - target),
            _ => break,
        }
    }
    (position, target)
}

fn parse(line: &str) -> Option<Sample> {
    let mut fields = line.split(' ');
    let sample = Sample {
        size: parse_size(fields.next()?).ok()?,
        mine: fields.next()?.parse().ok()?,
        theirs: fields.next()?.parse().ok()?,
        target: fields.next()?.parse().ok()?,
        costs: fields.map_while(|cost| cost.parse().ok()).collect(),
    };
    (sample.costs.len() == sample.size.cols() && sample.costs.iter().any(|&cost| cost > 0))
        .then_some(sample)
}

fn train(epochs: usize, network_path: &str, paths: &[String]) -> Result<()> {
    let mut samples = Vec::new();
    for path in paths {
        samples.extend(fs::read_to_string(path)?.lines().filter_map(parse));
    }
    let model = Model::of(samples.first().ok_or("there are no samples")?.size);
    if samples.iter().any(|sample| Model::of(sample.size) != model) {
        return Err(
            "6x7 has a network of its own, so its samples cannot be mixed with others".into(),
        );
    }
    let held_out = samples.len() / 50;
    let (held_out, samples) = samples.split_at_mut(held_out);
    let mut random = Pcg64::seed_from_u64(0);
    let mut network = train::Network::new(model, &mut random);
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
