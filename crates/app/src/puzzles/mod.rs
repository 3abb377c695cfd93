//! One puzzle after another, near the player's puzzle rating.

mod current;
mod series;
mod source;
mod view;
pub mod words;

use anyhow::{Context, Result, bail, ensure};
use gridwright_engine::Theme;
use gridwright_rules::{Game, Rules, Save, Specials, Variant};
use jiff::{Timestamp, Unit};

use self::current::{Current, Stage};
pub use self::series::PuzzleSeries;
use self::source::Source;
use crate::coach::{Exercise, Lesson};
use crate::command::Command;
use crate::controller::{Controller, Event, Reply, Then, not_here};
use crate::history::{Attempt, History};
use crate::notation;
use crate::rating::Rating;
use crate::target::{PuzzleSet, Target};
use crate::task::{Finding, Task};
use crate::view::{Tone, View};

/// New puzzles under these rules, which follow from the seed and the player's rating. With
/// `mistakes` they are the wins and defences that the player missed in their finished games.
pub fn target(rules: Rules, mistakes: bool, seed: u64) -> Target {
    Target::Puzzles(PuzzleSet {
        mistakes,
        seed: PuzzleSeries::new(rules, seed).seed,
        ..PuzzleSet::new(Save::new(Game::new(rules), None))
    })
}

/// New puzzles on a theme. If it cannot occur under these rules, they do not open.
pub fn on_theme(rules: Rules, theme: Theme, seed: u64) -> Target {
    Target::Puzzles(PuzzleSet {
        seed: PuzzleSeries::new(rules, seed).seed,
        theme: Some(theme),
        ..PuzzleSet::new(Save::new(Game::new(rules), None))
    })
}

/// Puzzles on the theme of a lesson or a weakness, without special discs if those rule it out.
pub fn practice(variant: Variant, theme: Theme, seed: u64) -> Target {
    let standard = Rules::standard(variant);
    let plain = standard.with_specials(Specials::NONE).ok();
    let rules = plain.filter(|_| !theme.can_occur(standard));
    on_theme(rules.unwrap_or(standard), theme, seed)
}

/// Puzzles, and the puzzle rating that follows from the player's first try at each.
///
/// A try counts only if the log has nothing on that puzzle, and a hint is logged at once. So no
/// restart and no second window makes a puzzle count again.
pub struct PuzzleController {
    history: History,
    /// The puzzles, with the seed and the rating that give the one on the grid.
    set: PuzzleSet,
    source: Source,
    rating: Rating,
    current: Option<Current>,
    /// The number of the puzzle in this session, from 1.
    number: usize,
    tries: Vec<Tone>,
    /// The tries that could not be logged yet, and why.
    unrecorded: Vec<Attempt>,
    failure: Option<String>,
}

impl PuzzleController {
    /// Starts a session, unless there are no games to draw mistakes from.
    pub fn open(history: &History, set: PuzzleSet) -> Result<Self> {
        let attempts = history.attempts();
        Ok(Self {
            history: history.clone(),
            source: Source::new(history, &set, &attempts)?,
            rating: Attempt::rating_after(&attempts, set.save.game.rules().variant()),
            current: Exercise::of(&set).map(|task| Current::new((task.puzzle(), None))),
            set,
            number: 0,
            tries: Vec::new(),
            unrecorded: Vec::new(),
            failure: None,
        })
    }

    fn wanted_rating(&self) -> i32 {
        self.set.rating.unwrap_or(self.rating.points())
    }

    fn set_next(&mut self) {
        self.current = self.source.ready.pop_front().map(Current::new);
        self.number += usize::from(self.current.is_some());
    }

    /// Scores the player's first try at the puzzle, or with no score notes that they took a hint.
    fn count(&mut self, score: Option<f64>, now: Timestamp) {
        // A lesson's task is done whenever it is solved, and no other try at it counts.
        let is_lesson = self.set.task.is_some();
        let counts = |c: &&mut Current| c.scored.is_none() && (!is_lesson || score == Some(1.0));
        let Some(current) = self.current.as_mut().filter(counts) else {
            return;
        };
        let puzzle = &current.puzzle;
        let (variant, position) = (puzzle.game.rules().variant(), puzzle.game.position());
        let position = notation::board(position);
        let is_same = |other: &Attempt| other.variant == variant && other.position == position;
        let is_known = self.history.attempts().iter().any(is_same);
        let is_rated = !(is_known || current.has_hint || self.set.mistakes || is_lesson);
        let attempt = Attempt {
            date: now.round(Unit::Second).unwrap_or(now),
            variant,
            position,
            rating: is_rated.then_some(puzzle.rating),
            score: score.unwrap_or(0.0),
        };
        if let Some(score) = score {
            let before = self.rating.points();
            self.rating = attempt.applied_to(self.rating);
            current.scored = Some(match is_rated {
                true => format!("{:+}", self.rating.points() - before),
                false if current.has_hint => "a puzzle with a hint is not rated".to_owned(),
                false => "a puzzle that you have seen before is not rated".to_owned(),
            });
            self.tries.push(match score {
                1.0.. => Tone::Good,
                0.5.. => Tone::Plain,
                _ => Tone::Bad,
            });
        }
        if score.is_some() || !is_known {
            self.unrecorded.push(attempt);
        }
        self.record();
    }

