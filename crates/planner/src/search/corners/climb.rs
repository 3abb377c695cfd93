//! A query on the hierarchy: climb from both ends, and join the two climbs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::board::Point;
use super::graph::{End, Graph, UNREACHED, Weight};
use super::hierarchy::{ArcId, Hierarchy, Rank};

/// Stands for the hop from an end of the path, which is no arc.
const FIRST_HOP: ArcId = ArcId::MAX;

/// The corners that can be reached from one end by going only up. Its tables are reused.
#[derive(Clone, Default)]
pub(super) struct Climb {
    weights: Vec<Weight>,
    last_arcs: Vec<ArcId>,
    pending: BinaryHeap<Reverse<Rank>>,
    lower: Vec<Rank>,
    /// The corners of the core, each after the least that a whole path through it weighs.
    core: Vec<(Weight, Rank)>,
}

impl Climb {
    /// Arcs only lead up, so taking the corners by rank settles each before it is left.
    fn run(&mut self, graph: &Graph, hierarchy: &Hierarchy, end: End, [at, other_end]: [Point; 2]) {
        self.weights.resize(hierarchy.len(), UNREACHED);
        self.last_arcs.resize(hierarchy.len(), FIRST_HOP);
        for rank in self
            .lower
            .drain(..)
            .chain(self.core.drain(..).map(|(_, rank)| rank))
        {
            self.weights[rank as usize] = UNREACHED;
        }
        graph.end_hops(end, at, |corner, weight| {
            self.offer(hierarchy, hierarchy.rank(corner), weight, FIRST_HOP);
        });
        while let Some(Reverse(rank)) = self.pending.pop() {
            self.lower.push(rank);
            let (weight, ids) = (self.weight(rank), hierarchy.arcs_from(rank));
            let arcs = &hierarchy.arcs[ids.start as usize..ids.end as usize];
            // A corner that is lighter to reach from above is on no lightest path's climb.
            if arcs
                .iter()
                .any(|arc| self.weight(arc.to).saturating_add(arc.weight) < weight)
            {
                continue;
            }
            for (id, arc) in ids.zip(arcs) {
                self.offer(hierarchy, arc.to, weight.saturating_add(arc.weight), id);
            }
        }
        for (bound, rank) in &mut self.core {
            let rest = graph.least_weight(hierarchy.point(*rank), other_end);
            *bound = self.weights[*rank as usize].saturating_add(rest);
        }
        self.core.sort_unstable_by_key(|&(bound, _)| bound);
    }

    #[inline]
    fn offer(&mut self, hierarchy: &Hierarchy, rank: Rank, weight: Weight, arc: ArcId) {
        let known = self.weight(rank);
        if weight >= known {
            return;
        }
        if known == UNREACHED {
            if hierarchy.is_core(rank) {
                self.core.push((UNREACHED, rank));
            } else {
                self.pending.push(Reverse(rank));
            }
        }
        self.weights[rank as usize] = weight;
        self.last_arcs[rank as usize] = arc;
    }

    fn weight(&self, rank: Rank) -> Weight {
        self.weights[rank as usize]
    }

    /// Adds the corners on the way down from `rank`, without that one.
    fn descend(&self, hierarchy: &Hierarchy, mut rank: Rank, route: &mut Vec<Point>) {
        while self.last_arcs[rank as usize] != FIRST_HOP {
            rank = go_back(hierarchy, self.last_arcs[rank as usize], route);
        }
    }
}

/// Adds the corners along an arc from its head to its tail, without the head, and gives the tail.
fn go_back(hierarchy: &Hierarchy, arc: ArcId, route: &mut Vec<Point>) -> Rank {
    let tail = hierarchy.arcs[arc as usize].from;
    route.extend(hierarchy.skipped(arc).iter().rev());
    route.push(hierarchy.point(tail));
    tail
}

/// Puts the corners of the lightest path in the empty `route`, and tells whether there is a path.
pub(super) fn search(
    graph: &Graph,
    hierarchy: &Hierarchy,
    [from, to]: [Point; 2],
    [up, down]: &mut [Climb; 2],
    route: &mut Vec<Point>,
) -> bool {
    up.run(graph, hierarchy, End::Start, [from, to]);
    down.run(graph, hierarchy, End::Objective, [to, from]);
    let Some((mut near, far)) = summit(hierarchy, up, down) else {
        return false;
    };
    route.push(hierarchy.point(near));
    up.descend(hierarchy, near, route);
    route.reverse();
    while near != far {
        near = go_back(hierarchy, hierarchy.last_core_arc(far, near), route);
    }
    down.descend(hierarchy, far, route);
    true
}

/// The tops of the two climbs of the lightest path: one corner where they meet, or two in the core.
fn summit(hierarchy: &Hierarchy, up: &Climb, down: &Climb) -> Option<(Rank, Rank)> {
    let mut lightest = (UNREACHED, None);
    for &rank in &up.lower {
        let weight = up.weight(rank).saturating_add(down.weight(rank));
        if weight < lightest.0 {
            lightest = (weight, Some((rank, rank)));
        }
    }
    for &(far_bound, far) in &down.core {
        let limit = lightest.0;
        if far_bound >= limit {
            break;
        }
        for &(_, near) in up.core.iter().take_while(|&&(bound, _)| bound < limit) {
            let ends = up.weight(near).saturating_add(down.weight(far));
            let weight = ends.saturating_add(hierarchy.core_weight(far, near));
            if weight < lightest.0 {
                lightest = (weight, Some((near, far)));
            }
        }
    }
    lightest.1
}
