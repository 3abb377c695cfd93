//! The seed for a run that was given none.

use std::hash::{BuildHasher, RandomState};

/// A new random seed, short enough to retype and to pass through any JSON reader unchanged.
pub fn fresh() -> u64 {
    RandomState::new().hash_one(()) >> 32
}
