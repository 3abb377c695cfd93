//! Tables that shrink when the system is short of memory.

use std::alloc::{Layout, handle_alloc_error};
use std::iter::successors;

/// No table is smaller than this.
const SMALLEST: usize = 64 << 10;

/// The largest table that `allocate` can make, of `bytes` or that halved any number of times.
///
/// A smaller table makes a search slower, but never changes what it proves. If even the smallest
/// is refused, the program has no memory left, and fails as it does for any other allocation.
pub fn largest_table<T>(bytes: usize, allocate: impl FnMut(usize) -> Option<T>) -> T {
    successors(Some(bytes.max(SMALLEST)), |bytes| Some(bytes / 2))
        .take_while(|&bytes| bytes >= SMALLEST)
        .find_map(allocate)
        .unwrap_or_else(|| handle_alloc_error(Layout::new::<[u8; SMALLEST]>()))
}
