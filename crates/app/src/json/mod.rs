//! What `--json` prints of games. The fields are a promise to scripts: add, but never change.

mod state;
mod study;

pub use self::state::{result, state};
pub use self::study::{Valued, analysis, puzzle, review};
