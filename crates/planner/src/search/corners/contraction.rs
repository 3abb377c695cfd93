//! Takes the corners out of the graph one by one, and keeps the weights between the rest.
//!
//! This is the preparation of a contraction hierarchy (Geisberger, Sanders, Schultes and Delling,
//! 2008), stopped when only a small core is left.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::board::Corner;
use super::graph::{Graph, UNREACHED, Weight};

/// How many corners a search for a lighter way round may settle. Fewer only adds shortcuts.
const WITNESS_LIMIT: usize = 24;

/// The links that may be read for each cell of the grid. A contrived grid that needs more is
/// searched without preparation.
const WORK_PER_CELL: u64 = 4000;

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
pub(super) fn contract(graph: &Graph, core: usize) -> Option<Contracted> {
    let count = graph.board.corners.len();
    let mut remaining = Remaining::new(graph);
    let work_limit = WORK_PER_CELL * graph.board.bounds().area();
    let mut depths = vec![0; count];
    let priority = |remaining: &Remaining, depths: &[usize], corner: Corner| {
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
        if is_removed[corner as usize] || queued != priority(&remaining, &depths, corner) {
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
            queue.push(priority(&remaining, &depths, link.to));
        }
    }
    order.extend((0..count as Corner).filter(|&corner| !is_removed[corner as usize]));
    Some(Contracted {
        order,
        links: remaining.links,
    })
}

/// The graph as corners are removed from it.
struct Remaining {
    links: Vec<Vec<Link>>,
    /// The weights from the source of the last witness search.
    weights: Vec<Weight>,
    reached: Vec<Corner>,
    queue: BinaryHeap<Reverse<(Weight, Corner)>>,
    work: u64,
}

impl Remaining {
    fn new(graph: &Graph) -> Self {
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
        around.sort_unstable_by_key(|link| link.weight);
        for link in &around {
            self.links[link.to as usize].retain(|back| back.to != corner);
        }
        for (index, source) in around.iter().enumerate() {
            let targets = &around[index + 1..];
            let Some(farthest) = targets.last() else {
                break;
            };
            self.search_witnesses(source.to, source.weight.saturating_add(farthest.weight));
            for target in targets {
                let weight = source.weight.saturating_add(target.weight);
                if weight < self.weights[target.to as usize] {
                    self.join(
                        source.to,
                        Link {
                            to: target.to,
                            via: corner,
                            weight,
                        },
                    );
                    self.join(
                        target.to,
                        Link {
                            to: source.to,
                            via: corner,
                            weight,
                        },
                    );
                }
            }
        }
        around.shrink_to_fit();
        self.links[corner as usize] = around;
    }

    fn join(&mut self, from: Corner, link: Link) {
        let links = &mut self.links[from as usize];
        match links.iter_mut().find(|old| old.to == link.to) {
            Some(heavier) => *heavier = link,
            None => links.push(link),
        }
    }

    /// Dijkstra's search from `source`, cut short at a weight and at [`WITNESS_LIMIT`].
    fn search_witnesses(&mut self, source: Corner, limit: Weight) {
        self.reached
            .drain(..)
            .for_each(|corner| self.weights[corner as usize] = UNREACHED);
        self.queue.clear();
        self.weights[source as usize] = 0;
        self.reached.push(source);
        self.queue.push(Reverse((0, source)));
        let mut settled = 0;
        while let Some(Reverse((weight, corner))) =
            self.queue.pop().filter(|_| settled < WITNESS_LIMIT)
        {
            if weight > self.weights[corner as usize] {
                continue;
            }
            settled += 1;
            self.work += self.links[corner as usize].len() as u64;
            for link in &self.links[corner as usize] {
                let (further, known) = (
                    weight.saturating_add(link.weight),
                    &mut self.weights[link.to as usize],
                );
                if further < *known && further <= limit {
                    *known = further;
                    self.reached.push(link.to);
                    self.queue.push(Reverse((further, link.to)));
                }
            }
        }
    }
}
