//! The alpha-beta search below the root.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::order::Order;
use super::table::{Bound, Entry};
use super::{Limit, MAX_PLY, Score, Search, Stopped, Table};
use crate::board::{Board, Layout, Move, Outcome, Threats};
use crate::judge::Judge;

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

    #[inline]
    fn is_null(self) -> bool {
        self.beta == self.alpha + 1
    }
}

/// One thread's search.
pub struct Worker<'a> {
    judge: &'a Judge,
    table: &'a Table,
    limit: Limit<'a>,
    /// Set by the first thread that has nothing left to find.
    finished: &'a AtomicBool,
    order: Order,
    ply: usize,
    pub nodes: u64,
}

impl<'a> Worker<'a> {
    pub fn new(search: &Search<'a>, finished: &'a AtomicBool) -> Self {
        Self {
            judge: search.judge,
            table: search.table,
            limit: search.limit,
            finished,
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
        if self.nodes > self.limit.nodes
            || (polls && (self.finished.load(Relaxed) || self.limit.is_over()))
        {
            return Err(Stopped);
        }
        Ok(())
    }

    /// The score of a play for the player who made it, given what it led to.
    #[inline]
    pub fn score_play<L: Layout>(
        &mut self,
        (next, outcome): &(Board<L>, Outcome),
        depth: i32,
        window: Window,
    ) -> Result<Score, Stopped> {
        let (alpha, beta) = (window.alpha.later(), window.beta.later());
        self.ply += 1;
        let score = match outcome {
            Outcome::Reply => -self.score(
                next,
                depth,
                Window {
                    alpha: -beta,
                    beta: -alpha,
                },
            )?,
            Outcome::Again => self.score(next, depth, Window { alpha, beta })?,
            Outcome::Won => Score::win(0),
            // Completing the opponent's line counts as one of their plays, so that only a win
            // on the spot is ever a win in one.
            Outcome::Lost => Score::loss(1),
            Outcome::Tie => Score::TIE,
        };
        self.ply -= 1;
        Ok(score.earlier())
    }

    /// The score of a position. At depth 0 only threats of a win on the spot are still answered.
    fn score<L: Layout>(
        &mut self,
        board: &Board<L>,
        depth: i32,
        window: Window,
    ) -> Result<Score, Stopped> {
        self.visit::<L>()?;
        let Some(threats) = board.threats() else {
            return Ok(Score::win(1));
        };
        if window.alpha >= Score::win(2) {
            return Ok(Score::win(2));
        }
        if (depth <= 0 && !threats.urgent) || self.ply >= MAX_PLY {
            return Ok(self.judge.estimate(board, &threats));
        }
        let key = board.key();
        let entry = self.table.get(key);
        if let Some(entry) = entry.filter(|e| e.settles(depth, window.alpha, window.beta)) {
            return Ok(entry.score);
        }
        let k = self.judge.knobs;
        if window.is_null() && !threats.urgent && !window.beta.is_decisive() && depth <= k[0] {
            let estimate = self.judge.estimate(board, &threats);
            if estimate - (k[1] + k[2] * depth) >= window.beta {
                return Ok(estimate);
            }
        }
        let depth = if entry.is_none() && depth >= k[8] {
            depth - 1
        } else {
            depth
        };
        let result = self.try_plays(board, &threats, entry.map(|e| e.best), depth, window)?;
        self.table.put(key, result);
        Ok(result.score)
    }

    #[inline]
    fn try_plays<L: Layout>(
        &mut self,
        board: &Board<L>,
        threats: &Threats<L>,
        remembered: Option<Move>,
        depth: i32,
        window: Window,
    ) -> Result<Entry, Stopped> {
        let k = self.judge.knobs;
        // The plays that are not listed lose at once.
        let mut result = Entry {
            score: Score::loss(1),
            bound: Bound::AtMost,
            depth: depth.max(0) as u8,
            best: Move(0),
        };
        let Window { mut alpha, beta } = window;
        // Answering a threat costs no depth, so forced lines are followed to their end.
        let deeper = if threats.urgent && k[3] == 1 {
            depth
        } else {
            depth - 1
        };
        let (mut tried, mut all_facts) = (0, true);
        let mut pending = self.order.list(board, threats, remembered, self.ply);
        let mut refined = depth < k[11] || k[11] == 0;
        loop {
            if !refined && (tried > 0 || remembered.is_none()) {
                refined = true;
                let (judge, mut n) = (self.judge, 0);
                self.order.refine(&pending, k[12], |play| {
                    n += 1;
                    judge.glance(&board.after_no_win(play)).0.clamp(-1000, 1000)
                });
                self.nodes += n;
            }
            let Some(play) = self.order.next(&mut pending) else {
                break;
            };
            if !threats.urgent
                && window.is_null()
                && !result.score.is_loss()
                && tried >= k[6] + k[7] * depth * depth
            {
                all_facts = false;
                break;
            }
            let next = board.after_no_win(play);
            let score = if tried == 0 {
                self.score_play(&next, deeper, Window { alpha, beta })?
            } else {
                let reduction = if threats.urgent && k[9] == 0 {
                    0
                } else {
                    reduction(depth, tried, k)
                };
                self.score_later_play(&next, deeper, reduction, Window { alpha, beta })?
            };
            tried += i32::from(score != Score::loss(1));
            all_facts &= score.is_fact();
            if score > result.score {
                (result.score, result.best) = (score, play);
            }
            if score >= beta {
                self.order.reward(board, &pending, depth.max(1), self.ply);
                break;
            }
            alpha = alpha.max(score);
        }
        self.order.close(pending);
        // A tie is the most that can be had only if every other play is known to be no better.
        if result.score == Score::TIE && result.score < beta && !all_facts {
            result.score = Score::EVEN;
        }
        if result.score >= beta {
            result.bound = Bound::AtLeast;
        } else if result.score > window.alpha {
            result.bound = Bound::Exact;
        }
        Ok(result)
    }

    pub fn root_reduction(&self, depth: i32, index: usize) -> i32 {
        let k = self.judge.knobs;
        if k[10] == 0 {
            0
        } else {
            (reduction(depth, index as i32, k) - (k[10] - 1)).max(0)
        }
    }

    /// Scores a play that is expected to be no better than `alpha`: first shallowly and with a
    /// null window, and in full only if it proves better.
    #[inline]
    pub fn score_later_play<L: Layout>(
        &mut self,
        next: &(Board<L>, Outcome),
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

/// How much less deeply a play is searched after so many others have failed.
#[inline]
fn reduction(depth: i32, tried: i32, k: [i32; 16]) -> i32 {
    if depth < 2 {
        return 0;
    }
    let log = |n: i32| (n * n).ilog2() as i32;
    ((k[4] + k[5] * log(depth) * log(tried)) / 128).min(depth - 1)
}
