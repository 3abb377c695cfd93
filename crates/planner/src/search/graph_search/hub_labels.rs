//! Hub labels (Abraham, Delling, Goldberg and Werneck, 2012), which store the upward searches.
//!
//! A node's *hubs* are the nodes that are highest on their lightest path from it, and its *label*
//! lists those paths. The highest node of any lightest path is a hub of both its ends.

use std::ops::Range;

use super::graph::{Bearing, ROUNDING, Side, UNREACHED, Weight, estimate};
use super::hierarchy::{ArcId, Hierarchy, Rank};
use crate::search::preprocessing::{Budget, Interrupted, Work};

/// The most entries in all labels, which then take 170 MB. Lower nodes go without. The unit tests
/// have a small limit, so that they reach it.
const ENTRY_LIMIT: usize = if cfg!(test) { 1500 } else { 5_000_000 };

/// The work of merging an entry into a label, and of reading one to prune a label.
const MERGE_WORK: Work = 15;
const PRUNE_WORK: Work = 2;

/// The part of an entry that a query reads for every hub.
#[derive(Clone, Copy)]
#[repr(Rust, packed(2))]
pub(super) struct Hub {
    pub(super) rank: Rank,
    /// The [`estimate`] of the path's weight.
    pub(super) cost: f32,
    /// The bearing of its first edge.
    out: Bearing,
}

/// The part of an entry that a query reads only for the best hubs.
#[derive(Clone, Copy)]
#[repr(Rust, packed(8))]
struct Path {
    weight: Weight,
    /// The first arc, and the entry for the same hub at its higher end.
    arc: ArcId,
    rest: u32,
}

impl Path {
    const NONE: Self = Self {
        weight: UNREACHED,
        arc: 0,
        rest: 0,
    };
}

/// A label's entries, which are sorted by bearing, and among them that of the node itself.
#[derive(Clone, Copy)]
struct Label {
    start: u32,
    own: u32,
    end: u32,
}

/// The labels of the highest nodes, or of all.
#[derive(Default)]
pub(super) struct HubLabels {
    nodes: usize,
    sides: usize,
    /// For each node from the highest down, and each side.
    labels: Vec<Label>,
    hubs: Vec<Hub>,
    paths: Vec<Path>,
}

/// The lightest path that has been found to each hub, while one label is put together.
struct Candidates {
    hubs: Vec<Rank>,
    paths: Vec<Path>,
    costs: Vec<f32>,
}

/// The labels so far. The work can pause between any two nodes.
pub(super) struct Labelling(HubLabels, Candidates);

