//! LineUp and Connect 4 on the full screen.
//!
//! Each screen is a thin layer over one session of the `app` crate. Its `mod.rs` turns input into
//! that session's commands, and its `view.rs` draws what it is handed and changes nothing.

mod analysis;
mod files;
mod play;
mod puzzles;
mod rules_help;
mod setup;
mod table;

pub use self::analysis::AnalysisScreen;
pub use self::play::PlayScreen;
pub use self::puzzles::PuzzleScreen;
pub use self::setup::SetupScreen;
pub use self::table::Sprites;
