//! One file a subcommand: its arguments and what it does.

pub mod completions;
pub mod game;
pub mod man;
pub mod safepath;
pub mod show;
