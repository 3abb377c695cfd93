//! Puzzles: positions from plausible games in which one play is proved to be the right one.
//!
//! `generator` plays games and looks through them, `finder` decides whether a position is a puzzle,
//! `oracle` supplies the proofs, and `answer` grades a player's attempt.

mod answer;
mod finder;
mod generator;
mod oracle;
mod themes;

use std::fmt;

pub use answer::{Grade, Verdict};
use gridwright_rules::{Game, Play, Rules};

use crate::theme::{Theme, names};

/// A position with a proved solution.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// use gridwright_engine::{Effort, Engine, Grade, PuzzleRequest};
/// use gridwright_rules::{Rules, Variant};
///
/// let (mut engine, cancel) = (Engine::new(Effort::default()), AtomicBool::new(false));
/// let rules = Rules::standard(Variant::LineUp);
/// let puzzle = engine.puzzle(rules, PuzzleRequest::ANY.wins_in(2), 7, &cancel)?;
/// assert_eq!(puzzle.solution.len(), 3);
///
/// let verdict = engine.check_answer(&puzzle, &[], puzzle.solution[0], &cancel);
/// assert_eq!(verdict.map(|verdict| verdict.grade), Some(Grade::Right));
/// # Ok::<(), gridwright_engine::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Puzzle {
    /// What the player must find.
    pub kind: PuzzleKind,
    /// The plays that lead to it. The player to move in its last position solves it.
    pub game: Game,
    /// For a win, both sides' plays to the end, with the longest defence. For a defence, the one play.
    pub solution: Vec<Play>,
    /// For a win, how many of the player's plays the quickest one takes.
    pub wins_in: Option<u32>,
    /// What it turns on, with the main theme first.
    pub themes: Vec<Theme>,
    /// A guess at its difficulty, on the scale of [`rating`](crate::rating).
    pub rating: i32,
}

/// What a puzzle asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum PuzzleKind {
    /// Find the quickest win.
    Win,
    /// Find the only play that does not lose.
    Defend,
}

/// Which puzzles will do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct PuzzleRequest {
    kind: Option<PuzzleKind>,
    wins_in: Option<u32>,
    rating: Option<i32>,
    theme: Option<Theme>,
}

impl PuzzleRequest {
    /// A puzzle of any kind and difficulty.
    pub const ANY: Self = Self {
        kind: None,
        wins_in: None,
        rating: None,
        theme: None,
    };

    /// Only this kind of puzzle.
    #[must_use]
    pub const fn kind(mut self, kind: PuzzleKind) -> Self {
        self.kind = Some(kind);
        self
    }

    /// Only a win in exactly so many of the player's plays, whatever kind was asked for.
    #[must_use]
    pub const fn wins_in(mut self, plays: u32) -> Self {
        self.wins_in = Some(plays);
        self
    }

    /// A puzzle of about this rating, as near as one can be found quickly.
    #[must_use]
    pub const fn rating(mut self, rating: i32) -> Self {
        self.rating = Some(rating);
        self
    }

    /// Only a puzzle on this theme, if one is given. It then comes first in the puzzle's themes.
    #[must_use]
    pub const fn theme(mut self, theme: Option<Theme>) -> Self {
        self.theme = theme;
        self
    }

    /// Refuses a theme that cannot occur under these rules, or in a win of this length.
    pub fn check(self, rules: Rules) -> Result<(), PuzzleError> {
        let Some(theme) = self.theme else {
            return Ok(());
        };
        match self.wins_in {
            _ if !theme.can_occur(rules) => Err(PuzzleError::NoSuchTheme(theme, rules)),
            Some(plays) if !themes::lengths(theme).contains(&plays) => {
                Err(PuzzleError::NoSuchLength(theme, plays))
            }
            _ => Ok(()),
        }
    }
}

/// Why there is no puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum PuzzleError {
    /// The flag was set.
    #[error("the search for a puzzle was cancelled")]
    Cancelled,
    /// The length of the win must be from 1 to `most` under these rules.
    #[error("under these rules a puzzle is a win in 1 to {most} plays")]
    WinsInOutOfRange {
        /// The longest win that the engine makes puzzles of.
        most: u32,
    },
    /// The theme cannot occur under these rules.
    #[error(
        "the theme '{0}' cannot occur under these rules: choose {allowed}",
        allowed = names(Theme::ALL.into_iter().filter(|theme| theme.can_occur(*.1)))
    )]
    NoSuchTheme(Theme, Rules),
    /// The theme cannot occur in a win of so many plays.
    #[error("the theme '{0}' cannot occur in a win in {1}")]
    NoSuchLength(Theme, u32),
    /// No game under these rules held such a puzzle, within a few seconds of search.
    #[error("no such puzzle was found: try a shorter win, a smaller grid or a shorter line")]
    NotFound,
}

impl fmt::Display for PuzzleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win => "win",
            Self::Defend => "defend",
        })
    }
}
