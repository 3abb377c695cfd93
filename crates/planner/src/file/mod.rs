//! World files: versioned JSON that is easy to write by hand.

mod json;
mod read;
mod write;

const FORMAT: &str = "gridwright-world";
const VERSION: u64 = 1;
