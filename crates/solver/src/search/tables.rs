//! Where proofs are kept: in the table that threads share, or in a thread's own.
//!
//! Most nodes are near the horizon. If threads shared those, their cores would spend the time
//! passing cache lines back and forth, so each thread stores them in a small table of its own.

use std::io;
use std::sync::{Mutex, PoisonError};

use super::History;
use crate::board::Shape;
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
    /// The threads' own tables and histories that are not in use. A solver with one thread has no
    /// such tables.
    spare: Mutex<(Vec<Table>, Vec<History>)>,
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
        let spare = Mutex::new((own.collect::<io::Result<_>>()?, Vec::new()));
        Ok(Self {
            shared: Table::new(bytes, asset_words)?,
            spare,
        })
    }

    /// Calls `work` with a history, and a table for nodes near the horizon: its own, if any is spare.
    pub fn with_own<S: Shape, T>(&self, work: impl FnOnce(&Table, &mut History) -> T) -> T {
        let spare = || self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let own = spare().0.pop();
        let mut history = spare().1.pop().unwrap_or_else(History::new::<S>);
        let result = work(own.as_ref().unwrap_or(&self.shared), &mut history);
        let (tables, histories) = &mut *spare();
        tables.extend(own);
        histories.push(history);
        result
    }
}
