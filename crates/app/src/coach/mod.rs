//! Learning: a course of lessons, and the weaknesses that a player's own games show.

mod course;
mod progress;
mod reviews;

pub use self::course::{Exercise, Lesson};
pub use self::progress::{Progress, Topic};
pub(crate) use self::reviews::remember;
pub use self::reviews::{Summary, next_review, review_next, review_request};
