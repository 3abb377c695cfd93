//! A* over single cells (Hart, Nilsson and Raphael, 1968). With no estimate it is Dijkstra's search.
//!
//! It expands a whole bucket of nearly equal keys at a time, as Δ-stepping does (Meyer and Sanders,
//! 2003), and expands a cell again if a lighter way to it turns up. So nothing is sorted, and the
//! loops over a bucket have no branch that depends on the ground.

use std::hint::select_unpredictable;

use super::bucket_queue::BucketQueue;
use crate::packed::Packed;
use crate::search::surface::{BLOCKED, Scale, Surface};
use crate::{Moves, SearchError, Watch};

/// The cells that are expanded between two checks for cancellation.
const CELLS_PER_CHECK: u64 = 1024;

/// The cells of a bucket that go through each loop together.
const CHUNK: usize = 64;

/// What a search is after.
pub(super) trait Target {
    /// Whether weights count from each cell to the sources, and not from the sources to it.
    const IS_BACKWARD: bool;

    /// No more than the weight that is left at a position.
    #[inline]
    fn estimate(&self, _position: usize) -> f64 {
        0.0
    }

    /// The greatest key that still matters.
    #[inline]
    fn limit(&self, _labels: &Labels) -> f64 {
        f64::INFINITY
    }

    /// Whether the search goes on from a position that it has reached with this key.
    #[inline]
    fn matters(&self, _position: usize, _key: f64) -> bool {
        true
    }
}

/// The least known weight of each position.
///
/// A label is the weight's bits, turned round so that lighter is greater and infinity is 0, and
/// below them [`EXPANDED`]. Memory that is all zeros is only taken from the system as it is written.
#[derive(Default)]
pub(super) struct Labels(Vec<u64>);

const EXPANDED: u64 = 1;

#[inline]
fn label_of(weight: f64) -> u64 {
    (f64::INFINITY.to_bits() - weight.to_bits()) << 1
}

#[inline]
fn weight_of(label: u64) -> f64 {
    f64::from_bits(f64::INFINITY.to_bits() - (label >> 1))
}

impl Labels {
    /// The weight of some way to a position, or infinity. After a search it is the least weight
    /// wherever that and the estimate add up to no more than the limit.
    #[inline]
    pub(super) fn weight(&self, position: usize) -> f64 {
        weight_of(self.0[position])
    }
}

/// A weight and a step. The sum always grows, even if the step is lost in rounding, so that no way
/// back from a cell goes round in a circle.
#[inline]
pub(super) fn sum(weight: f64, step: f64) -> f64 {
    let (sum, next) = (weight + step, f64::from_bits(weight.to_bits() + 1));
    if sum > next { sum } else { next }
}

/// The state of a search, which the next one reuses. Its cost follows the cells that are reached.
#[derive(Default)]
pub(super) struct AStar {
    pub(super) labels: Labels,
    /// Every position with a label, some more than once.
    pub(super) reached: Vec<u32>,
    /// How often the last search expanded a cell.
    pub(super) expanded: u64,
    queue: BucketQueue,
    batch: Vec<u32>,
}

impl AStar {
    /// Searches from open positions, each with its first weight, until no key that matters is left.
    pub(super) fn run<A: Target>(
        &mut self,
        surface: &Surface,
        scale: Scale,
        sources: &mut dyn Iterator<Item = (usize, f64)>,
        target: &A,
        watch: Watch<'_>,
    ) -> Result<(), SearchError> {
        let weights = (|ground: f64| scale.weights(ground), scale.small_weight());
        self.run_with(surface, weights, sources, target, watch)
    }

    /// The same, given the weights of a straight and a diagonal step onto any ground, and that of
    /// a cheap step.
    pub(super) fn run_with<A: Target>(
        &mut self,
        surface: &Surface,
        (weights, small_weight): (impl Fn(f64) -> [f64; 2], f64),
        sources: &mut dyn Iterator<Item = (usize, f64)>,
        target: &A,
        watch: Watch<'_>,
    ) -> Result<(), SearchError> {
        self.reset(surface.len());
        self.queue.start(small_weight);
        for (source, weight) in sources {
            self.labels.0[source] = label_of(weight).max(self.labels.0[source]);
            self.queue
                .push(weight + target.estimate(source), source as u32);
        }
        let outcome = match surface.grounds() {
            Packed::Coded { codes, palette } => {
                let mut table = [[BLOCKED; 2]; 256];
                for (entry, &ground) in table.iter_mut().zip(palette) {
                    *entry = weights(ground);
                }
                let weights = |code: u8| table[usize::from(code)];
                self.search(surface, (codes, Packed::INFINITY), weights, target, watch)
            }
            Packed::Full(grounds) => {
                self.search(surface, (grounds, BLOCKED), weights, target, watch)
            }
        };
        self.queue.drain_into(&mut self.reached);
        outcome
    }

