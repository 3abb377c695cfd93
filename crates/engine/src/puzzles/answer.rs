//! Grades an attempt at a puzzle, and shows why a wrong one fails.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gridwright_rules::{Play, Player, Position, Status};

use super::Puzzle;
use super::oracle::Oracle;
use crate::board::node_cost;
use crate::budget::Stopped;
use crate::coach::words;
use crate::{Engine, Value};

/// The nodes of 6×7 that are spent on finding out what a wrong play is worth.
const SEARCH_NODES: u64 = 400_000;
/// The nodes of 6×7 that the mate search may spend on whether a wrong play wins one play later.
const SLOWER_NODES: u64 = 2_000_000;
/// A refutation that is no forced line is cut to this many plays.
const SHOWN_PLAYS: usize = 3;
/// Every wrong defence loses within this many plays.
const LONGEST_LOSS: u32 = 20;

/// How good an answer to a puzzle was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Grade {
    /// It is right, and completes the puzzle.
    Solved,
    /// It is right so far.
    Right,
    /// It is proved to win, but not as quickly.
    Slower,
    /// It is not the solution, and is not known to win.
    Wrong,
}

/// What the engine makes of one play in a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Verdict {
    /// How good it was.
    pub grade: Grade,
    /// What follows the play: the longest defence to a right one, which the caller should make,
    /// the rest of a slower win, or the refutation of a wrong one.
    pub line: Vec<Play>,
    /// Full sentences that say so, to the player.
    pub comment: String,
}

/// One play in a puzzle.
struct Attempt<'a> {
    oracle: Oracle<'a>,
    position: Position,
    player: Player,
    play: Play,
    after: Position,
}

impl Engine {
    /// Grades the player's next play in a puzzle. `so_far` holds both sides' plays since the
    /// puzzle's position: right ones, and the replies that their verdicts gave.
    ///
    /// There is no verdict if a play is illegal, or `cancel` is set.
    pub fn check_answer(
        &mut self,
        puzzle: &Puzzle,
        so_far: &[Play],
        play: Play,
        cancel: &AtomicBool,
    ) -> Option<Verdict> {
        let mut position = puzzle.game.position().clone();
        let (player, mut left) = (position.next_player()?, puzzle.wins_in);
        for &earlier in so_far {
            if position.play(earlier).ok()?.player == player {
                left = left.map(|plays| plays.saturating_sub(1));
            }
        }
        let rules = position.rules();
        let mut attempt = Attempt {
            oracle: Oracle::new(rules, self.standard_solver(rules), u64::MAX / 2, cancel),
            after: position.after(play).ok()?,
            position,
            player,
            play,
        };
        let verdict = match left {
            Some(plays) => attempt.at_winning(plays),
            None => attempt.at_defending(*puzzle.solution.first()?),
        };
        verdict.ok().filter(|_| !cancel.load(Relaxed))
    }
}