    fn record(&mut self) {
        self.failure = None;
        while let Some(attempt) = self.unrecorded.first() {
            match self.history.record(attempt) {
                Ok(()) => drop(self.unrecorded.remove(0)),
                Err(cause) => return self.failure = Some(format!("{cause:#}")),
            }
        }
    }
}

impl Controller for PuzzleController {
    fn apply(&mut self, command: Command, now: Timestamp) -> Result<Reply> {
        self.record();
        let current = match command {
            Command::Refresh | Command::Close => return Ok(Reply::default()),
            Command::Leave => return Ok(Then::Leave.into()),
            _ => self.current.as_mut().context("there is no puzzle")?,
        };
        match (command, current.stage) {
            (Command::Retry | Command::Undo, Stage::Checking) => current.go_back(false),
            (_, Stage::Checking) => bail!("your play is still being checked"),
            (Command::Play { play }, Stage::Solving) => return Ok(current.answer(play)?.into()),
            (Command::Hint, Stage::Solving) => {
                current.hint();
                let hinted = current.hinted.map(Event::Hinted);
                self.count(None, now);
                return Ok(hinted.map(Reply::from).unwrap_or_default());
            }
            (Command::Play { .. } | Command::Hint, _) => {
                bail!("this puzzle is over: retry it, or go on to the next")
            }
            (Command::Forward, _) => return Ok(current.step()?.into()),
            (Command::Retry | Command::Undo, stage) => {
                let is_fresh = stage == Stage::Solving && current.right.is_empty();
                ensure!(!is_fresh, "there is no answer to take back");
                current.go_back(!matches!(stage, Stage::Failed | Stage::Slower));
            }
            (Command::Solution, _) => {
                current.show_solution();
                self.count(Some(0.0), now);
            }
            (Command::Next, _) if self.set.task.is_some() => {
                let next = Exercise::of(&self.set).and_then(Exercise::next);
                let next = next.context("this is the last task of the course")?;
                (self.set, *current) = (next.set(), Current::new((next.puzzle(), None)));
            }
            (Command::Practise, _) if self.set.task.is_some() => {
                let (variant, seed) = (current.game.rules().variant(), now.as_second() as u64);
                let theme = current.puzzle.themes[0];
                return Ok(Reply::open(practice(variant, theme, seed)));
            }
            (Command::Lesson, _) if self.set.task.is_some() => return Err(not_here()),
            // The lesson's name, or the analysis board, would give the answer away.
            (Command::Lesson | Command::Analyze, Stage::Solving) => {
                bail!("answer first, or ask for the solution")
            }
            (Command::Lesson, _) => {
                let variant = current.game.rules().variant();
                let theme = current.puzzle.themes.first();
                let lesson = Lesson::on(variant, *theme.context("this puzzle has no theme")?)?;
                return Ok(Reply::open(
                    lesson.target(variant, &self.history.attempts()),
                ));
            }
            (Command::Next, _) => {
                (self.set.seed, self.set.rating) = (self.source.series.seed, None);
                self.set_next();
            }
            (Command::Analyze, _) => {
                return Ok(Reply::open(Target::analysis(current.game.clone())));
            }
            _ => return Err(not_here()),
        }
        Ok(Reply::default())
    }

    fn view(&self, _now: Timestamp) -> View {
        view::of(self)
    }

    fn task(&self) -> Option<Task> {
        let Some(current) = &self.current else {
            return self.source.task(self.wanted_rating()).ok();
        };
        let answer = current.game.turns().last()?.play;
        let check =
            || Task::CheckAnswer(current.puzzle.clone().into(), current.right.clone(), answer);
        (current.stage == Stage::Checking).then(check)
    }

    fn accept(&mut self, finding: Finding, now: Timestamp) -> Reply {
        let mut reply = Reply::default();
        match (finding, &mut self.current) {
            (Finding::Verdict(position, verdict), Some(current))
                if current.stage == Stage::Checking && position == *current.game.position() =>
            {
                reply.events = current.judge(verdict);
                match current.stage {
                    Stage::Solved => self.count(Some(1.0), now),
                    Stage::Slower => self.count(Some(0.5), now),
                    Stage::Failed => self.count(Some(0.0), now),
                    _ => {}
                }
            }
            (finding, None) => {
                let rating = self.wanted_rating();
                (self.set.seed, self.set.rating) = (self.source.series.seed, Some(rating));
                self.source.accept(finding, rating);
                self.set_next();
            }
            _ => {}
        }
        reply
    }

    fn target(&self) -> Target {
        Target::Puzzles(self.set.clone())
    }
}
