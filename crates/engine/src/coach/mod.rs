//! Hints and reviews: what the search found, in a player's words.
//!
//! `tactics`, `ideas` and `follow_up` find facts and prove them. `reason` chooses the one that
//! explains a marked play. `comment` and `hint` make sentences of them, from the phrases in `words`.

mod comment;
mod follow_up;
mod hint;
mod ideas;
mod marks;
mod reason;
mod review;
mod reviewer;
mod tactics;
pub mod words;

pub use hint::Hint;
pub use ideas::themes_of_line;
pub use marks::Mark;
pub use reason::Reason;
pub use review::{PlayReview, Review, ReviewRequest};
pub use tactics::Tactics;
