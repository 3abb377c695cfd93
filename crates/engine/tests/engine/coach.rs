//! Hints and reviews.

use std::sync::atomic::AtomicBool;

use gridwright_engine::{Mark, Review, ReviewRequest, Theme, Value};
use gridwright_rules::{Game, Level, Player, Rules, Variant};

use crate::slow::long_game;
use crate::{NEVER, counting, game, lineup};

fn hint(rules: Rules, plays: &str) -> String {
    counting(200_000)
        .hint(game(rules, plays).position(), &NEVER)
        .unwrap()
        .reason
}

fn review(game: &Game) -> Review {
    let mut done = Vec::new();
    let review = counting(200_000)
        .review(game, |count| done.push(count), &NEVER)
        .unwrap();
    assert!(done.into_iter().eq(1..=game.turns().len()));
    review
}

#[test]
fn a_hint_says_why() {
    let (standard, plain) = (Rules::standard(Variant::LineUp), lineup(6, 7, 4, "none"));
    let connect4 = Rules::standard(Variant::Connect4);
    for (rules, plays, expected) in [
        (
            connect4,
            "1 2 1 2 1 2",
            "Play 1: it wins on the spot, with a line from column 1, row 1 to column 1, row 4.",
        ),
        (
            connect4,
            "4 4 3 4",
            "it wins in two, whatever Player 2 does. The idea is a double threat in columns",
        ),
        (
            connect4,
            "4 4 3 4 5",
            "though nothing saves the game. Player 1 can then win in column",
        ),
        (
            plain,
            "5 4 5 4 5",
            "Play O5. It stops Player 1's threat to win in column 5. Every other play loses.",
        ),
        (
            plain,
            "1 1 2 2 7 3 7 3",
            "in column 4 would let Player 2 win at once.",
        ),
        (
            standard,
            "1 4 2 7 3 7",
            "Play B4: it wins on the spot, with a line from column 1, row 1 to column 4, row 1. It will take the bottom cell of your line.",
        ),
        (standard, "1 4 2 7 3", "stops Player 1's threat"),
        (connect4, "", "No other play wins."),
        (
            connect4,
            "4 4 4 3 4 4 3 7",
            "it wins in eight, whatever Player 2 does. Best play leads to stacked threats in column",
        ),
        (lineup(11, 11, 12, "all"), "", "the game is a tie."),
    ] {
        let reason = hint(rules, plays);
        assert!(reason.contains(expected), "{plays}: {reason}");
    }
}

#[test]
fn a_review_finds_the_play_that_lost() {
    // Player 2 lets the pair on the bottom row grow at both ends.
    let game = game(lineup(7, 9, 4, "none"), "4 4 5 5 3 2 6");
    let Review {
        plays, losing_play, ..
    } = review(&game);
    assert_eq!(losing_play, Some(3));
    assert_eq!(plays[3].value, Value::Loss(2));
    assert!(
        plays[3]
            .comment
            .starts_with("This lets Player 1 force a win with a double threat in columns"),
        "{:?}",
        plays[3]
    );
    assert!(["O3", "O6", "O2", "O7"].contains(&plays[3].better.unwrap().0.to_string().as_str()));
    assert_eq!(
        plays[5].comment,
        "It does not stop Player 1's threat to win in column 6."
    );
    assert_eq!((plays[6].value, plays[6].better), (Value::Win(1), None));
}

#[test]
fn a_review_does_not_remark_on_a_slightly_slower_distant_win() {
    let review = review(&game(Rules::standard(Variant::Connect4), "4 4 4 5 1"));
    let slower = &review.plays[4];
    assert_eq!(slower.value, Value::Win(18));
    assert_eq!(slower.better.map(|(_, value)| value), Some(Value::Win(17)));
    assert_eq!((slower.mark, slower.comment.as_str()), (None, ""));
}

#[test]
fn a_review_names_a_missed_win() {
    let plays = review(&game(Rules::standard(Variant::LineUp), "1 2 1 2 1 2 7 2")).plays;
    assert_eq!(plays[6].better.unwrap().1, Value::Win(1));
    assert_eq!(
        plays[6].comment,
        "You could have won on the spot in column 1. Now Player 2 can win in column 2."
    );
    assert_eq!(plays[6].reason.as_ref().unwrap().theme, Theme::MissedWin);
}