    fn reset(&mut self, positions: usize) {
        let labels = &mut self.labels.0;
        if labels.len() < positions {
            *labels = vec![0; positions];
        } else if self.reached.len() > labels.len() / 4 {
            labels.fill(0);
        } else {
            (self.reached.iter()).for_each(|&position| labels[position as usize] = 0);
        }
        self.reached.clear();
        self.expanded = 0;
    }

    #[inline(never)]
    fn search<A: Target, G: Copy + PartialEq>(
        &mut self,
        surface: &Surface,
        (grounds, blocked): (&[G], G),
        weights: impl Fn(G) -> [f64; 2],
        target: &A,
        watch: Watch<'_>,
    ) -> Result<(), SearchError> {
        let (stride, has_diagonals) = (surface.stride(), surface.moves() == Moves::Eight);
        let (corners, mut keys) = (surface.corners(), [0.0; 8 * CHUNK]);
        let (mut limit, mut reported) = (f64::INFINITY, 0);
        let (mut fresh, mut improved) = (Filter::<CHUNK>::new(), Filter::<{ 8 * CHUNK }>::new());
        while self.queue.take(&mut self.batch, limit) {
            let labels = &mut self.labels.0[..grounds.len()];
            for chunk in self.batch.chunks(CHUNK) {
                (fresh.length, improved.length) = (0, 0);
                for &here in chunk {
                    let label = &mut labels[here as usize];
                    fresh.push_if(*label & EXPANDED == 0, here as usize);
                    *label |= EXPANDED;
                }
                for &here in fresh.kept() {
                    let here = here as usize;
                    let weight = weight_of(labels[here]);
                    let backward = weights(grounds[here]).map(|step| label_of(sum(weight, step)));
                    let mut offer = |next: usize, is_diagonal: bool, is_allowed: bool| {
                        let (ground, kind) = (grounds[next], usize::from(is_diagonal));
                        let (label, is_allowed) = match A::IS_BACKWARD {
                            true => (backward[kind], is_allowed & (ground != blocked)),
                            false => (label_of(weight + weights(ground)[kind]), is_allowed),
                        };
                        let (new, old) = (select_unpredictable(is_allowed, label, 0), labels[next]);
                        labels[next] = select_unpredictable(new > old, new, old);
                        improved.push_if(new > old, next);
                        ground != blocked
                    };
                    let (above, below) = (here - stride, here + stride);
                    let north = offer(above, false, true);
                    let south = offer(below, false, true);
                    let east = offer(here + 1, false, true);
                    let west = offer(here - 1, false, true);
                    if has_diagonals {
                        let passes = match corners {
                            Some(corners) => {
                                [above, above - 1, here, here - 1].map(|at| corners[at])
                            }
                            None => [north & east, north & west, south & east, south & west],
                        };
                        offer(above + 1, true, passes[0]);
                        offer(above - 1, true, passes[1]);
                        offer(below + 1, true, passes[2]);
                        offer(below - 1, true, passes[3]);
                    }
                }
                // Estimates read large tables. In a loop without branches those reads overlap.
                for (key, &next) in keys.iter_mut().zip(improved.kept()) {
                    *key = weight_of(labels[next as usize]) + target.estimate(next as usize);
                }
                for (&key, &next) in keys.iter().zip(improved.kept()) {
                    match target.matters(next as usize, key) {
                        true => self.queue.push(key, next),
                        false => self.reached.push(next),
                    }
                }
                self.reached.extend_from_slice(fresh.kept());
                self.expanded += fresh.length as u64;
            }
            limit = target.limit(&self.labels);
            if self.expanded - reported >= CELLS_PER_CHECK {
                watch.visit(self.expanded - std::mem::replace(&mut reported, self.expanded))?;
            }
        }
        watch.visit(self.expanded - reported)
    }
}

/// Keeps those of up to `N` positions that pass a test, without a branch.
struct Filter<const N: usize> {
    positions: [u32; N],
    length: usize,
}

impl<const N: usize> Filter<N> {
    fn new() -> Self {
        Self {
            positions: [0; N],
            length: 0,
        }
    }

    #[inline(always)]
    fn push_if(&mut self, passes: bool, position: usize) {
        self.positions[self.length % N] = position as u32;
        self.length += usize::from(passes);
    }

    #[inline(always)]
    fn kept(&self) -> &[u32] {
        &self.positions[..self.length]
    }
}
