//! Puzzles with the real engine, and what counts for the puzzle rating.

use gridwright_app::puzzles;
use gridwright_app::view::Tone;
use gridwright_rules::{Player, Status};

use super::*;

fn fresh(variant: Variant) -> User {
    let mut user = User::new(puzzles::target(Rules::standard(variant), false, 1));
    user.think();
    user
}

fn of_mistakes(plays: &str) -> User {
    let mut user = User::playing(against_easy(C4));
    user.script(plays);
    user.open(puzzles::target(Rules::standard(C4), true, 0))
}

fn solve(user: &mut User) {
    while user.think().view().can_play {
        let game = user.view().game;
        let best = user
            .engine
            .analysis(game.position(), &AtomicBool::new(false));
        user.send(Command::Play {
            play: best.unwrap().best.play,
        });
    }
    assert_eq!(user.view().status, "Solved");
}

fn rating(user: &User, variant: Variant) -> i32 {
    user.history.list().puzzle_rating(variant).points()
}

#[test]
fn solving_raises_the_rating_and_giving_up_lowers_it() {
    for &variant in Variant::ALL {
        let mut user = fresh(variant);
        assert!(user.refusal(Command::Analyze).contains("answer first"));
        solve(&mut user);
        let raised = rating(&user, variant);
        user.send(Command::Next);
        user.think().send(Command::Solution);
        let lowered = rating(&user, variant);
        assert!(raised > 1000 && lowered < raised);

        // A second try is practice.
        user.send(Command::Retry);
        solve(&mut user);
        assert_eq!(rating(&user, variant), lowered);
        assert_eq!(user.view().tries, [Tone::Good, Tone::Bad]);
    }
}

#[test]
fn no_restart_and_no_second_window_makes_a_puzzle_count_again() {
    for help in [Command::Hint, Command::Solution] {
        let mut user = fresh(C4);
        let (puzzle, mut other) = (user.line(), user.restarted());
        other.think();
        user.send(help);
        let before = rating(&user, C4);
        for user in [&mut user.restarted(), &mut other] {
            assert_eq!(user.think().line(), puzzle);
            solve(user);
            assert!(user.view().subtitle.contains("not rated"));
            assert_eq!(rating(user, C4), before);
        }
    }
}

#[test]
fn a_try_that_cannot_be_stored_warns_and_is_stored_later() {
    let mut user = fresh(C4);
    user.storage.set_failing(true);
    user.send(Command::Solution);
    assert!(user.view().warning.is_some());
    user.storage.set_failing(false);
    user.send(Command::Next);
    assert!(user.view().warning.is_none() && rating(&user, C4) < 1000);
}

#[test]
fn a_missed_block_comes_back_and_a_wrong_answer_is_refuted() {
    let mut user = of_mistakes("4 1 4 1 7 1 7 1");
    while user.think().line() != "4,1,4,1,7,1" {
        user.send(Command::Next);
    }
    assert_eq!(user.plays("6").think().view().status, "Not this one");
    assert_eq!(
        user.view().game.position().status(),
        Status::Won(Player::Two)
    );
    user.send(Command::Retry);
    assert_eq!(user.plays("1").think().view().status, "Solved");
}

#[test]
fn a_beginners_easy_mistakes_come_before_the_hard_ones() {
    // Player 1 first throws away a win in eight, and at the end fails to block.
    let mut user = of_mistakes("4 4 4 3 4 4 3 7 1 1 1 4 1 1 1 3 7 3 7 3 7 3");
    let mut is_hard = Vec::new();
    while user.think().view().can_play {
        user.send(Command::Solution);
        let notes = user.notes();
        let (_, rest) = notes.split_once("Difficulty ").unwrap();
        is_hard.push(
            rest.split([',', '.'])
                .next()
                .unwrap()
                .parse::<i32>()
                .unwrap()
                > 1500,
        );
        user.send(Command::Next);
    }
    assert!(
        is_hard.is_sorted() && is_hard.contains(&true) && !is_hard[0],
        "{is_hard:?}"
    );
}