#[test]
fn a_block_under_a_second_threat_is_still_called_a_block() {
    let plays: Vec<String> = "45444452264217333".chars().map(String::from).collect();
    let review = review(&game(Rules::standard(Variant::Connect4), &plays.join(" ")));
    assert_eq!(
        review.plays[15].comment,
        "It stops Player 1's threat, but opens another win in column 3."
    );
}

#[test]
fn the_player_is_you_and_random_plays_are_nobodys() {
    let request = ReviewRequest {
        game: game(Rules::standard(Variant::Connect4), "1 1 2 1 7 1 7 7 1"),
        computer: Some(Player::Two),
        random_plays: 4,
    };
    let review = counting(200_000).review(request, |_| (), &NEVER).unwrap();
    assert!(review.plays[..4].iter().all(|play| play.given_away == 0));
    let starts = |index: usize, text: &str| review.plays[index].comment.starts_with(text);
    assert!(
        starts(6, "You left the computer's threat open"),
        "{review:?}"
    );
    assert!(
        starts(7, "The computer could have won on the spot"),
        "{review:?}"
    );
}

#[test]
fn an_opening_mistake_is_told_which_columns_keep_the_result() {
    let comment = |plays| {
        review(&game(Rules::standard(Variant::Connect4), plays))
            .plays
            .pop()
            .unwrap()
            .comment
    };
    assert!(comment("1").ends_with("no simple idea explains why. Only column 4 keeps the win."));
}

#[test]
fn every_game_that_was_won_has_a_losing_play() {
    let mut engine = counting(8_000);
    for seed in 0..12 {
        let mut game = Game::new(lineup(6, 7 + seed as usize % 3, 4, "all"));
        while let Some(choice) = engine.choose(game.position(), Level::Easy, seed, &NEVER) {
            assert!(
                engine
                    .hint(game.position(), &NEVER)
                    .unwrap()
                    .reason
                    .ends_with('.')
            );
            game.play(choice.play).unwrap();
        }
        let review = engine.review(&game, |_| (), &NEVER).unwrap();
        let loser = review.losing_play.map(|index| review.plays[index].player);
        let lines = game.position().lines();
        let winner = lines
            .first()
            .filter(|first| lines.iter().all(|line| line.player == first.player));
        assert_eq!(loser, winner.map(|line| line.player.opponent()));
        for play in review.plays {
            assert!(play.better.is_none_or(
                |(better, value)| better != play.play && value.score() > play.value.score()
            ));
        }
        assert_eq!(engine.review(&game, |_| (), &AtomicBool::new(true)), None);
    }
}

#[test]
fn a_hint_is_the_first_of_the_values_beside_it() {
    for &variant in Variant::ALL {
        let mut engine = counting(3_000);
        for position in (0..4)
            .flat_map(|seed| long_game(Rules::standard(variant), seed))
            .skip(12)
            .step_by(3)
        {
            let values = crate::values(&mut engine, &position);
            let hint = engine.hint(&position, &NEVER).unwrap();
            assert!(values.contains(&(hint.play, hint.value)));
            assert!(
                values
                    .iter()
                    .all(|(_, value)| value.score() <= hint.value.score())
            );
        }
    }
}

#[test]
fn marks_follow_what_a_play_gave_away() {
    let connect4 = Rules::standard(Variant::Connect4);
    let marks = |plays: &str| review(&game(connect4, plays)).plays.last().unwrap().mark;
    // The centre wins, the next column draws, and the edge loses.
    assert_eq!(
        ["4", "3", "1"].map(marks),
        [None, Some(Mark::Mistake), Some(Mark::Blunder)]
    );

    // Player 1 still has a double threat, but overlooked a win on the spot.
    assert_eq!(marks("4 4 5 5 3 3 3"), Some(Mark::Inaccuracy));

    let review = review(&game(connect4, "4 4 5 5 3 2 6"));
    assert_eq!(
        (review.largest_swing, review.losing_play),
        (Some(3), Some(3))
    );
    assert_eq!(
        review.plays[3].better_line[0],
        review.plays[3].better.unwrap().0
    );
    assert!(review.accuracy[0] > review.accuracy[1]);
    assert_eq!(
        self::review(&game(connect4, "4")).accuracy,
        [Some(100), None]
    );
}
