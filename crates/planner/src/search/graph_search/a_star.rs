//! A*, which needs no preparation: it finds each edge as it comes to it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{ANY_REACH, Graph, Point, Side, UNREACHED, Weight};
use super::numbering::{Node, Numbering};
use crate::search::preprocessing::Work;
use crate::{SearchError, Watch};

/// The work of leaving a node, and of each of its edges.
const NODE_WORK: Work = 200;
const EDGE_WORK: Work = 25;

/// What follows a node on its way to an objective.
#[derive(Clone, Copy)]
enum Next {
    Node(Node),
    Objective(u32),
}

/// The lightest known way from a node to an objective.
#[derive(Clone, Copy)]
struct Way {
    weight: Weight,
    next: Next,
    is_settled: bool,
}

/// Tables that one thread reuses.
#[derive(Default)]
pub(super) struct AStar {
    numbering: Numbering,
    ways: Vec<Way>,
    /// The weight from the start of each node that is one edge from it. Those are numbered first.
    first_edges: Vec<Weight>,
    queue: BinaryHeap<Reverse<(Weight, Node)>>,
    /// What the last search took.
    pub(super) work: Work,
}

impl AStar {
    /// Adds the nodes of the lightest path to `points`, and tells which objective it reaches.
    ///
    /// In a wide open space a node can see far, and looking that far would be most of a short
    /// query's time. So it first tries for a short path, with short edges.
    pub(super) fn search<G: Graph>(
        &mut self,
        graph: G,
        ends @ (from, objectives): (G::End, &[G::End]),
        watch: Watch<'_>,
        points: &mut Vec<Point>,
    ) -> Result<Option<usize>, SearchError> {
        let ((width, height), unit) = (graph.size(), graph.unit_weight());
        let least = objectives.iter().map(|&to| graph.least_weight(from, to));
        let mut reach = 2 * (least.min().unwrap_or(0) / unit) as usize + 30;
        self.work = 0;
        let first = loop {
            if 4 * reach > width.max(height) {
                break self.first_node(graph, ends, (ANY_REACH, UNREACHED), watch)?;
            }
            match self.first_node(graph, ends, (reach, reach as Weight * unit), watch)? {
                None => reach *= 8,
                found => break found,
            }
        };
        Ok(first.map(|mut node| {
            loop {
                points.push(self.numbering.point(node));
                match self.ways[node as usize].next {
                    Next::Node(next) => node = next,
                    Next::Objective(objective) => break objective as usize,
                }
            }
        }))
    }

    /// The first node of the lightest path, if that weighs less than `lightest`. It runs backward,
    /// so that each node is left knowing the next.
    fn first_node<G: Graph>(
        &mut self,
        graph: G,
        (from, objectives): (G::End, &[G::End]),
        (reach, mut lightest): (usize, Weight),
        watch: Watch<'_>,
    ) -> Result<Option<Node>, SearchError> {
        self.numbering.reset(graph.size());
        self.ways.clear();
        self.first_edges.clear();
        self.queue.clear();
        graph.end_edges(from, reach, |point| {
            if self.node(point) as usize == self.first_edges.len() {
                self.first_edges
                    .push(graph.end_weight(Side::Forward, from, point));
            }
        });
        for (objective, &to) in (0..).zip(objectives) {
            watch.check_cancelled()?;
            graph.end_edges(to, reach, |point| {
                let weight = graph.end_weight(Side::Backward, to, point);
                self.offer(graph, from, point, weight, Next::Objective(objective));
            });
        }
        let mut first = None;
        while let Some(Reverse((bound, node))) = self.queue.pop()
            && bound < lightest
        {
            let way = &mut self.ways[node as usize];
            if std::mem::replace(&mut way.is_settled, true) {
                continue;
            }
            watch.check_cancelled()?;
            let (rest, at) = (way.weight, self.numbering.point(node));
            if let Some(edge) = self.first_edges.get(node as usize)
                && edge + rest < lightest
            {
                (lightest, first) = (edge + rest, Some(node));
            }
            self.work += NODE_WORK;
            let next = match way.next {
                Next::Node(next) => self.numbering.point(next).into(),
                Next::Objective(objective) => objectives[objective as usize],
            };
            let back = graph.bearing(at, next);
            graph.edges(Side::Backward, at, back, reach, |point, edge| {
                self.offer(graph, from, point, rest + edge, Next::Node(node));
            });
        }
        watch.visit(self.ways.len() as u64)?;
        Ok(first)
    }

    #[inline]
    fn node(&mut self, point: Point) -> Node {
        let node = self.numbering.number(point);
        if node as usize == self.ways.len() {
            self.ways.push(Way {
                weight: UNREACHED,
                next: Next::Node(node),
                is_settled: false,
            });
        }
        node
    }

    #[inline]
    fn offer<G: Graph>(&mut self, graph: G, from: G::End, at: Point, weight: Weight, next: Next) {
        self.work += EDGE_WORK;
        let node = self.node(at);
        let way = &mut self.ways[node as usize];
        if weight < way.weight {
            (way.weight, way.next) = (weight, next);
            let bound = weight + graph.least_weight(at.into(), from);
            self.queue.push(Reverse((bound, node)));
        }
    }
}
