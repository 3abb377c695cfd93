//! Reasons, themes, lessons and weaknesses on the command line.

mod common;

use common::{Folder, run};
use serde_json::json;

#[test]
fn a_review_gives_each_mistake_its_reason() {
    let folder = Folder::new();
    folder
        .run("connect4 test 4,1,4,1,7,1,7,1 --save g.json", "")
        .ok();
    let plays = &folder.run("review g.json --json", "").json()["plays"];
    let reason =
        json!({"name": "missed block", "cells": [[1, 4]], "line": ["O7", "O1"], "after": 1});
    assert_eq!(
        (&plays[6]["reason"], &plays[7]["reason"]),
        (&reason, &json!(null))
    );
    let printed = folder.run("review g.json", "").ok();
    assert!(
        printed.contains("gridwright connect4 learn missed-block"),
        "{printed}"
    );
}

#[test]
fn a_perfect_player_is_not_blamed_for_the_opening_of_a_match() {
    let folder = Folder::new();
    folder
        .run(
            "connect4 match best best --games 1 --seed 1 --time-ms 20 --record games",
            "",
        )
        .ok();
    let file = std::fs::read_dir(folder.path("games"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    let name = file
        .map(|name| name.into_string().unwrap())
        .find(|name| name.ends_with(".json"));
    let review = folder
        .run(&format!("review games/{} --json", name.unwrap()), "")
        .json();
    assert_eq!(review["accuracy"], json!([100, 100]));
}

#[test]
fn a_theme_is_set_or_refused_with_those_that_are_allowed() {
    let puzzle = run("lineup puzzles --theme 'Boring disc' --seed 1 --json", "").json();
    assert!(
        puzzle["themes"]
            .as_array()
            .unwrap()
            .contains(&json!("special disc"))
    );
    assert!(
        run("connect4 train --theme zugzwang --seed 1", "")
            .ok()
            .contains("zugzwang")
    );
    for command in ["puzzles", "train"] {
        run(&format!("connect4 {command} --theme fork"), "").refused("double threat");
        run(&format!("connect4 {command} --theme boring-disc"), "").refused("cannot occur");
    }
}

#[test]
fn a_lesson_is_played_at_the_prompts() {
    let printed = run("connect4 learn", "6\n\n").ok();
    assert!(printed.contains("Odd threats") && printed.contains("This line is upright."));
    run("connect4 learn 12", "").refused("choose 1 to 11");
    assert!(
        run("history weaknesses", "")
            .ok()
            .contains("Finish a game of LineUp")
    );
}
