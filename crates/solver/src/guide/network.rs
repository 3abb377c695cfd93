//! The guide's two hidden layers, and gradient descent on the squared error of its costs.

use std::hint::black_box;

use rand::Rng;

use super::inputs::LINES;
use super::vector::Vector;
use super::{Costs, Example, IMPOSSIBLE, Turn};
use crate::board::SetBits;

const WIDE: usize = 128;
const NARROW: usize = 32;
/// Greater numbers of flaws than this are not told apart.
const MOST_FLAWS: usize = 15;
/// The cost that an output of 1 stands for.
const SCALE: f32 = 8.0;

/// The learning rates of the first layer, the second, and the outputs.
const RATES: [f32; 3] = [0.04, 0.002, 0.0006];
/// An input's rate falls once it has been active so often, since rare inputs need larger steps.
const FIRST_USES: f32 = 300.0;
/// The share of its rate that an input keeps for ever.
const LEAST_RATE: f32 = 0.1;
/// The share of the gradient that reaches a unit of the second layer which is off.
const LEAK: f32 = 0.02;

/// The first layer, before it is rectified.
pub(super) type Hidden = Vector<WIDE>;

/// The second layer and the outputs.
#[derive(Clone, Debug)]
struct Head {
    weights: [Vector<NARROW>; WIDE],
    /// The second layer's bias, by the number of flaws.
    biases: [Vector<NARROW>; MOST_FLAWS + 1],
    outputs: [Vector<NARROW>; 2],
    offsets: [f32; 2],
}

impl Head {
    fn new(random: &mut impl Rng) -> Self {
        Self {
            weights: std::array::from_fn(|_| Vector::random(0.15, random)),
            biases: [Vector([0.1; NARROW]); MOST_FLAWS + 1],
            outputs: std::array::from_fn(|_| Vector::random(0.3, random)),
            offsets: [2.0; 2],
        }
    }

    /// The second layer, and the costs.
    #[inline(always)]
    fn forward(&self, hidden: &Hidden, turn: &Turn) -> (Vector<NARROW>, Costs) {
        let mut second = self.biases[turn.flaws.min(MOST_FLAWS)];
        for unit in SetBits(hidden.positive()) {
            second.add(&self.weights[unit], hidden.0[unit]);
        }
        // Without the barrier, the compiler splits that loop's vectors to suit the code below.
        let second = black_box(second).rectified();
        let mut costs = self.offsets;
        for (cost, output) in costs.iter_mut().zip(&self.outputs) {
            *cost = SCALE * (*cost + second.dot(output));
        }
        (second, Costs(costs))
    }
}

/// A row of weights for each input, and a head for each seat that may be to move.
#[derive(Clone, Debug)]
pub(super) struct Network {
    rows: Vec<Hidden>,
    /// Each input's share of the learning rate, which falls as one over the root of its uses.
    novelties: Vec<f32>,
    heads: Vec<Head>,
}

impl Network {
    /// A network of small random weights.
    pub fn new(inputs: usize, random: &mut impl Rng) -> Self {
        let row = |input| Vector::random(if input < LINES { 0.05 } else { 0.02 }, random);
        Self {
            rows: (0..inputs).map(row).collect(),
            novelties: vec![1.0; inputs],
            heads: vec![Head::new(random), Head::new(random)],
        }
    }

    /// The first layer for these inputs.
    #[inline(always)]
    pub fn hidden(&self, active: &[usize]) -> Hidden {
        let mut hidden = Hidden::ZERO;
        for &input in active {
            self.change(&mut hidden, input, 1.0);
        }
        hidden
    }

    /// Adds an input to the first layer, or with a `sign` of -1 removes it.
    #[inline(always)]
    pub fn change(&self, hidden: &mut Hidden, input: usize, sign: f32) {
        hidden.add(&self.rows[input], sign);
    }

    /// The costs of a turn with this first layer.
    #[inline(always)]
    pub fn costs(&self, hidden: &Hidden, turn: &Turn) -> Costs {
        self.heads[turn.mover().index()].forward(hidden, turn).1
    }

    /// Takes one step towards an example whose turn has these inputs.
    #[inline(always)]
    pub fn learn(&mut self, active: &[usize], example: &Example, rate: f32) {
        let [first_rate, second_rate, output_rate] = RATES.map(|full| full * rate);
        let hidden = self.hidden(active);
        let head = &mut self.heads[example.turn.mover().index()];
        let (second, costs) = head.forward(&hidden, &example.turn);

        let mut blame = Vector::ZERO;
        for seat in 0..2 {
            let error = error(example.costs.0[seat], costs.0[seat]);
            blame.add(&head.outputs[seat], error);
            head.outputs[seat].add(&second, output_rate * error);
            head.offsets[seat] += second_rate * error;
        }
        for (blame, &unit) in blame.0.iter_mut().zip(&second.0) {
            *blame *= if unit > 0.0 { 1.0 } else { LEAK };
        }
        head.biases[example.turn.flaws.min(MOST_FLAWS)].add(&blame, second_rate);

        let blame = black_box(blame);
        let mut first_blame = Hidden::ZERO;
        for unit in SetBits(hidden.positive()) {
            first_blame.0[unit] = head.weights[unit].dot(&blame);
            head.weights[unit].add(&blame, second_rate * hidden.0[unit]);
        }
        for &input in active {
            let novelty = self.novelties[input];
            self.novelties[input] -= novelty.powi(3) * (0.5 / FIRST_USES);
            self.rows[input].add(&first_blame, first_rate * (LEAST_RATE + novelty));
        }
    }
}

/// How far an output should move. Any estimate beyond [`IMPOSSIBLE`] is right for that cost.
#[inline(always)]
fn error(wanted: f32, estimate: f32) -> f32 {
    if wanted.min(estimate) >= IMPOSSIBLE {
        return 0.0;
    }
    ((wanted - estimate) / SCALE).clamp(-2.0, 2.0)
}
