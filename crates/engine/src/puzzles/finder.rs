//! Decides whether one position is a puzzle.

use std::sync::atomic::AtomicBool;

use gridwright_rules::{Disc, Game, Play, Player, Position, Rules, Specials};

use super::oracle::Oracle;
use super::{Puzzle, themes};
use crate::board::node_cost;
use crate::budget::Stopped;
use crate::{Engine, Value};

/// The longest win with the solver, and with the mate search with and without special discs.
const LONGEST_SOLVED: u32 = 20;
const LONGEST_PLAIN: u32 = 8;
const LONGEST_SPECIAL: u32 = 6;
/// The longest combination that is chosen for a rating, or looked for in a player's own game.
const LONGEST_CHOSEN_SOLVED: u32 = 9;
pub const LONGEST_CHOSEN: u32 = 4;

/// The most nodes of 6×7 for the proof of one position, and for showing that a defence holds.
const PROOF_NODES: u64 = 1_500_000;
const HOLD_NODES: u64 = 30_000;
/// A first look at a defence. Only an ending, or a position that looks won, can be proved to hold.
const SHALLOW_NODES: u64 = 1_500;
const ENDING_DISCS: usize = 7;
const LOOKS_WON: i32 = 250;
/// A long win is tried only where the player's own choices multiply to no more than this.
const MOST_VARIATIONS: u64 = 900_000;

/// Finds the puzzles in positions under one set of rules.
pub struct Finder<'a> {
    rules: Rules,
    oracle: Oracle<'a>,
    pub has_solver: bool,
    /// The nodes of the games that were played for it.
    pub played: u64,
}

impl<'a> Finder<'a> {
    pub fn new(engine: &'a mut Engine, rules: Rules, cancel: &'a AtomicBool) -> Self {
        let exact = engine.standard_solver(rules);
        Self {
            rules,
            oracle: Oracle::new(rules, exact, PROOF_NODES, cancel),
            has_solver: exact.is_some(),
            played: 0,
        }
    }

    /// The longest win that it can prove.
    pub fn longest(&self) -> u32 {
        match self.rules.specials() {
            _ if self.has_solver => LONGEST_SOLVED,
            Specials::NONE => LONGEST_PLAIN,
            _ => LONGEST_SPECIAL,
        }
    }

    /// The longest combination that it looks for unasked.
    pub fn longest_chosen(&self) -> u32 {
        match self.has_solver {
            true => LONGEST_CHOSEN_SOLVED,
            false => LONGEST_CHOSEN,
        }
    }

    /// Whether the games and the proofs have taken so many nodes of 6×7.
    pub fn has_spent(&self, nodes: u64) -> bool {
        self.played + self.oracle.nodes() >= self.scaled(nodes)
    }

    /// So many nodes of 6×7 as nodes of this grid.
    pub fn scaled(&self, nodes: u64) -> u64 {
        nodes / node_cost(self.rules)
    }

    /// Gives the next position its own budget of nodes.
    pub fn reset_budget(&mut self) {
        self.oracle.allow(self.scaled(PROOF_NODES));
    }

    /// The puzzle of a position that one play, and no other, wins in exactly so many.
    pub fn unique_win(&mut self, game: &Game, plays: u32) -> Result<Option<Puzzle>, Stopped> {
        let position = game.position();
        if !self.may_win_in(position, plays) {
            return Ok(None);
        }
        match self.oracle.quickest_win(position, plays)? {
            Some((length, play))
                if length == plays && !self.oracle.has_other_win(position, play, plays)? =>
            {
                self.win(game, plays)
            }
            _ => Ok(None),
        }
    }

    /// A quick test that spares most positions the proof that they hold no long win.
    fn may_win_in(&mut self, position: &Position, plays: u32) -> bool {
        if plays < LONGEST_CHOSEN {
            true
        } else if self.has_solver {
            plays == LONGEST_CHOSEN || self.oracle.solve(position) == Some(Value::Win(plays))
        } else {
            let choices = position.legal_plays().len() as u64;
            if plays > LONGEST_CHOSEN && choices.saturating_pow(plays - 1) > MOST_VARIATIONS {
                return false;
            }
            let nodes = 2_000 << (plays - LONGEST_CHOSEN).min(3);
            let value = self.oracle.search(position, nodes).map(|best| best.value);
            matches!(value, Some(Value::Win(within)) if (plays..plays + 2).contains(&within))
        }
    }

