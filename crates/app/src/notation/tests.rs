use gridwright_rules::{Specials, Variant};
use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::*;

const BOARD: &str = "......./......./......./......./...#.../..#@@..";
const LINEUP_BOARD: &str = "......./......./......./......./......./...@#.. 2 15,1,2,2 14,2,2,2";

fn connect4() -> Rules {
    Rules::standard(Variant::Connect4)
}

fn lineup() -> Rules {
    Rules::standard(Variant::LineUp)
}

fn connect_x(board: &str) -> String {
    let number = |mark| ".@#".find(mark);
    format!("{:?}", board.chars().filter_map(number).collect::<Vec<_>>())
}

fn uci(board: &str) -> String {
    let rows: Vec<&[u8]> = board.split('/').rev().map(str::as_bytes).collect();
    let cell = |n: usize| ["b", "x", "o"][".@#".find(char::from(rows[n % 6][n / 6])).unwrap()];
    (0..42).map(cell).collect::<Vec<_>>().join(",")
}

fn drawn(board: &str) -> String {
    let cell = |mark| format!("| {} ", if mark == '.' { ' ' } else { mark });
    let rows = board
        .split('/')
        .map(|row| row.chars().map(cell).collect::<String>() + "|\n");
    rows.collect::<String>() + "  1   2   3   4   5   6   7\n"
}

#[track_caller]
fn refused(rules: Rules, text: &str, cause: &str) {
    let error = read(rules, text).unwrap_err();
    assert!(
        error.is::<crate::fault::BadInput>() && error.to_string().contains(cause),
        "{text}: {error}"
    );
}

#[test]
fn every_form_gives_the_same_connect4_position() {
    let solver = SolverReader::new(None, None).unwrap();
    let rows = format!("{:?}", BOARD.split('/').collect::<Vec<_>>());
    for text in [
        "4,4,5,3",
        "\u{feff}4, 4\r\n5,3,\r\n",
        "O4,O4,O5,O3",
        "o4 O 4\tO5 O3",
        "4453",
        "ddec",
        "D D E C",
        "https://connect4.gamesolver.org/?pos=4453",
        "connect4.gamesolver.org/en/?a=1&pos=4453#top",
        BOARD,
        &BOARD.replace('@', "X").replace('#', "O"),
        &BOARD.replace('/', "\r\n"),
        &format!("{} 1", BOARD.replace('/', " / ")),
        &connect_x(BOARD),
        &connect_x(BOARD).replace(',', ""),
        &uci(BOARD),
        &(uci(BOARD).to_uppercase() + ",Win").replace(',', ";"),
        &drawn(BOARD),
        &drawn(BOARD)
            .replace('@', "⬤")
            .replace('#', "◯")
            .replace('\n', "\r"),
        r#"["O4","O4","O5","O3"]"#,
        "['O4', 'O4', 'O5', 'O3']",
        &rows,
        r#"{"position":"4453","score":-2}"#,
    ] {
        assert_eq!(
            board(read(connect4(), text).unwrap().position()),
            BOARD,
            "{text}"
        );
        assert_eq!(
            solver.read(text).unwrap(),
            solver.read("4453").unwrap(),
            "{text}"
        );
    }
}

#[test]
fn a_lineup_board_has_its_turn_and_hands() {
    let played = read(lineup(), "O4 O5 b 4").unwrap();
    assert_eq!(board(played.position()), LINEUP_BOARD);
    let (rows, _) = LINEUP_BOARD.split_once(' ').unwrap();
    let hands = "Player 1 (@): 15 ordinary, 1 boring, 2 magnetic, 2 exploding\n\
                 Player 2 (#): 14 ordinary, 2 boring, 2 magnetic, 2 exploding\nPlayer 2's turn";
    for text in [
        LINEUP_BOARD,
        &LINEUP_BOARD.replace(',', ", "),
        &(drawn(rows) + hands),
    ] {
        assert_eq!(read(lineup(), text).unwrap().position(), played.position());
    }
    let bare = Reader::new(lineup()).read(&drawn(rows)).unwrap_err();
    assert!(bare.to_string().contains("--specials none"), "{bare}");
    assert!(read(lineup().with_specials(Specials::NONE).unwrap(), rows).is_ok());
}

#[test]
fn what_is_written_reads_back_and_the_solver_agrees() {
    let mut random = rand_pcg::Pcg64::seed_from_u64(1);
    let wide = Rules::new(Variant::Connect4, 9, 11).unwrap();
    let large = Rules::new(Variant::LineUp, 7, 9).unwrap();
    for rules in [connect4(), lineup(), wide, large].repeat(8) {
        let mut game = Game::new(rules);
        while let Some(&play) = game.position().legal_plays().choose(&mut random) {
            game.play(play).unwrap();
            assert_eq!(read(rules, &line(&game)).unwrap(), game);
            let state = crate::text::to_json(&crate::json::state(&gridwright_rules::Save::new(
                game.clone(),
                None,
            )));
            for text in [board(game.position()), state] {
                let copy = read(Rules::standard(rules.variant()), &text).unwrap();
                assert_eq!(copy.position(), game.position());
            }
            if rules.is_plain() {
                let solver = SolverReader::new(Some(rules.rows()), Some(rules.cols())).unwrap();
                assert_eq!(
                    solver.read(&line(&game)).ok(),
                    solver::solver_position(game.position()).ok()
                );
            }
        }
    }
}

