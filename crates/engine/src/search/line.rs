//! The line of play that a search expects.

use gridwright_rules::Play;

use super::settings::MAX_PLY;
use super::table::{Bound, Table};
use crate::Value;
use crate::board::{Board, Layout, Move, MoveResult};
use crate::score::Score;

/// Follows the table's best plays from `first`: for `depth` plays, or to the end if it is proved.
pub fn expected<L: Layout>(
    board: &Board<L>,
    first: Move,
    value: Value,
    depth: i32,
    table: &Table,
) -> Vec<Play> {
    let length = if value.is_proved() {
        MAX_PLY
    } else {
        depth as usize
    };
    let mut line = vec![first.play()];
    let mut next = board.after(first);
    while let (board, MoveResult::Reply | MoveResult::Again) = &next
        && line.len() < length
        && let Some(play) = best_play(board, table)
    {
        line.push(play.play());
        next = board.after(play);
    }
    line
}

fn best_play<L: Layout>(board: &Board<L>, table: &Table) -> Option<Move> {
    if let Some(&win) = board.winning_moves().first() {
        return Some(win);
    }
    match table.get(board.key()) {
        Some(entry) if entry.score > Score::loss(1) => {
            let chosen = entry.bound != Bound::AtMost || entry.score.is_proof();
            board.moves().find(|&play| chosen && play == entry.best)
        }
        _ => natural_losing_move(board),
    }
}

/// Where every play loses at once, the one that a person would try: in the column of a threat.
fn natural_losing_move<L: Layout>(board: &Board<L>) -> Option<Move> {
    let loses = |play: Move| match board.after(play) {
        (next, MoveResult::Reply) => next.wins_now(),
        (_, outcome) => outcome == MoveResult::Lost,
    };
    if !board.moves().all(loses) {
        return None;
    }
    let threat = board
        .swapped()
        .winning_moves()
        .first()
        .map(|play| play.column());
    board
        .moves()
        .min_by_key(|play| Some(play.column()) != threat)
}
