//! The tree against a plain set of lines, and a review from end to end.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

use gridwright_engine::{Effort, Engine, Mark};
use gridwright_rules::{Column, Disc, Player, Rules, Variant};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use super::BoardCommand::*;
use super::*;
use crate::study::PositionEditor;

fn game(variant: Variant, plays: &str) -> Game {
    notation::read(Rules::standard(variant), plays).unwrap()
}

fn think(board: &mut AnalysisBoard) {
    let mut engine = Engine::new(Effort::default().with_nodes(20_000));
    while let Some(task) = board.task() {
        board.accept(task.finish(&mut engine, &AtomicBool::new(false)).unwrap());
    }
}

fn texts(board: &AnalysisBoard) -> String {
    let text = |m: &Move| format!("{}{}", "(".repeat(m.depth), m.text);
    let texts: Vec<String> = board.view().moves.iter().map(text).collect();
    texts.join(" ")
}

#[test]
fn variations_are_read_out_as_in_chess() {
    let mut board = AnalysisBoard::of_game(game(Variant::Connect4, "4453"));
    for line in ["4411", "44127", "42"] {
        board.paste(line).unwrap();
    }
    assert_eq!(texts(&board), "4 4 (2 5 (1 (1 ((2 ((7 3");
    let lines = crate::study::words::lines(&board.view().moves);
    assert_eq!(lines, "1:4 2:4 (2:2) 3:5 (3:1 4:1 (4:2 5:7)) 4:3");
    board.apply(Promote).unwrap();
    assert_eq!(notation::line(&board.save().game), "4,2");
    board.apply(Delete).unwrap();
    assert_eq!(notation::line(&board.save().game), "4,4,5,3");
    board.apply(Undo).unwrap();
    assert_eq!(board.copy(), "4,2");
}

#[test]
fn wandering_loses_no_play_and_a_save_keeps_the_tree() {
    let mut random = rand_pcg::Pcg64::seed_from_u64(3);
    let steps = [
        Back,
        Back,
        Forward,
        Start,
        End,
        NextVariation,
        PreviousVariation,
        Promote,
    ];
    for &variant in Variant::ALL {
        let mut board = AnalysisBoard::of_game(game(variant, "44"));
        let mut visited = BTreeSet::from(
            ["4".to_owned(), "4,4".to_owned()].map(|l| notation::line(&game(variant, &l))),
        );
        for _ in 0..400 {
            let plays = board.game().position().legal_plays();
            let command = match plays.choose(&mut random) {
                Some(&play) if random.random_bool(0.5) => Play(play),
                _ => *steps.choose(&mut random).unwrap(),
            };
            let before = state::main_line(&board.save().game);
            let _ = board.apply(command);
            assert!(
                command == Promote || state::main_line(&board.save().game).starts_with(&before)
            );
            visited.extend((!board.game().turns().is_empty()).then(|| board.copy()));
        }
        let mut opened = AnalysisBoard::new(&Save::parse(&board.save().to_json()).unwrap());
        assert_eq!(texts(&opened), texts(&board));
        assert!(board.has_unsaved_work() && !opened.has_unsaved_work());
        let lines = opened.view().moves.into_iter().map(|listed| {
            opened.apply(GoTo(listed.id)).unwrap();
            opened.copy()
        });
        assert_eq!(lines.collect::<BTreeSet<_>>(), visited);
    }
}

#[test]
fn a_review_opens_at_the_largest_swing_and_can_be_retried() {
    // Player 2 had to block column 1 at play 6.
    let save = Save::new(game(Variant::Connect4, "1414171"), None);
    let mut board = AnalysisBoard::reviewing(&save);
    think(&mut board);
    let swing = board.review().unwrap().largest_swing.unwrap();
    assert_eq!(board.game().turns().len(), swing + 1);

    board.apply(MainLine(6)).unwrap();
    let view = board.view();
    assert_eq!(view.moves[5].mark, Some(Mark::Blunder));
    assert_eq!(view.better.unwrap().cell.to_string(), "column 1, row 4");
    board.apply(BetterLine).unwrap();
    assert_eq!(board.copy(), "1,4,1,4,1,1");
    assert!(!board.has_unsaved_work());

    let retry = board.retry().unwrap();
    assert_eq!(notation::line(retry.game()), "1,4,1,4,1");
    assert_eq!(retry.here_to_play(), Some(Player::Two));
    assert!(!retry.is_rated());
}

#[test]
fn the_best_play_is_marked_when_every_play_loses() {
    let mut board = AnalysisBoard::of_game(game(Variant::Connect4, "736542715764445"));
    think(&mut board);
    let view = board.view();
    assert!(view.values.iter().all(|v| v.text.starts_with("loses")));
    assert_eq!(view.best.unwrap().column.number(), 6);
}

#[test]
fn a_position_is_set_up_disc_by_disc_and_that_can_be_undone() {
    let column = Column::from_index;
    let mut board = AnalysisBoard::of_game(game(Variant::LineUp, "4"));
    let mut editor = PositionEditor::new(board.game().position());
    editor.drop_disc(column(3), Player::One).unwrap();
    assert!(editor.position().is_err());
    editor.drop_disc(column(0), Player::Two).unwrap();
    editor.set_hand(Player::Two, Disc::Magnetic, 1);
    board.set_up(editor.position().unwrap());
    assert_eq!(
        board.game().position(),
        game(Variant::LineUp, "O4,M1,O4").position()
    );
    board.apply(Undo).unwrap();
    assert_eq!(board.copy(), "O4");
}
