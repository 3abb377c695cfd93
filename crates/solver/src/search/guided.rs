//! How a search uses its [`Guide`].

use super::{Children, ColumnSet, MovePicker, NullWindow, Search};
use crate::board::{Shape, Word};
use crate::guide::Guide;

/// The guide is asked about a node whose expected cost is above this, which is about 3,000 nodes.
/// In smaller searches the built-in network does as well, and is quicker.
const LEAST_COST: f32 = 8.0;
/// It is asked only within so many discs of the root. Later estimates are often high only because
/// the outcome is unclear.
const DEPTH: i32 = 16;
/// The expected cost of the root. It is high, so that the first few plays are always guided.
const ROOT_COST: f32 = 24.0;
/// Low estimates are the least reliable, so the expected cost falls at most this much with a play.
const STEEPEST_FALL: f32 = 3.0;
/// The merit that a play loses for each unit of its cost.
const COST_WEIGHT: f32 = 2048.0;
/// What it gains for each unit of the opponent's cost, which ranks the plays that look hopeless.
const RESISTANCE_WEIGHT: f32 = 40.0;
/// The merit of a play that the proof cache has decided, which puts it before all others.
const PROVED: i32 = 1 << 23;

/// A guide, and where it is worth asking.
#[derive(Clone, Copy)]
pub(super) struct Guidance<'a> {
    guide: &'a Guide,
    least_empty: i32,
}

impl<'a, S: Shape> Search<'a, S> {
    /// Makes the search of `root` use `guide`.
    pub(super) fn follow(&mut self, guide: &'a Guide, root: &NullWindow<S>) {
        let least_empty = root.empty - DEPTH;
        self.guidance = Some(Guidance { guide, least_empty });
        self.expected_cost = ROOT_COST;
    }

    /// The guide, if it should be asked about the node that is being entered.
    #[inline(always)]
    pub(super) fn guide_for(&self, window: &NullWindow<S>) -> Option<&'a Guide> {
        let Guidance { guide, least_empty } = self.guidance.filter(|_| !S::IS_STANDARD)?;
        (self.expected_cost > LEAST_COST && window.empty >= least_empty).then_some(guide)
    }

    /// Adds the guide's opinion to the merits of the `open` plays, and returns their expected costs.
    #[inline(never)]
    pub(super) fn consult(
        &self,
        guide: &Guide,
        window: &NullWindow<S>,
        (children, open): (&Children<S>, ColumnSet),
        picker: &mut MovePicker<S>,
    ) -> S::PerColumn<f32> {
        let turn = window.turn(guide.layout());
        let (mover, opponent) = (turn.mover(), turn.mover().other());
        let cells = open.fold(0, |cells, column| cells | children.cells[column].widen());
        let mut expected = S::per_column(self.expected_cost - STEEPEST_FALL);
        for play in self.kernel.plays(guide, &turn, cells) {
            let (column, costs) = (play.column, play.costs);
            expected[column] = expected[column].max(costs.least());
            let merit = RESISTANCE_WEIGHT * costs.of(opponent) - COST_WEIGHT * costs.of(mover);
            let proof = (self.worker.proof_cache()).find(self.shape, &children.window(column));
            picker.raise(column, proof.map_or(merit as i32, |_| PROVED));
        }
        expected
    }
}
