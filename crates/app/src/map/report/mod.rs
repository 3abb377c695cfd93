//! Safepath's answers: as text, JSON, points, CSV and pictures. Users' text in them is safe for a
//! terminal.

mod causes;
mod directions;
mod export;
mod json;
mod route;

use gridwright_planner::SearchError;

pub use self::causes::{blocked_by, describe, outside};
pub use self::directions::DirectionsReport;
pub use self::export::{
    check_picture_name, heat_map, map_picture, picture, planned_picture, write_csv,
};
pub use self::json::write_json;
pub use self::route::RouteReport;
use crate::advice::Syntax;

/// A failed search as an error, whose advice names flags.
pub fn search_fault(error: SearchError) -> anyhow::Error {
    Syntax::Flags.search_fault(error)
}
