//! Iterative deepening over the plays of the position in hand.

use gridwright_rules::Play;

use super::node::{Window, Worker};
use super::pruning;
use super::settings::{Focus, Search};
use crate::Value;
use crate::board::{Board, Layout, Move, MoveResult};
use crate::budget::Stopped;
use crate::score::Score;

/// A play at the root, and what is known of it.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub play: Move,
    pub score: Score,
    /// Whether the score is only known to be no higher.
    at_most: bool,
}

impl Candidate {
    /// An upper bound proves a loss, and nothing else.
    pub fn is_proved(self) -> bool {
        self.score.is_loss() || (self.score.is_proof() && !self.at_most)
    }

    pub fn value(self) -> Value {
        if self.is_proved() {
            self.score.value()
        } else {
            Score::estimate(self.score.0).value()
        }
    }

    /// Whether no deeper search can change the score. A quicker win may hide behind reductions,
    /// so the search goes on well past the length of a win.
    fn is_final(self, depth: i32) -> bool {
        match self.value() {
            Value::Win(plays) | Value::Loss(plays) => plays <= 1 || depth >= 3 * plays as i32,
            Value::Tie => true,
            Value::Estimate(_) => false,
        }
    }

    /// Takes a new score, unless that would forget a proof.
    fn update(&mut self, score: Score, window: Window) {
        let new = Self {
            play: self.play,
            score,
            at_most: score <= window.alpha,
        };
        if !self.is_proved() || (new.is_proved() && score.0.abs() > self.score.0.abs()) {
            *self = new;
        }
    }
}

/// The plays of a position, with the best first.
#[derive(Clone)]
pub struct Root {
    pub candidates: Vec<Candidate>,
    /// The last depth to which all were searched.
    pub depth: i32,
}

impl Root {
    /// Takes a first look at the plays. Among equal ones the earlier stays ahead.
    ///
    /// On the largest grids even this takes time. If the budget runs out, the remaining plays are
    /// left out as soon as a safe one is known, except for wins on the spot and the plays in focus.
    pub fn new<L: Layout>(board: &Board<L>, plays: &[Move], search: &Search) -> Self {
        let (wins, mut candidates, mut safe) = (board.winning_moves(), Vec::new(), false);
        for &play in plays {
            let wanted = search.focus.wants(play.play());
            let hurried = safe && !wanted && search.budget.is_spent();
            if wins.contains(&play) || !hurried {
                let score = search.evaluator.static_score(&board.after(play));
                safe |= !wanted && !score.is_proof();
                candidates.push(Candidate {
                    play,
                    score,
                    at_most: false,
                });
            }
        }
        let mut root = Self {
            candidates,
            depth: 1,
        };
        root.sort();
        root
    }

    /// Marks every play as a tie.
    pub fn all_tie(plays: &[Move]) -> Self {
        let tie = |&play: &Move| Candidate {
            play,
            score: Score::TIE,
            at_most: false,
        };
        Self {
            candidates: plays.iter().map(tie).collect(),
            depth: 1,
        }
    }

    /// Takes over what another search has proved of a play.
    pub fn learn(&mut self, play: Play, value: Value) {
        for candidate in self.candidates.iter_mut().filter(|c| c.play.play() == play) {
            candidate.update(Score(value.score()), Window::FULL);
        }
        self.sort();
    }

    /// The value of the position. It is a proved tie only if no other play can do better.
    pub fn value(&self) -> Value {
        let open = |other: &Candidate| !other.score.is_loss() && other.score != Score::TIE;
        match self.candidates[0].value() {
            Value::Tie if self.candidates.iter().any(open) => Value::Estimate(0),
            value => value,
        }
    }

    /// Looks for a win in two with no reductions and no estimates, which is quick on any grid.
    pub fn find_win_in_two<L: Layout>(
        &mut self,
        board: &Board<L>,
        worker: &mut Worker,
    ) -> Result<(), Stopped> {
        if self.candidates[0].score >= Score::win(2) {
            return Ok(());
        }
        for index in 0..self.candidates.len() {
            let candidate = &mut self.candidates[index];
            if !candidate.score.is_loss() && every_reply_loses(board, candidate.play, worker)? {
                candidate.score = Score::win(2);
                self.candidates[..=index].rotate_right(1);
                break;
            }
        }
        Ok(())
    }

    /// Searches ever deeper, `stride` plays at a time, until nothing is left to find.
    pub fn deepen<L: Layout>(
        &mut self,
        board: &Board<L>,
        worker: &mut Worker,
        stride: i32,
        report: &mut dyn FnMut(&Self, u64),
    ) -> Result<(), Stopped> {
        let (focus, limit) = (worker.search.focus, worker.search.budget.depth);
        while self.depth < limit && !self.is_final(focus) {
            report(self, worker.total_nodes::<L>());
            let depth = (self.depth + stride).min(limit);
            let before = focus.compares().then(|| self.candidates.clone());
            let searched = self.search(board, worker, focus, depth);
            if let (Err(Stopped), Some(before)) = (&searched, before) {
                self.restore_estimates(before);
            }
            if focus.compares() || self.candidates[0].score.is_loss() {
                self.sort();
            }
            searched?;
            self.depth = depth;
        }
        Ok(())
    }

