//! How a game is started from the command line.

pub mod launch;
