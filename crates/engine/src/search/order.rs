//! The order in which a node tries its plays.

use super::settings::MAX_PLY;
use crate::board::{Board, Kind, Layout, Move, Threats};

/// A play and how promising it is, packed so that comparing the integers compares the priority.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(i32);

impl Ranked {
    #[inline]
    fn new(play: Move, priority: i32) -> Self {
        Self(priority << 8 | i32::from(play.0))
    }
}

/// A node's plays that are still to be tried, as a range of [`Order::plays`].
pub struct Pending {
    first: usize,
    next: usize,
    end: usize,
}

const HISTORY_LIMIT: i32 = 1 << 13;
const HASH_MOVE: i32 = 1 << 20;
const KILLER: i32 = 1 << 16;
/// Rows that are this far apart share their history.
const ROWS: usize = 8;

/// What one thread has learnt of which plays cut the search short.
pub struct Order {
    /// The plays of every node on the path from the root.
    plays: Vec<Ranked>,
    /// For each ply, the last play that refuted a position.
    killers: [Option<Move>; MAX_PLY + 1],
    /// For each side, play and row: how often it refuted a position, less how often it failed to.
    history: Box<[[[i16; ROWS]; 256]; 2]>,
}

impl Order {
    pub fn new() -> Self {
        Self {
            plays: Vec::new(),
            killers: [None; MAX_PLY + 1],
            history: Box::new([[[0; ROWS]; 256]; 2]),
        }
    }

    /// Lists a node's plays, without those that are known to lose at once.
    #[inline]
    pub fn list<L: Layout>(
        &mut self,
        board: &Board<L>,
        threats: &Threats<L>,
        hash_move: Option<Move>,
        ply: usize,
    ) -> Pending {
        let (layout, first) = (board.layout, self.plays.len());
        let losing = board.losing_landings(threats);
        for column in layout.columns_of(board.landings()) {
            let row = board.height(column);
            let off_centre = (2 * column + 1).abs_diff(layout.shape().cols) as i32;
            let loses = layout.column(&losing, column) != 0;
            // A special disc with nothing to bore or lift leaves the grid as an ordinary one does.
            let plain = [true, row == 0, !board.lifts(column), false];
            for (kind, plain) in Kind::ALL.into_iter().zip(plain) {
                if !board.hands[0].has(kind) || (plain && loses) {
                    continue;
                }
                let play = Move::new(kind, column);
                let priority = if Some(play) == hash_move {
                    HASH_MOVE
                } else if Some(play) == self.killers[ply] {
                    KILLER
                } else {
                    i32::from(*self.history(play, row, ply)) + prior(kind, plain) - 16 * off_centre
                };
                self.plays.push(Ranked::new(play, priority));
            }
        }
        Pending {
            first,
            next: first,
            end: self.plays.len(),
        }
    }

    /// The most promising play that is left. Most nodes need only a few, so nothing is sorted.
    #[inline]
    pub fn next(&mut self, pending: &mut Pending) -> Option<Move> {
        let (first, rest) = self.plays[pending.next..pending.end].split_first_mut()?;
        let mut best = *first;
        for other in rest {
            (best, *other) = (best.max(*other), best.min(*other));
        }
        *first = best;
        pending.next += 1;
        Some(Move(best.0 as u8))
    }

    /// Rewards the play that was given last, which refuted the position, and blames those before.
    #[inline]
    pub fn reward<L: Layout>(
        &mut self,
        board: &Board<L>,
        pending: &Pending,
        depth: i32,
        ply: usize,
    ) {
        let bonus = (32 * depth * depth).min(HISTORY_LIMIT / 4);
        for index in pending.first..pending.next {
            let play = Move(self.plays[index].0 as u8);
            let change = if index + 1 == pending.next {
                self.killers[ply] = Some(play);
                bonus
            } else {
                -bonus
            };
            let count = self.history(play, board.height(play.column()), ply);
            *count += (change - i32::from(*count) * bonus / HISTORY_LIMIT) as i16;
        }
    }

    /// Frees a node's list.
    #[inline]
    pub fn close(&mut self, pending: Pending) {
        self.plays.truncate(pending.first);
    }

    #[inline]
    fn history(&mut self, play: Move, row: usize, ply: usize) -> &mut i16 {
        &mut self.history[ply % 2][usize::from(play.0)][row % ROWS]
    }
}

/// Ordinary discs come first, and last a special one that would do no more than they do.
#[inline]
fn prior(kind: Kind, plain: bool) -> i32 {
    match kind {
        Kind::Ordinary => 0,
        _ if plain => -2 * HISTORY_LIMIT,
        _ => -HISTORY_LIMIT / 8,
    }
}
