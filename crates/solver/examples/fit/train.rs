//! Gradient descent (AdamW) on the expected cost of the order that the network gives.

use gridwright_solver::fitting::{HIDDEN, PLAYS, ROWS, Sample};
use rand::prelude::*;

type Row = [f32; HIDDEN];

const BATCH: usize = 1024;
const DECAY: f32 = 0.05;
/// The integer that stands for 1, in the hidden layer and in a play's rows.
const HIDDEN_SCALE: f32 = 32.0;
const PLAY_SCALE: f32 = 64.0;

/// The network in floating point, with the optimiser's state.
pub struct Network {
    weights: Vec<Row>,
    gradient: Vec<Row>,
    momentum: Vec<Row>,
    variance: Vec<Row>,
}

impl Network {
    /// A network with small random weights.
    pub fn new(random: &mut impl Rng) -> Self {
        let zeros = vec![[0.0; HIDDEN]; ROWS];
        let row = |_| std::array::from_fn(|_| random.random_range(-0.05..0.05));
        let weights = (0..ROWS).map(row).collect();
        Self {
            weights,
            gradient: zeros.clone(),
            momentum: zeros.clone(),
            variance: zeros,
        }
    }

    /// Makes `epochs` passes over the samples, at a rate that falls to zero.
    pub fn train(&mut self, samples: &mut [Sample], epochs: usize, random: &mut impl Rng) {
        let steps = (epochs * samples.len().div_ceil(BATCH)) as f32;
        let mut step = 0.0_f32;
        for _ in 0..epochs {
            samples.shuffle(random);
            for batch in samples.chunks(BATCH) {
                for sample in batch {
                    self.learn(&if random.random() {
                        *sample
                    } else {
                        sample.mirrored()
                    });
                }
                step += 1.0;
                self.descend(0.005 * (step / 30.0).min(1.0 - step / steps));
            }
        }
    }

    /// The mean logarithm of the network's cost over the least possible.
    pub fn regret(&self, samples: &[Sample]) -> f64 {
        let regret = |sample: &Sample| {
            let merits = self.forward(sample).merits;
            let mut order: [usize; 7] = std::array::from_fn(|column| column);
            order.sort_by(|&a, &b| merits[b].total_cmp(&merits[a]));
            let costs = order.map(|column| sample.costs[column]);
            let tried = costs
                .split_inclusive(|&cost| cost > 0)
                .next()
                .unwrap_or_default();
            let spent: i32 = tried.iter().map(|cost| cost.abs()).sum();
            f64::from(spent as f32 / least_cost(sample)).ln()
        };
        samples.iter().map(regret).sum::<f64>() / samples.len() as f64
    }

    /// The contents of `data/network.bin`: each row in turn, as signed bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let bytes = |(index, row): (usize, &Row)| {
            let scale = if index < PLAYS {
                HIDDEN_SCALE
            } else {
                PLAY_SCALE
            };
            row.map(|weight| ((weight * scale).round() as i8).cast_unsigned())
        };
        self.weights.iter().enumerate().flat_map(bytes).collect()
    }

    fn sum(&self, rows: &[usize]) -> Row {
        let mut sum = [0.0; HIDDEN];
        rows.iter()
            .for_each(|&row| add(&mut sum, &self.weights[row], 1.0));
        sum
    }

    fn forward(&self, sample: &Sample) -> Pass {
        let (node_rows, play_rows) = sample.inputs();
        let hidden = self
            .sum(&node_rows)
            .map(|unit| unit.clamp(0.0, 127.0 / HIDDEN_SCALE));
        let merit = |rows: [usize; 3]| dot(&hidden, &self.sum(&rows));
        let merits = play_rows.map(|rows| rows.map_or(f32::MIN, merit));
        Pass {
            node_rows,
            play_rows,
            hidden,
            merits,
        }
    }

    /// Adds one sample's gradient.
    fn learn(&mut self, sample: &Sample) {
        let pass = self.forward(sample);
        let mut blame = [0.0; HIDDEN];
        for (rows, slope) in pass.play_rows.into_iter().zip(slopes(sample, pass.merits)) {
            for row in rows.into_iter().flatten() {
                add(&mut blame, &self.weights[row], slope);
                add(&mut self.gradient[row], &pass.hidden, slope);
            }
        }
        for (blame, unit) in blame.iter_mut().zip(pass.hidden) {
            *blame = if unit > 0.0 { *blame } else { 0.0 };
        }
        pass.node_rows
            .iter()
            .for_each(|&row| add(&mut self.gradient[row], &blame, 1.0));
    }

    fn descend(&mut self, rate: f32) {
        let weights = self
            .weights
            .as_flattened_mut()
            .iter_mut()
            .zip(self.gradient.as_flattened_mut());
        let state = self
            .momentum
            .as_flattened_mut()
            .iter_mut()
            .zip(self.variance.as_flattened_mut());
        for ((weight, gradient), (momentum, variance)) in weights.zip(state) {
            // The tiny terms keep unused rows clear of slow subnormal numbers.
            *momentum = 0.9 * *momentum + 0.1 * *gradient + 1e-12;
            *variance = 0.99 * *variance + 0.01 * *gradient * *gradient + 1e-12;
            *weight -= rate * (*momentum / (variance.sqrt() + 0.01) + DECAY * *weight);
            *gradient = 0.0;
        }
    }
}

/// What the network made of one sample.
struct Pass {
    node_rows: Vec<usize>,
    play_rows: [Option<[usize; 3]>; 7],
    hidden: Row,
    merits: [f32; 7],
}

/// The slope of the loss in each merit.
///
/// Suppose that plays are drawn with odds `exp(merit)` until one reaches the target. The loss is
/// the logarithm of the expected cost of that, plus a little cross-entropy towards the cheapest
/// plays, which keeps a slope where the network is sure and wrong.
fn slopes(sample: &Sample, merits: [f32; 7]) -> [f32; 7] {
    let top = merits.into_iter().fold(f32::MIN, f32::max);
    let odds = merits.map(|merit| (merit - top).max(-30.0).exp());
    let (costs, least) = (sample.costs.map(|cost| cost as f32), least_cost(sample));
    let good = || (0..7).filter(|&column| costs[column] > 0.0);
    let good_odds: f32 = good().map(|column| odds[column]).sum();
    let good_cost = good()
        .map(|column| odds[column] * costs[column])
        .sum::<f32>()
        / good_odds;

    let mut expected = good_cost;
    let mut slopes = [0.0; 7];
    for column in (0..7).filter(|&column| costs[column] < 0.0) {
        let tried = odds[column] / (odds[column] + good_odds);
        expected -= costs[column] * tried;
        slopes[column] = -costs[column] * tried * (1.0 - tried);
    }
    let waste: f32 = slopes.iter().sum();
    for column in good() {
        slopes[column] = odds[column] / good_odds * (costs[column] - good_cost - waste);
    }

    let wanted = costs.map(|cost| {
        if cost > 0.0 {
            (least / cost).powi(3)
        } else {
            0.0
        }
    });
    let (all_odds, all_wanted): (f32, f32) = (odds.iter().sum(), wanted.iter().sum());
    // Large proofs are sampled less often than they matter.
    let weight = (least + 2.0).powf(0.3) / 2.0;
    std::array::from_fn(|column| {
        let entropy = odds[column] / all_odds - wanted[column] / all_wanted;
        weight * (slopes[column] / expected + 0.1 * entropy)
    })
}

fn least_cost(sample: &Sample) -> f32 {
    sample
        .costs
        .into_iter()
        .filter(|&cost| cost > 0)
        .min()
        .unwrap_or(1) as f32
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
