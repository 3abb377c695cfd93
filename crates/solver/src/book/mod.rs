//! The opening books: exact scores for 6×7, and lines that keep the outcome of 7×7 and 6×8.

mod lines;
mod scores;

pub use lines::Lines;
pub(crate) use scores::score;
