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
//! Every call that thinks takes a flag. Set it from another thread, and the call gives up at once.

#![cfg_attr(
    feature = "lab",
    allow(missing_docs, reason = "it exposes private items")
)]

mod board;
mod chance;
mod coach;
mod effort;
mod engine;
mod exact;
mod judge;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub mod lab;
mod levels;
mod matches;
mod search;
mod value;

pub use coach::{Hint, PlayReview, Review};
pub use effort::Effort;
pub use engine::{Choice, Engine};
pub use matches::{Elo, Match, Tally};
pub use value::Value;
