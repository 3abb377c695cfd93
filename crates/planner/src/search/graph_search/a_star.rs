//! A*, which needs no preparation: it finds each edge as it comes to it. Where edges are few it
//! keeps them for later queries, so that a crowd's routes on a map that has just changed share that
//! work.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::graph::{ANY_REACH, Bearing, Graph, Point, Side, UNREACHED, Weight};
use super::numbering::{Node, Numbering};
use crate::search::preprocessing::Work;
use crate::{SearchError, Watch};

/// The work of finding a node's edges, and each of them.
const NODE_WORK: Work = 150;
const EDGE_WORK: Work = 20;

/// The work of following them.
const KNOWN_NODE_WORK: Work = 70;
const KNOWN_EDGE_WORK: Work = 5;

/// The most edges that are kept from one query to the next, which then take 32 MB.
const EDGE_LIMIT: usize = 1_000_000;

/// What follows a node on its way to an objective.
#[derive(Clone, Copy)]
enum Next {
    Node(Node),
    Objective(u32),
}

/// What a query knows of a node, besides its weight.
#[derive(Clone)]
struct Way {
    next: Next,
    /// Whether it is one edge from the start.
    is_first: bool,
    is_settled: bool,
    /// Its edges, or an empty range if they are not known.
    edges: Range<u32>,
}

#[derive(Clone, Copy)]
struct Edge {
    weight: Weight,
    node: Node,
    bearing: Bearing,
}

/// A node in the queue. The least bound comes first, and comparing nothing else takes no branch.
struct Queued {
    bound: Weight,
    node: Node,
}

impl Ord for Queued {
    fn cmp(&self, other: &Self) -> Ordering {
        other.bound.cmp(&self.bound)
    }
}

impl PartialOrd for Queued {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    #[inline]
    fn le(&self, other: &Self) -> bool {
        other.bound <= self.bound
    }
}

impl PartialEq for Queued {
    fn eq(&self, other: &Self) -> bool {
        self.bound == other.bound
    }
}

impl Eq for Queued {}

/// Tables that one thread reuses.
#[derive(Default)]
pub(super) struct AStar {
    /// The graph that the nodes and the edges are of, if they may be kept.
    revision: Option<u64>,
    numbering: Numbering,
    /// The weight of the lightest known way from each node to an objective.
    weights: Vec<Weight>,
    ways: Vec<Way>,
    edges: Vec<Edge>,
    /// The nodes that this query has changed.
    touched: Vec<Node>,
    queue: BinaryHeap<Queued>,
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
        self.reset(
            graph.size(),
            graph.revision().filter(|_| reach == ANY_REACH),
        );
        graph.end_edges(from, reach, |point| {
            let node = self.node(point);
            self.ways[node as usize].is_first = true;
            self.touched.push(node);
        });
        for (objective, &to) in (0..).zip(objectives) {
            watch.check_cancelled()?;
            graph.end_edges(to, reach, |point| {
                let weight = graph.end_weight(Side::Backward, to, point);
                let node = self.node(point);
                if weight < self.weights[node as usize] {
                    self.lighten(graph, from, node, weight, Next::Objective(objective));
                }
            });
        }
        let mut first = None;
        while let Some(Queued { bound, node }) = self.queue.pop()
            && bound < lightest
        {
            let way = &mut self.ways[node as usize];
            if std::mem::replace(&mut way.is_settled, true) {
                continue;
            }
            watch.check_cancelled()?;
            let (rest, at) = (self.weights[node as usize], self.numbering.point(node));
            if way.is_first {
                let whole = graph.end_weight(Side::Forward, from, at) + rest;
                if whole < lightest {
                    (lightest, first) = (whole, Some(node));
                }
            }
            let next = match way.next {
                Next::Node(next) => self.numbering.point(next).into(),
                Next::Objective(objective) => objectives[objective as usize],
            };
            let back = graph.bearing(at, next);
            let edges = self.edges_of(graph, node, back, reach);
            self.work += KNOWN_NODE_WORK + KNOWN_EDGE_WORK * edges.len() as Work;
            for index in edges {
                let edge = self.edges[index as usize];
                let weight = rest + edge.weight;
                if back.is_taut_with(edge.bearing) & (weight < self.weights[edge.node as usize]) {
                    self.lighten(graph, from, edge.node, weight, Next::Node(node));
                }
            }
        }
        watch.visit(self.touched.len() as u64)?;
        Ok(first)
    }

    /// Forgets the last query, and the edges too unless they are of the same graph.
    fn reset(&mut self, size: (usize, usize), revision: Option<u64>) {
        self.queue.clear();
        if revision.is_none() || revision != self.revision || self.edges.len() > EDGE_LIMIT {
            self.revision = revision;
            self.numbering.reset(size);
            self.weights.clear();
            self.ways.clear();
            self.edges.clear();
            self.touched.clear();
        }
        for node in self.touched.drain(..) {
            let way = &mut self.ways[node as usize];
            (way.is_first, way.is_settled) = (false, false);
            self.weights[node as usize] = UNREACHED;
        }
    }

    /// The indexes of a node's edges, of which it may leave out those that are not taut with `back`.
    #[inline]
    fn edges_of<G: Graph>(
        &mut self,
        graph: G,
        node: Node,
        back: Bearing,
        reach: usize,
    ) -> Range<u32> {
        if self.ways[node as usize].edges.is_empty() {
            let (at, is_kept) = (self.numbering.point(node), self.revision.is_some());
            if !is_kept {
                self.edges.clear();
            }
            let (start, back) = (
                self.edges.len() as u32,
                if is_kept { Bearing::ANY } else { back },
            );
            graph.edges(Side::Backward, at, back, reach, |point, weight| {
                let bearing = if is_kept {
                    graph.bearing(at, point.into())
                } else {
                    Bearing::ANY
                };
                let node = self.node(point);
                self.edges.push(Edge {
                    weight,
                    node,
                    bearing,
                });
            });
            // Edges that are kept are found only once, which says nothing of later queries.
            if !is_kept {
                self.work += NODE_WORK + EDGE_WORK * self.edges.len() as Work;
            }
            self.ways[node as usize].edges = start..self.edges.len() as u32;
        }
        self.ways[node as usize].edges.clone()
    }

    #[inline]
    fn node(&mut self, point: Point) -> Node {
        let node = self.numbering.number(point);
        if node as usize == self.ways.len() {
            self.weights.push(UNREACHED);
            self.ways.push(Way {
                next: Next::Node(node),
                is_first: false,
                is_settled: false,
                edges: 0..0,
            });
        }
        node
    }

    /// Gives a node a lighter way.
    #[inline]
    fn lighten<G: Graph>(
        &mut self,
        graph: G,
        from: G::End,
        node: Node,
        weight: Weight,
        next: Next,
    ) {
        (self.weights[node as usize], self.ways[node as usize].next) = (weight, next);
        self.touched.push(node);
        let bound = weight + graph.least_weight(self.numbering.point(node).into(), from);
        self.queue.push(Queued { bound, node });
    }
}
