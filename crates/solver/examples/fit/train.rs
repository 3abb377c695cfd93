//! Gradient descent (AdamW) on the expected cost of the order that the network gives.

use gridwright_solver::fitting::{Features, Model, Sample, UNITS};
use rand::prelude::*;

use crate::loss::{self, PerColumn};

type Row = [f32; UNITS];

const ZEROS: Row = [0.0; UNITS];
const BATCH: usize = 2048;
const RATE: f32 = 0.006;
const DECAY: f32 = 0.1;
/// The decay of a row that belongs to groups, which pulls it towards them.
const GROUPED_DECAY: f32 = 2.0;
/// The integer that stands for 1, in the hidden layer and in a play's rows.
const HIDDEN_SCALE: f32 = 32.0;
const PLAY_SCALE: f32 = 64.0;

/// A row of weights, with the optimiser's state.
#[derive(Clone)]
struct Parameter {
    weights: Row,
    momentum: Row,
    variance: Row,
}

impl Parameter {
    fn new(weights: Row) -> Self {
        Self {
            weights,
            momentum: ZEROS,
            variance: ZEROS,
        }
    }

    fn descend(&mut self, gradient: &Row, rate: f32, decay: f32) {
        for (unit, gradient) in gradient.iter().enumerate() {
            // The tiny terms keep unused units clear of slow subnormal numbers.
            let momentum = 0.9 * self.momentum[unit] + 0.1 * gradient + 1e-12;
            let variance = 0.99 * self.variance[unit] + 0.01 * gradient * gradient + 1e-12;
            self.weights[unit] -=
                rate * (momentum / (variance.sqrt() + 0.01) + decay * self.weights[unit]);
            (self.momentum[unit], self.variance[unit]) = (momentum, variance);
        }
    }
}

/// The network in floating point.
pub struct Network {
    model: Model,
    own: Vec<Parameter>,
    groups: Vec<Parameter>,
    /// Each row's own weights plus those of its groups.
    weights: Vec<Row>,
    /// The gradient of the batch so far, for the rows that it has used.
    gradient: Vec<Row>,
    is_used: Vec<bool>,
    features: Features,
}

impl Network {
    /// A network with small random weights.
    pub fn new(model: Model, random: &mut impl Rng) -> Self {
        let (rows, _) = model.rows();
        let groups = (0..rows)
            .filter_map(|row| model.groups(row))
            .flatten()
            .max();
        let mut small =
            || Parameter::new(std::array::from_fn(|_| random.random_range(-0.05..0.05)));
        let own = |row| match model.groups(row) {
            Some(_) => Parameter::new(ZEROS),
            None => small(),
        };
        let mut network = Self {
            model,
            own: (0..rows).map(own).collect(),
            groups: (0..groups.map_or(0, |last| last + 1))
                .map(|_| small())
                .collect(),
            weights: vec![ZEROS; rows],
            gradient: vec![ZEROS; rows],
            is_used: vec![false; rows],
            features: Features::default(),
        };
        network.add_up();
        network
    }

    /// Makes `epochs` passes over the samples, at a rate that falls to zero.
    pub fn train(&mut self, samples: &mut [Sample], epochs: usize, random: &mut impl Rng) {
        let steps = (epochs * samples.len().div_ceil(BATCH)) as f32;
        let mut step = 0.0_f32;
        for _ in 0..epochs {
            samples.shuffle(random);
            for batch in samples.chunks_mut(BATCH) {
                for sample in batch {
                    if random.random() {
                        sample.mirror();
                    }
                    self.learn(sample);
                }
                step += 1.0;
                self.descend(RATE * (step / 30.0).min(1.0 - step / steps));
            }
        }
    }

    /// The mean of [`loss::regret`].
    pub fn regret(&mut self, samples: &[Sample]) -> f64 {
        let regret = |sample| loss::regret(sample, &self.forward(sample).1);
        samples.iter().map(regret).sum::<f64>() / samples.len() as f64
    }

