//! Puzzles, against the solver and against a search of the rules that tries everything.

use std::sync::atomic::AtomicBool;

use gridwright_engine::{
    Engine, Grade, Puzzle, PuzzleError, PuzzleKind, PuzzleRequest, Theme, Value,
};
use gridwright_rules::{Play, Player, Position, Rules, Status, Variant};

use crate::slow::{is_won_within, wins_within};
use crate::{NEVER, counting, game, lineup, patient};

const ANY: PuzzleRequest = PuzzleRequest::ANY;

fn end_of(position: &Position, line: &[Play]) -> Position {
    line.iter()
        .fold(position.clone(), |at, &play| at.after(play).unwrap())
}

/// Plays the solver's side of a puzzle by its solution, and checks the engine's replies.
fn solve(engine: &mut Engine, puzzle: &Puzzle) {
    for done in (0..puzzle.solution.len()).step_by(2) {
        let (so_far, rest) = puzzle.solution.split_at(done);
        let verdict = engine
            .check_answer(puzzle, so_far, rest[0], &NEVER)
            .unwrap();
        let grade = if rest.len() == 1 {
            Grade::Solved
        } else {
            Grade::Right
        };
        assert_eq!(
            (verdict.grade, verdict.line.first()),
            (grade, rest.get(1)),
            "{puzzle:?}"
        );
    }
}

#[test]
fn connect4_puzzles_agree_with_the_solver() {
    let (rules, mut engine) = (Rules::standard(Variant::Connect4), patient());
    let lengths = [1, 2, 3, 4, 5, 8].map(|plays| ANY.wins_in(plays));
    let requests = lengths
        .into_iter()
        .chain([ANY, ANY.kind(PuzzleKind::Defend)]);
    for (request, seed) in requests.cycle().zip(0..24) {
        let puzzle = engine.puzzle(rules, request, seed, &NEVER).unwrap();
        let position = puzzle.game.position();
        let plays = engine.analysis(position, &NEVER).unwrap().plays;
        assert_eq!(plays[0].play, puzzle.solution[0]);
        let is_lost = |value: Value| matches!(value, Value::Loss(_));
        match puzzle.wins_in {
            Some(length) => assert_eq!(plays[0].value, Value::Win(length)),
            None => assert!(!is_lost(plays[0].value) && is_lost(plays[1].value)),
        }
        assert!(seed % 8 > 5 || request == ANY.wins_in(puzzle.wins_in.unwrap()));
        solve(&mut engine, &puzzle);

        for other in &plays[1..] {
            assert!(other.score < plays[0].score);
            let verdict = engine
                .check_answer(&puzzle, &[], other.play, &NEVER)
                .unwrap();
            let grade = if other.score > 0 {
                Grade::Slower
            } else {
                Grade::Wrong
            };
            assert_eq!(verdict.grade, grade, "{verdict:?}");
            if let Value::Loss(length) = other.value {
                let end = end_of(&position.after(other.play).unwrap(), &verdict.line);
                assert_eq!(
                    end.status(),
                    Status::Won(position.next_player().unwrap().opponent())
                );
                assert_eq!(verdict.line.len() as u32, 2 * length - 1);
            }
        }
    }
}

#[test]
fn wins_are_the_quickest_and_the_only_ones() {
    let mut engine = patient();
    for (rules, length, count) in [
        (Rules::standard(Variant::LineUp), 1, 5),
        (Rules::standard(Variant::LineUp), 2, 20),
        (Rules::standard(Variant::LineUp), 3, 3),
        (lineup(8, 9, 4, "all"), 2, 3),
        (lineup(6, 7, 4, "none"), 4, 2),
        (Rules::new(Variant::Connect4, 8, 8).unwrap(), 3, 2),
    ] {
        for seed in 0..count {
            let puzzle = engine
                .puzzle(rules, ANY.wins_in(length), seed, &NEVER)
                .unwrap();
            let (position, first) = (puzzle.game.position(), puzzle.solution[0]);
            let mut winners = position.legal_plays();
            winners.retain(|&play| wins_within(position, play, length));
            assert_eq!(winners, [first], "{puzzle:?}");
            assert!(!wins_within(position, first, length - 1));
            let end = end_of(position, &puzzle.solution);
            assert_eq!(end.status(), Status::Won(position.next_player().unwrap()));
            assert_eq!(puzzle.solution.len() as u32, 2 * length - 1);
            solve(&mut engine, &puzzle);
        }
    }
}

#[test]
fn a_wrong_answer_in_lineup_is_refuted() {
    let mut engine = patient();
    for seed in 0..3 {
        let rules = Rules::standard(Variant::LineUp);
        let puzzle = engine.puzzle(rules, ANY.wins_in(2), seed, &NEVER).unwrap();
        let position = puzzle.game.position();
        let player = position.next_player().unwrap();
        for play in position
            .legal_plays()
            .into_iter()
            .filter(|&p| p != puzzle.solution[0])
            .step_by(6)
        {
            let verdict = engine.check_answer(&puzzle, &[], play, &NEVER).unwrap();
            assert!(matches!(verdict.grade, Grade::Slower | Grade::Wrong));
            assert!(verdict.grade == Grade::Slower || !wins_within(position, play, 3));
            let reply = &verdict.line[..verdict.line.len().min(1)];
            let refuted = end_of(&position.after(play).unwrap(), reply);
            assert!(
                !is_won_within(&refuted, player, 1),
                "{verdict:?} {puzzle:?}"
            );
        }
    }
}

