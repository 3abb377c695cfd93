//! The games that the guide learns from. Each is one path through the proof that it expects: the
//! side that should succeed makes a cheap play, and the other side makes a costly one.

use rand::Rng;

use super::{Costs, Guide, Next, Play, Turn};

/// How far a play's cost may be from the best and still be likely, for the side that should succeed
/// and for the other.
const TEMPERATURES: [f32; 2] = [1.5, 0.8];
/// Where the two sides' costs are within this, either may be taken for the one that succeeds.
const DOUBT: f32 = 2.0;
/// The chance of a random play.
const EXPLORATION: f32 = 0.01;
/// The further chance of one at the root, and how it fades for the side that should fail. Without
/// it, the games would keep to the costliest opening and leave the others unknown.
const ROOT_EXPLORATION: f32 = 0.5;
const FADING: f32 = 0.75;
/// A game ends in a real search where the estimate is below this.
const SMALL_COST: f32 = 3.5;
/// The weight of what followed a play, against the estimate for it: the λ of TD(λ).
const LAMBDA: f32 = 0.8;

/// A turn, and a better estimate of its costs than the network's own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Example {
    pub(super) turn: Turn,
    pub(super) costs: Costs,
}

/// What a short search of a turn found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SmallProof {
    pub mover_succeeds: bool,
    pub nodes: u64,
}

impl Guide {
    /// Plays one game from `root`, and gives an example for each of its turns. `search` gives up
    /// on a turn that is not soon decided.
    pub fn play_game(
        &self,
        kernel: &dyn super::GuideKernel,
        root: &Turn,
        random: &mut impl Rng,
        search: &mut dyn FnMut(&Turn) -> Option<SmallProof>,
    ) -> Vec<Example> {
        let (mut turn, mut path, mut examples) = (*root, Vec::new(), Vec::new());
        loop {
            let plays = kernel.plays(self, &turn, self.distinct_cells(&turn));
            let chosen = choose(&turn, &plays, path.len(), random);
            let Play { next, costs, .. } = plays[chosen];
            path.push((turn, plays, chosen));
            let Next::Open(next) = next else { break };
            turn = next;
            if costs.least() < SMALL_COST
                && let Some(proof) = search(&turn)
            {
                let winner = turn.winner(proof.mover_succeeds);
                let costs = Costs::proved(winner, (proof.nodes as f32).ln_1p());
                examples.push(Example { turn, costs });
                break;
            }
        }
        for (turn, mut plays, chosen) in path.into_iter().rev() {
            if let Some(later) = examples.last() {
                for (cost, later) in plays[chosen].costs.0.iter_mut().zip(later.costs.0) {
                    *cost += LAMBDA * (later - *cost);
                }
            }
            let costs = Costs::backed_up(&turn, &plays);
            examples.push(Example { turn, costs });
        }
        examples
    }

    /// The cells that a search would try: in a symmetric position, only the left half.
    fn distinct_cells(&self, turn: &Turn) -> u128 {
        let (layout, node) = (&self.layout, &turn.node);
        if layout.mirror(node.mine) == node.mine && layout.mirror(node.theirs) == node.theirs {
            (1 << (layout.stride * layout.cols.div_ceil(2) as u32)) - 1
        } else {
            layout.cells
        }
    }
}

/// The index of the play to make, so many turns from the root.
fn choose(turn: &Turn, plays: &[Play], depth: usize, random: &mut impl Rng) -> usize {
    let (mover, opponent) = (turn.mover(), turn.mover().other());
    let costs = Costs::backed_up(turn, plays);
    let should_succeed = costs.of(mover) < costs.of(opponent) + random.random_range(-DOUBT..DOUBT);
    let mut exploration = EXPLORATION;
    if depth == 0 || !should_succeed {
        exploration += ROOT_EXPLORATION * FADING.powi(depth as i32);
    }
    if random.random::<f32>() < exploration {
        return random.random_range(0..plays.len());
    }
    // The greatest merit plus Gumbel noise is a draw with odds of exp(merit).
    let mut draw = |play: &Play| {
        let merit = match should_succeed {
            true => -play.costs.of(mover) / TEMPERATURES[0],
            false => play.costs.of(opponent) / TEMPERATURES[1],
        };
        merit - (-random.random::<f32>().ln()).ln()
    };
    let draws = plays.iter().map(&mut draw).enumerate();
    let best = draws.max_by(|a, b| a.1.total_cmp(&b.1));
    best.map_or(0, |(index, _)| index)
}
