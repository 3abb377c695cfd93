//! A* over subgoals, which needs no preparation: it finds each edge as it comes to it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::board::Point;
use super::graph::{Graph, Side, UNREACHED, Weight};
use super::hops::ANY_REACH;
use super::numbering::{Node, Numbering};
use crate::search::preprocessing::Work;
use crate::{SearchError, Watch};

/// The work of leaving a subgoal, and of each of its edges.
const NODE_WORK: Work = 200;
const EDGE_WORK: Work = 25;

#[derive(Clone, Copy)]
struct Label {
    /// The least known weight to the objective, and the next subgoal on that way.
    weight: Weight,
    next: Option<Node>,
    is_settled: bool,
}

/// Tables that one thread reuses.
#[derive(Default)]
pub(super) struct AStar {
    numbering: Numbering,
    labels: Vec<Label>,
    /// The weight from the start of each subgoal that is one edge from it. Those are numbered first.
    first_edges: Vec<Weight>,
    queue: BinaryHeap<Reverse<(Weight, Node)>>,
    /// What the last search took.
    pub(super) work: Work,
}

impl AStar {
    /// Adds the subgoals of the lightest path to `points`, and tells whether there is a path.
    ///
    /// In a wide open space a cell can see far, and looking that far would be most of a short
    /// query's time. So it first tries for a short path, with short hops.
    pub(super) fn search(
        &mut self,
        graph: Graph<'_>,
        ends @ [from, to]: [Point; 2],
        watch: Watch<'_>,
        points: &mut Vec<Point>,
    ) -> Result<bool, SearchError> {
        let (width, height) = graph.board.size;
        let mut reach = 2 * from.steps_to(to) as usize + 30;
        self.work = 0;
        let first = loop {
            if 4 * reach > width.max(height) {
                break self.first_node(graph, ends, (ANY_REACH, UNREACHED), watch)?;
            }
            match self.first_node(graph, ends, (reach, graph.weight_of_steps(reach)), watch)? {
                None => reach *= 8,
                found => break found,
            }
        };
        let nodes = std::iter::successors(first, |&node| self.labels[node as usize].next);
        points.extend(nodes.map(|node| self.numbering.point(node)));
        Ok(first.is_some())
    }

    /// The first subgoal of the lightest path, if that weighs less than `lightest`. It runs
    /// backward, so that each subgoal is left knowing the next.
    fn first_node(
        &mut self,
        graph: Graph<'_>,
        [from, to]: [Point; 2],
        (reach, mut lightest): (usize, Weight),
        watch: Watch<'_>,
    ) -> Result<Option<Node>, SearchError> {
        self.numbering.reset(graph.board);
        self.labels.clear();
        self.first_edges.clear();
        self.queue.clear();
        graph.end_edges(Side::Forward, from, reach, |point, weight| {
            if self.node(point) as usize == self.first_edges.len() {
                self.first_edges.push(weight);
            }
        });
        graph.end_edges(Side::Backward, to, reach, |point, weight| {
            self.offer(point, weight, graph.least_weight(point, from), None);
        });
        let mut first = None;
        while let Some(Reverse((bound, node))) = self.queue.pop()
            && bound < lightest
        {
            let label = &mut self.labels[node as usize];
            if std::mem::replace(&mut label.is_settled, true) {
                continue;
            }
            watch.check_cancelled()?;
            let rest = label.weight;
            if let Some(edge) = self.first_edges.get(node as usize)
                && edge + rest < lightest
            {
                (lightest, first) = (edge + rest, Some(node));
            }
            self.work += NODE_WORK;
            graph.edges(
                Side::Backward,
                self.numbering.point(node),
                reach,
                |point, edge| {
                    self.offer(
                        point,
                        rest + edge,
                        graph.least_weight(point, from),
                        Some(node),
                    );
                },
            );
        }
        watch.visit(self.labels.len() as u64)?;
        Ok(first)
    }

    #[inline]
    fn node(&mut self, point: Point) -> Node {
        let node = self.numbering.number(point);
        if node as usize == self.labels.len() {
            self.labels.push(Label {
                weight: UNREACHED,
                next: None,
                is_settled: false,
            });
        }
        node
    }

    #[inline]
    fn offer(&mut self, point: Point, weight: Weight, estimate: Weight, next: Option<Node>) {
        self.work += EDGE_WORK;
        let node = self.node(point);
        let label = &mut self.labels[node as usize];
        if weight < label.weight {
            (label.weight, label.next) = (weight, next);
            self.queue.push(Reverse((weight + estimate, node)));
        }
    }
}
