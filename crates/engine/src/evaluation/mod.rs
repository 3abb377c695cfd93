//! Estimates of quiet positions, with weights fitted to self-play by `examples/fit`.

pub mod features;
pub mod network;
mod weights;

use std::sync::{Arc, LazyLock};

use features::Features;
use gridwright_rules::{Rules, Specials};
use network::{Network, View};

use crate::board::{Board, Layout, MoveResult, Threats};
use crate::score::Score;

/// The weights of features are in this fraction of a point.
pub const WEIGHT_SCALE: i32 = 16;

static NETWORK: LazyLock<Arc<Network>> =
    LazyLock::new(|| Arc::new(Network::from_bytes(include_bytes!("network.bin"))));

/// The evaluation for one set of rules.
#[derive(Clone)]
pub struct Evaluator {
    pub weights: Features,
    /// It takes the place of the weights on the standard grid.
    pub network: Option<Arc<Network>>,
}

impl Evaluator {
    /// The best evaluation that there is for these rules.
    pub fn new(rules: Rules) -> Self {
        let network = (rules.specials() != Specials::NONE).then(|| Arc::clone(&NETWORK));
        Self {
            network,
            ..Self::linear(rules)
        }
    }

    /// The evaluation that only counts features, as a person might.
    pub fn linear(rules: Rules) -> Self {
        let weights = match rules.win_length() {
            4 if rules.specials() == Specials::NONE => weights::PLAIN,
            4 => weights::SPECIAL,
            _ => weights::LONG,
        };
        Self {
            weights,
            network: None,
        }
    }

    /// A play's worth to the player who made it, from what it led to and the next wins on the spot.
    #[inline]
    pub fn static_score<L: Layout>(&self, (next, outcome): &(Board<L>, MoveResult)) -> Score {
        let score = || {
            next.threats()
                .map_or(Score::win(1), |threats| self.estimate(next, &threats))
        };
        match outcome {
            MoveResult::Won => Score::win(1),
            MoveResult::Lost => Score::loss(0),
            MoveResult::Tie => Score::TIE,
            MoveResult::Reply => -score(),
            MoveResult::Again => score().earlier(),
        }
    }

    /// The position's worth to the player to move.
    #[inline(never)]
    pub fn estimate<L: Layout>(&self, board: &Board<L>, threats: &Threats<L>) -> Score {
        Score::estimate(match (view(board, threats), &self.network) {
            (Some(view), Some(network)) => network.points(&view),
            _ => {
                let counts = features::count(board, threats);
                let terms = counts
                    .as_flattened()
                    .iter()
                    .zip(self.weights.as_flattened());
                terms.map(|(count, weight)| count * weight).sum::<i32>() / WEIGHT_SCALE
            }
        })
    }
}

/// What the network sees of a board, if it is the standard one.
#[inline]
pub fn view<L: Layout>(board: &Board<L>, threats: &Threats<L>) -> Option<View> {
    let both =
        |[mine, theirs]: &[L::Cells; 2]| Some([L::as_standard(mine)?, L::as_standard(theirs)?]);
    Some(View {
        discs: both(&board.discs)?,
        completing: both(&threats.cells)?,
        hands: board.hands,
        urgent: threats.urgent,
    })
}
