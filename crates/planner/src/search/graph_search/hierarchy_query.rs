//! A query on the hierarchy: search upward from both ends as far as the nodes that have hub labels,
//! and find the lightest path through a node that both reach.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::end_edges::EndEdges;
use super::graph::{ANY_REACH, Bearing, Graph, Point, ROUNDING, Side, UNREACHED, Weight, estimate};
use super::hierarchy::{ArcId, Hierarchy, Rank};
use super::hub_labels::HubLabels;

/// The place of a node that has no way.
const NO_WAY: u32 = u32::MAX;

/// A hierarchy with its labels, and the edges of the cells once they have been listed.
#[derive(Clone, Copy)]
pub(super) struct Prepared<'a> {
    pub(super) hierarchy: &'a Hierarchy,
    pub(super) labels: &'a HubLabels,
    pub(super) end_edges: Option<&'a EndEdges>,
}

/// The lightest known way up from an end to a node.
struct Way {
    rank: Rank,
    weight: Weight,
    back: Bearing,
    /// The last arc and the way to its lower end, unless the node is one edge from the end.
    last: Option<(ArcId, u32)>,
    /// The entries of the node's label by which the way can go on.
    entries: Range<usize>,
}

/// The nodes that can be reached from one end by going only up.
#[derive(Default)]
struct UpwardSearch {
    ways: Vec<Way>,
    /// For each rank, the place of its way.
    places: Vec<u32>,
    pending: BinaryHeap<Reverse<Rank>>,
}

impl UpwardSearch {
    /// Arcs only lead up, so taking the nodes by rank settles each before it is left.
    fn run<G: Graph>(&mut self, graph: G, prepared: Prepared<'_>, side: Side, end: G::End) {
        let (hierarchy, labels) = (prepared.hierarchy, prepared.labels);
        (self.ways.drain(..)).for_each(|way| self.places[way.rank as usize] = NO_WAY);
        self.places.resize(hierarchy.ranks.len(), NO_WAY);
        let (ranks, labelled) = (&hierarchy.ranks, labels.lowest());
        let mut offer = |rank: Rank, point: Point| {
            let weight = graph.end_weight(side, end, point);
            self.offer(labelled, rank, weight, graph.bearing(point, end), None);
        };
        match prepared.end_edges.zip(graph.cell(end)) {
            Some((table, cell)) => table.visit(cell, |rank| offer(rank, ranks.point(rank))),
            None => graph.end_edges(end, ANY_REACH, |point| offer(ranks.node(point), point)),
        }
        while let Some(Reverse(rank)) = self.pending.pop() {
            let place = self.places[rank as usize];
            let Way { weight, back, .. } = self.ways[place as usize];
            // A node that is lighter to reach from above is on no lightest path's way up. This is
            // known as stall-on-demand.
            let mut above = hierarchy.arcs_from(rank, side.other());
            if above.any(|(_, arc)| self.weight(arc.to) + arc.weight < weight) {
                continue;
            }
            for (id, arc) in hierarchy.arcs_from(rank, side) {
                if back.is_taut_with(arc.out) {
                    let last = Some((id, place));
                    self.offer(labelled, arc.to, weight + arc.weight, arc.back, last);
                }
            }
        }
        for way in self.ways.iter_mut().filter(|way| way.rank >= labelled) {
            way.entries = labels.taut_entries(way.rank, side, way.back);
        }
    }

    #[inline(always)]
    fn offer(
        &mut self,
        labelled: Rank,
        rank: Rank,
        weight: Weight,
        back: Bearing,
        last: Option<(ArcId, u32)>,
    ) {
        let way = Way {
            rank,
            weight,
            back,
            last,
            entries: 0..0,
        };
        match self.place(rank) {
            Some(place) if weight < self.ways[place].weight => self.ways[place] = way,
            Some(_) => {}
            None => {
                self.places[rank as usize] = self.ways.len() as u32;
                self.ways.push(way);
                if rank < labelled {
                    self.pending.push(Reverse(rank));
                }
            }
        }
    }

    #[inline]
    fn place(&self, rank: Rank) -> Option<usize> {
        let place = self.places[rank as usize];
        (place != NO_WAY).then_some(place as usize)
    }

    #[inline]
    fn weight(&self, rank: Rank) -> Weight {
        (self.place(rank)).map_or(UNREACHED, |place| self.ways[place].weight)
    }
}

/// One half of a path: the place of a way, and the entry by which it goes on to a hub, if it does.
type Half = (usize, Option<usize>);

/// An entry of a label, as the way to its node goes on by it.
#[derive(Clone, Copy, Default)]
struct Onward {
    hub: Rank,
    /// The estimate of the cost: from the start to the hub, or on the backward side of the whole path.
    cost: f32,
    way: u32,
    entry: u32,
}

impl Onward {
    #[inline]
    fn half(self) -> Half {
        (self.way as usize, Some(self.entry as usize))
    }
}

