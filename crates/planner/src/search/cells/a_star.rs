//! A* over single cells (Hart, Nilsson and Raphael, 1968). With no estimate it is Dijkstra's search.

use super::bucket_queue::BucketQueue;
use crate::packed::Packed;
use crate::search::surface::{BLOCKED, Scale, Surface};
use crate::{Moves, SearchError, Watch};

/// The cells that are settled between two looks at the watch.
const CELLS_PER_LOOK: u64 = 1024;

/// The buckets into which the lightest step is cut.
const BUCKETS_PER_STEP: f64 = 16.0;

/// What a search is after.
pub(super) trait Aim {
    /// Whether weights count from each cell to the sources, and not from the sources to it.
    const IS_BACKWARD: bool;

    /// No more than the weight that is left at a position. It must be consistent: along a step it
    /// falls by at most that step's weight.
    fn estimate(&self, position: usize) -> f64;

    /// Hears of a settled position, and gives the greatest key that still matters.
    fn settle(&mut self, position: usize, weight: f64) -> f64;
}

/// The state of a search, which the next one reuses. Its cost follows the cells that are reached.
#[derive(Default)]
pub(super) struct AStar {
    labels: Vec<Label>,
    reached: Vec<u32>,
    queue: BucketQueue,
    /// The number of cells that the last search settled.
    pub(super) settled: u64,
}

/// The bits of the least known weight, negated once it is final, and changed so that infinity is
/// 0. Memory that is all zeros is only taken from the system as it is written.
type Label = u64;

#[inline]
fn label_of(weight: f64) -> Label {
    weight.to_bits() ^ f64::INFINITY.to_bits()
}

#[inline]
fn weight_of(label: Label) -> f64 {
    f64::from_bits(label ^ f64::INFINITY.to_bits())
}

/// A weight and a step. The sum always grows, even if the step is lost in rounding, so that no way
/// back from a cell goes round in a circle.
#[inline]
pub(super) fn sum(weight: f64, step: f64) -> f64 {
    let (sum, next) = (weight + step, f64::from_bits(weight.to_bits() + 1));
    if sum > next { sum } else { next }
}

impl AStar {
    /// The weight of a position that the last search settled, or infinity.
    #[inline]
    pub(super) fn weight(&self, position: usize) -> f64 {
        let weight = weight_of(self.labels[position]);
        if weight.is_sign_negative() {
            -weight
        } else {
            f64::INFINITY
        }
    }

    /// Searches from open positions until no key that matters is left.
    pub(super) fn run(
        &mut self,
        surface: &Surface,
        scale: Scale,
        sources: impl Iterator<Item = usize>,
        aim: &mut impl Aim,
        watch: Watch<'_>,
    ) -> Result<(), SearchError> {
        if self.labels.len() < surface.len() {
            (self.labels, self.reached) = (vec![0; surface.len()], Vec::new());
        }
        for position in self.reached.drain(..) {
            self.labels[position as usize] = 0;
        }
        self.queue
            .reset(scale.least_weights()[0] / BUCKETS_PER_STEP);
        for source in sources {
            self.offer(source, 0.0, aim);
        }
        match surface.grounds() {
            Packed::Coded { codes, palette } => {
                let mut table = [[BLOCKED; 2]; 256];
                for (weights, &ground) in table.iter_mut().zip(palette) {
                    *weights = scale.weights(ground);
                }
                let weights = |position: usize| table[usize::from(codes[position])];
                let is_open = |position: usize| codes[position] != Packed::INFINITY;
                self.expand(surface, weights, is_open, aim, watch)
            }
            Packed::Full(grounds) => {
                let weights = |position: usize| scale.weights(grounds[position]);
                let is_open = |position: usize| grounds[position] != BLOCKED;
                self.expand(surface, weights, is_open, aim, watch)
            }
        }
    }

    fn expand<A: Aim>(
        &mut self,
        surface: &Surface,
        weights: impl Fn(usize) -> [f64; 2],
        is_open: impl Fn(usize) -> bool,
        aim: &mut A,
        watch: Watch<'_>,
    ) -> Result<(), SearchError> {
        let (stride, has_diagonals) = (surface.stride(), surface.moves() == Moves::Eight);
        let (mut settled, mut limit) = (0, f64::INFINITY);
        while let Some((key, here)) = self.queue.pop() {
            if key > limit {
                break;
            }
            let weight = weight_of(self.labels[here]);
            if weight.is_sign_negative() {
                continue;
            }
            self.labels[here] = label_of(-weight);
            limit = aim.settle(here, weight);
            settled += 1;
            if settled % CELLS_PER_LOOK == 0 {
                watch.visit(CELLS_PER_LOOK)?;
            }
            let own = weights(here);
            let step = |next: usize| if A::IS_BACKWARD { own } else { weights(next) };
            let sides = [here - stride, here + stride, here + 1, here - 1];
            let open = sides.map(&is_open);
            for (next, is_open) in sides.into_iter().zip(open) {
                if is_open {
                    self.offer(next, sum(weight, step(next)[0]), aim);
                }
            }
            if has_diagonals {
                for (upright, level) in [(0, 2), (0, 3), (1, 2), (1, 3)] {
                    let next = sides[upright] + sides[level] - here;
                    if open[upright] & open[level] & is_open(next) {
                        self.offer(next, sum(weight, step(next)[1]), aim);
                    }
                }
            }
        }
        self.settled = settled;
        watch.visit(settled % CELLS_PER_LOOK)
    }

    #[inline(always)]
    fn offer(&mut self, position: usize, weight: f64, aim: &impl Aim) {
        let label = &mut self.labels[position];
        if weight < weight_of(*label) {
            if *label == 0 {
                self.reached.push(position as u32);
            }
            *label = label_of(weight);
            self.queue.push(weight + aim.estimate(position), position);
        }
    }
}
