//! Takes the subgoals out of the graph one by one, and keeps the weights between the rest.
//!
//! This is the preparation of a contraction hierarchy (Geisberger, Sanders, Schultes and Delling,
//! 2008).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Graph, Side, UNREACHED, Weight};
use super::hops::ANY_REACH;
use super::numbering::{Node, Numbering};
use crate::search::investment::{Budget, Halt, Work};

/// How many nodes a search for a lighter way round may settle. Fewer only adds shortcuts.
const WITNESS_LIMIT: usize = 200;

/// The work of finding an edge, of reading a link, and of settling a node in a witness search.
const EDGE_WORK: Work = 60;
const LINK_WORK: Work = 5;
const SETTLE_WORK: Work = 60;

/// An edge, or a shortcut for several, as one of its ends keeps it.
#[derive(Clone, Copy)]
#[repr(Rust, packed(8))]
pub(super) struct Link {
    pub(super) to: Node,
    /// The node that a shortcut skips, or `to` for an edge.
    pub(super) via: Node,
    pub(super) weight: Weight,
}

/// The links of each node on each side.
pub(super) struct Links {
    lists: Vec<Vec<Link>>,
    sides: usize,
}

impl Links {
    #[inline]
    pub(super) fn of(&self, node: Node, side: Side) -> &[Link] {
        &self.lists[node as usize * self.sides + side.among(self.sides)]
    }

    #[inline]
    pub(super) fn of_mut(&mut self, node: Node, side: Side) -> &mut Vec<Link> {
        &mut self.lists[node as usize * self.sides + side.among(self.sides)]
    }

    fn degree(&self, node: Node) -> usize {
        Side::BOTH
            .iter()
            .map(|&side| self.of(node, side).len())
            .sum()
    }

    fn unlink(&mut self, from: Node, side: Side, to: Node) {
        let links = self.of_mut(from, side);
        if let Some(place) = links.iter().position(|link| link.to == to) {
            links.swap_remove(place);
        }
    }

    fn join(&mut self, from: Node, side: Side, link: Link) {
        let links = self.of_mut(from, side);
        match links.iter_mut().find(|old| old.to == link.to) {
            Some(heavier) => *heavier = link,
            None => links.push(link),
        }
    }
}

/// The result of contraction.
pub(super) struct Contracted {
    pub(super) numbering: Numbering,
    /// The nodes in the order of their removal.
    pub(super) order: Vec<Node>,
    /// Each node's links to the nodes that were left when it was removed.
    pub(super) links: Links,
}

/// Removes every node.
///
/// Nodes with few links go first, since they take few shortcuts. So do those with few removed
/// nodes below them, which keeps every upward search short.
pub(super) fn contract(graph: Graph<'_>, budget: &mut Budget<'_>) -> Result<Contracted, Halt> {
    let mut remaining = Remaining::new(graph, budget)?;
    let count = remaining.numbering.len();
    let mut depths = vec![0; count];
    let priority = |links: &Links, depths: &[usize], node: Node| {
        Reverse(((links.degree(node) + depths[node as usize]) as u32, node))
    };
    let mut queue: BinaryHeap<_> = (0..count as Node)
        .map(|node| priority(&remaining.links, &depths, node))
        .collect();
    let mut order = Vec::with_capacity(count);
    while let Some(queued @ Reverse((_, node))) = queue.pop() {
        let current = priority(&remaining.links, &depths, node);
        if queued != current {
            queue.push(current);
            continue;
        }
        remaining.remove(node, budget)?;
        order.push(node);
        for link in Side::BOTH
            .iter()
            .flat_map(|&side| remaining.links.of(node, side))
        {
            depths[link.to as usize] = depths[link.to as usize].max(depths[node as usize] + 1);
        }
    }
    let Remaining {
        numbering, links, ..
    } = remaining;
    Ok(Contracted {
        numbering,
        order,
        links,
    })
}

/// The graph as nodes are removed from it.
struct Remaining<'a> {
    graph: Graph<'a>,
    numbering: Numbering,
    links: Links,
    /// The weights from the source of the last witness search.
    weights: Vec<Weight>,
    reached: Vec<Node>,
    queue: BinaryHeap<Reverse<(Weight, Node)>>,
}