impl Attempt<'_> {
    fn at_winning(&mut self, plays: u32) -> Result<Verdict, Stopped> {
        if !self.oracle.wins(&self.position, self.play, plays)? {
            return self.too_slow(plays);
        }
        let (mut end, mut line) = (self.after.clone(), Vec::new());
        while end.next_player() == Some(self.player.opponent()) {
            let reply = self.oracle.longest_defence(&end, plays - 1)?;
            end.play(reply).or(Err(Stopped))?;
            line.push(reply);
        }
        let (name, span) = (self.name(), words::span(&end, self.player));
        let (grade, comment) = match (end.next_player(), &line[..]) {
            (None, _) => (Grade::Solved, format!("{name} wins, with a line {span}.")),
            (_, []) => (Grade::Right, format!("{name} is right.")),
            (_, [reply, ..]) => {
                let (opponent, reply) = (self.player.opponent(), words::play(*reply));
                let comment = format!("{name} is right. {opponent} answers with {reply}.");
                (Grade::Right, comment)
            }
        };
        Ok(Verdict {
            grade,
            line,
            comment,
        })
    }

    fn at_defending(&mut self, solution: Play) -> Result<Verdict, Stopped> {
        if self.play == solution {
            return Ok(Verdict {
                grade: Grade::Solved,
                line: Vec::new(),
                comment: format!("{} holds. Every other play loses.", self.name()),
            });
        }
        let length = self
            .oracle
            .loss_length(&self.position, self.play, LONGEST_LOSS)?;
        let length = length.ok_or(Stopped)?;
        let line = self
            .oracle
            .line(&self.after, self.opponent_replies(), length)?;
        Ok(self.failure(Value::Loss(length), line, 0))
    }

    /// The verdict on a play that is proved not to win within so many.
    fn too_slow(&mut self, plays: u32) -> Result<Verdict, Stopped> {
        let cost = node_cost(self.position.rules());
        let (mut value, mut line) = match self.after.status() {
            Status::Won(_) => return Ok(self.failure(Value::Loss(0), Vec::new(), plays)),
            Status::Tie => return Ok(self.failure(Value::Tie, Vec::new(), plays)),
            Status::Next(_) => self.outlook(SEARCH_NODES / cost)?,
        };
        if !value.is_proved() {
            // The search may have picked a reply that does let the player win in time.
            if self.opponent_replies() && self.oracle.loses(&self.after, line[0], plays - 1)? {
                line = vec![self.oracle.longest_defence(&self.after, plays)?];
            }
            line.truncate(SHOWN_PLAYS);
        }
        // The search proves only that a win takes at most so long, and may miss one altogether.
        self.oracle.allow(SLOWER_NODES / cost);
        if matches!(value, Value::Win(_) | Value::Estimate(_))
            && let Ok(true) = self.oracle.wins(&self.position, self.play, plays + 1)
        {
            value = Value::Win(plays + 1);
            let exact = self
                .oracle
                .line(&self.after, !self.opponent_replies(), plays);
            line = exact.unwrap_or(line);
        }
        Ok(self.failure(value, line, plays))
    }

    /// The value of the play and the plays that follow it, from the solver or else the search.
    fn outlook(&mut self, nodes: u64) -> Result<(Value, Vec<Play>), Stopped> {
        let replies = self.opponent_replies();
        if let Some(value) = self.oracle.solve_play(&self.position, self.play) {
            let line = match value {
                Value::Win(plays) => self.oracle.line(&self.after, false, plays - 1)?,
                Value::Loss(plays) => self.oracle.line(&self.after, true, plays)?,
                _ => vec![self.oracle.longest_defence(&self.after, LONGEST_LOSS + 2)?],
            };
            return Ok((value, line));
        }
        let best = self.oracle.search(&self.after, nodes).ok_or(Stopped)?;
        Ok((best.value.one_play_earlier(!replies), best.line))
    }

    fn failure(&self, value: Value, line: Vec<Play>, plays: u32) -> Verdict {
        let (name, opponent) = (self.name(), self.player.opponent());
        let tie = self.position.rules().variant().tie_word();
        let reply = line.first().map(|&reply| words::play(reply));
        let comment = match (value, reply) {
            (Value::Win(slower), _) => format!(
                "{name} wins too, but more slowly: it {}, and another play {}.",
                words::wins_in(slower),
                words::wins_in(plays)
            ),
            (Value::Loss(0), _) => format!("{name} loses: it completes {opponent}'s line."),
            (Value::Loss(length), Some(reply)) => {
                let (wins, how) = (
                    words::wins_in(length),
                    if length > 1 { ", starting" } else { "" },
                );
                format!("{name} loses: {opponent} {wins}{how} with {reply}.")
            }
            (_, None) => format!("{name} ends the game in a {tie}."),
            (Value::Tie, Some(reply)) => {
                format!("{name} lets the win go: after {reply}, best play ends in a {tie}.")
            }
            (Value::Estimate(_), Some(reply)) => {
                format!("{name} lets {opponent} answer with {reply}, and the quick win is gone.")
            }
        };
        let grade = match value {
            Value::Win(_) => Grade::Slower,
            _ => Grade::Wrong,
        };
        Verdict {
            grade,
            line,
            comment,
        }
    }

    fn opponent_replies(&self) -> bool {
        self.after.next_player() != Some(self.player)
    }

    fn name(&self) -> String {
        words::capital(&words::play(self.play))
    }
}
