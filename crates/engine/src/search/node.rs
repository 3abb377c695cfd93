//! The alpha-beta search below the root.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::order::Order;
use super::pruning;
use super::settings::{MAX_PLY, Search};
use super::table::{Bound, TableEntry};
use crate::board::{Board, Layout, Move, MoveResult, Threats};
use crate::budget::Stopped;
use crate::score::Score;

/// The scores between which a search must be exact.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    pub const FULL: Self = Self {
        alpha: Score(-Score::INFINITE.0),
        beta: Score::INFINITE,
    };

    /// The window that asks only whether a score is above `alpha`.
    #[inline]
    pub fn above(alpha: Score) -> Self {
        Self {
            alpha,
            beta: alpha + 1,
        }
    }

    /// What a score that was found with this window says of the real one.
    #[inline]
    fn bound(self, score: Score) -> Bound {
        if score >= self.beta {
            Bound::AtLeast
        } else if score > self.alpha {
            Bound::Exact
        } else {
            Bound::AtMost
        }
    }
}

/// What the threads of one search share, apart from the table.
#[derive(Default)]
pub struct SharedState {
    /// Set by the first thread that has nothing left to find.
    pub finished: AtomicBool,
    /// The nodes of all threads, up to the last time that each looked at the clock.
    nodes: AtomicU64,
}

/// One thread's search.
pub struct Worker<'a> {
    pub search: Search<'a>,
    shared: &'a SharedState,
    order: Order,
    ply: usize,
    pub nodes: u64,
}

impl<'a> Worker<'a> {
    pub fn new(search: &Search<'a>, shared: &'a SharedState) -> Self {
        Self {
            search: *search,
            shared,
            order: Order::new(),
            ply: 0,
            nodes: 0,
        }
    }

    /// Counts a node, and stops at the limit.
    #[inline]
    pub fn visit<L: Layout>(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        let polls = self.nodes.is_multiple_of(L::NODES_BETWEEN_POLLS);
        if self.nodes > self.search.budget.nodes || (polls && self.must_stop::<L>()) {
            return Err(Stopped);
        }
        Ok(())
    }

    #[cold]
    fn must_stop<L: Layout>(&self) -> bool {
        self.shared.nodes.fetch_add(L::NODES_BETWEEN_POLLS, Relaxed);
        self.shared.finished.load(Relaxed) || self.search.budget.is_spent()
    }

    /// About how many nodes all threads have visited.
    pub fn total_nodes<L: Layout>(&self) -> u64 {
        self.shared.nodes.load(Relaxed) + self.nodes % L::NODES_BETWEEN_POLLS
    }

    /// The score of a play for the player who made it, given what it led to.
    #[inline]
    pub fn score_play<L: Layout>(
        &mut self,
        (next, outcome): &(Board<L>, MoveResult),
        depth: i32,
        window: Window,
    ) -> Result<Score, Stopped> {
        let (alpha, beta) = (window.alpha.later(), window.beta.later());
        self.ply += 1;
        let score = match outcome {
            MoveResult::Reply => -self.score(
                next,
                depth,
                Window {
                    alpha: -beta,
                    beta: -alpha,
                },
            )?,
            MoveResult::Again => self.score(next, depth, Window { alpha, beta })?,
            MoveResult::Won => Score::win(0),
            // Completing the opponent's line counts as one of their plays, so that only a win
            // on the spot is ever a win in one.
            MoveResult::Lost => Score::loss(1),
            MoveResult::Tie => Score::TIE,
        };
        self.ply -= 1;
        Ok(score.earlier())
    }

