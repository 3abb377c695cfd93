//! The bitboards against the slow model.

use gridwright_rules::{Play, Player, Position, Rules, Status, Variant};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use super::*;

fn lineup(rows: usize, cols: usize, line: usize, specials: &str) -> Rules {
    let rules = Rules::any_size(Variant::LineUp, rows, cols).unwrap();
    let rules = rules.with_win_length(line).unwrap();
    rules.with_specials(specials.parse().unwrap()).unwrap()
}

fn outcome(after: &Position, mover: Player) -> MoveResult {
    match after.status() {
        Status::Won(player) if player == mover => MoveResult::Won,
        Status::Won(_) => MoveResult::Lost,
        Status::Tie => MoveResult::Tie,
        Status::Next(player) if player == mover => MoveResult::Again,
        Status::Next(_) => MoveResult::Reply,
    }
}

fn slow_count(position: &Position, depth: u32) -> u64 {
    let plays = position.legal_plays();
    if depth == 1 {
        return plays.len() as u64;
    }
    plays
        .iter()
        .map(|&play| slow_count(&position.after(play).unwrap(), depth - 1))
        .sum()
}

fn count<L: Layout>(board: &Board<L>, depth: u32) -> u64 {
    let below = |play| match board.after(play) {
        _ if depth == 1 => 1,
        (next, MoveResult::Reply | MoveResult::Again) => count(&next, depth - 1),
        _ => 0,
    };
    board.moves().map(below).sum()
}

#[test]
fn move_counts_match_the_rules() {
    let connect4 = Rules::standard(Variant::Connect4);
    for (rules, plays, depth) in [
        (Rules::standard(Variant::LineUp), "", 4),
        (Rules::standard(Variant::LineUp), "4 5 3 6 2 5 4 5", 4),
        (connect4, "4 4 3", 7),
        (lineup(4, 4, 4, "all"), "E1 E1 E2 E2 B1 B2 M1 M2 1 2", 7),
        (lineup(8, 9, 5, "all"), "4 4 5 5 6 4 3 4", 3),
        (lineup(12, 13, 4, "exploding"), "4 4 5 5 6 4", 3),
        (lineup(64, 64, 4, "none"), "64 64 63 63 62", 3),
    ] {
        let mut position = Position::new(rules);
        for play in plays.split_whitespace() {
            position.play(play.parse().unwrap()).unwrap();
        }
        let player = position.next_player().unwrap();
        let fast = with_board!(&position, player, |board| count(board, depth));
        assert_eq!(fast, slow_count(&position, depth), "{rules:?} {plays}");
    }
    // Seven plays of Connect Four can go 7^7 ways, less the seven that overfill a column.
    assert_eq!(
        count(
            &Board::new(Standard, &Position::new(connect4), Player::One),
            7
        ),
        823_536
    );
}

/// Checks every play of a position, and the threats. Gives the plays that do not end the game.
fn check<L: Layout>(board: &Board<L>, position: &Position, seen: &mut [u32; 5]) -> Vec<Play> {
    let mover = position.next_player().unwrap();
    assert!(board.moves().map(Move::play).eq(position.legal_plays()));
    let threats = board.threats();
    let (mut wins, mut quiet) = (Vec::new(), Vec::new());
    for play in board.moves() {
        let slow = position.after(play.play()).unwrap();
        let (next, result) = board.after(play);
        assert_eq!(result, outcome(&slow, mover), "{play:?} {position:?}");
        seen[result as usize] += 1;
        let expected = Board::new(board.layout, &slow, slow.next_player().unwrap_or(mover));
        assert!(next.discs == expected.discs && next.hands == expected.hands);
        match result {
            MoveResult::Won => wins.push(play),
            MoveResult::Reply | MoveResult::Again => quiet.push(play.play()),
            _ => {}
        }
        if let Some(threats) = &threats {
            assert_eq!(board.after_no_win(play).1, result);
            let losing = board
                .layout
                .column(&board.losing_landings(threats), play.column())
                != 0;
            assert!(!(losing && play.kind() == Kind::Ordinary) || next.wins_now());
        }
    }
    assert_eq!(board.winning_moves(), wins, "{position:?}");
    assert_eq!(board.wins_now(), !wins.is_empty());
    assert_eq!(threats.is_none(), !wins.is_empty());
    if let Some(threats) = threats {
        let other = board.swapped();
        assert_eq!(
            threats.urgent,
            other
                .moves()
                .any(|play| other.after(play).1 == MoveResult::Won)
        );
    }
    quiet
}

#[test]
fn random_games_match_the_rules() {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let mut seen = [0; 5];
    for (rules, games) in [
        (Rules::standard(Variant::LineUp), 400),
        (Rules::standard(Variant::Connect4), 50),
        (Rules::new(Variant::Connect4, 9, 7).unwrap(), 20),
        (lineup(4, 4, 4, "all"), 200),
        (lineup(5, 5, 4, "boring,magnetic"), 100),
        (lineup(4, 25, 25, "all"), 2),
        (lineup(6, 7, 5, "magnetic"), 50),
        (lineup(6, 12, 7, "all"), 20),
        (lineup(7, 16, 4, "all"), 20),
        (lineup(9, 9, 5, "exploding"), 30),
        (lineup(11, 11, 12, "all"), 2),
        (lineup(16, 16, 6, "all"), 3),
        (lineup(7, 17, 5, "all"), 5),
        (lineup(64, 4, 4, "all"), 20),
        (lineup(6, 64, 4, "all"), 1),
    ] {
        for _ in 0..games {
            let mut position = Position::new(rules);
            while let Some(player) = position.next_player() {
                let mut quiet = with_board!(&position, player, |board| check(
                    board, &position, &mut seen
                ));
                // Ordinary discs are favoured, so that special ones are left for tall columns.
                let first = quiet.first().map(|play| play.disc);
                if rand::Rng::random_bool(&mut rng, 0.8) {
                    quiet.retain(|play| Some(play.disc) == first);
                }
                let Some(&play) = quiet.choose(&mut rng) else {
                    break;
                };
                position.play(play).unwrap();
            }
        }
    }
    assert!(seen.iter().all(|&times| times > 100), "{seen:?}");
}

#[test]
fn the_top_corner_of_the_largest_grid_matches_the_rules() {
    for line in [4, 63, 64] {
        let mut position = Position::new(lineup(64, 64, line, "all"));
        let stack = |columns: [&'static str; 2]| columns.into_iter().flat_map(|c| [c; 63]);
        for play in stack(["64", "63"]).chain(["64"]) {
            position.play(play.parse().unwrap()).unwrap();
        }
        let player = position.next_player().unwrap();
        with_board!(&position, player, |board| check(
            board,
            &position,
            &mut [0; 5]
        ));
    }
}
