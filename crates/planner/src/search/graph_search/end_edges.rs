//! The nodes to which the centre of each cell has an edge, listed in advance.
//!
//! Neighbouring cells have nearly the same, so a block of cells shares one list, in which each node
//! has a bit for each cell.

use std::ops::Range;

use super::graph::{Graph, Point};
use super::hierarchy::{Hierarchy, Rank};
use crate::search::bits::ones;
use crate::search::preprocessing::{Budget, Interrupted, Work};

/// The side of a block.
const BLOCK: usize = 8;

/// The most entries in all lists, which then take about 100 MB.
const ENTRY_LIMIT: usize = 8_000_000;

/// The work of finding a row or a column of cells, and of marking it in one block.
const LINE_WORK: Work = 20;
const BLOCK_WORK: Work = 6;

/// A node, and the cells of a block that have an edge to it.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
struct Entry {
    rank: Rank,
    cells: u64,
}

#[derive(Default)]
pub(super) struct EndEdges {
    blocks_across: usize,
    blocks: Vec<Vec<Entry>>,
    entries: usize,
    /// The first node that has not been listed.
    next: Rank,
}

impl EndEdges {
    /// Lists each node, going on from the partial result if there is one.
    pub(super) fn new(
        graph: impl Graph,
        hierarchy: &Hierarchy,
        partial: &mut Option<Self>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Interrupted> {
        let [across, down] = <[usize; 2]>::from(graph.size()).map(|side| side.div_ceil(BLOCK));
        let table = partial.get_or_insert_with(|| Self {
            blocks_across: across,
            blocks: vec![Vec::new(); across * down],
            ..Self::default()
        });
        while (table.next as usize) < hierarchy.ranks.len() {
            budget.pause_if_due()?;
            let mut work = 0;
            graph.cells_with_edge(hierarchy.ranks.point(table.next), |columns, rows| {
                work += LINE_WORK + table.mark(columns, rows);
            });
            budget.spend(work)?;
            if table.entries > ENTRY_LIMIT {
                return Err(Interrupted::TooCostly);
            }
            table.next += 1;
        }
        table.blocks.iter_mut().for_each(Vec::shrink_to_fit);
        Ok(std::mem::take(table))
    }

    /// Visits each node to which a cell has an edge.
    #[inline]
    pub(super) fn visit(&self, cell: Point, mut visit: impl FnMut(Rank)) {
        let (x, y) = cell.xy();
        let bit = y % BLOCK * BLOCK + x % BLOCK;
        // The tests are gathered in a word first, because a branch on each is often mispredicted.
        for chunk in self.blocks[y / BLOCK * self.blocks_across + x / BLOCK].chunks(64) {
            let hits = (chunk.iter()).rfold(0, |hits, entry| hits << 1 | entry.cells >> bit & 1);
            ones(hits).for_each(|hit| visit(chunk[hit].rank));
        }
    }

    /// Gives some cells an edge to the next node.
    fn mark(&mut self, columns: Range<usize>, rows: Range<usize>) -> Work {
        let mut work = 0;
        for (down, in_rows) in parts(rows, BLOCK) {
            for (across, in_columns) in parts(columns.clone(), 1) {
                let (rank, cells) = (self.next, in_rows & (in_columns * (u64::MAX / 255)));
                let block = &mut self.blocks[down * self.blocks_across + across];
                match block.last_mut() {
                    Some(entry) if entry.rank == rank => entry.cells |= cells,
                    _ => {
                        block.push(Entry { rank, cells });
                        self.entries += 1;
                    }
                }
                work += BLOCK_WORK;
            }
        }
        work
    }
}

/// Each block that some rows or columns meet, with `width` set bits for each of them in it.
fn parts(Range { start, end }: Range<usize>, width: usize) -> impl Iterator<Item = (usize, u64)> {
    let blocks = start / BLOCK..if start < end { end.div_ceil(BLOCK) } else { 0 };
    blocks.map(move |block| {
        let (first, end) = (start.max(block * BLOCK), end.min(block * BLOCK + BLOCK));
        (
            block,
            u64::MAX >> (64 - (end - first) * width) << (first % BLOCK * width),
        )
    })
}
