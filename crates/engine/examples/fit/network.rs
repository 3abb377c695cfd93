//! Trains the network by stochastic gradient descent.

use std::num::NonZeroUsize;
use std::sync::Arc;

use gridwright_engine::Limits;
use gridwright_engine::Match;
use gridwright_engine::lab::{
    self, COLUMN_STATES, Evaluator, INPUTS, Network, OUTPUT_SCALE, Searcher, UNIT_SCALE, UNITS,
};
use gridwright_rules::{Position, Rules, Variant};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::games::Record;
use crate::{Result, loss, sigmoid};

/// The rate of learning at the start. It falls evenly to 0.
const RATE: f32 = 0.02;
/// The output weights change at every step, so they learn more slowly.
const OUTPUT_RATE: f32 = 0.1;
/// One game in this many is kept out of training, to measure the loss on.
const HELD_OUT: usize = 50;
/// In training each disc is an input too, so that the rare states of a column learn from the
/// common ones. Its weights are added to those of the states at the end.
const DISC_INPUTS: usize = 7 * 6 * 2;

type Row = [f32; UNITS];

struct Sample {
    inputs: Box<[u16]>,
    target: f32,
}

struct Model {
    inputs: Vec<Row>,
    output: Row,
}

pub fn fit(records: &[Record], epochs: usize, output: &str) -> Result<()> {
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    for (index, record) in records.iter().enumerate() {
        let samples = if index.is_multiple_of(HELD_OUT) {
            &mut held_out
        } else {
            &mut training
        };
        for mirrored in [false, true] {
            record.replay(mirrored, |position, target| {
                if let Some(inputs) = lab::inputs(position) {
                    let discs = inputs
                        .iter()
                        .flat_map(|&input| discs(input.into()))
                        .map(|disc| disc as u16);
                    samples.push(Sample {
                        inputs: inputs.iter().copied().chain(discs).collect(),
                        target,
                    });
                }
            });
        }
    }
    eprintln!("{} positions, with their mirror images", training.len());
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let mut model = Model::random(&mut rng);
    for epoch in 0..epochs {
        training.shuffle(&mut rng);
        for (index, sample) in training.iter().enumerate() {
            let done = (epoch as f32 + index as f32 / training.len() as f32) / epochs as f32;
            model.learn(sample, RATE * (1.0 - done));
        }
        eprintln!(
            "epoch {}: loss {:.4}, held out {:.4}",
            epoch + 1,
            model.loss(&training[..held_out.len()]),
            model.loss(&held_out)
        );
    }
    Ok(std::fs::write(output, model.to_bytes())?)
}

/// Plays a network against the one that is built in.
pub fn duel(file: &str, games: usize, nodes: u64) -> Result<()> {
    let rules = Rules::standard(Variant::LineUp);
    let network = Some(Arc::new(Network::from_bytes(&std::fs::read(file)?)));
    let evaluators = [
        Evaluator {
            network,
            ..Evaluator::new(rules)
        },
        Evaluator::new(rules),
    ];
    let tally = lab::play_match(Match::new(rules, games, 1), NonZeroUsize::MIN, || {
        let mut players = evaluators
            .clone()
            .map(|evaluator| Searcher::new(evaluator, Limits::NONE.nodes(nodes)));
        move |side: usize, position: &Position, seed: u64| {
            Some(players[side].choose(position, seed)?.play)
        }
    });
    println!("{tally:?}, {:.0?}", tally.elo());
    Ok(())
}

/// The disc inputs of a column's state. Other inputs have none.
fn discs(input: usize) -> impl Iterator<Item = usize> {
    let (column, state) = (input / COLUMN_STATES, input % COLUMN_STATES);
    let height = if column < 7 {
        state.max(1).ilog2() as usize
    } else {
        0
    };
    (0..height).map(move |row| INPUTS + 2 * (6 * column + row) + (state >> row & 1))
}

impl Model {
    fn random(rng: &mut Pcg64Mcg) -> Self {
        let mut row = |low: f32, high: f32| std::array::from_fn(|_| rng.random_range(low..high));
        let start = |input: usize| {
            if input < 7 * COLUMN_STATES {
                [0.04; UNITS]
            } else {
                row(-0.08, 0.08)
            }
        };
        let inputs = (0..INPUTS + DISC_INPUTS).map(start).collect();
        Self {
            inputs,
            output: std::array::from_fn(|unit| if unit % 2 == 0 { 0.7 } else { -0.7 }),
        }
    }

    /// The units, and the expected score.
    fn predict(&self, sample: &Sample) -> (Row, f32) {
        let mut units = [0.0_f32; UNITS];
        for &input in &sample.inputs {
            for (sum, weight) in units.iter_mut().zip(&self.inputs[usize::from(input)]) {
                *sum += weight;
            }
        }
        let units = units.map(|sum| sum.clamp(0.0, 1.0));
        (
            units,
            sigmoid(
                units
                    .iter()
                    .zip(&self.output)
                    .map(|(unit, weight)| unit * unit * weight)
                    .sum(),
            ),
        )
    }

    fn learn(&mut self, sample: &Sample, rate: f32) {
        let (units, expected) = self.predict(sample);
        let step = rate * (sample.target - expected);
        let change: Row = std::array::from_fn(|i| {
            if units[i] < 1.0 {
                step * units[i] * self.output[i]
            } else {
                0.0
            }
        });
        for &input in &sample.inputs {
            for (weight, change) in self.inputs[usize::from(input)].iter_mut().zip(&change) {
                *weight += change;
            }
        }
        let largest = f32::from(i16::MAX / UNIT_SCALE - 1) / f32::from(OUTPUT_SCALE);
        for (weight, unit) in self.output.iter_mut().zip(units) {
            *weight = (*weight + OUTPUT_RATE * step * unit * unit).clamp(-largest, largest);
        }
    }

    fn loss(&self, samples: &[Sample]) -> f64 {
        samples
            .iter()
            .map(|sample| loss(self.predict(sample).1, sample.target))
            .sum::<f64>()
            / samples.len() as f64
    }

    fn to_bytes(&self) -> Vec<u8> {
        let round =
            |row: Row, scale: i16| row.map(|weight| (weight * f32::from(scale)).round() as i16);
        let with_discs = |input: usize| {
            discs(input).fold(self.inputs[input], |row, disc| {
                std::array::from_fn(|i| row[i] + self.inputs[disc][i])
            })
        };
        let rows = (0..INPUTS).map(|input| round(with_discs(input), UNIT_SCALE));
        rows.chain([round(self.output, OUTPUT_SCALE)])
            .flatten()
            .flat_map(i16::to_le_bytes)
            .collect()
    }
}
