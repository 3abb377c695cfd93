//! Takes the corners out of the graph one by one, and keeps the weights between the rest.
//!
//! This is the preparation of a contraction hierarchy (Geisberger, Sanders, Schultes and Delling,
//! 2008), stopped when only a small core is left.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::board::Corner;
use super::graph::{Graph, UNREACHED, Weight};

/// How many corners a search for a lighter way round may settle. Fewer only adds shortcuts.
const WITNESS_LIMIT: usize = 200;

/// The links that may be read for each cell of the grid. A contrived grid that needs more is
/// searched without preparation.
const WORK_PER_CELL: u64 = 400;

/// One direction of a hop, or of a shortcut for several.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) to: Corner,
    /// The corner that a shortcut skips, or `to` for a hop.
    pub(super) via: Corner,
    pub(super) weight: Weight,
}

/// The result of contraction.
pub(super) struct Contracted {
    /// The corners in the order of their removal, and then those of the core.
    pub(super) order: Vec<Corner>,
    /// Each corner's links to the corners that were left when it was removed, or to the core.
    pub(super) links: Vec<Vec<Link>>,
}

/// Removes all but `core` corners, unless that is too much work.
///
/// Corners with few links go first, since they take few shortcuts. So do those with few removed
/// corners below them, which keeps every climb short.
pub(super) fn contract(graph: &Graph, core: usize) -> Option<Contracted> {
    let count = graph.board.corners.len();
    let mut remaining = Remaining::new(graph);
    let work_limit = WORK_PER_CELL * graph.board.bounds().area();
    let mut depths = vec![0; count];
    let priority = |remaining: &Remaining<'_>, depths: &[usize], corner: Corner| {
        Reverse((
            2 * remaining.links[corner as usize].len() + depths[corner as usize],
            corner,
        ))
    };
    let mut queue: BinaryHeap<_> = (0..count as Corner)
        .map(|corner| priority(&remaining, &depths, corner))
        .collect();
    let mut is_removed = vec![false; count];
    let mut order = Vec::with_capacity(count);
    while order.len() + core < count {
        let queued @ Reverse((_, corner)) = queue.pop()?;
        let current = priority(&remaining, &depths, corner);
        if queued != current {
            queue.push(current);
            continue;
        }
        remaining.remove(corner);
        if remaining.work > work_limit {
            return None;
        }
        is_removed[corner as usize] = true;
        order.push(corner);
        for link in &remaining.links[corner as usize] {
            depths[link.to as usize] = depths[link.to as usize].max(depths[corner as usize] + 1);
        }
    }
    order.extend((0..count as Corner).filter(|&corner| !is_removed[corner as usize]));
    Some(Contracted {
        order,
        links: remaining.links,
    })
}

/// The graph as corners are removed from it.
struct Remaining<'a> {
    graph: &'a Graph,
    links: Vec<Vec<Link>>,
    /// The weights from the source of the last witness search.
    weights: Vec<Weight>,
    reached: Vec<Corner>,
    queue: BinaryHeap<Reverse<(Weight, Corner)>>,
    work: u64,
}

impl<'a> Remaining<'a> {
    fn new(graph: &'a Graph) -> Self {
        let count = graph.board.corners.len();
        let links_of = |corner: Corner| {
            let mut links = Vec::new();
            graph.hops(corner, |to, weight| {
                links.push(Link {
                    to,
                    via: to,
                    weight,
                })
            });
            links
        };
        Self {
            graph,
            links: (0..count as Corner).map(links_of).collect(),
            weights: vec![UNREACHED; count],
            reached: Vec::new(),
            queue: BinaryHeap::new(),
            work: 0,
        }
    }

    /// Joins each two neighbours of the corner by a shortcut, unless a lighter way is found.
    fn remove(&mut self, corner: Corner) {
        let mut around = std::mem::take(&mut self.links[corner as usize]);
        around.sort_unstable_by_key(|link| Reverse(link.weight));
        for link in &around {
            self.unlink(link.to, corner);
        }
        let mut shortcuts = Vec::new();
        for (index, source) in around.iter().enumerate() {
            shortcuts.extend(around[index + 1..].iter().map(|target| Link {
                to: target.to,
                via: corner,
                weight: source.weight.saturating_add(target.weight),
            }));
            self.drop_witnessed(source.to, &mut shortcuts);
            self.drop_beaten_links(source.to);
            for shortcut in shortcuts.drain(..) {
                self.join(source.to, shortcut);
                self.join(
                    shortcut.to,
                    Link {
                        to: source.to,
                        ..shortcut
                    },
                );
            }
        }
        around.shrink_to_fit();
        self.links[corner as usize] = around;
    }

    fn unlink(&mut self, from: Corner, to: Corner) {
        self.links[from as usize].retain(|link| link.to != to);
    }

    /// Drops the links of the last witness search's source for which it found a lighter way.
    fn drop_beaten_links(&mut self, source: Corner) {
        let is_beaten = |link: &mut Link| self.weights[link.to as usize] < link.weight;
        let beaten: Vec<Link> = self.links[source as usize]
            .extract_if(.., is_beaten)
            .collect();
        beaten.iter().for_each(|link| self.unlink(link.to, source));
    }

    fn join(&mut self, from: Corner, link: Link) {
        let links = &mut self.links[from as usize];
        match links.iter_mut().find(|old| old.to == link.to) {
            Some(heavier) => *heavier = link,
            None => links.push(link),
        }
    }

    /// Drops each shortcut from `source`, heaviest first, for which a way that is no heavier is found.
    /// This is Dijkstra's search, led to the corners that could be on such a way.
    fn drop_witnessed(&mut self, source: Corner, shortcuts: &mut Vec<Link>) {
        self.reached
            .drain(..)
            .for_each(|corner| self.weights[corner as usize] = UNREACHED);
        self.queue.clear();
        self.weights[source as usize] = 0;
        self.reached.push(source);
        self.queue.push(Reverse((0, source)));
        let mut settled = 0;
        while let Some(Reverse((weight, corner))) = self.queue.pop() {
            let Some(heaviest) = shortcuts.first().filter(|_| settled < WITNESS_LIMIT) else {
                break;
            };
            let could_beat = |shortcut: &Link| {
                weight.saturating_add(
                    self.graph
                        .least_weight(self.graph.point(corner), self.graph.point(shortcut.to)),
                ) < shortcut.weight
            };
            if weight > self.weights[corner as usize] || !shortcuts.iter().any(could_beat) {
                continue;
            }
            settled += 1;
            self.work += self.links[corner as usize].len() as u64;
            for link in &self.links[corner as usize] {
                let (further, known) = (
                    weight.saturating_add(link.weight),
                    &mut self.weights[link.to as usize],
                );
                if further < *known && further <= heaviest.weight {
                    *known = further;
                    self.reached.push(link.to);
                    self.queue.push(Reverse((further, link.to)));
                }
            }
            shortcuts.retain(|shortcut| shortcut.weight < self.weights[shortcut.to as usize]);
        }
    }
}
