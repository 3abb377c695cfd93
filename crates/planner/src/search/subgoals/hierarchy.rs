//! The prepared graph: subgoals ranked by importance, each with arcs to higher ones.

use std::ops::Range;

use super::board::Point;
use super::contraction::{Contracted, Contraction, Link, contract};
use super::graph::{Graph, Side, UNREACHED, Weight};
use super::numbering::{Node, Numbering};
use crate::search::preprocessing::{Budget, Interrupted, Work};

/// A subgoal's place in the order of removal.
pub(super) type Rank = Node;

/// An arc's place in [`Hierarchy::arcs`].
pub(super) type ArcId = u32;

/// The most entries in the core's tables, which then take 60 MB.
const CORE_ENTRY_LIMIT: usize = 2_500_000;

/// The entries for each subgoal, so that the tables grow in step with the graph. On small maps a
/// query took about a fifth longer with 100.
const CORE_ENTRIES_PER_NODE: usize = 400;

/// The work of an entry of the core's tables, and of each subgoal that an arc skips.
const CORE_ENTRY_WORK: Work = 25;
const SKIP_WORK: Work = 3;

/// The work that contraction takes for each subgoal and side on an easy grid, such as rooms.
const NODE_WORK: Work = 3000;

/// A link to a higher subgoal. On the backward side, paths follow it downward.
#[derive(Clone, Copy)]
#[repr(Rust, packed(8))]
pub(super) struct Arc {
    pub(super) from: Rank,
    pub(super) to: Rank,
    pub(super) weight: Weight,
}

/// Every lightest path goes up by arcs from both ends, until the two meet or reach the core: the
/// highest subgoals, between any two of which the weight is in a table.
pub(super) struct Hierarchy {
    pub(super) ranks: Numbering,
    sides: usize,
    /// For each rank and side.
    first_arcs: Vec<ArcId>,
    pub(super) arcs: Vec<Arc>,
    /// The subgoals that each arc skips, laid out in full so that a query need only copy them.
    skipped: Vec<Point>,
    first_skipped: Vec<u32>,
    first_core: Rank,
    /// For each side and each two subgoals of the core, the weight between them.
    core_weights: Vec<Weight>,
    /// In the same places, the arc that leaves the first toward a higher second.
    core_arcs: Vec<ArcId>,
    /// The forward weights, rounded. A query reads many, and these take a quarter of the cache.
    core_estimates: Vec<f32>,
}

impl Hierarchy {
    /// The work that [`Hierarchy::new`] takes at least.
    pub(super) fn price(graph: Graph<'_>) -> Work {
        let (count, sides) = (graph.board.subgoal_count(), graph.sides());
        let entries = core_size(count, sides).pow(2) as Work;
        sides as Work * (NODE_WORK * count as Work + CORE_ENTRY_WORK * entries)
    }

