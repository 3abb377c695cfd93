//! Safepath's files.

pub mod files;
