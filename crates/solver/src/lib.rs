//! An exact Connect Four solver, for any grid from 4×4 with `(rows + 1) × cols ≤ 128`.
//!
//! ```
//! use gridwright_solver::{Limits, Options, Position, Size, Solver};
//!
//! let solver = Solver::new(Size::STANDARD, Options::default())?;
//!
//! // . . . O O . .
//! // . . . X X . .    X plays beside the pair, and then wins at one end or the other.
//! let position = Position::parse(Size::STANDARD, "4455")?;
//! let (score, columns) = solver.best_columns(&position, Limits::NONE)?.value;
//! assert_eq!(score.value(), 18);
//! assert_eq!(score.plays_to_end(&position), 3);
//! assert_eq!(format!("{} or {}", columns[0], columns[1]), "3 or 6");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every score is proved. [`Limits`] lets a caller cancel a search or give it a deadline.
//!
//! Without optimisation the search is many times slower, so a dependent crate will want
//! `[profile.dev.package.gridwright-solver] opt-level = 2`.

mod backend;
mod board;
#[doc(hidden)]
pub mod book;
mod bounds;
mod budget;
mod checkpoint;
mod data;
mod machine;
mod network;
mod position;
mod score;
mod search;
mod settings;
mod size;
mod solver;
mod table;

pub use checkpoint::{Checkpoint, CheckpointError};
pub use data::DataFile;
pub use machine::Instant;
pub use position::{BoardError, Position, PositionError, Side};
pub use score::{Outcome, Score};
#[cfg(feature = "fitting")]
#[doc(hidden)]
pub use search::fitting;
pub use settings::{Instructions, Limits, Options, SolveError};
pub use size::{Column, Size, SizeError};
pub use solver::{MemoryError, Solved, Solver};