    /// The puzzle of a position whose quickest win takes so many plays. A line in which a player
    /// passes, or the loser completes the winner's line, would only confuse.
    fn win(&mut self, game: &Game, plays: u32) -> Result<Option<Puzzle>, Stopped> {
        let position = game.position();
        let has_discs = |player: &Player| position.hand(*player).total() >= plays as usize;
        if !Player::BOTH.iter().all(has_discs) {
            return Ok(None);
        }
        let solution = self.oracle.line(position, true, plays)?;
        let is_whole = solution.len() as u32 == 2 * plays - 1;
        Ok(is_whole
            .then(|| themes::win(without_redo(game), solution))
            .flatten())
    }

    /// The puzzle of a position in which one play is proved not to lose, and all others lose
    /// within `most` plays.
    pub fn only_defence(&mut self, game: &Game, most: u32) -> Result<Option<Puzzle>, Stopped> {
        let position = game.position();
        let (mut defence, mut longest, plays) = (None, None, position.legal_plays());
        if plays.len() < 3 {
            return Ok(None);
        }
        for play in plays {
            match self.oracle.loss_length(position, play, most)? {
                Some(length) => longest = longest.max(Some((length, play))),
                None if defence.is_some() => return Ok(None),
                None => defence = Some(play),
            }
        }
        let (Some(defence), Some((length, trap))) = (defence, longest) else {
            return Ok(None);
        };
        // A play that wins within the same few plays is a win to find, and no defence.
        if length + 2 < most
            || (length == 1 && most > 1 && defence.disc == Disc::Ordinary)
            || self.oracle.wins(position, defence, 3)?
            || !self.holds(position, defence)
        {
            return Ok(None);
        }
        let trap = position.after(trap).or(Err(Stopped))?;
        let winner_moves = trap.next_player() != position.next_player();
        let refutation = self.oracle.line(&trap, winner_moves, length)?;
        Ok(themes::defence(
            without_redo(game),
            defence,
            (&trap, &refutation),
            length,
        ))
    }

    /// Whether the only play that might not lose is proved to tie or to win.
    fn holds(&mut self, position: &Position, play: Play) -> bool {
        let is_ending = |player: &Player| position.hand(*player).total() <= ENDING_DISCS;
        let nodes = self.scaled(HOLD_NODES);
        let value = match self.has_solver {
            true => self.oracle.solve_play(position, play),
            false => self
                .oracle
                .search(position, SHALLOW_NODES)
                .filter(|best| {
                    best.value.score() >= LOOKS_WON || Player::BOTH.iter().all(is_ending)
                })
                .and_then(|_| self.oracle.search(position, nodes))
                .map(|best| best.value),
        };
        matches!(value, Some(Value::Win(_) | Value::Tie))
    }

    /// The puzzle that a play got wrong, if it missed a quick win or the only defence.
    pub fn mistake(&mut self, game: &Game, played: Play) -> Result<Option<Puzzle>, Stopped> {
        let (position, most) = (game.position(), self.longest_chosen());
        self.reset_budget();
        if let Some((plays, _)) = self.oracle.quickest_win(position, most)? {
            // Nobody need hurry a long win, or a short one by a single play.
            let enough = match plays {
                1 => 1,
                ..=LONGEST_CHOSEN => plays + 1,
                _ => LONGEST_SOLVED,
            };
            return match self.oracle.wins(position, played, enough)? {
                true => Ok(None),
                false => self.win(game, plays),
            };
        }
        let Some(length) = self.oracle.loss_length(position, played, most)? else {
            return Ok(None);
        };
        for most in length.max(1)..=most {
            if let Some(puzzle) = self.only_defence(game, most)? {
                return Ok(Some(puzzle));
            }
        }
        Ok(None)
    }
}

/// The game without the plays that were taken back, which would give away how it went on.
fn without_redo(game: &Game) -> Game {
    let mut clean = Game::from_position(game.start().clone());
    for turn in game.turns() {
        clean.play(turn.play).expect("it was legal before");
    }
    clean
}
