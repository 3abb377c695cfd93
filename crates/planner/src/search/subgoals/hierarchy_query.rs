//! A query on the contraction hierarchy: search upward from both ends, and join the two searches.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::board::Point;
use super::graph::{Graph, Side, UNREACHED, Weight};
use super::hierarchy::{ArcId, Hierarchy, Rank, estimate};
use super::hops::ANY_REACH;

/// Stands for the edge from an end of the path, which is no arc.
const FIRST_EDGE: ArcId = ArcId::MAX;

/// More than rounding can add to a sum of three estimates, as a factor.
const ROUNDING: f32 = 1.0 + 8.0 * f32::EPSILON;

/// The subgoals that can be reached from one end by going only up.
#[derive(Default)]
struct UpwardSearch {
    weights: Vec<Weight>,
    last_arcs: Vec<ArcId>,
    pending: BinaryHeap<Reverse<Rank>>,
    lower: Vec<Rank>,
    /// The subgoals of the core, each between the least cost of a whole path through it and the
    /// estimate of its own weight.
    core: Vec<(u64, Rank, f32)>,
}

impl UpwardSearch {
    /// Arcs only lead up, so taking the subgoals by rank settles each before it is left.
    fn run(
        &mut self,
        graph: Graph<'_>,
        hierarchy: &Hierarchy,
        side: Side,
        [at, other_end]: [Point; 2],
    ) {
        for rank in (self.lower.drain(..)).chain(self.core.drain(..).map(|(_, rank, _)| rank)) {
            self.weights[rank as usize] = UNREACHED;
        }
        self.weights.resize(hierarchy.ranks.len(), UNREACHED);
        self.last_arcs.resize(hierarchy.ranks.len(), FIRST_EDGE);
        graph.end_edges(side, at, ANY_REACH, |point, weight| {
            self.offer(hierarchy, hierarchy.ranks.node(point), weight, FIRST_EDGE);
        });
        while let Some(Reverse(rank)) = self.pending.pop() {
            self.lower.push(rank);
            let weight = self.weight(rank);
            let arcs = |side: Side| {
                let ids = hierarchy.arcs_from(rank, side);
                ids.clone()
                    .zip(&hierarchy.arcs[ids.start as usize..ids.end as usize])
            };
            // A subgoal that is lighter to reach from above is on no lightest path's way up. This
            // is known as stall-on-demand.
            if arcs(side.other()).any(|(_, arc)| self.weight(arc.to) + arc.weight < weight) {
                continue;
            }
            arcs(side).for_each(|(id, arc)| self.offer(hierarchy, arc.to, weight + arc.weight, id));
        }
        for (bound, rank, own) in &mut self.core {
            *own = estimate(self.weights[*rank as usize]);
            let rest = graph.least_weight(hierarchy.ranks.point(*rank), other_end);
            *bound = cost_of(self.weights[*rank as usize] + rest);
        }
        self.core.sort_unstable_by_key(|&(bound, ..)| bound);
    }

    #[inline]
    fn offer(&mut self, hierarchy: &Hierarchy, rank: Rank, weight: Weight, arc: ArcId) {
        let known = self.weight(rank);
        if weight >= known {
            return;
        }
        if known == UNREACHED {
            if hierarchy.is_core(rank) {
                self.core.push((0, rank, 0.0));
            } else {
                self.pending.push(Reverse(rank));
            }
        }
        self.weights[rank as usize] = weight;
        self.last_arcs[rank as usize] = arc;
    }

    #[inline]
    fn weight(&self, rank: Rank) -> Weight {
        self.weights[rank as usize]
    }

    /// Adds the subgoals on the way down from `rank`, without that one.
    fn descend(&self, hierarchy: &Hierarchy, mut rank: Rank, points: &mut Vec<Point>) {
        while self.last_arcs[rank as usize] != FIRST_EDGE {
            rank = go_down(hierarchy, self.last_arcs[rank as usize], points);
        }
    }
}

#[inline]
fn cost_of(weight: Weight) -> u64 {
    (weight >> 64) as u64
}

/// Adds the subgoals down an arc, without its higher end, and gives the lower one.
fn go_down(hierarchy: &Hierarchy, arc: ArcId, points: &mut Vec<Point>) -> Rank {
    let lower = hierarchy.arcs[arc as usize].from;
    points.extend(hierarchy.skipped(arc).iter().rev());
    points.push(hierarchy.ranks.point(lower));
    lower
}

/// Tables that one thread reuses.
#[derive(Default)]
pub(super) struct HierarchyQuery {
    forward: UpwardSearch,
    backward: UpwardSearch,
    /// The arcs of the core by which the path comes down, the last first.
    falling: Vec<ArcId>,
}

impl HierarchyQuery {
    /// Puts the subgoals of the lightest path in the empty `points`, and tells whether there is a
    /// path.
    pub(super) fn search(
        &mut self,
        graph: Graph<'_>,
        hierarchy: &Hierarchy,
        [from, to]: [Point; 2],
        points: &mut Vec<Point>,
    ) -> bool {
        self.forward
            .run(graph, hierarchy, Side::Forward, [from, to]);
        self.backward
            .run(graph, hierarchy, Side::Backward, [to, from]);
        let Some((mut near, last)) = self.tops(hierarchy) else {
            return false;
        };
        points.push(hierarchy.ranks.point(near));
        self.forward.descend(hierarchy, near, points);
        points.reverse();
        let mut far = last;
        while near != far {
            if near < far {
                let arc = hierarchy.core_arc(Side::Forward, near, far);
                near = hierarchy.arcs[arc as usize].to;
                points.extend(hierarchy.skipped(arc));
                points.push(hierarchy.ranks.point(near));
            } else {
                let arc = hierarchy.core_arc(Side::Backward, far, near);
                far = hierarchy.arcs[arc as usize].to;
                self.falling.push(arc);
            }
        }
        while let Some(arc) = self.falling.pop() {
            go_down(hierarchy, arc, points);
        }
        self.backward.descend(hierarchy, last, points);
        true
    }

    /// Where the two searches end on the lightest path: at one subgoal, or at two of the core.
    fn tops(&self, hierarchy: &Hierarchy) -> Option<(Rank, Rank)> {
        let Self {
            forward, backward, ..
        } = self;
        let mut lightest = (UNREACHED, None);
        for &rank in &forward.lower {
            let weight = forward.weight(rank) + backward.weight(rank);
            if weight < lightest.0 {
                lightest = (weight, Some((rank, rank)));
            }
        }
        for &(near_bound, near, to_near) in &forward.core {
            let limit = cost_of(lightest.0);
            if near_bound > limit {
                break;
            }
            let across = hierarchy.core_estimates(near);
            let mut most = estimate(lightest.0) * ROUNDING;
            let open = backward.core.partition_point(|&(bound, ..)| bound <= limit);
            for &(_, far, from_far) in &backward.core[..open] {
                if to_near + across(far) + from_far > most {
                    continue;
                }
                let weight =
                    forward.weight(near) + hierarchy.core_weight(near, far) + backward.weight(far);
                if weight < lightest.0 {
                    lightest = (weight, Some((near, far)));
                    most = estimate(weight) * ROUNDING;
                }
            }
        }
        lightest.1
    }
}
