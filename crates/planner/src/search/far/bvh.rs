//! A bounding volume hierarchy (BVH): a binary tree of boxes, each around all that is below it.

use std::ops::Range;

use crate::{Rect, SearchError, Watch};

/// A leaf holds up to this many items. From 2 to 8 it makes little difference to the time.
const LEAF_SIZE: usize = 4;

/// Items with a box each. It finds those whose boxes meet a window.
pub(super) struct Bvh<T> {
    items: Vec<T>,
    entries: Vec<Entry>,
    /// The root comes first, and the two children of a node stand side by side.
    nodes: Vec<Node>,
}

/// The left, top, right and bottom of a box. Every box here fits in 32 bits.
#[derive(Clone, Copy, Default)]
struct Sides([i32; 4]);

impl Sides {
    fn of(rect: Rect) -> Self {
        Self([rect.left, rect.top, rect.right, rect.bottom].map(|side| side as i32))
    }

    fn rect(self) -> Rect {
        let [left, top, right, bottom] = self.0.map(i64::from);
        Rect {
            left,
            top,
            right,
            bottom,
        }
    }

    fn meets(self, window: Rect) -> bool {
        self.rect().intersection(window).is_some()
    }
}

#[derive(Clone, Copy)]
struct Entry {
    sides: Sides,
    item: u32,
}

#[derive(Clone, Copy, Default)]
struct Node {
    sides: Sides,
    /// The first entry of a leaf, or else the first child.
    first: u32,
    /// The entries of a leaf, or else 0.
    count: u32,
}

impl Node {
    fn entries(self) -> Range<usize> {
        self.first as usize..(self.first + self.count) as usize
    }
}

impl<T> Bvh<T> {
    /// Each node is split at the middle of whichever side varies most among its boxes. A split by
    /// centres would mix the long fences of nested squares, whose boxes then all overlap.
    pub(super) fn new(
        items: Vec<T>,
        boxes: Vec<Rect>,
        watch: Watch<'_>,
    ) -> Result<Self, SearchError> {
        let entry = |(item, rect): (u32, Rect)| Entry {
            sides: Sides::of(rect),
            item,
        };
        let mut entries: Vec<Entry> = (0..).zip(boxes).map(entry).collect();
        let (mut nodes, mut pending) = (Vec::new(), Vec::new());
        if !entries.is_empty() {
            nodes.push(Node::default());
            pending.push((0, 0..entries.len()));
        }
        while let Some((node, range)) = pending.pop() {
            watch.check_cancelled()?;
            let own = &mut entries[range.clone()];
            let (least, greatest) = extremes(own);
            let sides = Sides([least[0], least[1], greatest[2], greatest[3]]);
            let (mut first, mut count) = (range.start, own.len());
            if count > LEAF_SIZE {
                let middle = range.start + split(own, least, greatest);
                (first, count) = (nodes.len(), 0);
                nodes.extend([Node::default(); 2]);
                pending.extend([(first + 1, middle..range.end), (first, range.start..middle)]);
            }
            nodes[node] = Node {
                sides,
                first: first as u32,
                count: count as u32,
            };
        }
        Ok(Self {
            items,
            entries,
            nodes,
        })
    }

    /// The items whose boxes meet the window.
    pub(super) fn meeting(&self, window: Rect) -> impl Iterator<Item = &T> {
        let mut pending = self.root();
        let leaves = std::iter::from_fn(move || {
            loop {
                match self.nodes[pending.pop()? as usize] {
                    node if !node.sides.meets(window) => {}
                    node if node.count == 0 => pending.extend([node.first + 1, node.first]),
                    leaf => return Some(&self.entries[leaf.entries()]),
                }
            }
        });
        (leaves.flatten())
            .filter(move |entry| entry.sides.meets(window))
            .map(|entry| &self.items[entry.item as usize])
    }

    /// Visits the items whose boxes meet a window that shrinks as it goes: `visit` gives the new
    /// window, or none to stop. Those near `origin` tend to come first, so it shrinks early.
    pub(super) fn close_in<'a>(
        &'a self,
        origin: Rect,
        mut window: Rect,
        mut visit: impl FnMut(&'a T) -> Option<Rect>,
    ) {
        let mut pending = self.root();
        while let Some(node) = pending.pop().map(|node| self.nodes[node as usize]) {
            if !node.sides.meets(window) {
                continue;
            }
            if node.count == 0 {
                let gap = |child: u32| self.nodes[child as usize].sides.rect().gap(origin);
                let (a, b) = (node.first, node.first + 1);
                pending.extend(if gap(a) <= gap(b) { [b, a] } else { [a, b] });
                continue;
            }
            for entry in &self.entries[node.entries()] {
                if entry.sides.meets(window) {
                    match visit(&self.items[entry.item as usize]) {
                        Some(smaller) => window = smaller,
                        None => return,
                    }
                }
            }
        }
    }

    /// A stack of nodes to visit that holds the root, if there is one.
    fn root(&self) -> Vec<u32> {
        let mut stack = Vec::with_capacity(32);
        stack.extend(self.nodes.first().map(|_| 0));
        stack
    }
}

/// The least and the greatest value of each side.
fn extremes(entries: &[Entry]) -> ([i32; 4], [i32; 4]) {
    let (mut least, mut greatest) = ([i32::MAX; 4], [i32::MIN; 4]);
    for entry in entries {
        for (side, &value) in entry.sides.0.iter().enumerate() {
            (least[side], greatest[side]) = (least[side].min(value), greatest[side].max(value));
        }
    }
    (least, greatest)
}

/// Moves the entries of the first child to the front, and counts them.
fn split(entries: &mut [Entry], least: [i32; 4], greatest: [i32; 4]) -> usize {
    let spread = |side: &usize| greatest[*side] - least[*side];
    let Some(side) = (0..4).max_by_key(spread).filter(|side| spread(side) > 0) else {
        return entries.len() / 2;
    };
    let middle = least[side] + spread(&side) / 2;
    let mut count = 0;
    for index in 0..entries.len() {
        entries.swap(count, index);
        count += usize::from(entries[count].sides.0[side] <= middle);
    }
    count
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::Cell;

    #[test]
    fn it_finds_the_boxes_that_a_scan_finds() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        for count in 0..200 {
            let side = random.random_range(1..40);
            let mut cell = || {
                Cell::new(
                    random.random_range(-side..side),
                    random.random_range(0..side),
                )
            };
            let mut rect = || Rect::spanning(cell(), cell());
            let (boxes, window): (Vec<Rect>, _) = ((0..count).map(|_| rect()).collect(), rect());
            let meets = |&item: &usize| boxes[item].intersection(window).is_some();
            let expected: Vec<usize> = (0..count).filter(meets).collect();

            let tree = Bvh::new((0..count).collect(), boxes.clone(), Watch::default()).unwrap();
            let (mut met, mut visited): (Vec<_>, _) =
                (tree.meeting(window).copied().collect(), vec![]);
            tree.close_in(rect(), window, |&item| {
                visited.push(item);
                Some(window)
            });
            met.sort();
            visited.sort();
            assert_eq!([&met, &visited], [&expected; 2]);
        }
    }
}
