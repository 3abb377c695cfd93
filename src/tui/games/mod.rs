//! LineUp and Connect 4 on the full screen.

mod board;
mod files;
mod grid;
mod rules_help;
mod setup;

pub use self::board::BoardScreen;
pub use self::grid::Sprites;
pub use self::setup::SetupScreen;
