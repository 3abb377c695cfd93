//! Saves open whole, and bad ones say why not.

use gridwright_rules::{Computer, Level, Player, Save, Variant};

const VERSION_1: &str = include_str!("saves/version-1.json");

#[test]
fn version_1_still_opens() {
    let save = Save::parse(VERSION_1).unwrap();
    let rules = save.game.rules();
    assert_eq!((rules.rows(), rules.cols(), rules.win_length()), (7, 8, 4));
    assert_eq!(rules.specials().to_string(), "boring,exploding");
    let computer = Computer::new(Player::One, Level::Hard, 7);
    assert_eq!(save.computer, Some(computer));
    assert_eq!(save.game.position().grid().to_rows()[6], "...@@...");
    let undone: Vec<_> = save.game.undone().map(|play| play.to_string()).collect();
    assert_eq!(undone, ["E4", "O1"]);
    assert_eq!(save.to_json(), VERSION_1.replace('\r', ""));
}

#[test]
fn a_plain_save_opens_however_it_was_typed() {
    let save = Save::parse("7\n7\n3\n3\n6\n").unwrap();
    assert_eq!(save.game.rules().variant(), Variant::Connect4);
    let rows = save.game.position().grid().to_rows();
    assert_eq!(rows[5..], ["...#...", "...@..@"]);
    assert_eq!(Save::parse("\r\n 7\r\n7 \r\n\r\n3\r\n3\r\n6"), Ok(save));
}

#[test]
fn a_bad_save_names_the_cause() {
    let edited = |from, to| VERSION_1.replace(from, to);
    for (text, cause) in [
        (String::new(), "empty"),
        ("hello".into(), "not a saved game"),
        (r#"{"obstacles": []}"#.into(), "not a saved game"),
        (VERSION_1[..90].into(), "damaged: EOF"),
        (
            edited("n\": 1", "n\": 2, \"new\": 0"),
            "version 2, from a newer",
        ),
        (edited("B5", "M5"), "play 3 (M5): this game has no magnetic"),
        (edited("O1", "O9"), "play 5 (O9): there is no column 9"),
        (
            edited("\"rows\": 7", "\"rows\": 99999999999"),
            "limit is 64",
        ),
        (edited("undone", "undonne"), "unknown field `undonne`"),
        (edited("hvc", "hvh"), "\"mode\""),
        (edited("hard", "grand"), "'grand' is not a level"),
        ("6\n".into(), "rows and columns"),
        ("6\n7\n1 2\n".into(), "line 3 (1 2) is not one whole number"),
        ("6\n7\n7\n".into(), "line 3 (7, counted from 0)"),
    ] {
        let error = Save::parse(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