impl<'a> Remaining<'a> {
    fn new(graph: Graph<'a>, budget: &mut Budget<'_>) -> Result<Self, Halt> {
        let (numbering, sides) = (
            Numbering::of(graph.board, graph.board.subgoals()),
            graph.sides(),
        );
        let (mut lists, mut links) = (Vec::with_capacity(numbering.len() * sides), Vec::new());
        for point in graph.board.subgoals() {
            for &side in &Side::BOTH[..sides] {
                links.clear();
                graph.edges(side, point, ANY_REACH, |next, weight| {
                    let to = numbering.node(next);
                    links.push(Link {
                        to,
                        via: to,
                        weight,
                    });
                });
                budget.spend(EDGE_WORK * (1 + links.len() as Work))?;
                lists.push(links.clone());
            }
        }
        Ok(Self {
            graph,
            links: Links { lists, sides },
            weights: vec![UNREACHED; numbering.len()],
            numbering,
            reached: Vec::new(),
            queue: BinaryHeap::new(),
        })
    }

    /// Joins each two neighbours of the node by a shortcut, unless a lighter way is found.
    fn remove(&mut self, node: Node, budget: &mut Budget<'_>) -> Result<(), Halt> {
        let sides = &Side::BOTH[..self.links.sides];
        let mut around = Side::BOTH.map(|side| std::mem::take(self.links.of_mut(node, side)));
        for (&side, links) in sides.iter().zip(&mut around) {
            links.sort_unstable_by_key(|link| Reverse(link.weight));
            (links.iter()).for_each(|link| self.links.unlink(link.to, side.other(), node));
        }
        let mut shortcuts = Vec::new();
        for (index, source) in around[sides.len() - 1].iter().enumerate() {
            // In a symmetric graph each pair is joined once, for both ways.
            let targets = &around[0][if sides.len() == 1 { index + 1 } else { 0 }..];
            let others = targets.iter().filter(|target| target.to != source.to);
            shortcuts.extend(others.map(|target| Link {
                to: target.to,
                via: node,
                weight: source.weight + target.weight,
            }));
            budget.spend(self.drop_witnessed(source.to, &mut shortcuts))?;
            self.drop_beaten_links(source.to);
            for shortcut in shortcuts.drain(..) {
                self.links.join(source.to, Side::Forward, shortcut);
                let back = Link {
                    to: source.to,
                    ..shortcut
                };
                self.links.join(shortcut.to, Side::Backward, back);
            }
        }
        for (&side, mut links) in sides.iter().zip(around) {
            links.shrink_to_fit();
            *self.links.of_mut(node, side) = links;
        }
        Ok(())
    }

    /// Drops the links of the last witness search's source for which it found a lighter way.
    fn drop_beaten_links(&mut self, source: Node) {
        let is_beaten = |link: &mut Link| self.weights[link.to as usize] < { link.weight };
        let links = self.links.of_mut(source, Side::Forward);
        let beaten: Vec<Link> = links.extract_if(.., is_beaten).collect();
        (beaten.iter()).for_each(|link| self.links.unlink(link.to, Side::Backward, source));
    }

    /// Drops each shortcut from `source`, heaviest first, for which a way that is no heavier is
    /// found. This is Dijkstra's search, kept to the nodes that could be on such a way.
    fn drop_witnessed(&mut self, source: Node, shortcuts: &mut Vec<Link>) -> Work {
        for node in self.reached.drain(..) {
            self.weights[node as usize] = UNREACHED;
        }
        self.queue.clear();
        self.weights[source as usize] = 0;
        self.reached.push(source);
        self.queue.push(Reverse((0, source)));
        let (mut settled, mut work) = (0, 0);
        while let Some(Reverse((weight, node))) = self.queue.pop() {
            let Some(heaviest) = shortcuts.first().filter(|_| settled < WITNESS_LIMIT) else {
                break;
            };
            work += SETTLE_WORK;
            let point = self.numbering.point(node);
            let could_beat = |shortcut: &Link| {
                let rest = self
                    .graph
                    .least_weight(point, self.numbering.point(shortcut.to));
                weight + rest < { shortcut.weight }
            };
            if weight > self.weights[node as usize] || !shortcuts.iter().any(could_beat) {
                continue;
            }
            settled += 1;
            let links = self.links.of(node, Side::Forward);
            work += LINK_WORK * (links.len() + shortcuts.len()) as Work;
            for link in links {
                let (further, known) = (weight + link.weight, &mut self.weights[link.to as usize]);
                if further < *known && further <= { heaviest.weight } {
                    *known = further;
                    self.reached.push(link.to);
                    self.queue.push(Reverse((further, link.to)));
                }
            }
            shortcuts.retain(|shortcut| { shortcut.weight } < self.weights[shortcut.to as usize]);
        }
        work
    }
}
