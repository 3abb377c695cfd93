//! A queue for cells, of which very many share each bound.

use std::collections::BTreeMap;

use super::terrain::Effort;

/// Gives the items with the least bound first, and among those the newest. That keeps a search
/// on neighbouring cells, and is several times as fast as a heap.
pub(super) struct Buckets<T>(BTreeMap<Effort, Vec<T>>);

impl<T> Buckets<T> {
    pub(super) fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub(super) fn push(&mut self, bound: Effort, item: T) {
        self.0.entry(bound).or_default().push(item);
    }

    pub(super) fn least_bound(&mut self) -> Option<Effort> {
        // An empty bucket is dropped only now, since the item taken last often refills it.
        loop {
            let bucket = self.0.first_entry()?;
            if !bucket.get().is_empty() {
                return Some(*bucket.key());
            }
            bucket.remove();
        }
    }

    pub(super) fn pop(&mut self) -> Option<(Effort, T)> {
        let bound = self.least_bound()?;
        Some((bound, self.0.first_entry()?.get_mut().pop()?))
    }
}
