//! Computer players, hints, reviews and matches for LineUp and Connect 4, under any rules.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//!
//! use gridwright_engine::{Effort, Engine, Value};
//! use gridwright_rules::{Position, Rules, Variant};
//!
//! // . . . # . . .
//! // . . . # . . .
//! // . . @ @ . . .    @ plays beside the pair, and then wins at one end or the other.
//! let mut position = Position::new(Rules::standard(Variant::Connect4));
//! for play in ["4", "4", "3", "4"] {
//!     position.play(play.parse()?)?;
//! }
//!
//! let mut engine = Engine::new(Effort::default());
//! let hint = engine.hint(&position, &AtomicBool::new(false)).expect("the game goes on");
//! assert_eq!(hint.value, Value::Win(2));
//! assert!(hint.reason.contains("wins in two"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every call that thinks takes a flag, which another thread may set. A call whose flag is named
//! `cancel` then gives up at once, and one whose flag is named `stop` returns its best so far.

#![cfg_attr(
    feature = "lab",
    allow(missing_docs, reason = "it exposes private items")
)]

mod accuracy;
mod analysis;
mod board;
mod budget;
mod coach;
mod effort;
mod engine;
mod evaluation;
mod exact;
mod games;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub mod lab;
mod levels;
mod limits;
mod matches;
mod memory;
mod prover;
mod puzzles;
mod random;
mod score;
mod search;
mod theme;
mod threats;
mod value;

pub use accuracy::Accuracy;
pub use analysis::{Analysis, Choice, PlayValue};
pub use coach::{Hint, Mark, PlayReview, Reason, Review, ReviewRequest};
pub use effort::Effort;
pub use engine::Engine;
pub use games::{Games, IllegalAction, Step};
pub use levels::rating;
pub use limits::Limits;
pub use matches::{Elo, Match, Pairing, Tally};
pub use puzzles::{Grade, Puzzle, PuzzleError, PuzzleKind, PuzzleRequest, Verdict};
pub use theme::{Theme, UnknownTheme};
pub use threats::{Threat, threats};
pub use value::Value;
