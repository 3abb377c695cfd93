//! How another thread stops a search, and sees that it is getting on.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::SearchError;

/// Lets another thread stop a search, and see its progress. By default it does neither.
///
/// ```
/// use std::sync::atomic::AtomicBool;
/// use gridwright_planner::{Cell, Planner, RouteQuery, SearchError, Watch, World};
///
/// let stop = AtomicBool::new(true);
/// let query = RouteQuery::new(Cell::new(0, 0), Cell::new(9, 9));
/// let plan = Planner::new(&World::default()).route(&query.watch(Watch::default().cancelled_by(&stop)));
/// assert_eq!(plan, Err(SearchError::Cancelled));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Watch<'a> {
    cancelled: Option<&'a AtomicBool>,
    visited: Option<&'a AtomicU64>,
}

impl<'a> Watch<'a> {
    /// The search ends with [`SearchError::Cancelled`] soon after this flag is set.
    pub fn cancelled_by(self, flag: &'a AtomicBool) -> Self {
        let cancelled = Some(flag);
        Self { cancelled, ..self }
    }

    /// The search adds the cells that it visits to this counter as it goes.
    pub fn counting_in(self, counter: &'a AtomicU64) -> Self {
        let visited = Some(counter);
        Self { visited, ..self }
    }

    #[inline]
    pub(crate) fn check_cancelled(self) -> Result<(), SearchError> {
        match self.cancelled {
            Some(flag) if flag.load(Ordering::Relaxed) => Err(SearchError::Cancelled),
            _ => Ok(()),
        }
    }

    /// Counts cells as visited, and fails if the search is cancelled. Threads may share the
    /// counter, so a search calls this for some hundreds of cells at a time.
    pub(crate) fn visit(self, cells: u64) -> Result<(), SearchError> {
        if let Some(counter) = self.visited {
            counter.fetch_add(cells, Ordering::Relaxed);
        }
        self.check_cancelled()
    }
}
