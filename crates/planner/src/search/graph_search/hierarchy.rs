//! The contracted graph: nodes ranked by importance, each with arcs to higher ones.

use std::ops::Range;

use super::contraction::{Contraction, Link, contract};
use super::graph::{Bearing, Graph, Point, Side, Weight};
use super::numbering::{Node, Numbering};
use crate::search::preprocessing::{Budget, Interrupted, Work};

/// A node's place in the order of removal.
pub(super) type Rank = Node;

/// An arc's place in [`Hierarchy::arcs`].
pub(super) type ArcId = u32;

/// The work of each node that an arc skips.
const SKIP_WORK: Work = 3;

/// A link to a higher node. On the backward side, paths follow it downward.
#[derive(Clone, Copy)]
#[repr(Rust, packed(8))]
pub(super) struct Arc {
    pub(super) to: Rank,
    pub(super) weight: Weight,
    /// The bearing of its first edge at the lower node, and of its last edge at the higher.
    pub(super) out: Bearing,
    pub(super) back: Bearing,
}

/// Every lightest path goes up by arcs from both ends, until the two meet at its highest node.
pub(super) struct Hierarchy {
    pub(super) ranks: Numbering,
    pub(super) sides: usize,
    /// For each rank and side.
    first_arcs: Vec<ArcId>,
    pub(super) arcs: Vec<Arc>,
    /// The nodes of each arc, laid out in full so that a query need only copy them.
    points: Vec<Point>,
    first_points: Vec<u32>,
}

impl Hierarchy {
    pub(super) fn new(
        graph: impl Graph,
        partial: &mut Option<Contraction>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Interrupted> {
        let Contraction {
            numbering,
            order,
            mut links,
            ..
        } = contract(graph, partial, budget)?;
        let points = order.iter().map(|&node| numbering.point(node));
        let mut hierarchy = Self {
            ranks: Numbering::of(graph.size(), points),
            sides: graph.sides(),
            first_arcs: vec![0],
            arcs: Vec::new(),
            points: Vec::new(),
            first_points: vec![0],
        };
        for (rank, &node) in (0..).zip(&order) {
            let before = hierarchy.points.len();
            for &side in &Side::BOTH[..graph.sides()] {
                for link in std::mem::take(links.of_mut(node, side)) {
                    let [to, via] =
                        [link.to, link.via].map(|end| hierarchy.ranks.node(numbering.point(end)));
                    hierarchy.add_arc(rank, side, Link { to, via, ..link });
                }
                hierarchy.first_arcs.push(hierarchy.arcs.len() as ArcId);
            }
            budget.spend(SKIP_WORK * (hierarchy.points.len() - before) as Work)?;
        }
        Ok(hierarchy)
    }

    /// Adds an arc after all those of lower nodes, from which a shortcut is put together.
    fn add_arc(&mut self, from: Rank, side: Side, link: Link) {
        if link.via == link.to {
            self.points.push(self.ranks.point(from));
        } else {
            let half = |side: Side, end: Rank| {
                let arc = self
                    .arcs_from(link.via, side)
                    .find(|(_, arc)| arc.to == end);
                let (id, _) = arc.expect("a shortcut skips a node that was linked to both ends");
                self.span(id)
            };
            let (down, up) = (half(side.other(), from), half(side, link.to));
            self.points.push(self.ranks.point(from));
            let start = self.points.len();
            self.points.extend_from_within(down.start + 1..down.end);
            self.points[start..].reverse();
            self.points.extend_from_within(up);
        }
        self.arcs.push(Arc {
            to: link.to,
            weight: link.weight,
            out: link.out,
            back: link.back,
        });
        self.first_points.push(self.points.len() as u32);
    }

    #[inline]
    pub(super) fn arcs_from(&self, rank: Rank, side: Side) -> impl Iterator<Item = (ArcId, &Arc)> {
        let at = rank as usize * self.sides + side.among(self.sides);
        let (first, end) = (self.first_arcs[at], self.first_arcs[at + 1]);
        (first..end).zip(&self.arcs[first as usize..end as usize])
    }

    /// The nodes of an arc from its lower end on, without its higher end.
    #[inline]
    pub(super) fn points(&self, arc: ArcId) -> &[Point] {
        &self.points[self.span(arc)]
    }

    #[inline]
    fn span(&self, arc: ArcId) -> Range<usize> {
        self.first_points[arc as usize] as usize..self.first_points[arc as usize + 1] as usize
    }
}
