//! Proofs that a player can or cannot force a win within so many plays: a mate search.
//!
//! The main search prunes, so it can prove a win but never that there is no quicker one. This one
//! tries every play that could matter, and so its "no" is a proof too.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use gridwright_rules::{Column, Play, Position};

use crate::board::{Board, Kind, Layout, Move, MoveResult, with_board};
use crate::budget::{Budget, Stopped};

/// The table has a slot for every so many nodes of the budget, between these sizes.
const NODES_PER_SLOT: u64 = 16;
const SLOTS: RangeInclusive<u64> = 256..=1 << 16;

/// What is proved of a position with the attacker to move.
#[derive(Clone, Copy, Default)]
struct Slot {
    /// The half of the key that did not choose the slot.
    check: u64,
    /// There is no win within so many plays.
    too_few: u8,
    /// There is a win within so many plays, unless this is 0.
    enough: u8,
}

/// A way to win that leaves no choice: take a win on the spot, and else drop an ordinary disc in
/// one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ColumnStrategy {
    pub column: Column,
    /// Whether the disc goes to block an ordinary threat instead, where there is one.
    pub blocks: bool,
}

impl ColumnStrategy {
    fn play<L: Layout>(self, board: &Board<L>) -> Move {
        let threat = self.blocks.then(|| board.swapped().winning_moves());
        let block = threat.and_then(|wins| wins.first().copied());
        let block = block.filter(|win| win.kind() == Kind::Ordinary);
        block.unwrap_or(Move::new(Kind::Ordinary, self.column.index()))
    }
}

/// A mate search that remembers what it has proved. It serves one set of rules.
pub struct Prover<'a> {
    pub budget: Budget<'a>,
    pub nodes: u64,
    /// If this is set, it dictates every play of the attacker after the first.
    strategy: Option<ColumnStrategy>,
    slots: Vec<Slot>,
    /// For each number of plays left, how often each defence has held (the history heuristic).
    defences: Vec<[u32; 256]>,
}

impl<'a> Prover<'a> {
    pub fn new(budget: Budget<'a>) -> Self {
        let slots = (budget.nodes / NODES_PER_SLOT).clamp(*SLOTS.start(), *SLOTS.end());
        Self {
            budget,
            nodes: 0,
            strategy: None,
            slots: vec![Slot::default(); slots as usize],
            defences: Vec::new(),
        }
    }

    /// A prover of the wins that a strategy reaches when it is followed to the letter.
    pub fn following(budget: Budget<'a>, strategy: ColumnStrategy) -> Self {
        Self {
            strategy: Some(strategy),
            ..Self::new(budget)
        }
    }

    /// Whether a legal play wins within so many of the player's plays, itself included.
    pub fn wins(&mut self, position: &Position, play: Play, plays: u32) -> Result<bool, Stopped> {
        let player = position.next_player().ok_or(Stopped)?;
        with_board!(position, player, |board| self
            .attack_succeeds(&board.after(Move::of(play)), plays))
    }

    /// Whether the opponent can answer a legal play with a win within so many of their plays.
    pub fn loses(&mut self, position: &Position, play: Play, plays: u32) -> Result<bool, Stopped> {
        let player = position.next_player().ok_or(Stopped)?;
        with_board!(position, player, |board| self
            .defence_fails(&board.after(Move::of(play)), plays))
    }

    fn attack_succeeds<L: Layout>(
        &mut self,
        (next, result): &(Board<L>, MoveResult),
        plays: u32,
    ) -> Result<bool, Stopped> {
        match result {
            MoveResult::Won => Ok(plays > 0),
            MoveResult::Reply if plays > 1 => self.has_no_defence(next, plays - 1),
            MoveResult::Again if plays > 1 => self.has_win(next, plays - 1),
            _ => Ok(false),
        }
    }

