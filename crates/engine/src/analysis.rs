//! What a search found: its best play, and the value of every play.

use gridwright_rules::{Play, Position};

use crate::Value;

/// A play that the computer chose, and what it saw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Choice {
    /// The play to make.
    pub play: Play,
    /// What it is worth.
    pub value: Value,
    /// The value as one number, on the scale of [`Value::score_in`].
    pub score: i32,
    /// Whether `value` and `score` are proved only as the least that the player gets.
    pub is_bound: bool,
    /// How many plays ahead it looked, counting both players'.
    pub depth: u32,
    /// How many positions it visited.
    pub nodes: u64,
    /// How it expects the game to go on, from `play`.
    pub line: Vec<Play>,
}

/// The value of every legal play of a position.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// use gridwright_engine::{Effort, Engine};
/// use gridwright_rules::{Position, Rules, Variant};
///
/// let empty = Position::new(Rules::standard(Variant::Connect4));
/// let mut engine = Engine::new(Effort::default());
/// let analysis = engine.analysis(&empty, &AtomicBool::new(false)).expect("the game goes on");
/// let scores: Vec<i32> = analysis.plays.iter().map(|play| play.score).collect();
/// assert_eq!(scores, [1, 0, 0, -1, -1, -2, -2]);
/// assert_eq!(analysis.best.play.column.number(), 4);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Analysis {
    /// The best play, with its line.
    pub best: Choice,
    /// Every legal play, best first. The first is the play of `best`.
    pub plays: Vec<PlayValue>,
}

/// One play of an [`Analysis`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct PlayValue {
    /// The play.
    pub play: Play,
    /// What it is worth.
    pub value: Value,
    /// The value as one number, on the scale of [`Value::score_in`].
    pub score: i32,
}

/// What a search found.
#[derive(Clone)]
pub struct SearchResult {
    pub best: Choice,
    /// The plays in focus, and perhaps others, of which an estimate is only an upper bound.
    pub values: Vec<(Play, Value)>,
}

impl Choice {
    /// Its value in words, which say so if a tie is only a bound.
    pub fn value_in_words(&self) -> String {
        match self.value {
            Value::Tie if self.is_bound => "ties or wins".to_owned(),
            value => value.to_string(),
        }
    }

    /// A play that was chosen without a search.
    pub(crate) fn unsearched(position: &Position, play: Play, value: Value) -> Self {
        Self {
            play,
            value,
            score: value.score_in(position),
            is_bound: false,
            depth: 1,
            nodes: 1,
            line: vec![play],
        }
    }
}

impl Analysis {
    /// Ranks the values of a search that had every play in focus.
    pub(crate) fn new(position: &Position, result: &SearchResult) -> Self {
        let mut best = result.best.clone();
        let scored = |&(play, value): &(Play, Value)| PlayValue {
            play,
            value,
            score: value.score_in(position),
        };
        let mut plays: Vec<PlayValue> = result.values.iter().map(scored).collect();
        plays.sort_by_key(|p| (p.play != best.play, -p.value.score(), p.play));
        // A play can be a proved tie while the position is not, if another might still win.
        (best.value, best.score) = (plays[0].value, plays[0].score);
        Self { best, plays }
    }
}
