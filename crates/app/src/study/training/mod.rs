//! A training session: one puzzle after another, near the player's puzzle rating.

mod source;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use anyhow::{Context, Result, bail, ensure};
use gridwright_engine::{Grade, Puzzle, Verdict};
use gridwright_rules::{Column, Game, Play, Player, Rules};
use serde::Serialize;

use self::source::Source;
use super::{Attempt, PuzzleSeries, Rating, wire, words};
use crate::games::Played;
use crate::games::words::named_play;
use crate::notation;
use crate::task::{Finding, Task};

/// What a player can ask of a training session.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrainingCommand {
    /// Answers with a play.
    Play(Play),
    /// Explains the puzzle's idea, and the second time gives the column. The puzzle is then not rated.
    Hint,
    /// Gives up, and goes back to the start to show the solution.
    Solution,
    /// Makes the next play of the refutation or the solution that is on show.
    Step,
    /// Takes back a wrong answer, or starts a finished puzzle again.
    Retry,
    /// Goes on to another puzzle.
    Next,
}

/// Where a training session stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// The engine is looking for a puzzle.
    Making,
    /// The player is to play.
    Solving,
    /// The engine is judging the player's play.
    Checking,
    /// The puzzle is solved.
    Solved,
    /// The play wins, but not as quickly as another.
    Slower,
    /// The play is wrong.
    Failed,
    /// The player gave up.
    Shown,
    /// There are no more puzzles.
    Exhausted,
}

impl Stage {
    /// How the puzzle ended, in a few words, once it takes no more answers.
    pub fn ending(self) -> Option<&'static str> {
        match self {
            Self::Solved => Some("Solved"),
            Self::Slower => Some("A slower win"),
            Self::Failed => Some("Not this one"),
            Self::Shown => Some("Solution"),
            Self::Making | Self::Solving | Self::Checking | Self::Exhausted => None,
        }
    }
}

/// A training session at one moment.
#[derive(Clone, Debug, Serialize)]
pub struct TrainingView {
    /// Where it stands.
    pub stage: Stage,
    /// The puzzle's number in this session, from 1.
    pub number: usize,
    /// The side that the player has.
    #[serde(serialize_with = "wire::optional_player")]
    pub side: Option<Player>,
    /// What is asked, or why there is no puzzle.
    pub prompt: String,
    /// What there is to say of the last play or hint.
    pub verdict: String,
    /// The puzzle rating, and how the session has gone.
    pub summary: String,
    /// Whether [`TrainingCommand::Step`] has a play to show.
    pub can_step: bool,
    /// The column that a hint has given away.
    #[serde(serialize_with = "wire::optional_column")]
    pub hint: Option<Column>,
    /// The puzzle's themes, once it is solved or shown.
    pub themes: Vec<String>,
}

/// The puzzle on the grid.
#[derive(Clone, Debug)]
struct Current {
    puzzle: Puzzle,
    /// The play that was made instead, if the puzzle is from a real game.
    instead: Option<Play>,
    /// Both sides' right plays so far.
    right: Vec<Play>,
    /// What is on the grid: those plays, and then perhaps an answer and its refutation.
    game: Game,
    stage: Stage,
    /// The plays that are still to be shown.
    to_show: VecDeque<Play>,
    verdict: String,
    /// How many hints the player has taken.
    hints: usize,
    hinted_column: Option<Column>,
    /// Only the first try counts. This is how far it moved the rating, once it has been made.
    gain: Option<i32>,
}

/// Puzzles, and the puzzle rating that follows from the player's first try at each.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// use gridwright_app::study::{Rating, Stage, Training};
/// use gridwright_engine::{Effort, Engine};
/// use gridwright_rules::{Rules, Variant};
///
/// let rules = Rules::standard(Variant::Connect4);
/// let mut training = Training::new(rules, Rating::first_at_puzzles(), 7);
/// let (mut engine, never) = (Engine::new(Effort::default()), AtomicBool::new(false));
/// while let Some(task) = training.task() {
///     task.run(&mut engine, &never, |finding| drop(training.accept(finding)));
/// }
/// assert_eq!(training.view().stage, Stage::Solving);
/// ```
#[derive(Clone, Debug)]
pub struct Training {
    source: Source,
    rating: Rating,
    current: Option<Current>,
    unrecorded: Option<Attempt>,
    set: usize,
    tried: usize,
    solved: usize,
}

impl Training {
    /// New puzzles for a player of this puzzle rating. The seed decides which.
    pub fn new(rules: Rules, rating: Rating, seed: u64) -> Self {
        Self::drawing_on(Source::series(PuzzleSeries::new(rules, seed)), rating)
    }

    /// The wins and defences that a player missed in these games, on these sides. The player has
    /// seen how each went on, so they are not rated.
    pub fn from_mistakes(games: Vec<(Game, Player)>, rating: Rating) -> Self {
        Self::drawing_on(Source::mistakes(games), rating)
    }

