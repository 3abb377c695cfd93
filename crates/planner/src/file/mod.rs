//! World files: versioned JSON that is easy to write by hand.

mod grid;
mod json;
mod read;
mod scene;
mod syntax;
mod write;

pub(crate) use json::shortened;

const FORMAT: &str = "gridwright-world";

/// The newest version. Version 1 holds only obstacles, and version 2 a whole scene.
const VERSION: u64 = 2;
