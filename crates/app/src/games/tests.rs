//! Seats, take-backs, and what makes a game rated.

use std::sync::atomic::AtomicBool;

use gridwright_engine::{Effort, Engine};
use gridwright_rules::Player::{One, Two};
use gridwright_rules::{Computer, Game, Level, Rules, Status, Variant};

use super::*;

fn standard() -> Rules {
    Rules::standard(Variant::Connect4)
}

fn after(seats: [Seat; 2], plays: &str) -> Controller {
    let mut controller = Controller::seated(Game::new(standard()), seats);
    for play in plays.split_whitespace() {
        controller.play(play.parse().unwrap()).unwrap();
    }
    controller
}

const FRIENDS: [Seat; 2] = [Seat::Here, Seat::Elsewhere];
const AGAINST_EASY: [Seat; 2] = [Seat::Here, Seat::Level(Level::Easy, 1)];

#[test]
fn a_friend_must_agree_to_a_take_back() {
    let mut game = after(FRIENDS, "4 4 3");
    assert!(game.apply(Command::Undo).is_err());
    game.apply(Command::TakeBack(Two)).unwrap();
    assert!(game.apply(Command::AnswerTakeBack(Two, true)).is_err());
    game.apply(Command::AnswerTakeBack(One, false)).unwrap();
    assert_eq!(game.game().turns().len(), 3);

    game.apply(Command::TakeBack(Two)).unwrap();
    game.apply(Command::AnswerTakeBack(One, true)).unwrap();
    assert_eq!(game.game().turns().len(), 1);
    assert!(game.apply(Command::Redo).is_err());
}

#[test]
fn a_play_withdraws_a_take_back() {
    let mut game = after(FRIENDS, "4");
    game.apply(Command::TakeBack(One)).unwrap();
    game.play("4".parse().unwrap()).unwrap();
    assert!(game.apply(Command::AnswerTakeBack(Two, true)).is_err());
}

#[test]
fn help_is_off_against_a_friend_until_the_end() {
    let mut game = after(FRIENDS, "4 4");
    assert!(game.ask_for_hint().is_err() && game.show_values(true).is_err());
    game.apply(Command::Resign(One)).unwrap();
    assert_eq!(game.status(), Status::Won(Two));
    assert!(game.play("4".parse().unwrap()).is_err());
    assert!(game.take_help().is_ok());
}

#[test]
fn any_help_costs_the_rating() {
    let helps: [fn(&mut Controller); 4] = [
        |game| drop(game.ask_for_hint()),
        |game| drop(game.show_values(true)),
        |game| drop(game.apply(Command::Undo)),
        |game| *game = Controller::resume(game.save().clone()),
    ];
    for help in helps {
        let mut game = after(AGAINST_EASY, "4 4");
        assert!(game.is_rated());
        help(&mut game);
        assert!(!game.is_rated());
    }
    let mut finished = after(AGAINST_EASY, "1 2 1 2 1 2 1");
    finished.take_help().unwrap();
    assert!(finished.is_rated());
}

#[test]
fn a_rematch_swaps_the_sides_and_the_score_follows() {
    let next = after(AGAINST_EASY, "1 2 1 2 1 2 1").rematch();
    assert_eq!(next.seats(), [Seat::Level(Level::Easy, 2), Seat::Here]);
    assert_eq!(next.score().wins, [0, 1]);
}

#[test]
fn a_late_finding_is_dropped() {
    let computer = Computer::new(One, Level::Random, 1);
    let mut game = Controller::new(standard(), Some(computer));
    let (mut engine, mut findings) = (Engine::new(Effort::default()), Vec::new());
    let task = game.task().unwrap();
    task.run(&mut engine, &AtomicBool::new(false), |f| findings.push(f));
    assert!(game.accept(findings[0].clone()).is_some());
    assert!(!game.is_touched());
    game.play("4".parse().unwrap()).unwrap();
    assert!(game.accept(findings[0].clone()).is_none());
}
