//! Tells the user's faults from the program's.

use std::fmt::Display;

/// A fault in what the user gave, which ends the program with status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(String);

/// An error with status 2. Every other error has status 1.
pub fn bad_input(cause: impl Display) -> anyhow::Error {
    BadInput(format!("{cause:#}")).into()
}
