//! Decides when preparation pays: the ski-rental problem.
//!
//! Queries are answered at once, and the work that preparation would have saved them is counted.
//! Preparation may take as much work as that, or as the queries that are known to come will need.
//! Its price cannot be foreseen, so it pauses when it has had its share, and goes on later. All the
//! queries together then take at most about twice the better of preparing first and never preparing.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::{SearchError, Watch};

/// A count of what a search does, weighted so that 1 is about a nanosecond. The weights were
/// fitted on made-up caves, rooms and terrain, and only their ratios matter.
pub(crate) type Work = u64;

/// The queries that it takes to foresee the work of the rest.
const SAMPLE: u64 = 8;

/// What is known of the queries to come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum QueriesLeft {
    Unknown,
    Exactly(usize),
    /// The caller wants everything prepared now.
    Unlimited,
}

/// Why a preparation stopped.
pub(crate) enum Interrupted {
    /// It has had its share for now, and can go on from its partial result.
    Paused,
    /// It is not worth any share.
    TooCostly,
    Failed(SearchError),
}

impl From<SearchError> for Interrupted {
    fn from(error: SearchError) -> Self {
        Self::Failed(error)
    }
}

/// The work that a preparation has done, and may do.
pub(crate) struct Budget<'a> {
    spent: Work,
    share: Work,
    /// Past this the preparation is given up for good. There is no limit unless it sets one.
    pub(crate) limit: Work,
    pub(crate) watch: Watch<'a>,
}

impl Budget<'_> {
    #[inline]
    pub(crate) fn spend(&mut self, work: Work) -> Result<(), Interrupted> {
        self.spent += work;
        match self.spent > self.limit {
            true => Err(Interrupted::TooCostly),
            false => Ok(self.watch.check_cancelled()?),
        }
    }

    /// Call this where the partial result is in a state to go on from.
    #[inline]
    pub(crate) fn pause_if_due(&self) -> Result<(), Interrupted> {
        match self.spent > self.share {
            true => Err(Interrupted::Paused),
            false => Ok(()),
        }
    }
}

/// Something that makes queries faster once it is prepared, and the partial result `D` until then.
pub(crate) struct LazyPreprocessing<T, D = ()> {
    /// It holds `None` if preparation has been given up for good.
    value: OnceLock<Option<Arc<T>>>,
    partial: Mutex<Option<D>>,
    queries: AtomicU64,
    work: AtomicU64,
    /// The work that has gone into the partial result.
    spent: AtomicU64,
}

impl<T, D> LazyPreprocessing<T, D> {
    #[inline]
    pub(crate) fn get(&self) -> Option<&T> {
        self.value.get()?.as_deref()
    }

    /// Whether it has turned out too costly.
    pub(crate) fn is_given_up(&self) -> bool {
        matches!(self.value.get(), Some(None))
    }

    /// Whether there is a partial result that no thread is working on.
    pub(crate) fn is_begun(&self) -> bool {
        self.partial
            .try_lock()
            .is_ok_and(|partial| partial.is_some())
    }

    /// Counts a query, with the work that preparation would have saved it.
    #[inline]
    pub(crate) fn record(&self, work: Work) {
        if self.value.get().is_none() {
            self.queries.fetch_add(1, Relaxed);
            self.work.fetch_add(work, Relaxed);
        }
    }

