//! World files: versioned JSON that is easy to write by hand.

mod grid;
mod json;
mod read;
mod scene;
mod syntax;
mod unit;
mod version;
mod write;

pub use self::unit::WorldOptions;