#[test]
fn a_defence_in_lineup_is_the_only_play_that_holds() {
    let (rules, mut engine) = (Rules::standard(Variant::LineUp), counting(400_000));
    for seed in 0..4 {
        let request = ANY.kind(PuzzleKind::Defend).rating(800);
        let puzzle = engine.puzzle(rules, request, seed, &NEVER).unwrap();
        let position = puzzle.game.position();
        let opponent = position.next_player().unwrap().opponent();
        for play in position.legal_plays() {
            let loses = is_won_within(&position.after(play).unwrap(), opponent, 2);
            assert_eq!(loses, play != puzzle.solution[0], "{play} {puzzle:?}");
        }
        let best = engine.analysis(position, &NEVER).unwrap().best;
        assert!(matches!(best.value, Value::Win(_) | Value::Tie), "{best:?}");
        solve(&mut engine, &puzzle);
    }
}

#[test]
fn a_seed_repeats_a_puzzle_and_many_need_a_special_disc() {
    let (rules, mut engine) = (Rules::standard(Variant::LineUp), patient());
    let make = |engine: &mut Engine, seed| {
        engine
            .puzzle(rules, ANY.rating(1000), seed, &NEVER)
            .unwrap()
    };
    let puzzles: Vec<Puzzle> = (0..12).map(|seed| make(&mut engine, seed)).collect();
    assert_eq!(puzzles[5], make(&mut counting(1), 5));
    let special = |p: &&Puzzle| p.themes.iter().any(|t| matches!(t, Theme::SpecialDisc(_)));
    assert!(puzzles.iter().filter(special).count() >= 6);
    assert!(
        puzzles
            .iter()
            .all(|p| p.rating.abs_diff(1000) <= 400 && p.game.undone().len() == 0)
    );
}

#[test]
fn a_players_mistakes_become_puzzles() {
    // Player 1 misses a win on the spot, which also leaves Player 2 one.
    let game = game(Rules::standard(Variant::Connect4), "1 2 1 2 1 2 7 2");
    let puzzles = patient().puzzles_from(&game, Player::One, &NEVER).unwrap();
    let last = puzzles.last().unwrap();
    assert_eq!((last.game.turns().len(), last.wins_in), (6, Some(1)));
    // Before that, Player 2 had failed to block.
    let puzzles = patient().puzzles_from(&game, Player::Two, &NEVER).unwrap();
    let found: Vec<_> = puzzles
        .iter()
        .map(|p| (p.kind, p.game.turns().len()))
        .collect();
    assert_eq!(found, [(PuzzleKind::Defend, 5)]);
}

#[test]
fn a_short_combination_is_not_explained_as_a_waiting_game() {
    // Column 6 stacks two threats. A follow-up would win as well, but only as the grid fills.
    let game = game(Rules::standard(Variant::Connect4), "3 4 4 2 4 5 7 6 4 4 1");
    let puzzles = patient().puzzles_from(&game, Player::One, &NEVER).unwrap();
    let last = puzzles.last().unwrap();
    assert_eq!((last.game.turns().len(), last.wins_in), (10, Some(3)));
    assert_eq!(last.themes[..2], [Theme::StackedThreats, Theme::QuietPlay]);
}

#[test]
fn every_theme_has_puzzles_or_is_refused() {
    let mut engine = patient();
    for &variant in Variant::ALL {
        let rules = Rules::standard(variant);
        for theme in Theme::ALL {
            match engine.puzzle(rules, ANY.theme(Some(theme)), 1, &NEVER) {
                Ok(puzzle) => {
                    assert_eq!(puzzle.themes[0], theme);
                    solve(&mut engine, &puzzle);
                }
                Err(error) => {
                    assert_eq!(error, PuzzleError::NoSuchTheme(theme, rules));
                    assert!(error.to_string().contains("double threat"));
                }
            }
        }
    }
    let request = ANY.theme(Some(Theme::MissedWin)).wins_in(3);
    let refusal = request.check(Rules::standard(Variant::LineUp));
    assert_eq!(refusal, Err(PuzzleError::NoSuchLength(Theme::MissedWin, 3)));
}

#[test]
fn an_impossible_request_is_refused() {
    let make = |rules, request, cancel: &AtomicBool| {
        patient().puzzle(rules, request, 0, cancel).unwrap_err()
    };
    let connect4 = Rules::standard(Variant::Connect4);
    for plays in [0, 22] {
        assert!(matches!(
            make(connect4, ANY.wins_in(plays), &NEVER),
            PuzzleError::WinsInOutOfRange { .. }
        ));
    }
    assert_eq!(
        make(Rules::new(Variant::LineUp, 64, 64).unwrap(), ANY, &NEVER),
        PuzzleError::NotFound
    );
    assert_eq!(
        make(connect4, ANY, &AtomicBool::new(true)),
        PuzzleError::Cancelled
    );
}