    /// Prepares for as long as that is expected to pay, if its share has reached the least `price`
    /// that it could have. Other threads go on meanwhile.
    #[inline]
    pub(crate) fn build_if_worthwhile(
        &self,
        queries_left: QueriesLeft,
        price: impl FnOnce() -> Work,
        watch: Watch<'_>,
        prepare: impl FnOnce(&mut Option<D>, &mut Budget<'_>) -> Result<T, Interrupted>,
    ) -> Result<(), SearchError> {
        if self.value.get().is_some() {
            return Ok(());
        }
        let (queries, work) = (self.queries.load(Relaxed), self.work.load(Relaxed));
        let share = match queries_left {
            QueriesLeft::Exactly(left) if queries >= SAMPLE => {
                (work / queries).saturating_mul(left as u64).max(work)
            }
            QueriesLeft::Exactly(_) | QueriesLeft::Unknown => work,
            QueriesLeft::Unlimited => Work::MAX,
        };
        if share <= self.spent.load(Relaxed) || share < price() {
            return Ok(());
        }
        let mut guard = match self.partial.try_lock() {
            Ok(guard) => guard,
            Err(_) if queries_left != QueriesLeft::Unlimited => return Ok(()),
            Err(_) => self.partial.lock().unwrap_or_else(PoisonError::into_inner),
        };
        if self.value.get().is_some() {
            return Ok(());
        }
        let (mut partial, spent) = (guard.take(), self.spent.swap(0, Relaxed));
        let mut budget = Budget {
            spent,
            share,
            limit: Work::MAX,
            watch,
        };
        match prepare(&mut partial, &mut budget) {
            Ok(value) => _ = self.value.set(Some(Arc::new(value))),
            Err(Interrupted::TooCostly) => _ = self.value.set(None),
            Err(Interrupted::Paused) => {
                *guard = partial;
                self.spent.store(budget.spent, Relaxed);
            }
            Err(Interrupted::Failed(error)) => return Err(error),
        }
        Ok(())
    }
}

impl<T: Clone> LazyPreprocessing<T, T> {
    /// The value, whether or not it is complete.
    pub(crate) fn peek(&mut self) -> Option<&T> {
        let partial = self
            .partial
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        self.value.get().map_or(partial.as_ref(), Option::as_deref)
    }

    /// The value, which is now partial until later queries have paid for completing it.
    pub(crate) fn reopen(&mut self) -> Option<&mut T> {
        if self.get().is_some()
            && let Some(value) = self.value.take()
        {
            *self = Self {
                partial: Mutex::new(value.map(Arc::unwrap_or_clone)),
                ..Self::default()
            };
        }
        (self
            .partial
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner))
        .as_mut()
    }
}

impl<T, D> Default for LazyPreprocessing<T, D> {
    fn default() -> Self {
        Self {
            value: OnceLock::new(),
            partial: Mutex::new(None),
            queries: AtomicU64::new(0),
            work: AtomicU64::new(0),
            spent: AtomicU64::new(0),
        }
    }
}

/// A clone shares what has been prepared, and counts afresh.
impl<T, D> Clone for LazyPreprocessing<T, D> {
    fn clone(&self) -> Self {
        Self {
            value: self.value.clone(),
            ..Self::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The work of so many queries of work 10, and of a preparation of this true price.
    fn total_work(queries: usize, price: Work, is_known: bool) -> Work {
        let (preprocessing, mut total) = (LazyPreprocessing::<(), Work>::default(), 0);
        for left in (1..=queries).rev() {
            let queries_left = if is_known {
                QueriesLeft::Exactly(left)
            } else {
                QueriesLeft::Unknown
            };
            let prepare = |partial: &mut Option<Work>, budget: &mut Budget<'_>| {
                let done = partial.get_or_insert(0);
                while *done < price {
                    budget.pause_if_due()?;
                    budget.spend(1)?;
                    (*done, total) = (*done + 1, total + 1);
                }
                Ok(())
            };
            (preprocessing.build_if_worthwhile(queries_left, || 500, Watch::default(), prepare))
                .unwrap();
            if preprocessing.get().is_none() {
                preprocessing.record(10);
                total += 10;
            }
        }
        total
    }

    #[test]
    fn any_batch_takes_at_most_twice_the_better_way_however_wrong_the_price() {
        for (price, queries) in [500, 900, 4000]
            .into_iter()
            .flat_map(|price| (1..600).step_by(7).map(move |queries| (price, queries)))
        {
            for is_known in [false, true] {
                let better = price.min(10 * queries as Work);
                assert!(total_work(queries, price, is_known) <= 2 * better + 10);
            }
        }
        assert_eq!(total_work(1000, 4000, true), 4000 + 10 * SAMPLE);
        assert_eq!(total_work(49, 500, false), 490);
    }
}
