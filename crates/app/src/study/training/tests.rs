//! Training sessions, with the real engine.

use std::sync::atomic::AtomicBool;

use gridwright_engine::{Effort, Engine};
use gridwright_rules::{Status, Variant};

use super::TrainingCommand::*;
use super::*;

struct Session(Training, Engine);

impl Session {
    fn new(training: Training) -> Self {
        let mut session = Self(training, Engine::new(Effort::default().with_nodes(20_000)));
        session.think();
        session
    }

    fn of_mistakes(plays: &str, side: Player) -> Self {
        let game = notation::read(Rules::standard(Variant::Connect4), plays).unwrap();
        Self::new(Training::from_mistakes(
            vec![(game, side)],
            Rating::first_at_puzzles(),
        ))
    }

    fn think(&mut self) {
        while let Some(task) = self.0.task() {
            self.0
                .accept(task.finish(&mut self.1, &AtomicBool::new(false)).unwrap());
        }
    }

    fn apply(&mut self, command: TrainingCommand) -> Stage {
        self.0.apply(command).unwrap();
        self.think();
        self.0.view().stage
    }

    /// Plays the quickest win, or the solution of a defence.
    fn solve(&mut self) {
        let mut play = self.0.puzzle().unwrap().solution[0];
        while self.apply(Play(play)) == Stage::Solving {
            let position = self.0.game().unwrap().position();
            play = self.1.hint(position, &AtomicBool::new(false)).unwrap().play;
        }
    }
}

fn fresh(variant: Variant) -> Session {
    Session::new(Training::new(
        Rules::standard(variant),
        Rating::first_at_puzzles(),
        1,
    ))
}

#[test]
fn solving_raises_the_rating_and_giving_up_lowers_it() {
    for &variant in Variant::ALL {
        let mut session = fresh(variant);
        session.solve();
        assert_eq!(session.0.view().stage, Stage::Solved);
        let raised = session.0.rating.points();
        assert!(raised > 1000 && session.0.take_attempt().unwrap().score == 1.0);

        assert_eq!(session.apply(Next), Stage::Solving);
        assert_eq!(session.apply(Solution), Stage::Shown);
        assert!(session.0.rating.points() < raised && session.0.take_attempt().is_some());

        // A second try is practice.
        session.apply(Retry);
        session.solve();
        assert!(session.0.take_attempt().is_none());
        assert!(session.0.view().summary.ends_with("Solved 1 of 2."));
    }
}

#[test]
fn a_hint_leaves_the_rating_alone() {
    let mut session = fresh(Variant::Connect4);
    session.apply(Hint);
    session.apply(Hint);
    let first = session.0.puzzle().unwrap().solution[0];
    assert_eq!(session.0.view().hint, Some(first.column));
    session.solve();
    assert_eq!(session.0.rating, Rating::first_at_puzzles());
}

#[test]
fn a_missed_block_comes_back_and_a_wrong_answer_is_refuted() {
    let mut session = Session::of_mistakes("1414171", Player::Two);
    while notation::line(session.0.game().unwrap()) != "1,4,1,4,1" {
        session.apply(Next);
    }
    assert_eq!(session.apply(Play("7".parse().unwrap())), Stage::Failed);
    while session.0.view().can_step {
        session.apply(Step);
    }
    assert_eq!(
        session.0.game().unwrap().position().status(),
        Status::Won(Player::One)
    );
    session.apply(Retry);
    assert_eq!(session.apply(Play("1".parse().unwrap())), Stage::Solved);
    assert_eq!(session.apply(Next), Stage::Exhausted);
}

#[test]
fn a_beginners_easy_mistakes_come_before_the_hard_ones() {
    // Player 1 first throws away a win in eight, and at the end fails to block.
    let mut session = Session::of_mistakes("4443443711141113737373", Player::One);
    let mut ratings = Vec::new();
    while let Some(puzzle) = session.0.puzzle() {
        ratings.push(puzzle.rating);
        session.apply(Next);
    }
    let is_hard: Vec<bool> = ratings.iter().map(|&rating| rating > 1500).collect();
    assert!(
        is_hard.is_sorted() && is_hard.contains(&true) && !is_hard[0],
        "{ratings:?}"
    );
}