    pub(super) fn new(
        graph: Graph<'_>,
        draft: &mut Option<Contraction>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Interrupted> {
        let Contracted {
            numbering,
            order,
            mut links,
        } = contract(graph, draft, budget)?;
        let (sides, core) = (graph.sides(), core_size(order.len(), graph.sides()));
        let points = order.iter().map(|&node| numbering.point(node));
        let mut hierarchy = Self {
            ranks: Numbering::of(graph.board, points),
            sides,
            first_arcs: vec![0],
            arcs: Vec::new(),
            skipped: Vec::new(),
            first_skipped: vec![0],
            first_core: (order.len() - core) as Rank,
            core_weights: vec![0; sides * core * core],
            core_arcs: vec![0; sides * core * core],
            core_estimates: Vec::new(),
        };
        for (rank, &node) in (0..).zip(&order) {
            let before = hierarchy.skipped.len();
            for &side in &Side::BOTH[..sides] {
                for link in std::mem::take(links.of_mut(node, side)) {
                    let [to, via] =
                        [link.to, link.via].map(|end| hierarchy.ranks.node(numbering.point(end)));
                    hierarchy.add_arc(rank, side, Link { to, via, ..link });
                }
                hierarchy.first_arcs.push(hierarchy.arcs.len() as ArcId);
            }
            budget.spend(SKIP_WORK * (hierarchy.skipped.len() - before) as Work)?;
        }
        for rank in (hierarchy.first_core..order.len() as Rank).rev() {
            budget.spend(CORE_ENTRY_WORK * (sides * core) as Work)?;
            (Side::BOTH[..sides].iter()).for_each(|&side| hierarchy.fill_core_row(side, rank));
        }
        let forward = &hierarchy.core_weights[..core * core];
        hierarchy.core_estimates = forward.iter().copied().map(estimate).collect();
        Ok(hierarchy)
    }

    /// Adds an arc after all those of lower subgoals, from which a shortcut is put together.
    fn add_arc(&mut self, from: Rank, side: Side, Link { to, via, weight }: Link) {
        if via != to {
            let half = |side: Side, end: Rank| {
                let arc =
                    (self.arcs_from(via, side)).find(|&arc| self.arcs[arc as usize].to == end);
                self.skipped_by(
                    arc.expect("a shortcut skips a subgoal that was linked to both ends"),
                )
            };
            let (down, up, start) = (half(side.other(), from), half(side, to), self.skipped.len());
            self.skipped.extend_from_within(down);
            self.skipped[start..].reverse();
            self.skipped.push(self.ranks.point(via));
            self.skipped.extend_from_within(up);
        }
        self.arcs.push(Arc { from, to, weight });
        self.first_skipped.push(self.skipped.len() as u32);
    }

    /// Fills in the ways between a subgoal and all higher ones, whose own rows are done. Each such
    /// way leaves by one of its arcs.
    fn fill_core_row(&mut self, side: Side, rank: Rank) {
        let higher = self.ranks.len() - 1 - rank as usize;
        let row = self.core_entry(side, rank, rank) + 1;
        let mut weights = vec![UNREACHED; higher];
        for id in self.arcs_from(rank, side) {
            let Arc { to, weight, .. } = self.arcs[id as usize];
            let onward = &self.core_weights[self.core_entry(side, to, rank) + 1..][..higher];
            let entries = weights.iter_mut().zip(&mut self.core_arcs[row..]);
            for ((least, arc), onward) in entries.zip(onward) {
                if weight + onward < *least {
                    (*least, *arc) = (weight + onward, id);
                }
            }
        }
        self.core_weights[row..][..higher].copy_from_slice(&weights);
        for (other, weight) in (rank + 1..).zip(weights) {
            let entry = self.core_entry(side.other(), other, rank);
            self.core_weights[entry] = weight;
        }
    }

    #[inline]
    pub(super) fn is_core(&self, rank: Rank) -> bool {
        rank >= self.first_core
    }

    #[inline]
    pub(super) fn arcs_from(&self, rank: Rank, side: Side) -> Range<ArcId> {
        let at = rank as usize * self.sides + side.among(self.sides);
        self.first_arcs[at]..self.first_arcs[at + 1]
    }

    /// The subgoals that an arc skips, from its lower end to its higher one.
    #[inline]
    pub(super) fn skipped(&self, arc: ArcId) -> &[Point] {
        &self.skipped[self.skipped_by(arc)]
    }

    #[inline]
    pub(super) fn core_weight(&self, from: Rank, to: Rank) -> Weight {
        self.core_weights[self.core_entry(Side::Forward, from, to)]
    }

    /// The [`estimate`] of the weight from a subgoal of the core to each other one.
    #[inline]
    pub(super) fn core_estimates(&self, from: Rank) -> impl Fn(Rank) -> f32 {
        let row = &self.core_estimates[self.core_entry(Side::Forward, from, self.first_core)..];
        move |to| row[(to - self.first_core) as usize]
    }

    /// The arc by which the lightest way between two subgoals of the core leaves the lower one.
    #[inline]
    pub(super) fn core_arc(&self, side: Side, lower: Rank, higher: Rank) -> ArcId {
        self.core_arcs[self.core_entry(side, lower, higher)]
    }

    #[inline]
    fn skipped_by(&self, arc: ArcId) -> Range<usize> {
        self.first_skipped[arc as usize] as usize..self.first_skipped[arc as usize + 1] as usize
    }

    #[inline]
    fn core_entry(&self, side: Side, from: Rank, to: Rank) -> usize {
        let core = self.ranks.len() - self.first_core as usize;
        let row = side.among(self.sides) * core + (from - self.first_core) as usize;
        row * core + (to - self.first_core) as usize
    }
}

/// The cost in a weight, to about seven digits.
#[inline]
pub(super) fn estimate(weight: Weight) -> f32 {
    (weight >> 64) as i64 as f32
}

fn core_size(nodes: usize, sides: usize) -> usize {
    let entries = (CORE_ENTRIES_PER_NODE * nodes).min(CORE_ENTRY_LIMIT);
    (entries / sides).isqrt().min(nodes)
}
