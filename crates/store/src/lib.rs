//! What the program and the Python package share that needs an operating system: all reading and
//! writing of files, and batches of work on several threads.
//!
//! It is not a stable interface: it changes whenever the front ends need it to.

pub mod batch;
pub mod checkpoint;
pub mod documents;
pub mod folder;
pub mod read;
pub mod record;
pub mod replace;
pub mod saves;
pub mod worlds;
pub mod write;

pub use gridwright_app::text::STANDARD_STREAM;
