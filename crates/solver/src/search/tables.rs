//! Where proofs are kept: in the table that threads share, or in a thread's own.
//!
//! Most nodes are near the horizon. If threads shared those, their cores would spend the time
//! passing cache lines back and forth, so each thread stores them in a small table of its own.

use std::io;
use std::sync::{Mutex, PoisonError};

use crate::table::Table;

/// Nodes with a nearer horizon go in a thread's own table.
pub(super) const OWN_HORIZON: i32 = 16;
/// The size of such a table, for each word of an entry.
const OWN_BYTES_A_WORD: usize = 256 << 10;
/// The most that all threads' own tables take together, on top of the shared one.
const ALL_OWN_BYTES: usize = 4 << 20;

/// The tables of one solver.
#[derive(Debug)]
pub(crate) struct Tables {
    pub shared: Table,
    /// The threads' own tables that are not in use. A solver with one thread has none.
    spare: Mutex<Vec<Table>>,
}

impl Tables {
    /// A shared table of `bytes`, and the own tables for `threads`.
    pub fn new(bytes: usize, threads: usize, asset_words: usize) -> io::Result<Self> {
        let own_bytes = (OWN_BYTES_A_WORD * asset_words)
            .min(bytes)
            .min(ALL_OWN_BYTES / threads);
        let own = (0..threads)
            .filter(|_| threads > 1)
            .map(|_| Table::whole(own_bytes, asset_words));
        let spare = Mutex::new(own.collect::<io::Result<_>>()?);
        Ok(Self {
            shared: Table::new(bytes, asset_words)?,
            spare,
        })
    }

    /// Calls `work` with a table for nodes near the horizon: one of its own, if any is spare.
    pub fn with_own<T>(&self, work: impl FnOnce(&Table) -> T) -> T {
        let spare = || self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let own = spare().pop();
        let result = work(own.as_ref().unwrap_or(&self.shared));
        spare().extend(own);
        result
    }
}
