//! The rules by example. Whole games are in the program's `tests/cases`.

use gridwright_rules::{Disc, Play, Player, Position, Rules, RulesError, Specials, Variant};

fn after(plays: &str) -> Position {
    let mut position = Position::new(Rules::standard(Variant::LineUp));
    for play in plays.split(',') {
        position.play(play.parse().unwrap()).unwrap();
    }
    position
}

#[test]
fn each_game_has_its_size_rule() {
    let lineup = |rows, cols| Rules::new(Variant::LineUp, rows, cols).map(|r| r.win_length());
    assert_eq!(lineup(6, 7), Ok(4));
    assert_eq!(lineup(8, 8), Ok(6));
    assert_eq!(lineup(8, 9), Ok(7));
    assert_eq!(lineup(64, 64), Ok(409));
    assert_eq!(lineup(5, 7), Err(RulesError::TooFewRows(6)));
    assert_eq!(lineup(6, 6), Err(RulesError::TooFewColumns(7)));
    assert_eq!(lineup(9, 7), Err(RulesError::TallerThanWide));
    assert_eq!(lineup(6, 65), Err(RulesError::TooLarge));

    let connect4 = |rows, cols| Rules::new(Variant::Connect4, rows, cols).map(|r| r.win_length());
    for (rows, cols) in [(6, 8), (9, 9), (10, 12), (9, 7)] {
        assert_eq!(connect4(rows, cols), Ok(4));
    }
    assert_eq!(connect4(8, 11), Err(RulesError::NotNearlySquare));
}

#[test]
fn a_line_is_from_four_to_the_width() {
    let rules = Rules::standard(Variant::LineUp);
    let allowed: Vec<_> = (0..10)
        .filter(|&n| rules.with_win_length(n).is_ok())
        .collect();
    assert_eq!(allowed, [4, 5, 6, 7]);
}

#[test]
fn specials_take_the_place_of_ordinary_discs() {
    for (specials, ordinary) in [("all", 15), ("Boring, magnetic", 17), ("none", 21)] {
        let rules = Rules::standard(Variant::LineUp).with_specials(specials.parse().unwrap());
        let hand = Position::new(rules.unwrap()).hand(Player::Two);
        assert_eq!((hand.count(Disc::Ordinary), hand.total()), (ordinary, 21));
    }
    for text in ["", "ordinary", "none,boring"] {
        assert!(text.parse::<Specials>().is_err());
    }
}

#[test]
fn plays_are_read_as_people_type_them() {
    let read = |text: &str| text.parse::<Play>().map(|play| play.to_string()).ok();
    for (text, play) in [("4", "O4"), (" b 3 ", "B3"), ("e12", "E12"), ("O04", "O4")] {
        assert_eq!(read(text).as_deref(), Some(play));
    }
    for text in ["", "O", "O1 2", "X4", "0", "-1", "+4", "4.0", "é4", "BB4"] {
        assert_eq!(read(text), None, "{text}");
    }
}

#[test]
fn an_illegal_play_names_its_cause_and_changes_nothing() {
    for (plays, play, cause) in [
        ("1", "8", "there is no column 8: choose 1 to 7"),
        ("1,1,1,1,1,1", "B1", "column 1 is full"),
        ("B1,2,B1,2", "B3", "Player 1 has no boring discs left"),
        ("1,2,1,2,1,2,1", "3", "the game is over"),
    ] {
        let mut position = after(plays);
        let error = position.play(play.parse().unwrap()).unwrap_err();
        assert_eq!(error.to_string(), cause);
        assert_eq!(position, after(plays));
    }
}