    /// Undoes an unfinished iteration, except for what it proved.
    fn restore_estimates(&mut self, mut before: Vec<Candidate>) {
        for old in &mut before {
            let proof = |new: &&Candidate| new.play == old.play && new.is_proved();
            *old = *self.candidates.iter().find(proof).unwrap_or(old);
        }
        self.candidates = before;
    }

    /// If every play loses at once, puts first the one that leaves the fewest ways to win.
    pub fn prefer_hardest_to_answer<L: Layout>(&mut self, board: &Board<L>) {
        if self.candidates[0].score != Score::loss(1) {
            return;
        }
        // A disc changes the threats only in its own column and next to it, so on a large grid
        // most plays need not be tried.
        let threats = board.swapped().winning_moves();
        let is_near = |play: Move| {
            threats
                .iter()
                .any(|t| t.column().abs_diff(play.column()) <= 1)
        };
        let ways = |play: Move| match board.after(play) {
            (next, MoveResult::Reply) => next.winning_moves().len(),
            _ => usize::MAX,
        };
        let equal = self
            .candidates
            .iter()
            .take_while(|c| c.score == Score::loss(1));
        let near = equal.enumerate().filter(|(_, c)| is_near(c.play));
        if let Some((index, _)) = near.min_by_key(|(_, c)| (ways(c.play), c.play.kind() as u8)) {
            self.candidates[..=index].rotate_right(1);
        }
    }

    fn is_final(&self, focus: Focus) -> bool {
        let best = self.candidates[0];
        let decided =
            self.value().is_proved() && (best.score >= Score::win(2) || best.is_final(self.depth));
        let mut wanted = self
            .candidates
            .iter()
            .filter(|c| focus.wants(c.play.play()));
        decided && wanted.all(|candidate| candidate.is_final(self.depth))
    }

    fn search<L: Layout>(
        &mut self,
        board: &Board<L>,
        worker: &mut Worker,
        focus: Focus,
        depth: i32,
    ) -> Result<(), Stopped> {
        let mut alpha = Window::FULL.alpha;
        for index in 0..self.candidates.len() {
            let candidate = &mut self.candidates[index];
            let next = board.after(candidate.play);
            let wanted = focus.wants(candidate.play.play());
            let beaten = candidate.score.is_loss() && candidate.score <= alpha && !wanted;
            if beaten || candidate.is_final(self.depth) {
                // It keeps its score.
            } else if index == 0 || wanted {
                let reduction = match focus {
                    Focus::All if !candidate.is_proved() => {
                        pruning::multi_pv_reduction(depth, index)
                    }
                    _ => 0,
                };
                let mut score = worker.score_play(&next, depth - 1 - reduction, Window::FULL)?;
                if reduction > 0 && score > alpha {
                    score = worker.score_play(&next, depth - 1, Window::FULL)?;
                }
                candidate.update(score, Window::FULL);
            } else {
                let margin = match focus {
                    Focus::Within(points) if !alpha.is_decisive() => points,
                    _ => 0,
                };
                let window = Window {
                    alpha: alpha - margin,
                    ..Window::FULL
                };
                let reduction = pruning::reduction(depth, index as i32);
                candidate.update(
                    worker.score_later_play(&next, depth - 1, reduction, window)?,
                    window,
                );
            }
            if candidate.score > alpha {
                alpha = candidate.score;
                self.candidates[..=index].rotate_right(1);
            }
        }
        Ok(())
    }

    fn sort(&mut self) {
        self.candidates.sort_by_key(|candidate| -candidate.score);
    }
}

/// Whether every reply to a play loses on the spot or to the next play. A threat lies near the
/// play that made it, so near replies are tried first.
fn every_reply_loses<L: Layout>(
    board: &Board<L>,
    play: Move,
    worker: &mut Worker,
) -> Result<bool, Stopped> {
    let (board, MoveResult::Reply) = board.after(play) else {
        return Ok(false);
    };
    let mut replies: Vec<Move> = board.moves().collect();
    replies.sort_by_key(|reply| reply.column().abs_diff(play.column()));
    for reply in replies {
        worker.visit::<L>()?;
        match board.after_no_win(reply) {
            (_, MoveResult::Lost) => {}
            (next, MoveResult::Reply) if next.wins_now() => {}
            _ => return Ok(false),
        }
    }
    Ok(true)
}
