//! What Safepath's front ends share.

pub mod words;

use gridwright_planner::Registry;

/// The kinds of obstacle that this program offers.
pub fn kinds() -> Registry {
    Registry::default()
}
