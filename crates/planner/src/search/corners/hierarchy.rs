//! The prepared graph: corners ranked by importance, and a table of weights within the core.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::board::{Corner, Point};
use super::contraction::{Contracted, Link, contract};
use super::graph::{Graph, UNREACHED, Weight};

/// A corner's place in the order of removal. The core has the highest.
pub(super) type Rank = u32;

/// An arc's place in [`Hierarchy::arcs`].
pub(super) type ArcId = u32;

/// The largest core, whose tables take 48 MB.
const CORE_LIMIT: usize = 2000;

/// A link to a higher corner, or between two of the core.
#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub(super) from: Rank,
    pub(super) to: Rank,
    pub(super) weight: Weight,
}

/// Every lightest path climbs by arcs from both ends, until the two meet or reach the core.
pub(super) struct Hierarchy {
    ranks: Vec<Rank>,
    points: Vec<Point>,
    first_arcs: Vec<ArcId>,
    pub(super) arcs: Vec<Arc>,
    /// The corners that each arc skips, laid out in full so that a query need only copy them.
    skipped: Vec<Point>,
    first_skipped: Vec<u32>,
    first_core: Rank,
    /// For each two corners of the core, the weight between them.
    core_weights: Vec<Weight>,
    /// For each two corners of the core, the last arc on the way from the one to the other.
    core_arcs: Vec<ArcId>,
}

impl Hierarchy {
    /// Prepares a graph, unless it is one of the rare ones that contract badly.
    pub(super) fn new(graph: &Graph) -> Option<Self> {
        let count = graph.board.corners.len();
        // The tables then grow in step with the graph.
        let core = (10 * count.isqrt()).min(CORE_LIMIT).min(count);
        let Contracted { order, mut links } = contract(graph, core)?;
        let mut ranks = vec![0; count];
        for (rank, &corner) in (0..).zip(&order) {
            ranks[corner as usize] = rank;
        }
        let mut hierarchy = Self {
            ranks,
            points: order.iter().map(|&corner| graph.point(corner)).collect(),
            first_arcs: vec![0],
            arcs: Vec::with_capacity(links.iter().map(Vec::len).sum()),
            skipped: Vec::new(),
            first_skipped: vec![0],
            first_core: (count - core) as Rank,
            core_weights: vec![UNREACHED; core * core],
            core_arcs: vec![0; core * core],
        };
        for (rank, &corner) in (0..).zip(&order) {
            std::mem::take(&mut links[corner as usize])
                .iter()
                .for_each(|link| hierarchy.add_arc(rank, link));
            hierarchy.first_arcs.push(hierarchy.arcs.len() as ArcId);
        }
        (hierarchy.first_core..count as Rank).for_each(|source| hierarchy.fill_core_row(source));
        Some(hierarchy)
    }

    /// Adds an arc after all those of lower corners, from which a shortcut is put together.
    fn add_arc(&mut self, from: Rank, link: &Link) {
        let (to, via) = (self.rank(link.to), self.rank(link.via));
        if via != to {
            let half = |end: Rank| {
                let arc = self
                    .arcs_from(via)
                    .find(|&arc| self.arcs[arc as usize].to == end);
                self.skipped_by(
                    arc.expect("a shortcut skips a corner that was linked to both ends"),
                )
            };
            let (down, up, start) = (half(from), half(to), self.skipped.len());
            self.skipped.extend_from_within(down);
            self.skipped[start..].reverse();
            self.skipped.push(self.point(via));
            self.skipped.extend_from_within(up);
        }
        self.arcs.push(Arc {
            from,
            to,
            weight: link.weight,
        });
        self.first_skipped.push(self.skipped.len() as u32);
    }

    /// Dijkstra's search over the core.
    fn fill_core_row(&mut self, source: Rank) {
        let entry = self.core_entry(source, source);
        self.core_weights[entry] = 0;
        let mut queue = BinaryHeap::from([Reverse((0, source))]);
        while let Some(Reverse((weight, rank))) = queue.pop() {
            if weight > self.core_weight(source, rank) {
                continue;
            }
            for id in self.arcs_from(rank) {
                let arc = self.arcs[id as usize];
                let (further, entry) = (
                    arc.weight.saturating_add(weight),
                    self.core_entry(source, arc.to),
                );
                if further < self.core_weights[entry] {
                    (self.core_weights[entry], self.core_arcs[entry]) = (further, id);
                    queue.push(Reverse((further, arc.to)));
                }
            }
        }
    }

    pub(super) fn len(&self) -> usize {
        self.ranks.len()
    }

    pub(super) fn rank(&self, corner: Corner) -> Rank {
        self.ranks[corner as usize]
    }

    pub(super) fn point(&self, rank: Rank) -> Point {
        self.points[rank as usize]
    }

    pub(super) fn is_core(&self, rank: Rank) -> bool {
        rank >= self.first_core
    }

    pub(super) fn arcs_from(&self, rank: Rank) -> Range<ArcId> {
        self.first_arcs[rank as usize]..self.first_arcs[rank as usize + 1]
    }

    /// The corners that an arc skips, in its own direction.
    pub(super) fn skipped(&self, arc: ArcId) -> &[Point] {
        &self.skipped[self.skipped_by(arc)]
    }

    pub(super) fn core_weight(&self, from: Rank, to: Rank) -> Weight {
        self.core_weights[self.core_entry(from, to)]
    }

    pub(super) fn last_core_arc(&self, from: Rank, to: Rank) -> ArcId {
        self.core_arcs[self.core_entry(from, to)]
    }

    fn skipped_by(&self, arc: ArcId) -> Range<usize> {
        self.first_skipped[arc as usize] as usize..self.first_skipped[arc as usize + 1] as usize
    }

    fn core_entry(&self, from: Rank, to: Rank) -> usize {
        let core = self.len() - self.first_core as usize;
        (from - self.first_core) as usize * core + (to - self.first_core) as usize
    }
}
