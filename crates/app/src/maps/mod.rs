//! What Safepath's front ends share.

pub mod report;
mod units;
pub mod words;

use gridwright_planner::Registry;

pub use self::units::Units;

/// The kinds of obstacle that this program offers.
pub fn kinds() -> Registry {
    Registry::default()
}
