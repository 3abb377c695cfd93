//! A priority queue for many items with equal keys.

use std::collections::BTreeMap;

/// Gives an item with the least key, and among those the newest, so that a search follows one of
/// several equally good ways to its end.
pub(super) struct Queue<K, T> {
    /// The least key, and its items.
    first: Option<K>,
    items: Vec<T>,
    later: BTreeMap<K, Vec<T>>,
    /// An emptied bucket, to reuse its memory.
    spare: Vec<T>,
}

impl<K: Ord + Copy, T> Queue<K, T> {
    pub(super) fn new() -> Self {
        Self {
            first: None,
            items: Vec::new(),
            later: BTreeMap::new(),
            spare: Vec::new(),
        }
    }

    /// A key below that of the last item taken counts as equal to it. Only rounding gives one.
    #[inline]
    pub(super) fn push(&mut self, key: K, item: T) {
        match self.first {
            Some(first) if key <= first => self.items.push(item),
            _ => (self.later.entry(key))
                .or_insert_with(|| std::mem::take(&mut self.spare))
                .push(item),
        }
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<(K, T)> {
        if self.items.is_empty() {
            let (key, items) = self.later.pop_first()?;
            self.first = Some(key);
            self.spare = std::mem::replace(&mut self.items, items);
        }
        self.first.zip(self.items.pop())
    }
}
