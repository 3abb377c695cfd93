//! The puzzle on the grid, and how far the player has got with it.

use std::collections::VecDeque;

use anyhow::{Context, Result};
use gridwright_engine::{Grade, Puzzle, Verdict};
use gridwright_rules::{Game, Play};

use super::source::Found;
use super::words;
use crate::controller::{Event, Played};

/// Where a puzzle stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// The player is to play.
    Solving,
    /// The engine is judging the player's play.
    Checking,
    Solved,
    /// The play wins, but not as quickly as another.
    Slower,
    Failed,
    /// The player gave up.
    Shown,
}

pub(super) struct Current {
    pub puzzle: Puzzle,
    /// The play that was made instead, if the puzzle is from a real game.
    pub instead: Option<Play>,
    /// Both sides' right plays so far.
    pub right: Vec<Play>,
    /// What is on the grid: those plays, and then perhaps an answer and its refutation.
    pub game: Game,
    pub stage: Stage,
    /// The plays of a refutation or of the solution that are still to be shown.
    pub to_show: VecDeque<Play>,
    /// What there is to say of the last play or hint.
    pub verdict: String,
    pub has_hint: bool,
    /// The column that a hint has given away, as a play of an ordinary disc.
    pub hinted: Option<Play>,
    /// What the first try did to the rating, once it has been made. Later ones are practice.
    pub scored: Option<String>,
}

impl Current {
    pub fn new((puzzle, instead): Found) -> Self {
        Self {
            game: puzzle.game.clone(),
            puzzle,
            instead,
            right: Vec::new(),
            stage: Stage::Solving,
            to_show: VecDeque::new(),
            verdict: String::new(),
            has_hint: false,
            hinted: None,
            scored: None,
        }
    }

    pub fn is_over(&self) -> bool {
        !matches!(self.stage, Stage::Solving | Stage::Checking)
    }

    pub fn answer(&mut self, play: Play) -> Result<Event> {
        let played = Played::make(&mut self.game, play)?;
        (self.stage, self.hinted, self.verdict) = (Stage::Checking, None, String::new());
        Ok(Event::Played(played))
    }

    /// Makes the next play that is to be shown.
    pub fn step(&mut self) -> Result<Event> {
        let play = self.to_show.pop_front();
        let play = play.context("there is no further play to show")?;
        Ok(Event::Played(Played::make(&mut self.game, play)?))
    }

    /// Goes back to the start, or to the last position in which the player was still right.
    pub fn go_back(&mut self, to_start: bool) {
        if to_start {
            self.right.clear();
        }
        let keep = self.puzzle.game.turns().len() + self.right.len();
        self.game.rewind(keep);
        (self.stage, self.hinted, self.verdict) = (Stage::Solving, None, String::new());
        self.to_show.clear();
    }

    pub fn show_solution(&mut self) {
        self.go_back(true);
        self.to_show = self.puzzle.solution.iter().copied().collect();
        (self.stage, self.verdict) = (Stage::Shown, words::solution(&self.puzzle));
    }

    /// Acts on the verdict on the last play, and gives the plays that the computer makes at once:
    /// its defence, or the start of a refutation, so that a wrong answer is seen to fail.
    pub fn judge(&mut self, verdict: Verdict) -> Vec<Event> {
        let mut at_once = 0;
        (self.stage, self.verdict) = match verdict.grade {
            Grade::Solved => {
                let lesson = words::lesson(&self.puzzle).unwrap_or_default();
                let said = format!("Solved! {} {lesson}", verdict.comment);
                (Stage::Solved, said.trim_end().to_owned())
            }
            Grade::Right => {
                let answer = self.game.turns().last().map(|turn| turn.play);
                self.right.extend(answer.iter().chain(&verdict.line));
                at_once = verdict.line.len();
                (Stage::Solving, verdict.comment)
            }
            Grade::Slower => (Stage::Slower, verdict.comment),
            _ => {
                at_once = 1;
                (Stage::Failed, verdict.comment)
            }
        };
        self.to_show = verdict.line.into();
        (0..at_once).filter_map(|_| self.step().ok()).collect()
    }

    /// Explains the idea first, and after that gives the column.
    pub fn hint(&mut self) {
        let is_first = !std::mem::replace(&mut self.has_hint, true) && self.right.is_empty();
        let rest = self.puzzle.solution.strip_prefix(&self.right[..]);
        let lesson = words::lesson(&self.puzzle).filter(|_| is_first);
        self.verdict = match (lesson, rest.and_then(<[Play]>::first)) {
            (Some(lesson), _) => format!("{lesson} Another hint gives the column."),
            (None, Some(play)) => {
                self.hinted = Some(Play::ordinary(play.column));
                format!("Look at column {}.", play.column)
            }
            (None, None) => "You are winning in your own way, for which there is no hint.".into(),
        };
    }
}