    fn drawing_on(source: Source, rating: Rating) -> Self {
        Self {
            source,
            rating,
            current: None,
            unrecorded: None,
            set: 0,
            tried: 0,
            solved: 0,
        }
    }

    /// Leaves out the puzzles that these tries solved.
    #[must_use]
    pub fn without_solved(mut self, attempts: &[Attempt]) -> Self {
        let solved = attempts.iter().filter(|attempt| attempt.score >= 1.0);
        self.source.pass_over(solved.map(|a| a.position.clone()));
        self
    }

    /// Starts at the puzzle that a [`Finding::Puzzle`] of an earlier session had this seed for.
    #[must_use]
    pub fn resuming_at(mut self, seed: u64) -> Self {
        self.source.resume_at(seed);
        self
    }

    /// What is on the grid, once there is a puzzle.
    pub fn game(&self) -> Option<&Game> {
        self.current.as_ref().map(|current| &current.game)
    }

    /// The puzzle, once there is one.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.current.as_ref().map(|current| &current.puzzle)
    }

    /// The player's first try at the puzzle, once, for the history.
    pub fn take_attempt(&mut self) -> Option<Attempt> {
        self.unrecorded.take()
    }

    /// Carries out a command, and gives the play if it made one. A refused command changes
    /// nothing, and its error names the cause.
    pub fn apply(&mut self, command: TrainingCommand) -> Result<Option<Played>> {
        let current = self.current.as_mut().context("there is no puzzle yet")?;
        match (command, current.stage) {
            (TrainingCommand::Retry, Stage::Checking) => current.go_back(false),
            (_, Stage::Checking) => bail!("your play is still being checked"),
            (TrainingCommand::Next, _) => self.set_next(),
            (TrainingCommand::Play(play), Stage::Solving) => {
                let played = current.play(play, false)?;
                (current.stage, current.hinted_column) = (Stage::Checking, None);
                current.verdict.clear();
                return Ok(Some(played));
            }
            (TrainingCommand::Hint, Stage::Solving) => current.hint(),
            (TrainingCommand::Play(_) | TrainingCommand::Hint, _) => {
                bail!("this puzzle is over: retry it, or go on to the next")
            }
            (TrainingCommand::Step, _) => {
                let play = current.to_show.pop_front();
                let play = play.context("there is no further play to show")?;
                return current.play(play, false).map(Some);
            }
            (TrainingCommand::Retry, stage) => {
                let is_fresh = stage == Stage::Solving && current.right.is_empty();
                ensure!(!is_fresh, "there is no answer to take back");
                current.go_back(!matches!(stage, Stage::Failed | Stage::Slower));
            }
            (TrainingCommand::Solution, _) => {
                current.go_back(true);
                current.to_show = current.puzzle.solution.iter().copied().collect();
                (current.stage, current.verdict) = (Stage::Shown, words::solution(&current.puzzle));
                self.count(0.0);
            }
        }
        Ok(None)
    }

    /// What the engine should be working on now, if anything.
    pub fn task(&self) -> Option<Task> {
        let Some(current) = &self.current else {
            return self.source.task(self.rating).ok();
        };
        let answer = current.game.turns().last()?.play;
        let (puzzle, right) = (current.puzzle.clone(), current.right.clone());
        (current.stage == Stage::Checking).then(|| Task::CheckAnswer(puzzle.into(), right, answer))
    }

    /// Takes in what the engine found, and gives the computer's defence if it made one.
    pub fn accept(&mut self, finding: Finding) -> Vec<Played> {
        match (finding, &mut self.current) {
            (Finding::Verdict(position, verdict), Some(current))
                if current.stage == Stage::Checking && position == *current.game.position() =>
            {
                let defence = current.judge(verdict);
                match current.stage {
                    Stage::Solved => self.count(1.0),
                    Stage::Slower => self.count(0.5),
                    Stage::Failed => self.count(0.0),
                    _ => {}
                }
                return defence;
            }
            (finding, None) => {
                self.source.accept(finding, self.rating);
                self.set_next();
            }
            _ => {}
        }
        Vec::new()
    }

    /// All that there is to draw, apart from the position of [`Training::game`].
    pub fn view(&self) -> TrainingView {
        let current = self.current.as_ref();
        let (stage, prompt) = match (current, self.source.task(self.rating)) {
            (Some(current), _) => (current.stage, current.prompt()),
            (None, Ok(task)) => (Stage::Making, task.doing().to_owned()),
            (None, Err(reason)) => (Stage::Exhausted, reason),
        };
        let told = current.filter(|_| matches!(stage, Stage::Solved | Stage::Shown));
        TrainingView {
            stage,
            number: self.set,
            side: current.and_then(|c| c.puzzle.game.position().next_player()),
            prompt,
            verdict: current.map(|c| c.verdict.clone()).unwrap_or_default(),
            summary: self.summary(),
            can_step: current.is_some_and(|c| !c.to_show.is_empty()),
            hint: current.and_then(|c| c.hinted_column),
            themes: told.map(|c| words::themes(&c.puzzle)).unwrap_or_default(),
        }
    }

    fn summary(&self) -> String {
        let change = match self.current.as_ref().map(|c| (c.gain, c.hints)) {
            None | Some((None, _)) => String::new(),
            Some((Some(0), 1..)) => " (a puzzle with a hint is not rated)".to_owned(),
            Some((Some(gain), _)) => format!(" ({gain:+})"),
        };
        let rating = format!("Your puzzle rating is {}{change}.", self.rating.in_words());
        let tally = format!("Solved {} of {}.", self.solved, self.tried);
        match (self.source.is_own_games(), self.tried) {
            (true, 0) => "Puzzles from your own games are not rated.".to_owned(),
            (true, _) => tally,
            (false, 0) => rating,
            (false, _) => format!("{rating} {tally}"),
        }
    }

    fn set_next(&mut self) {
        self.current = self.source.take().map(Current::new);
        self.set += usize::from(self.current.is_some());
    }

    /// Scores the player's first try at the puzzle. Later ones are practice.
    fn count(&mut self, score: f64) {
        let Some(current) = self.current.as_mut().filter(|c| c.gain.is_none()) else {
            return;
        };
        let is_rated = current.hints == 0 && !self.source.is_own_games();
        let attempt = Attempt {
            variant: current.game.rules().variant(),
            position: notation::board(current.puzzle.game.position()),
            rating: is_rated.then_some(current.puzzle.rating),
            score,
        };
        let after = attempt.applied_to(self.rating);
        current.gain = Some(after.points() - self.rating.points());
        (self.rating, self.unrecorded) = (after, Some(attempt));
        self.tried += 1;
        self.solved += usize::from(score >= 1.0);
    }
}

