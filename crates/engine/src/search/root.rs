//! Iterative deepening over the plays of the position in hand.

use gridwright_rules::Play;

use super::node::{Window, Worker};
use super::{Focus, Score, Search, Stopped, pruning};
use crate::Value;
use crate::board::{Board, Layout, Move, Outcome};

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
        self.score.is_loss() || (self.score.is_fact() && !self.at_most)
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
    /// On the largest grids even this takes time. When that is up, plays are left out, but only
    /// once there is a safe one, and never a win on the spot. No search may then follow.
    pub fn new<L: Layout>(board: &Board<L>, plays: &[Move], search: &Search) -> Self {
        let (wins, mut candidates, mut safe) = (board.winning_moves(), Vec::new(), false);
        for &play in plays {
            let wanted = search.focus.wants(play);
            let hurried = safe && !wanted && search.limit.is_over();
            if wins.contains(&play)
                || candidates.is_empty()
                || !(hurried || search.limit.is_cancelled())
            {
                let score = search.judge.glance(&board.after(play));
                safe |= !wanted && !score.is_fact();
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
        focus: Focus,
        stride: i32,
        limit: i32,
    ) -> Result<(), Stopped> {
        while self.depth < limit && !self.is_final(focus) {
            let depth = (self.depth + stride).min(limit);
            let searched = self.search(board, worker, focus, depth);
            if focus == Focus::All || self.candidates[0].score.is_loss() {
                self.sort();
            }
            searched?;
            self.depth = depth;
        }
        Ok(())
    }

    fn is_final(&self, focus: Focus) -> bool {
        let best = self.candidates[0];
        let decided =
            self.value().is_proved() && (best.score >= Score::win(2) || best.is_final(self.depth));
        let mut wanted = self.candidates.iter().filter(|c| focus.wants(c.play));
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
            let (next, wanted) = (board.after(candidate.play), focus.wants(candidate.play));
            let beaten = candidate.score.is_loss() && candidate.score <= alpha && !wanted;
            if beaten || candidate.is_final(self.depth) {
                // It keeps its score.
            } else if index == 0 || wanted {
                candidate.update(
                    worker.score_play(&next, depth - 1, Window::FULL)?,
                    Window::FULL,
                );
            } else {
                let window = Window {
                    alpha,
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
    let (board, Outcome::Reply) = board.after(play) else {
        return Ok(false);
    };
    let mut replies: Vec<Move> = board.moves().collect();
    replies.sort_by_key(|reply| reply.column().abs_diff(play.column()));
    for reply in replies {
        worker.visit::<L>()?;
        match board.after_no_win(reply) {
            (_, Outcome::Lost) => {}
            (next, Outcome::Reply) if next.wins_now() => {}
            _ => return Ok(false),
        }
    }
    Ok(true)
}
