//! `best`, `match` and `review`, through the real program.

mod common;
#[path = "engine/protocol.rs"]
mod protocol;

use common::{Folder, run};
use serde_json::json;

#[test]
fn best_prints_the_play_as_its_game_writes_it() {
    assert_eq!(run("lineup best 1,4,2,7,3,7", "").ok(), "B4\n");
    assert_eq!(run("connect4 best 1,2,1,2,1,2", "").ok(), "1\n");
    assert_eq!(
        run(
            "lineup best 9,1,9,1,9 --rows 9 --cols 9 --win 4 --specials none --level hard",
            ""
        )
        .ok(),
        "O9\n"
    );
    assert!(
        run("lineup best --time-ms 1 --threads 2", "")
            .ok()
            .trim()
            .parse::<gridwright_rules::Play>()
            .is_ok()
    );
}

#[test]
fn best_as_json_has_the_solvers_score_in_connect4() {
    let answer = run("connect4 best 4,4,5,5 --json", "").json();
    assert_eq!(
        (&answer["score"], &answer["proved"]),
        (&json!(18), &json!(true))
    );
    assert_eq!(answer["line"].as_array().unwrap().len(), 3);
    assert_eq!(answer["line"][0], answer["play"]);
    assert!(answer["depth"].is_u64() && answer["nodes"].is_u64());
    assert_eq!(
        run("connect4 best 4,4,5,5,3 --json", "").json()["score"],
        -18
    );
    assert_eq!(
        run("lineup best --json --time-ms 5", "").json()["proved"],
        false
    );
}

#[test]
fn best_refuses_what_it_cannot_answer() {
    run("connect4 best 1,2,1,2,1,2,1", "").refused("the game is over");
    run("lineup best O4,X5", "").refused("play 2 (X5)");
    run("lineup best --level grandmaster", "").refused("not a level");
    run("lineup best --time-ms 0", "").refused("--time-ms");
}

#[test]
fn a_seed_repeats_a_match() {
    let play = |more: &str| {
        run(
            &format!("lineup match easy random --games 31 --seed 5 --json {more}"),
            "",
        )
        .json()
    };
    let answer = play("");
    assert_eq!(answer, play("--threads 1"));
    let count = |name: &str| answer[name].as_u64().unwrap();
    assert_eq!(count("wins") + count("ties") + count("losses"), 31);
    assert!(answer["elo"].as_f64().unwrap() > answer["elo_interval"][0].as_f64().unwrap());
    assert!(
        run("connect4 match hard random --games 4 --seed 1", "")
            .ok()
            .contains("or more)")
    );
    run("lineup match easy easy --games 0", "").refused("--games");
}

#[test]
fn a_match_starts_from_given_openings_and_judges_only_the_plays_after_them() {
    let folder = Folder::new();
    // The player to move wins at once after the first, and in three plays after the second.
    folder.write(
        "open.txt",
        "\u{feff}# Two openings\r\n121212 18\r\n\r\no4, o4, o5, o5\r\n",
    );
    let answer = folder
        .run(
            "connect4 match best best --openings open.txt --json --record games",
            "",
        )
        .json();
    assert_eq!((&answer["wins"], &answer["losses"]), (&2.into(), &2.into()));
    let perfect = json!({"plays": 4, "sound": 1.0, "perfect": 1.0});
    assert_eq!(answer["accuracy"], json!([perfect, perfect]));
    assert!(folder.read("games/game-0002.json").matches("O1").count() >= 4);

    let uneven = run("connect4 match random best --games 6 --seed 1 --json", "").json();
    assert!(uneven["accuracy"][0]["perfect"].as_f64().unwrap() < 0.8);
    assert_eq!(uneven["accuracy"][1]["perfect"], 1.0);
    for game in [
        "lineup match easy easy",
        "connect4 match easy easy --no-accuracy",
    ] {
        assert!(run(&format!("{game} --games 2 --json"), "").json()["accuracy"].is_null());
    }
    for (text, cause) in [
        ("44\n1212121\n", "line 2: the game is already over"),
        ("48", "line 1"),
        ("\n", "no opening"),
    ] {
        run("connect4 match easy easy --openings -", text).refused(cause);
    }
}

#[test]
fn a_review_names_the_play_that_lost() {
    let folder = Folder::new();
    folder
        .run(
            "connect4 test 4,4,5,5,3,2,6 --rows 8 --cols 8 --save game.json",
            "",
        )
        .ok();
    let text = folder.run("review game.json --time-ms 40", "").ok();
    assert!(
        text.contains("The play that lost the game is number 4, Player 2's 5."),
        "{text}"
    );
    assert!(
        text.contains("loses in 2 (proved)") && text.contains("is an estimate"),
        "{text}"
    );

    let answer = folder
        .run("review game.json --time-ms 40 --json", "")
        .json();
    assert_eq!(answer["losing_play"], 4);
    let play = &answer["plays"][3];
    assert_eq!(
        (&play["play"], &play["proved"]),
        (&json!("O5"), &json!(true))
    );
    assert_eq!(play["better"]["proved"], false);
}

#[test]
fn a_review_needs_a_save_but_no_plays() {
    let folder = Folder::new();
    folder
        .run("review missing.json", "")
        .refused("missing.json");
    folder.run("lineup test --save empty.json", "").ok();
    assert!(
        folder
            .run("review empty.json", "")
            .ok()
            .contains("nothing to review")
    );
}
