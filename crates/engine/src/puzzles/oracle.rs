//! The proofs behind puzzles: which plays win or lose, and exactly how soon.

use std::sync::atomic::AtomicBool;

use gridwright_rules::{Disc, Play, Position, Rules};

use crate::budget::{Budget, Stopped};
use crate::evaluation::Evaluator;
use crate::exact::Exact;
use crate::prover::Prover;
use crate::search::Focus;
use crate::threats::ways_to_win;
use crate::{Choice, Limits, Value, levels, random};

/// Up to this many plays the mate search is quicker than the solver.
const SHORT: u32 = 4;

/// Answers exact questions under one set of rules. They fail only when the budget runs out.
pub struct Oracle<'a> {
    exact: Option<&'a Exact>,
    prover: Prover<'a>,
    evaluator: Evaluator,
    /// The nodes of the main search and the solver. Only exact answers and fresh tables are used,
    /// so the count is the same on every machine.
    searched: u64,
}

/// What one question to the solver counts as, in nodes. Its true count depends on its table.
const SOLVER_NODES: u64 = 2_000;

impl<'a> Oracle<'a> {
    /// `exact` must be able to solve every position, and `nodes` bounds the mate search.
    pub fn new(rules: Rules, exact: Option<&'a Exact>, nodes: u64, cancel: &'a AtomicBool) -> Self {
        Self {
            exact,
            prover: Prover::new(Budget::new(Limits::NONE.nodes(nodes), cancel)),
            evaluator: Evaluator::new(rules),
            searched: 0,
        }
    }

    /// All the nodes that it has spent.
    pub fn nodes(&self) -> u64 {
        self.prover.nodes + self.searched
    }

    /// Gives the mate search so many nodes from now on.
    pub fn allow(&mut self, nodes: u64) {
        self.prover.budget.nodes = self.prover.nodes + nodes;
    }

    /// The exact value of a position, if the solver is at hand.
    pub fn solve(&mut self, position: &Position) -> Option<Value> {
        self.searched += SOLVER_NODES;
        self.exact?.value(position, self.prover.budget.stop)
    }

    /// The exact value of a play, if the solver is at hand.
    pub fn solve_play(&mut self, position: &Position, play: Play) -> Option<Value> {
        self.exact?
            .value_of(position, play, self.prover.budget.stop)
    }

    /// What the main search makes of a position within so many nodes, unless the game is over.
    pub fn search(&mut self, position: &Position, nodes: u64) -> Option<Choice> {
        let budget = Budget::new(Limits::NONE.nodes(nodes), self.prover.budget.stop);
        let rng = &mut random::for_position(position, 0);
        let best = levels::search_alone(position, &self.evaluator, Focus::Best, budget, rng)?.best;
        self.searched += best.nodes;
        Some(best)
    }

    /// Whether a play wins within so many of the player's plays.
    pub fn wins(&mut self, position: &Position, play: Play, plays: u32) -> Result<bool, Stopped> {
        if self.exact.is_none() || plays <= SHORT {
            return self.prover.wins(position, play, plays);
        }
        let value = self.solve_play(position, play).ok_or(Stopped)?;
        Ok(matches!(value, Value::Win(exact) if exact <= plays))
    }

    /// Whether a play loses within so many of the opponent's plays.
    pub fn loses(&mut self, position: &Position, play: Play, plays: u32) -> Result<bool, Stopped> {
        if self.exact.is_none() || plays <= SHORT {
            return self.prover.loses(position, play, plays);
        }
        let value = self.solve_play(position, play).ok_or(Stopped)?;
        Ok(matches!(value, Value::Loss(exact) if exact <= plays))
    }

    /// In how many of the opponent's plays a play loses, if that is no more than `most`.
    pub fn loss_length(
        &mut self,
        position: &Position,
        play: Play,
        most: u32,
    ) -> Result<Option<u32>, Stopped> {
        for plays in 0..=most {
            if self.loses(position, play, plays)? {
                return Ok(Some(plays));
            }
        }
        Ok(None)
    }

    /// The length of the quickest win, if that is no more than `most`, and a play that starts it.
    pub fn quickest_win(
        &mut self,
        position: &Position,
        most: u32,
    ) -> Result<Option<(u32, Play)>, Stopped> {
        let candidates = natural_order(position);
        for plays in 1..=most {
            for &play in &candidates {
                if self.wins(position, play, plays)? {
                    return Ok(Some((plays, play)));
                }
            }
        }
        Ok(None)
    }

    /// Whether another play than this one wins within so many plays too.
    pub fn has_other_win(
        &mut self,
        position: &Position,
        play: Play,
        plays: u32,
    ) -> Result<bool, Stopped> {
        for other in position.legal_plays() {
            if other != play && self.wins(position, other, plays)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The play that holds out longest, in a position that is lost within `most` plays.
    pub fn longest_defence(&mut self, position: &Position, most: u32) -> Result<Play, Stopped> {
        let candidates = natural_order(position);
        for plays in (0..most).rev() {
            for &play in &candidates {
                if !self.loses(position, play, plays)? {
                    return Ok(play);
                }
            }
        }
        candidates.first().copied().ok_or(Stopped)
    }

    /// Best play to the end of the game, from a position in which `winner_moves` or the loser
    /// does, and the winner needs no more than `most` plays.
    pub fn line(
        &mut self,
        position: &Position,
        winner_moves: bool,
        mut most: u32,
    ) -> Result<Vec<Play>, Stopped> {
        let (mut position, mut line) = (position.clone(), Vec::new());
        let first = position.next_player();
        while position.next_player().is_some() {
            let play = if (position.next_player() == first) == winner_moves {
                let (plays, play) = self.quickest_win(&position, most)?.ok_or(Stopped)?;
                most = plays - 1;
                play
            } else {
                self.longest_defence(&position, most)?
            };
            position.play(play).or(Err(Stopped))?;
            line.push(play);
        }
        Ok(line)
    }
}

/// The legal plays as a person would try them: ordinary discs first, and among those a block and
/// then the most central. So a special disc is in a solution only where it is needed.
fn natural_order(position: &Position) -> Vec<Play> {
    let opponent = position.next_player().map(|player| player.opponent());
    let threats = opponent.map_or_else(Vec::new, |opponent| ways_to_win(position, opponent));
    let mut plays = position.legal_plays();
    plays.sort_by_key(|play| {
        let blocks = threats.iter().any(|threat| threat.column == play.column);
        let off_centre = (2 * play.column.index() + 1).abs_diff(position.rules().cols());
        (play.disc != Disc::Ordinary, !blocks, off_centre)
    });
    plays
}
