//! Getting better at the games: the analysis board, reviews, puzzles, ratings and the history.

mod board;
mod editor;
mod history;
pub mod json;
mod rating;
mod series;
mod training;
mod wire;
pub mod words;

pub use self::board::{
    AnalysisBoard, Better, BoardCommand, BoardView, Move, NodeId, PlayWorth, ReviewView, ThreatView,
};
pub use self::editor::PositionEditor;
pub use self::history::{Attempt, Entry, GameId, Listing};
pub use self::rating::{LevelChoice, Rating};
pub use self::series::PuzzleSeries;
pub use self::training::{Stage, Training, TrainingCommand, TrainingView};
