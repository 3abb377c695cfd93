//! Playing LineUp and Connect 4: the controller, its seats, the JSON state and the wording.

mod controller;
pub mod picture;
mod seat;
pub mod state;
#[cfg(test)]
mod tests;
pub mod words;

pub use self::controller::{Command, Controller, Outcome, Played, Score};
pub use self::seat::Seat;
