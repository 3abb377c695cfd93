//! The three searches, and what they share.

mod buckets;
pub(crate) mod cells;
pub(crate) mod corners;
pub(crate) mod far;
pub(crate) mod terrain;

use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Cell, SearchError};

/// A question for a search.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    pub(crate) cancelled: &'a AtomicBool,
}

impl Query<'_> {
    fn check_cancelled(self) -> Result<(), SearchError> {
        if self.cancelled.load(Ordering::Relaxed) {
            Err(SearchError::Cancelled)
        } else {
            Ok(())
        }
    }
}
