//! Takes the nodes out of the graph one by one, and keeps the weights between the rest.
//!
//! This is the preparation of a contraction hierarchy (Geisberger, Sanders, Schultes and Delling,
//! 2008).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{ANY_REACH, Bearing, Graph, Side, UNREACHED, Weight};
use super::numbering::{Node, Numbering};
use crate::search::preprocessing::{Budget, Interrupted, Work};

/// How many nodes a search for a lighter way round may settle. Fewer only adds shortcuts.
const WITNESS_LIMIT: usize = 200;

/// The work of finding an edge, of reading a link, and of settling a node in a witness search.
const EDGE_WORK: Work = 60;
const LINK_WORK: Work = 6;
const SETTLE_WORK: Work = 65;

/// An edge, or a shortcut for several, as one of its ends keeps it.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(super) struct Link {
    pub(super) to: Node,
    /// The node that a shortcut skips, or `to` for an edge.
    pub(super) via: Node,
    pub(super) weight: Weight,
    /// The bearing of its first edge at the node that keeps it, and of its last edge at `to`.
    pub(super) out: Bearing,
    pub(super) back: Bearing,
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

    /// How many ways into a node and out of it are taut together, and so may need a shortcut.
    fn taut_pairs(&self, node: Node) -> usize {
        let exits = self.of(node, Side::Forward);
        let count = |entry: &Link| match entry.out {
            Bearing::ANY => exits.len(),
            back => (exits.iter().filter(|exit| back.is_taut_with(exit.out))).count(),
        };
        self.of(node, Side::Backward).iter().map(count).sum()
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

/// The graph as nodes are removed from it. The work can pause between any two.
pub(super) struct Contraction {
    pub(super) numbering: Numbering,
    /// A removed node keeps its links to the nodes that were left when it was removed.
    pub(super) links: Links,
    /// The nodes in the order of their removal.
    pub(super) order: Vec<Node>,
    /// For each node, the length of the longest chain of removed nodes below it.
    depths: Vec<u32>,
    /// The nodes that are left, by a priority that may be out of date.
    candidates: BinaryHeap<Reverse<(u32, Node)>>,
    /// The weights from the source of the last witness search.
    weights: Vec<Weight>,
    reached: Vec<Node>,
    queue: BinaryHeap<Reverse<(Weight, Node)>>,
}

/// Removes every node, going on from the partial result if there is one.
pub(super) fn contract(
    graph: impl Graph,
    partial: &mut Option<Contraction>,
    budget: &mut Budget<'_>,
) -> Result<Contraction, Interrupted> {
    let contraction = partial.get_or_insert_with(|| Contraction::new(graph));
    contraction.link_all(graph, budget)?;
    contraction.remove_all(graph, budget)?;
    Ok(partial.take().expect("it has just been used"))
}

impl Contraction {
    fn new(graph: impl Graph) -> Self {
        let numbering = Numbering::of(graph.size(), graph.nodes());
        let (count, sides) = (numbering.len(), graph.sides());
        let lists = Vec::with_capacity(count * sides);
        Self {
            numbering,
            links: Links { lists, sides },
            order: Vec::with_capacity(count),
            depths: vec![0; count],
            candidates: BinaryHeap::with_capacity(count),
            weights: vec![UNREACHED; count],
            reached: Vec::new(),
            queue: BinaryHeap::new(),
        }
    }

    /// Finds the edges of each node that has none yet.
    fn link_all(&mut self, graph: impl Graph, budget: &mut Budget<'_>) -> Result<(), Interrupted> {
        let (sides, mut links) = (self.links.sides, Vec::new());
        for node in (self.links.lists.len() / sides) as Node..self.numbering.len() as Node {
            budget.pause_if_due()?;
            for &side in &Side::BOTH[..sides] {
                links.clear();
                let at = self.numbering.point(node);
                graph.edges(side, at, Bearing::ANY, ANY_REACH, |next, weight| {
                    let to = self.numbering.node(next);
                    links.push(Link {
                        to,
                        via: to,
                        weight,
                        out: graph.bearing(at, next.into()),
                        back: graph.bearing(next, at.into()),
                    });
                });
                budget.spend(EDGE_WORK * (1 + links.len() as Work))?;
                self.links.lists.push(links.clone());
            }
            self.candidates.push(self.priority(node));
        }
        Ok(())
    }

    /// Nodes with few taut pairs go first, since they take few shortcuts. So do those with few removed
    /// nodes below them, which keeps every upward search short.
    fn priority(&self, node: Node) -> Reverse<(u32, Node)> {
        let degree = (4 * self.links.taut_pairs(node)).isqrt() as u32;
        Reverse((degree + self.depths[node as usize], node))
    }

    fn remove_all(
        &mut self,
        graph: impl Graph,
        budget: &mut Budget<'_>,
    ) -> Result<(), Interrupted> {
        while let Some(&queued @ Reverse((_, node))) = self.candidates.peek() {
            budget.pause_if_due()?;
            self.candidates.pop();
            let priority = self.priority(node);
            if queued != priority {
                self.candidates.push(priority);
                continue;
            }
            self.remove(graph, node, budget)?;
            self.order.push(node);
            let depth = self.depths[node as usize] + 1;
            for link in (Side::BOTH.iter()).flat_map(|&side| self.links.of(node, side)) {
                self.depths[link.to as usize] = self.depths[link.to as usize].max(depth);
            }
        }
        Ok(())
    }

    /// Joins each two neighbours of the node by a shortcut, if that is taut and no lighter way is found.
    fn remove(
        &mut self,
        graph: impl Graph,
        node: Node,
        budget: &mut Budget<'_>,
    ) -> Result<(), Interrupted> {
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
            let others = targets
                .iter()
                .filter(|target| target.to != source.to && source.out.is_taut_with(target.out));
            shortcuts.extend(others.map(|target| Link {
                to: target.to,
                via: node,
                weight: source.weight + target.weight,
                out: source.back,
                back: target.back,
            }));
            if shortcuts.is_empty() {
                continue;
            }
            budget.spend(self.drop_witnessed(graph, source.to, &mut shortcuts))?;
            self.drop_beaten_links(source.to);
            for shortcut in shortcuts.drain(..) {
                self.links.join(source.to, Side::Forward, shortcut);
                let back = Link {
                    to: source.to,
                    out: shortcut.back,
                    back: shortcut.out,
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
    fn drop_witnessed(
        &mut self,
        graph: impl Graph,
        source: Node,
        shortcuts: &mut Vec<Link>,
    ) -> Work {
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
            let point = self.numbering.point(node).into();
            let could_beat = |shortcut: &Link| {
                let rest = graph.least_weight(point, self.numbering.point(shortcut.to).into());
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
