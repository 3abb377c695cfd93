//! One file a subcommand: its arguments and what it does.

pub mod analyze;
pub mod bench;
pub mod best;
pub mod completions;
pub mod engine;
pub mod game;
pub mod history;
pub mod man;
pub mod matches;
pub mod puzzles;
pub mod review;
pub mod safepath;
pub mod serve;
pub mod show;
pub mod solve;
pub mod train;
