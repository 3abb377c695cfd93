//! The guide: a network that a long search trains for itself, to order the plays near its root.
//!
//! The built-in networks have seen only small proofs, but the first few plays decide most of a
//! large one's cost. The guide estimates how large a proof for each player would be, like a proof
//! number that is learnt and not counted (the proof cost network of Wu and others, 2022). It only
//! orders plays, so a wrong estimate cannot change a score.

mod inputs;
mod network;
mod self_play;
mod turn;
mod vector;

use rand::Rng;

use inputs::Inputs;
use network::Network;
pub(crate) use self_play::{Example, SmallProof};
pub(crate) use turn::Turn;
use turn::{Next, Seat};

use crate::board::{Layout, SetBits};
use crate::machine::Cpu;

/// The cost of a proof that does not exist. It is above that of any search that could end.
const IMPOSSIBLE: f32 = 40.0;
/// The proofs of sibling plays overlap, so their sizes are added as a norm of this order.
const NORM: f32 = 1.3;
/// What one play adds to the cost of the mover's proof.
const STEP: f32 = 0.1;

/// For each [`Seat`], the natural logarithm of the nodes that would prove it to reach its target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Costs([f32; 2]);

impl Costs {
    /// The costs where `winner` has a proof of `cost`.
    fn proved(winner: Seat, cost: f32) -> Self {
        let mut costs = [IMPOSSIBLE; 2];
        costs[winner.index()] = cost;
        Self(costs)
    }

    /// The costs of a turn from those of its plays: the mover needs one, and the opponent all.
    fn backed_up(turn: &Turn, plays: &[Play]) -> Self {
        let (mover, opponent) = (turn.mover(), turn.mover().other());
        let of = |seat| plays.iter().map(move |play| play.costs.of(seat));
        let most = of(opponent).fold(0.0, f32::max);
        let sum: f32 = of(opponent).map(|cost| (NORM * (cost - most)).exp()).sum();
        let mut costs = Self::proved(opponent, most + sum.ln() / NORM);
        costs.0[mover.index()] = of(mover).fold(IMPOSSIBLE, f32::min) + STEP;
        costs.clamped()
    }

    fn clamped(self) -> Self {
        Self(self.0.map(|cost| cost.clamp(0.0, IMPOSSIBLE)))
    }

    /// The cost of one seat's proof.
    pub fn of(self, seat: Seat) -> f32 {
        self.0[seat.index()]
    }

    /// The cost of the likelier proof.
    pub fn least(self) -> f32 {
        self.0[0].min(self.0[1])
    }
}

/// A safe play, and the guide's estimate for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Play {
    pub column: usize,
    pub costs: Costs,
    next: Next,
}

/// A network for one root and target.
#[derive(Clone, Debug)]
pub(crate) struct Guide {
    layout: Layout<u128>,
    inputs: Inputs,
    network: Network,
}

impl Guide {
    /// A guide that knows nothing yet.
    pub fn new(layout: Layout<u128>, random: &mut impl Rng) -> Self {
        let inputs = Inputs::new(layout);
        let network = Network::new(inputs.count(), random);
        Self {
            layout,
            inputs,
            network,
        }
    }

    /// The masks of its grid.
    pub fn layout(&self) -> &Layout<u128> {
        &self.layout
    }

    fn plays(&self, cpu: impl Cpu<u64>, turn: &Turn, cells: u128) -> Vec<Play> {
        cpu.run(
            #[inline(always)]
            || {
                let mut active = Vec::with_capacity(self.inputs.most_active());
                let patterns = self.inputs.of_turn(turn, &mut active);
                let hidden = self.network.hidden(&active);
                let mut plays = Vec::with_capacity(self.layout.cols);
                for bit in SetBits(turn.node.plays & cells) {
                    let next = turn.after(&self.layout, 1 << bit);
                    let costs = match &next {
                        Next::Won(winner) => Costs::proved(*winner, 0.0),
                        Next::Open(child) => {
                            let mut hidden = hidden;
                            self.inputs.changes(
                                (turn, patterns),
                                child,
                                #[inline(always)]
                                |input, sign| self.network.change(&mut hidden, input, sign),
                            );
                            self.network.costs(&hidden, child).clamped()
                        }
                    };
                    plays.push(Play {
                        column: self.layout.column_of(bit),
                        costs,
                        next,
                    });
                }
                plays
            },
        )
    }

    fn learn(&mut self, cpu: impl Cpu<u64>, example: &Example, rate: f32) {
        cpu.run(
            #[inline(always)]
            || {
                let mut active = Vec::with_capacity(self.inputs.most_active());
                self.inputs.of_turn(&example.turn, &mut active);
                self.network.learn(&active, example, rate);
            },
        );
    }
}

/// The part of a guide that is compiled for each set of instructions.
pub(crate) trait GuideKernel: Sync {
    /// Estimates the safe plays of `turn` that land on `cells`.
    fn plays(&self, guide: &Guide, turn: &Turn, cells: u128) -> Vec<Play>;
    /// Moves its estimate towards an example. `rate` runs from 1, as training starts, towards 0.
    fn learn(&self, guide: &mut Guide, example: &Example, rate: f32);
}

impl<C: Cpu<u64>> GuideKernel for C {
    fn plays(&self, guide: &Guide, turn: &Turn, cells: u128) -> Vec<Play> {
        guide.plays(*self, turn, cells)
    }

    fn learn(&self, guide: &mut Guide, example: &Example, rate: f32) {
        guide.learn(*self, example, rate);
    }
}
