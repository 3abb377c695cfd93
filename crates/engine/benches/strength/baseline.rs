//! The yardstick: a plain six-ply alpha-beta that counts open lines and special discs in hand.

use gridwright_engine::lab::{Board, Direction, Kind, Layout, Move, MoveResult, Standard, runs};
use gridwright_rules::{Play, Position};

const PLIES: i32 = 6;
const WIN: i32 = 100_000;
/// What a line that the opponent has no disc on is worth, with one, two and three discs.
const OPEN_LINE: [i32; 3] = [1, 4, 16];
const SPECIAL_IN_HAND: i32 = 12;

/// Its play in 6×7 LineUp.
pub fn choose(position: &Position) -> Option<Play> {
    let board = Board::new(Standard, position, position.next_player()?);
    Some(search(&board, PLIES, -2 * WIN, 2 * WIN).1?.play())
}

fn search(board: &Board<Standard>, plies: i32, mut alpha: i32, beta: i32) -> (i32, Option<Move>) {
    if plies == 0 {
        return (worth(board, 0) - worth(board, 1), None);
    }
    let mut best = None;
    for play in centre_first(board) {
        let score = match board.after(play) {
            (_, MoveResult::Won) => WIN + plies,
            (_, MoveResult::Lost) => -WIN - plies,
            (_, MoveResult::Tie) => 0,
            (next, MoveResult::Reply) => -search(&next, plies - 1, -beta, -alpha).0,
            (next, MoveResult::Again) => search(&next, plies - 1, alpha, beta).0,
        };
        if score > alpha {
            (alpha, best) = (score, Some(play));
        }
        if alpha >= beta {
            break;
        }
    }
    (alpha, best)
}

fn centre_first(board: &Board<Standard>) -> impl Iterator<Item = Move> {
    let kinds = Kind::ALL
        .into_iter()
        .filter(|&kind| board.hands[0].has(kind));
    let plays = kinds.flat_map(|kind| [3, 2, 4, 1, 5, 0, 6].map(|column| Move::new(kind, column)));
    plays.filter(|play| board.height(play.column()) < 6)
}

fn worth(board: &Board<Standard>, side: usize) -> i32 {
    let lines = |direction: Direction| {
        let open = runs(
            Standard,
            Standard.grid() & !board.discs[1 - side],
            direction,
            4,
        );
        let [a, b, c, d] =
            [0, 1, 2, 3].map(|step| Standard.leading_to(board.discs[side], direction, step));
        let (odd, several) = (a ^ b ^ c ^ d, (a & b) | (c & d) | ((a | b) & (c | d)));
        let holding = [odd & !several, several & !odd, several & odd];
        holding
            .iter()
            .zip(OPEN_LINE)
            .map(|(lines, worth)| (lines & open).count_ones() as i32 * worth)
            .sum::<i32>()
    };
    let specials: usize = Kind::SPECIAL
        .map(|kind| board.hands[side].count(kind))
        .iter()
        .sum();
    let directions = [
        Direction::UP,
        Direction::RIGHT,
        Direction::RISING,
        Direction::FALLING,
    ];
    directions.map(lines).iter().sum::<i32>() + SPECIAL_IN_HAND * specials as i32
}