    /// The contents of a file in `data`: each row in turn, as signed bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (_, plays) = self.model.rows();
        let bytes = |(index, row): (usize, &Row)| {
            let scale = if index < plays {
                HIDDEN_SCALE
            } else {
                PLAY_SCALE
            };
            row.map(|weight| ((weight * scale).round() as i8).cast_unsigned())
        };
        self.weights.iter().enumerate().flat_map(bytes).collect()
    }

    /// The hidden layer, and each play's merit.
    fn forward(&mut self, sample: &Sample) -> (Vec<Row>, PerColumn) {
        sample.describe(&mut self.features);
        let mut hidden = vec![ZEROS; 1 + sample.costs.len()];
        for &(row, place) in &self.features.sums {
            add(&mut hidden[place], &self.weights[row], 1.0);
        }
        let common = hidden[0];
        for row in &mut hidden[1..] {
            add(row, &common, 1.0);
            *row = row.map(|unit| unit.clamp(0.0, 127.0 / HIDDEN_SCALE));
        }
        let mut merits = PerColumn::default();
        for term in &self.features.terms {
            for row in term.rows {
                merits[term.column] += dot(&hidden[term.hidden], &self.weights[row]);
            }
        }
        (hidden, merits)
    }

    /// Adds one sample's gradient.
    fn learn(&mut self, sample: &Sample) {
        let (hidden, merits) = self.forward(sample);
        let slopes = loss::slopes(sample, &merits);
        let mut blame = vec![ZEROS; hidden.len()];
        for term in &self.features.terms {
            for row in term.rows {
                add(
                    &mut blame[term.hidden],
                    &self.weights[row],
                    slopes[term.column],
                );
                add(
                    &mut self.gradient[row],
                    &hidden[term.hidden],
                    slopes[term.column],
                );
                self.is_used[row] = true;
            }
        }
        for place in 1..hidden.len() {
            let active = |unit| {
                if hidden[place][unit] > 0.0 {
                    blame[place][unit]
                } else {
                    0.0
                }
            };
            let row: Row = std::array::from_fn(active);
            blame[place] = row;
            add(&mut blame[0], &row, 1.0);
        }
        for &(row, place) in &self.features.sums {
            add(&mut self.gradient[row], &blame[place], 1.0);
            self.is_used[row] = true;
        }
    }

    /// Takes one step, in the rows that the batch used.
    fn descend(&mut self, rate: f32) {
        let mut of_groups: Vec<Option<Row>> = vec![None; self.groups.len()];
        for row in 0..self.own.len() {
            if std::mem::take(&mut self.is_used[row]) {
                let gradient = std::mem::replace(&mut self.gradient[row], ZEROS);
                let groups = self.model.groups(row);
                self.own[row].descend(&gradient, rate, groups.map_or(DECAY, |_| GROUPED_DECAY));
                for group in groups.into_iter().flatten() {
                    add(of_groups[group].get_or_insert(ZEROS), &gradient, 1.0);
                }
            }
        }
        for (group, gradient) in self.groups.iter_mut().zip(&of_groups) {
            if let Some(gradient) = gradient {
                group.descend(gradient, rate, DECAY);
            }
        }
        self.add_up();
    }

    fn add_up(&mut self) {
        for (row, weights) in self.weights.iter_mut().enumerate() {
            *weights = self.own[row].weights;
            for group in self.model.groups(row).into_iter().flatten() {
                add(weights, &self.groups[group].weights, 1.0);
            }
        }
    }
}

fn add(sum: &mut Row, row: &Row, times: f32) {
    sum.iter_mut()
        .zip(row)
        .for_each(|(sum, weight)| *sum += times * weight);
}

/// Sums in sixteen lanes, which the compiler may then put in vectors.
fn dot(a: &Row, b: &Row) -> f32 {
    let mut lanes = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        (0..16).for_each(|lane| lanes[lane] += a[lane] * b[lane]);
    }
    lanes.iter().sum()
}