#[test]
fn columns_count_from_zero_only_with_the_flag() {
    let with = |flag, text| {
        Reader::new(lineup())
            .zero_based(flag)
            .read_strictly(text)
            .map(|game| line(&game))
    };
    assert_eq!(with(true, "04").unwrap(), "O1,O5");
    assert_eq!(with(true, "B0 O6").unwrap(), "B1,O7");
    assert_eq!(with(false, "04").unwrap(), "O4");
    assert!(
        with(true, "7")
            .unwrap_err()
            .to_string()
            .contains("no column 7: choose 0 to 6")
    );
    for text in ["0", "304", "O3,B0", "044"] {
        assert!(
            with(false, text)
                .unwrap_err()
                .to_string()
                .contains("--zero-based")
        );
    }
    let link = Reader::new(connect4())
        .zero_based(true)
        .read("connect4.gamesolver.org/?pos=17");
    assert_eq!(line(&link.unwrap().game), "1,7");
}

#[test]
fn a_board_gives_its_own_size_unless_the_size_is_set() {
    let small = "...../...../...../..@..";
    assert_eq!(read(connect4(), small).unwrap().rules().cols(), 5);
    let kept = Reader::new(connect4())
        .keeping_size()
        .read(small)
        .unwrap_err();
    assert!(kept.to_string().contains("set to 6 by 7"));

    let wide = ["........."; 8].join("/") + " 1 30,2,2,2 30,2,2,2";
    let with_line =
        |line| Reader::under(PartialRules::new(Variant::LineUp, (None, None), None, line));
    for (asked, used) in [(None, 7), (Some(4), 4), (Some(9), 9)] {
        assert_eq!(
            with_line(asked)
                .read(&wide)
                .unwrap()
                .game
                .rules()
                .win_length(),
            used
        );
    }
}

#[test]
fn a_bad_position_names_its_cause() {
    let bottom = |rows: &str| "......./".repeat(5 - rows.matches('/').count()) + rows;
    for (text, cause) in [
        (bottom("...@.../..#...."), "column 4, row 2 is floating"),
        (bottom("..@@..."), "impossible counts"),
        (bottom("..#...."), "impossible counts"),
        (bottom("..@.... 1"), "it is Player 2's turn"),
        (
            bottom("###..../@@@@..#"),
            "already won before the last play",
        ),
        (
            bottom("####.../@@@@..."),
            "already won before the last play",
        ),
        (bottom("..@..."), "row 6 from the top has 6 cells"),
        (bottom("..?...."), "'?' is not a disc"),
        (LINEUP_BOARD.into(), "not a Connect 4 position"),
        ("../..".into(), "2 rows and 2 columns"),
        ("[3, 3, 4]".into(), "this list has 3"),
        (connect_x(BOARD).replace('2', "3"), "only 0, 1 and 2"),
        (uci(BOARD)[2..].into(), "this one has 41"),
        (uci(BOARD) + ",won", "not 'won'"),
        (
            "https://example.org/?pos=44".into(),
            "a link must look like",
        ),
        (
            "ddh".into(),
            "play 3 (h): there is no column h: choose a to g",
        ),
        ("4,d".into(), "'d' is not a column"),
        ("4 4".into(), "spaces do not separate plays"),
        ("4453\n4455".into(), "must be the whole position"),
        ("12121212".into(), "play 8 (2): the game is over"),
        (drawn(BOARD).repeat(2), "2 grids"),
    ] {
        refused(connect4(), &text, cause);
    }
    for (text, cause) in [
        (BOARD.into(), "needs who is to play and both hands"),
        (uci(BOARD), "a UCI row is a Connect 4 position"),
        ("ddec".into(), "'d' is not a kind of disc"),
        (LINEUP_BOARD.replace("15,", "16,"), "Player 1 has 22 discs"),
        (LINEUP_BOARD.replace("15,", "14,"), "1 short"),
        (LINEUP_BOARD.replace("14,2", "13,3"), "more boring discs"),
        (
            LINEUP_BOARD.replace("15,", "18446744073709551615,"),
            "impossible counts",
        ),
        (LINEUP_BOARD.replace(" 2 ", " - "), "whose turn"),
        (LINEUP_BOARD.replace(",1,", ","), "is not a hand"),
    ] {
        refused(lineup(), &text, cause);
    }
}

#[test]
fn a_score_is_told_from_the_position_before_it() {
    let reader = SolverReader::new(None, None).unwrap();
    let list = connect_x(BOARD);
    for position in [
        "4453",
        "4, 4 ,5",
        "empty",
        "O4 O4",
        "O4 O 4",
        "ddec",
        BOARD,
        &list,
        &uci(BOARD),
    ] {
        assert_eq!(reader.without_score(position), position);
        assert_eq!(
            reader.without_score(&format!(" {position} \t-2 ")),
            position
        );
    }
    assert_eq!(reader.without_score("4453 -5 -5 -2 -3 -4 -2 -2"), "4453");
    for whole in ["4453 a, b", "4 4 5", "44 53", "44 19", "4 4 5 3 2 1 1 2"] {
        assert_eq!(reader.without_score(whole), whole);
    }
}

#[test]
fn digits_before_a_stray_comma_are_repeated_as_the_same_position() {
    let solver = SolverReader::new(None, None).unwrap();
    assert_eq!(solver.as_one_field(" 22 ,"), "22");
    assert_eq!(solver.read(" 22 ,").unwrap(), solver.read("22").unwrap());
}
