//! The one place where Gridwright reads and writes files, for every front end.
//!
//! It is not a stable interface: it changes whenever the front ends need it to.

pub mod checkpoint;

pub mod documents;

pub mod folder;

pub mod history;

pub mod read;

pub mod record;

pub mod replace;

pub mod saves;

pub mod worlds;

pub mod write;

/// The path that stands for standard input when reading, and standard output when writing.
pub const STANDARD_STREAM: &str = "-";