    fn defence_fails<L: Layout>(
        &mut self,
        (next, result): &(Board<L>, MoveResult),
        plays: u32,
    ) -> Result<bool, Stopped> {
        match result {
            MoveResult::Lost => Ok(true),
            MoveResult::Reply if plays > 0 => self.has_win(next, plays),
            MoveResult::Again if plays > 0 => self.has_no_defence(next, plays),
            _ => Ok(false),
        }
    }

    /// Whether the player to move wins within so many plays, which is at least one.
    fn has_win<L: Layout>(&mut self, board: &Board<L>, plays: u32) -> Result<bool, Stopped> {
        self.visit::<L>()?;
        let wins_now = board.wins_now();
        if wins_now || plays == 1 {
            return Ok(wins_now);
        }
        let [place, check] = board.key();
        let index = ((u128::from(place) * self.slots.len() as u128) >> 64) as usize;
        let mut slot = Some(self.slots[index])
            .filter(|slot| slot.check == check)
            .unwrap_or_default();
        if plays <= slot.too_few.into() || (1..=plays).contains(&slot.enough.into()) {
            return Ok(plays > slot.too_few.into());
        }

        // Plays that make a threat are tried first, since they leave the fewest defences.
        let (mut quiet, mut wins) = (Vec::new(), false);
        let only = self.strategy.map(|strategy| strategy.play(board));
        let allowed = |play: &Move| only.is_none_or(|only| *play == only);
        for play in useful_moves(board, plays).filter(allowed) {
            let next = board.after_no_win(play);
            if plays > 2 && next.1 == MoveResult::Reply && !next.0.swapped().wins_now() {
                quiet.push(play);
            } else if self.attack_succeeds(&next, plays)? {
                wins = true;
                break;
            }
        }
        for play in quiet {
            wins = wins || self.attack_succeeds(&board.after_no_win(play), plays)?;
        }

        slot.check = check;
        *(if wins {
            &mut slot.enough
        } else {
            &mut slot.too_few
        }) = plays as u8;
        self.slots[index] = slot;
        Ok(wins)
    }

    /// Whether the player to move loses within so many of the opponent's plays, whatever they do.
    fn has_no_defence<L: Layout>(&mut self, board: &Board<L>, plays: u32) -> Result<bool, Stopped> {
        self.visit::<L>()?;
        if board.wins_now() {
            return Ok(false);
        }
        if plays == 1 {
            // Without a threat to answer nearly any play holds, so ordering them would not pay.
            for play in useful_moves(board, plays) {
                if !self.defence_fails(&board.after_no_win(play), plays)? {
                    return Ok(false);
                }
            }
            return Ok(true);
        }
        let left = plays as usize;
        self.defences
            .resize(self.defences.len().max(left + 1), [0; 256]);
        let mut moves: Vec<Move> = useful_moves(board, plays).collect();
        while let Some(index) =
            (0..moves.len()).min_by_key(|&i| Reverse(self.defences[left][usize::from(moves[i].0)]))
        {
            let play = moves.swap_remove(index);
            if !self.defence_fails(&board.after_no_win(play), plays)? {
                self.defences[left][usize::from(play.0)] += 1;
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn visit<L: Layout>(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        let polls = self.nodes.is_multiple_of(L::NODES_BETWEEN_POLLS);
        match self.nodes > self.budget.nodes || (polls && self.budget.is_spent()) {
            true => Err(Stopped),
            false => Ok(()),
        }
    }
}

/// The legal plays, less each special disc that would leave the grid as an ordinary one does. While
/// the ordinary discs outlast the search, keeping the special one can only be better.
fn useful_moves<L: Layout>(board: &Board<L>, plays: u32) -> impl Iterator<Item = Move> {
    let has_enough = board.hands[0].count(Kind::Ordinary) > plays as usize;
    board.moves().filter(move |play| match play.kind() {
        Kind::Boring if has_enough => board.height(play.column()) > 0,
        Kind::Magnetic if has_enough => board.lifts(play.column()),
        _ => true,
    })
}
