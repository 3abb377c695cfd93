//! `analyze`, `puzzles`, `train`, `history` and the study commands of a game, through pipes.

use serde_json::{Value, json};

use super::common::{Folder, run};
use super::play;

fn puzzles(arguments: &str) -> Vec<Value> {
    let printed = run(&format!("{arguments} --json"), "").ok();
    printed
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn analyze_ranks_every_play() {
    let answer = run("connect4 analyze --json", "").json();
    let best = json!({"play": "O4", "score": 1, "proved": true, "value": "wins in 21"});
    assert_eq!(
        (&answer["best"], &answer["plays"][0]),
        (&json!("O4"), &best)
    );
    let plays = answer["plays"].as_array().unwrap().iter();
    let scores: Vec<i64> = plays.map(|play| play["score"].as_i64().unwrap()).collect();
    assert_eq!(scores, [1, 0, 0, -1, -1, -2, -2]);
    run("connect4 analyze 1212121", "").refused("the game is over");
}

#[test]
fn analyze_reads_the_grids_that_analyze_and_review_draw() {
    let drawn = run("lineup analyze O1,O2,O1,B3,O1,M2 --time-ms 20", "").ok();
    assert!(
        drawn.contains("\n| 1!|") && drawn.contains("(1,4) now, by O1"),
        "{drawn}"
    );
    assert_eq!(
        run("lineup analyze --json --time-ms 20", drawn).json()["plays"][0]["value"],
        "wins now"
    );

    let folder = Folder::new();
    folder
        .run("connect4 test 4,4,3,3,2,1,5 --save g.json", "")
        .ok();
    let review = folder.run("review g.json", "").ok();
    assert!(review.contains("3??") && review.contains("| * |") && review.contains("accuracy"));
    assert_eq!(
        run("connect4 analyze --json", review).json()["plays"][0]["value"],
        "wins in 2"
    );
    let judged = folder.run("review g.json --json", "").json();
    assert_eq!(
        (&judged["largest_swing"], &judged["plays"][3]["mark"]),
        (&json!(4), &json!("??"))
    );
}

#[test]
fn puzzles_repeat_with_their_seed_and_their_solutions_win() {
    for game in ["connect4", "lineup"] {
        let arguments = format!("{game} puzzles --count 3 --wins-in 2 --seed 5");
        let made = puzzles(&arguments);
        assert_eq!((made.len(), &made), (3, &puzzles(&arguments)));
        for puzzle in made {
            let solution = puzzle["solution"].as_array().unwrap().iter();
            let solution: Vec<&str> = solution.map(|play| play.as_str().unwrap()).collect();
            let plays = format!(
                "{},{}",
                puzzle["position"].as_str().unwrap(),
                solution.join(",")
            );
            let end = run(&format!("{game} test {plays} --json"), "").json();
            assert!(
                end["result"].as_str().unwrap().starts_with("player"),
                "{puzzle}"
            );
            assert_eq!(puzzle["wins_in"], 2);
        }
        run(&format!("{game} puzzles --wins-in 0"), "").refused("a win in 1 to");
    }
}

#[test]
fn a_script_leaves_nothing_in_the_state_folder() {
    let folder = Folder::new();
    let said = folder
        .run("connect4 train --seed 1", "x\nsolution\n\nhint\n")
        .ok();
    assert!(
        said.contains("Solved 0 of 1.") && said.contains("Puzzle 2"),
        "{said}"
    );
    folder.run("connect4 --level auto", "4\n4\nresign\n").ok();
    assert_eq!(folder.run("history --json", "").json()["games"], json!([]));
    folder
        .run("lineup train --mistakes", "")
        .refused("play one first");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);
}

#[test]
fn values_and_review_cost_no_turn() {
    let typed = "review\n4\nvalues\n4\nreview\n3\n";
    let (said, state) = play(&Folder::new(), "connect4 --mode hvh", typed);
    for text in [
        "nothing to review",
        "4  loses in 20 (proved)  <- best",
        "accuracy 100%",
    ] {
        assert!(said.contains(text), "{text} in {said}");
    }
    assert_eq!(state["moves"], json!(["O4", "O4", "O3"]));
}

#[test]
fn the_board_saves_variations_and_retries_a_mistake() {
    let folder = Folder::new();
    let typed = "analyze\nback\n5\nsave tree.json\nreview\nbetter\nretry\n2\n";
    let (_, state) = play(&folder, "connect4 --position 44332", typed);
    let tree: Value = serde_json::from_str(&folder.read("tree.json")).unwrap();
    assert_eq!(tree["variations"], json!(["O4,O4,O3,O3,O5"]));
    assert_eq!(
        (&state["mode"], &state["moves"][3]),
        (&json!("hvc"), &json!("O2"))
    );
}

#[test]
fn the_set_up_takes_any_level_and_keeps_its_five_numbers() {
    for (answer, level) in [
        ("3", "medium"),
        ("7\nlevel 13\nLevel 7", "7"),
        ("auto", "4"),
    ] {
        let (_, state) = play(&Folder::new(), "connect4", &format!("\n2\n{answer}\n\n\n"));
        assert_eq!(state["level"], level);
    }
    let help = run("lineup --help", "").ok();
    assert!(
        help.split_whitespace()
            .collect::<String>()
            .contains("autowith--tui")
    );
}

#[test]
fn a_game_starts_from_a_board_and_its_save_keeps_that() {
    let (folder, board) = (
        Folder::new(),
        "......./......./......./......./...#.../..#@@..",
    );
    let (said, state) = play(
        &folder,
        &format!("connect4 --position {board}"),
        "undo\nd\n6\n",
    );
    assert!(
        said.contains("nothing to undo") && !said.contains("O, B, M or E"),
        "{said}"
    );
    assert_eq!(
        (&state["moves"], &state["grid"][5]),
        (&json!(["O6"]), &json!("..#@@@."))
    );
    run("connect4 --position 1212121", "").refused("the game is over");
}

#[test]
fn another_game_is_never_saved_over_the_one_that_was_loaded() {
    for (typed, moves) in [("2\nload b\n3\n", 2), ("2\n1\n2\n1\n2\n1\ny\n\n3\n", 7)] {
        let folder = Folder::new();
        folder.run("connect4 test 1 --save a", "").ok();
        folder.run("connect4 test 7,7,7 --save b", "").ok();
        let said = folder.run("connect4 --load a --save a", typed).ok();
        assert!(said.contains("a keeps the earlier game"), "{said}");
        let kept = folder.run("show a --json", "").json();
        assert_eq!(
            (&kept["moves"][0], kept["moves"].as_array().unwrap().len()),
            (&json!("O1"), moves)
        );
    }
}

#[test]
fn completion_offers_levels_and_only_each_games_own_flags() {
    let script = run("completions fish", "").ok();
    let offers = |game: &str, text: &str| {
        let command = format!("using_subcommand {game}");
        script
            .lines()
            .any(|line| line.contains(&command) && line.contains(text))
    };
    assert!(offers("lineup", "-l specials") && offers("connect4", "-l level"));
    assert!(!offers("connect4", "-l specials") && !offers("connect4", "-l win "));
    assert!(
        run("completions bash", "")
            .ok()
            .contains("12 random easy medium hard best auto")
    );
}