/// Tables that one thread reuses.
#[derive(Default)]
pub(super) struct HierarchyQuery {
    searches: [UpwardSearch; 2],
    /// For each hub, the least estimate of its cost from the start. It is infinite between queries.
    costs: Vec<f32>,
    /// Every forward half, and the backward halves that may be the best.
    halves: [Vec<Onward>; 2],
    arcs: Vec<ArcId>,
}

impl HierarchyQuery {
    /// Adds the nodes of the lightest path to `points`, and tells whether there is a path.
    pub(super) fn search<G: Graph>(
        &mut self,
        graph: G,
        prepared: Prepared<'_>,
        [from, to]: [G::End; 2],
        points: &mut Vec<Point>,
    ) -> bool {
        let (hierarchy, labels) = (prepared.hierarchy, prepared.labels);
        let [forward, backward] = &mut self.searches;
        forward.run(graph, prepared, Side::Forward, from);
        backward.run(graph, prepared, Side::Backward, to);
        let mut lightest = (UNREACHED, None);
        if labels.lowest() > 0 {
            for (near, way) in forward.ways.iter().enumerate() {
                let weight = way.weight + backward.weight(way.rank);
                if weight < lightest.0 {
                    let far = backward.places[way.rank as usize] as usize;
                    lightest = (weight, Some((way.rank, [(near, None), (far, None)])));
                }
            }
        }
        self.costs.resize(hierarchy.ranks.len(), f32::INFINITY);
        self.join_labels(labels, &mut lightest);
        let Some((top, [near, far])) = lightest.1 else {
            return false;
        };
        self.list_arcs(labels, Side::Forward, near);
        (self.arcs.iter()).for_each(|&arc| points.extend(hierarchy.points(arc)));
        points.push(hierarchy.ranks.point(top));
        self.list_arcs(labels, Side::Backward, far);
        (self.arcs.iter().rev()).for_each(|&arc| points.extend(hierarchy.points(arc).iter().rev()));
        true
    }

    /// Looks for a lighter path through a hub. It compares estimates, which are small,
    /// and reads the exact weights only where the estimates are too close to tell.
    fn join_labels(
        &mut self,
        labels: &HubLabels,
        lightest: &mut (Weight, Option<(Rank, [Half; 2])>),
    ) {
        let ([forward, backward], costs) = (&self.searches, &mut self.costs[..]);
        let [firsts, lasts] = &mut self.halves;
        firsts.clear();
        for (way, up) in (0..).zip(&forward.ways) {
            let (so_far, first) = (estimate(up.weight), up.entries.start as u32);
            let hubs = labels.hubs(up.entries.clone()).iter().enumerate();
            firsts.extend(hubs.map(|(place, hub)| Onward {
                hub: hub.rank,
                cost: so_far + hub.cost,
                way,
                entry: first + place as u32,
            }));
        }
        for first in firsts.iter() {
            let known = &mut costs[first.hub as usize];
            *known = if first.cost < *known {
                first.cost
            } else {
                *known
            };
        }
        let mut most = estimate(lightest.0) * ROUNDING;
        lasts.clear();
        for (way, up) in (0..).zip(&backward.ways) {
            let so_far = estimate(up.weight);
            for (entry, hub) in (up.entries.start as u32..).zip(labels.hubs(up.entries.clone())) {
                let (hub, cost) = (hub.rank, costs[hub.rank as usize] + hub.cost + so_far);
                if cost <= most {
                    most = most.min(cost * ROUNDING);
                    lasts.push(Onward {
                        hub,
                        cost,
                        way,
                        entry,
                    });
                }
            }
        }
        // A negative cost marks the hubs that are still in question.
        lasts.retain(|last| last.cost <= most);
        for last in lasts.iter() {
            costs[last.hub as usize] = -costs[last.hub as usize].abs();
        }
        let weight = |search: &UpwardSearch, half: &Onward| {
            search.ways[half.way as usize].weight + labels.weight(half.entry as usize)
        };
        for first in firsts.iter() {
            if first.cost > -costs[first.hub as usize] * ROUNDING {
                continue;
            }
            for last in lasts.iter().filter(|last| last.hub == first.hub) {
                let whole = weight(forward, first) + weight(backward, last);
                if whole < lightest.0 {
                    *lightest = (whole, Some((first.hub, [first.half(), last.half()])));
                }
            }
        }
        (firsts.iter()).for_each(|first| costs[first.hub as usize] = f32::INFINITY);
    }

    /// Lists the arcs of one half of a path, from its end up to the top.
    fn list_arcs(&mut self, labels: &HubLabels, side: Side, (mut place, entry): Half) {
        self.arcs.clear();
        while let Some((arc, lower)) = self.searches[side as usize].ways[place].last {
            self.arcs.push(arc);
            place = lower as usize;
        }
        self.arcs.reverse();
        if let Some(entry) = entry {
            self.arcs.extend(labels.arcs(entry));
        }
    }
}
