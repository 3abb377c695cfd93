//! Saves open whole, and bad ones say why not.

use gridwright_rules::{Computer, Game, Level, Player, Rules, Save, Variant};

const VERSION_1: &str = include_str!("saves/version-1.json");
const VERSION_2: &str = include_str!("saves/version-2.json");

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
fn version_2_still_opens() {
    let save = Save::parse(VERSION_2).unwrap();
    assert_eq!(save.game.start().grid().to_rows()[5], "...@#..");
    assert_eq!(save.game.turns()[0].player, Player::Two);
    assert_eq!(save.game.position().grid().to_rows()[5], "..@@#..");
    assert_eq!(
        save.variations.iter().map(Vec::len).collect::<Vec<_>>(),
        [3, 1]
    );
    assert_eq!(save.details.names, [Some("Host".into()), None]);
    assert_eq!(
        (save.details.rated, save.details.resigned),
        (true, Some(Player::One))
    );
    assert_eq!(save.to_json(), VERSION_2.replace('\r', ""));
}

#[test]
fn version_2_is_written_only_where_version_1_cannot_hold_the_game() {
    let is_version_1 = |save: &Save| {
        assert_eq!(Save::parse(&save.to_json()).as_ref(), Ok(save));
        save.to_json().contains("\"version\": 1")
    };
    let game = Game::new(Rules::standard(Variant::Connect4));
    for &level in Level::ALL {
        let save = Save::new(game.clone(), Some(Computer::new(Player::Two, level, 1)));
        assert!(is_version_1(&save));
    }
    let mut rated = Save::new(game, None);
    rated.details.rated = true;
    assert!(!is_version_1(&rated));
    let small = Game::new(Rules::any_size(Variant::Connect4, 4, 5).unwrap());
    assert!(!is_version_1(&Save::new(small, None)));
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
        (VERSION_1[..90].into(), "damaged: it ends too early"),
        (
            edited("n\": 1", "n\": 4, \"new\": 0"),
            "version 4, from a newer",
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
        (VERSION_2.replace("@#..", "@#."), "6 rows of 7 cells"),
        (
            VERSION_2.replace("@#..", "@#?."),
            "column 6, row 1 of the start",
        ),
        (
            VERSION_2.replace("@#..", "@#@."),
            "start, impossible counts",
        ),
        (
            VERSION_2.replace("M4,O1", "M4,O9"),
            "variation 1, play 3 (O9)",
        ),
        (VERSION_2.replace("ned\": 1", "ned\": 3"), "must be 1 or 2"),
        ("6\n".into(), "rows and columns"),
        ("6\n7\n1 2\n".into(), "line 3 (1 2) is not one whole number"),
        ("6\n7\n7\n".into(), "line 3 (7, counted from 0)"),
    ] {
        let error = Save::parse(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