impl HubLabels {
    /// Labels the nodes from the highest down, going on from the partial result if there is one.
    pub(super) fn new(
        hierarchy: &Hierarchy,
        partial: &mut Option<Labelling>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Interrupted> {
        let (nodes, sides) = (hierarchy.ranks.len(), hierarchy.sides);
        let Labelling(labels, candidates) = partial.get_or_insert_with(|| {
            let labels = Self {
                nodes,
                sides,
                ..Self::default()
            };
            let candidates = Candidates {
                hubs: Vec::new(),
                paths: vec![Path::NONE; nodes],
                costs: vec![f32::INFINITY; nodes],
            };
            Labelling(labels, candidates)
        });
        while labels.lowest() > 0 && labels.hubs.len() < ENTRY_LIMIT {
            budget.pause_if_due()?;
            let rank = labels.lowest() - 1;
            for &side in &Side::BOTH[..sides] {
                budget.spend(labels.add(hierarchy, rank, side, candidates))?;
            }
        }
        Ok(std::mem::take(labels))
    }

    /// The lowest node that has a label.
    #[inline]
    pub(super) fn lowest(&self) -> Rank {
        (self.nodes - (self.labels.len() >> (self.sides - 1))) as Rank
    }

    /// The entries of a label whose paths are taut with a way that arrives from `back`.
    #[inline]
    pub(super) fn taut_entries(&self, rank: Rank, side: Side, back: Bearing) -> Range<usize> {
        let Label { start, own, end } = self.label(rank, side);
        let (start, own, end) = (start as usize, own as usize, end as usize);
        let is_taut = |hub: &&Hub| hub.out.0.abs() <= back.widest_onward();
        match back.0 {
            1 => start..own + 1,
            0 | -1 => own..end,
            2.. => own - (self.hubs[start..own].iter().rev().take_while(is_taut)).count()..own + 1,
            _ => own..own + self.hubs[own..end].iter().take_while(is_taut).count(),
        }
    }

    #[inline]
    pub(super) fn hubs(&self, entries: Range<usize>) -> &[Hub] {
        &self.hubs[entries]
    }

    #[inline]
    pub(super) fn weight(&self, entry: usize) -> Weight {
        self.paths[entry].weight
    }

    /// The arcs of an entry's path, from its node up to its hub.
    #[inline]
    pub(super) fn arcs(&self, entry: usize) -> impl Iterator<Item = ArcId> {
        let paths = std::iter::successors(Some(&self.paths[entry]), |path| {
            Some(&self.paths[path.rest as usize])
        });
        paths
            .take_while(|path| { path.weight } > 0)
            .map(|path| path.arc)
    }

    #[inline]
    fn label(&self, rank: Rank, side: Side) -> Label {
        self.labels[(self.nodes - 1 - rank as usize) * self.sides + side.among(self.sides)]
    }

    /// Adds the label of the highest node that has none, from those at the ends of its arcs.
    fn add(
        &mut self,
        hierarchy: &Hierarchy,
        rank: Rank,
        side: Side,
        found: &mut Candidates,
    ) -> Work {
        let mut work = 0;
        for (id, arc) in hierarchy.arcs_from(rank, side) {
            for entry in self.taut_entries(arc.to, side, arc.back) {
                let (hub, weight) = (self.hubs[entry].rank, arc.weight + self.weight(entry));
                let known = found.paths[hub as usize].weight;
                if weight < known {
                    found.hubs.extend((known == UNREACHED).then_some(hub));
                    let (arc, rest) = (id, entry as u32);
                    found.paths[hub as usize] = Path { weight, arc, rest };
                    found.costs[hub as usize] = estimate(weight);
                }
                work += MERGE_WORK;
            }
        }
        let mut own = Path::NONE;
        own.weight = 0;
        let mut kept = vec![(Bearing::ANY, rank, own)];
        for &hub in &found.hubs {
            let (path, label) = (found.paths[hub as usize], self.label(hub, side.other()));
            let entries = label.start as usize..label.end as usize;
            let most = found.costs[hub as usize] * ROUNDING;
            let is_lighter = |(entry, other): (usize, &Hub)| {
                found.costs[other.rank as usize] + other.cost <= most
                    && found.paths[other.rank as usize].weight + self.weight(entry) < {
                        path.weight
                    }
            };
            work += PRUNE_WORK * entries.len() as Work;
            // If the way through another hub is lighter, this node is not the highest on the path.
            if !entries.clone().zip(self.hubs(entries)).any(is_lighter) {
                kept.push((hierarchy.arcs[path.arc as usize].out, hub, path));
            }
        }
        for hub in found.hubs.drain(..) {
            (found.paths[hub as usize], found.costs[hub as usize]) = (Path::NONE, f32::INFINITY);
        }
        kept.sort_unstable_by_key(|&(out, hub, _)| (out, hub));
        let start = self.hubs.len() as u32;
        self.labels.push(Label {
            start,
            own: start + kept.partition_point(|&(out, ..)| out < Bearing::ANY) as u32,
            end: start + kept.len() as u32,
        });
        for (out, rank, path) in kept {
            let cost = estimate(path.weight);
            self.hubs.push(Hub { rank, cost, out });
            self.paths.push(path);
        }
        work
    }
}
