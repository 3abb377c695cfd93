//! The engine's work, as data that a front end runs on a thread of its choice.
//!
//! Nothing else in this crate thinks. A controller gives the [`Task`] that it needs now, and accepts
//! each [`Finding`] of it. After every command or finding, a front end compares that task with the
//! one that is running, and restarts if they differ.
//!
//! A task holds all that its work needs, and a controller asks for it until it has the last finding.
//! So where a worker cannot be told to stop, as in a browser, it can be dropped and replaced.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use gridwright_engine::{
    Analysis, Effort, Engine, Hint, Limits, Puzzle, PuzzleError, PuzzleRequest, Review,
    ReviewRequest, Verdict,
};
use gridwright_rules::{Computer, Game, Play, Player, Position, Rules};

/// The analysis board refines one position for this many times the engine's time for a play. After
/// that the values hardly change, and a board that was left open should not keep the cores busy.
const REFINING_TIMES: u32 = 30;
/// The effort of a review, in nodes times the cells of the grid: about a fifth of a second in all.
const SUMMARY_NODE_CELLS: u64 = 20_000_000;
const SUMMARY_TABLE_BYTES: usize = 8 << 20;

/// Work for the engine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Task {
    /// Choose the computer's play, within the time that its clock allows if it has one.
    Play(Position, Computer, Option<Duration>),
    /// Find a hint, and the value of every play.
    Advise(Position),
    /// Value every play, ever more deeply.
    Analyze(Position),
    /// Judge every play of a game.
    Review(ReviewRequest),
    /// The same, quickly and alike on every machine, for the list of the player's weaknesses.
    Summarize(ReviewRequest),
    /// Make the puzzle of a seed.
    MakePuzzle(Rules, PuzzleRequest, u64),
    /// Find the puzzles that a player got wrong in a game.
    FindMistakes(Game, Player),
    /// Judge a play in a puzzle, after both sides' earlier plays in it.
    CheckAnswer(Box<Puzzle>, Vec<Play>, Play),
}

/// What the engine found. It names its question, so that a late one can be told and dropped.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Finding {
    /// The computer's play.
    Play(Position, Play),
    /// The analysis of a position so far.
    Analysis(Position, Box<Insight>),
    /// So many plays of a game have been judged.
    Judged(usize),
    /// The review of a game.
    Review(Box<Game>, Review),
    /// The puzzle of a seed.
    Puzzle(u64, Box<Result<Puzzle, PuzzleError>>),
    /// The puzzles that a player got wrong in a game.
    Mistakes(Box<Game>, Player, Vec<Puzzle>),
    /// The verdict on the play that led to a position in a puzzle.
    Verdict(Position, Verdict),
}

/// An analysis, and what the coach says of it.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Insight {
    /// The value of every play.
    pub analysis: Analysis,
    /// The best play, and why.
    pub hint: Hint,
    /// Whether the engine has stopped refining it.
    pub is_final: bool,
}

impl Task {
    /// Does the work, and reports each finding as it is made. Setting `cancel` ends it at once.
    pub fn run(&self, engine: &mut Engine, cancel: &AtomicBool, mut report: impl FnMut(Finding)) {
        if let Some(last) = self.work(engine, cancel, &mut report)
            && !cancel.load(Relaxed)
        {
            report(last);
        }
    }

    /// Does the work for a front end that waits for it, and gives only the last finding. It does
    /// not refine an analysis beyond the engine's time for a play.
    pub fn finish(&self, engine: &mut Engine, cancel: &AtomicBool) -> Option<Finding> {
        match self {
            Self::Analyze(at) => Self::Advise(at.clone()).finish(engine, cancel),
            _ => self.work(engine, cancel, &mut drop),
        }
    }

    /// Whether it may take long, so that it should not hold up an answer that somebody waits for.
    pub fn is_background(&self) -> bool {
        matches!(
            self,
            Self::Analyze(_) | Self::Review(_) | Self::FindMistakes(..)
        )
    }

    /// What the engine is doing, for a status line.
    pub fn doing(&self) -> &'static str {
        match self {
            Self::Play(..) => "The computer is thinking",
            Self::Advise(_) | Self::Analyze(_) => "Weighing the plays",
            Self::Review(_) | Self::Summarize(_) => "Reviewing",
            Self::MakePuzzle(..) => "Making a puzzle",
            Self::FindMistakes(..) => "Looking through your games",
            Self::CheckAnswer(..) => "Checking your play",
        }
    }

    fn work(
        &self,
        engine: &mut Engine,
        cancel: &AtomicBool,
        report: &mut dyn FnMut(Finding),
    ) -> Option<Finding> {
        Some(match self {
            Self::Play(position, Computer { level, seed, .. }, allowed) => {
                let choice = match allowed {
                    None => engine.choose(position, *level, *seed, cancel),
                    Some(time) => {
                        let limits = Limits::NONE.time(engine.effort().time.min(*time));
                        engine.search(position, *level, *seed, limits, |_| (), cancel)
                    }
                };
                Finding::Play(position.clone(), choice?.play)
            }
            Self::Advise(at) => insight(at, &engine.analysis(at, cancel)?, true),
            Self::Analyze(position) => {
                let limits = Limits::NONE.time(engine.effort().time.saturating_mul(REFINING_TIMES));
                let so_far = |analysis: &Analysis| report(insight(position, analysis, false));
                let last = engine.analyze(position, limits, so_far, cancel)?;
                insight(position, &last, true)
            }
            Self::Review(request) => {
                let judged = |done| report(Finding::Judged(done));
                let review = engine.review(request.clone(), judged, cancel)?;
                Finding::Review(Box::new(request.game.clone()), review)
            }
            Self::Summarize(request) => {
                let rules = request.game.rules();
                let nodes = SUMMARY_NODE_CELLS / (rules.rows() * rules.cols()) as u64;
                let effort = Effort::default().with_nodes(nodes);
                let mut engine = Engine::new(effort.with_memory(SUMMARY_TABLE_BYTES));
                Self::Review(request.clone()).work(&mut engine, cancel, &mut drop)?
            }
            Self::MakePuzzle(rules, request, seed) => {
                match engine.puzzle(*rules, *request, *seed, cancel) {
                    Err(PuzzleError::Cancelled) => return None,
                    made => Finding::Puzzle(*seed, Box::new(made)),
                }
            }
            Self::FindMistakes(game, player) => {
                let puzzles = engine.puzzles_from(game, *player, cancel)?;
                Finding::Mistakes(Box::new(game.clone()), *player, puzzles)
            }
            Self::CheckAnswer(puzzle, earlier, play) => {
                let verdict = engine.check_answer(puzzle, earlier, *play, cancel)?;
                let mut plays = earlier.iter().chain([play]);
                let after = plays.try_fold(puzzle.game.position().clone(), |at, &p| at.after(p));
                Finding::Verdict(after.ok()?, verdict)
            }
        })
    }
}

fn insight(position: &Position, analysis: &Analysis, is_final: bool) -> Finding {
    let insight = Insight {
        hint: analysis.hint(position),
        analysis: analysis.clone(),
        is_final,
    };
    Finding::Analysis(position.clone(), Box::new(insight))
}