    /// The score of a position. At depth 0 only threats of a win on the spot are still answered.
    fn score<L: Layout>(
        &mut self,
        board: &Board<L>,
        mut depth: i32,
        window: Window,
    ) -> Result<Score, Stopped> {
        self.visit::<L>()?;
        let Some(threats) = board.threats() else {
            return Ok(Score::win(1));
        };
        if window.alpha >= Score::win(2) {
            return Ok(Score::win(2));
        }
        if (depth == 0 && !threats.urgent) || self.ply >= MAX_PLY {
            return Ok(self.search.evaluator.estimate(board, &threats));
        }
        if may_prune(&threats, window) && depth <= pruning::ESTIMATE_DEPTH {
            let estimate = self.search.evaluator.estimate(board, &threats);
            depth = pruning::depth_worth_searching(depth, estimate, window.beta);
            if depth == 0 {
                return Ok(estimate);
            }
        }
        let key = board.key();
        let entry = self.search.table.get(key);
        if let Some(entry) = entry.filter(|e| e.settles(depth, window.alpha, window.beta)) {
            return Ok(entry.score);
        }
        let result = self.try_plays(board, &threats, entry.map(|e| e.best), depth, window)?;
        self.search.table.put(key, result);
        Ok(result.score)
    }

    #[inline]
    fn try_plays<L: Layout>(
        &mut self,
        board: &Board<L>,
        threats: &Threats<L>,
        hash_move: Option<Move>,
        depth: i32,
        window: Window,
    ) -> Result<TableEntry, Stopped> {
        // The plays that are not listed lose at once.
        let (mut best, mut best_score) = (Move(0), Score::loss(1));
        let Window { mut alpha, beta } = window;
        // Answering a threat costs no depth, so forced lines are followed to their end.
        let deeper = if threats.urgent { depth } else { depth - 1 };
        let enough = if may_prune(threats, window) {
            pruning::plays_worth_trying(depth)
        } else {
            i32::MAX
        };
        let (mut tried, mut all_proofs) = (0, true);
        let mut pending = self.order.list(board, threats, hash_move, self.ply);
        while let Some(play) = self.order.next(&mut pending) {
            // A loss is a proof, so it is returned only when every play has been tried.
            if tried >= enough && !best_score.is_loss() {
                all_proofs = false;
                break;
            }
            let next = board.after_no_win(play);
            let score = if tried == 0 {
                self.score_play(&next, deeper, Window { alpha, beta })?
            } else {
                let reduction = if threats.urgent {
                    0
                } else {
                    pruning::reduction(depth, tried)
                };
                self.score_later_play(&next, deeper, reduction, Window { alpha, beta })?
            };
            tried += i32::from(score != Score::loss(1));
            all_proofs &= score.is_proof();
            if score > best_score {
                (best, best_score) = (play, score);
            }
            if score >= beta {
                self.order.reward(board, &pending, depth.max(1), self.ply);
                break;
            }
            alpha = alpha.max(score);
        }
        self.order.close(pending);
        // A tie is the most that can be had only if every other play is known to be no better.
        let unproved = best_score == Score::TIE && best_score < beta && !all_proofs;
        let score = if unproved { Score::EVEN } else { best_score };
        Ok(TableEntry {
            score,
            bound: window.bound(score),
            depth: depth as u8,
            best,
        })
    }

    /// Scores a play that is expected to be no better than `alpha`: first shallowly and with a
    /// null window, and in full only if it proves better.
    #[inline]
    pub fn score_later_play<L: Layout>(
        &mut self,
        next: &(Board<L>, MoveResult),
        depth: i32,
        reduction: i32,
        window: Window,
    ) -> Result<Score, Stopped> {
        let null = Window::above(window.alpha);
        let mut score = self.score_play(next, depth - reduction, null)?;
        if score > window.alpha && reduction > 0 && !score.is_win() {
            score = self.score_play(next, depth, null)?;
        }
        if score > window.alpha && score < window.beta {
            score = self.score_play(next, depth, window)?;
        }
        Ok(score)
    }
}

/// Pruning is allowed only off the principal variation, in quiet positions, and where no proof is at stake.
#[inline]
fn may_prune<L: Layout>(threats: &Threats<L>, window: Window) -> bool {
    window.beta == window.alpha + 1 && !threats.urgent && !window.beta.is_decisive()
}
