//! Decides when preparation pays: the ski-rental problem.
//!
//! Queries are answered at once, and the work that preparation would have saved them is counted.
//! If it is known how many more will come, it prepares when they would take as much as it does.
//! Otherwise it prepares when those so far have. Either way, all the queries together take at most
//! about twice the better of preparing first and never preparing.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, TryLockError};

use crate::{SearchError, Watch};

/// A count of what a search does, weighted so that 1 is about a nanosecond on the machine of
/// `docs/benchmarks.md`. Only its ratios matter.
pub(crate) type Work = u64;

/// What is known of the queries to come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outlook {
    Unknown,
    Left(usize),
    /// The caller wants everything prepared now.
    Endless,
}

/// Why a preparation stopped.
pub(crate) enum Halt {
    OverBudget,
    Failed(SearchError),
}

impl From<SearchError> for Halt {
    fn from(error: SearchError) -> Self {
        Self::Failed(error)
    }
}

/// The work that a preparation may still do.
pub(crate) struct Budget<'a> {
    left: Work,
    watch: Watch<'a>,
}

impl Budget<'_> {
    #[inline]
    pub(crate) fn spend(&mut self, work: Work) -> Result<(), Halt> {
        self.left = self.left.checked_sub(work).ok_or(Halt::OverBudget)?;
        Ok(self.watch.check_cancelled()?)
    }
}

/// Something that makes queries faster once it is prepared.
pub(crate) struct Investment<T> {
    /// It holds `None` if preparation has been given up for good.
    value: OnceLock<Option<Arc<T>>>,
    preparing: Mutex<()>,
    queries: AtomicU64,
    work: AtomicU64,
    /// The budget of the last attempt, which was too small.
    too_little: AtomicU64,
}

impl<T> Investment<T> {
    #[inline]
    pub(crate) fn get(&self) -> Option<&T> {
        self.value.get()?.as_deref()
    }

    /// Counts a query, with the work that preparation would have saved it.
    #[inline]
    pub(crate) fn charge(&self, work: Work) {
        if self.value.get().is_none() {
            self.queries.fetch_add(1, Relaxed);
            self.work.fetch_add(work, Relaxed);
        }
    }

    /// Prepares if that is expected to pay at this `price`. Other threads go on meanwhile.
    ///
    /// The price is an estimate, so an attempt is given up if it takes much more than it can save.
    /// One that takes more than `limit` is never repeated.
    #[inline]
    pub(crate) fn consider(
        &self,
        outlook: Outlook,
        price: impl FnOnce() -> Work,
        limit: Work,
        watch: Watch<'_>,
        prepare: impl FnOnce(&mut Budget<'_>) -> Result<T, Halt>,
    ) -> Result<(), SearchError> {
        if self.value.get().is_some() {
            return Ok(());
        }
        let (queries, work) = (self.queries.load(Relaxed), self.work.load(Relaxed));
        let saving = match outlook {
            Outlook::Unknown => work,
            Outlook::Left(left) => (work / queries.max(1)).saturating_mul(left as u64),
            Outlook::Endless => Work::MAX,
        };
        if saving <= price().max(self.too_little.load(Relaxed).saturating_mul(2))
            && outlook != Outlook::Endless
        {
            return Ok(());
        }
        let _turn = match self.preparing.try_lock() {
            Err(TryLockError::WouldBlock) if outlook != Outlook::Endless => return Ok(()),
            Err(TryLockError::WouldBlock) => self.preparing.lock().ok(),
            turn => turn.ok(),
        };
        if self.value.get().is_none() {
            let left = saving.saturating_mul(2).min(limit);
            match prepare(&mut Budget { left, watch }) {
                Ok(value) => _ = self.value.set(Some(Arc::new(value))),
                Err(Halt::OverBudget) if left == limit => _ = self.value.set(None),
                Err(Halt::OverBudget) => self.too_little.store(left, Relaxed),
                Err(Halt::Failed(error)) => return Err(error),
            }
        }
        Ok(())
    }
}

impl<T> Default for Investment<T> {
    fn default() -> Self {
        Self {
            value: OnceLock::new(),
            preparing: Mutex::new(()),
            queries: AtomicU64::new(0),
            work: AtomicU64::new(0),
            too_little: AtomicU64::new(0),
        }
    }
}

/// A clone shares what has been prepared, and counts afresh.
impl<T> Clone for Investment<T> {
    fn clone(&self) -> Self {
        Self {
            value: self.value.clone(),
            ..Self::default()
        }
    }
}