impl Current {
    fn new((puzzle, instead): (Puzzle, Option<Play>)) -> Self {
        Self {
            game: puzzle.game.clone(),
            puzzle,
            instead,
            right: Vec::new(),
            stage: Stage::Solving,
            to_show: VecDeque::new(),
            verdict: String::new(),
            hints: 0,
            hinted_column: None,
            gain: None,
        }
    }

    fn prompt(&self) -> String {
        let (goal, variant) = (words::goal(&self.puzzle), self.game.rules().variant());
        match self.instead {
            Some(play) => format!(
                "{goal} In the game you played {}.",
                named_play(variant, play)
            ),
            None => goal,
        }
    }

    fn play(&mut self, play: Play, by_computer: bool) -> Result<Played> {
        let before = self.game.position().clone();
        let turn = self.game.play(play)?.clone();
        Ok(Played::new(
            &before,
            turn,
            self.game.position(),
            by_computer,
        ))
    }

    /// Goes back to the start, or to the last position in which the player was still right.
    fn go_back(&mut self, to_start: bool) {
        if to_start {
            self.right.clear();
        }
        self.game
            .rewind(self.puzzle.game.turns().len() + self.right.len());
        (self.stage, self.hinted_column) = (Stage::Solving, None);
        self.to_show.clear();
        self.verdict.clear();
    }

    /// Acts on the verdict on the last play, and gives the defence that it made.
    fn judge(&mut self, verdict: Verdict) -> Vec<Played> {
        self.verdict = verdict.comment;
        self.stage = match verdict.grade {
            Grade::Solved => Stage::Solved,
            Grade::Right => Stage::Solving,
            Grade::Slower => Stage::Slower,
            _ => Stage::Failed,
        };
        if self.stage == Stage::Solved {
            let lesson = words::lesson(&self.puzzle).unwrap_or_default();
            self.verdict = format!("Solved! {} {lesson}", self.verdict)
                .trim_end()
                .to_owned();
        }
        if self.stage != Stage::Solving {
            self.to_show = verdict.line.into();
            return Vec::new();
        }
        self.right
            .extend(self.game.turns().last().map(|turn| turn.play));
        self.right.extend(&verdict.line);
        let defence = verdict.line.into_iter();
        defence
            .filter_map(|play| self.play(play, true).ok())
            .collect()
    }

    /// Explains the idea first, and after that gives the column.
    fn hint(&mut self) {
        let is_first = self.hints == 0 && self.right.is_empty();
        let rest = self.puzzle.solution.strip_prefix(&self.right[..]);
        let lesson = words::lesson(&self.puzzle).filter(|_| is_first);
        self.hints += 1;
        self.verdict = match (lesson, rest.and_then(<[Play]>::first)) {
            (Some(lesson), _) => format!("{lesson} Another hint gives the column."),
            (None, Some(play)) => {
                self.hinted_column = Some(play.column);
                format!("Look at column {}.", play.column)
            }
            (None, None) => "You are winning in your own way, for which there is no hint.".into(),
        };
    }
}
