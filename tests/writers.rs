//! No command destroys a file that it was not told to replace.

mod common;

use std::process::{Command, Stdio};

use common::{Folder, PROGRAM};

#[test]
fn a_file_of_another_kind_needs_force() {
    for command in [
        "connect4 --mode hvh --save notes",
        "connect4 test 4 --save notes",
        "connect4 best 4 --level 1 --save notes",
    ] {
        let folder = Folder::new();
        folder.write("notes", "mine");
        folder.run(command, "").refused("--force");
        assert_eq!(folder.read("notes"), "mine");
        folder.run(&format!("{command} --force"), "").ok();
        folder.run(command, "").ok();
    }
    let folder = Folder::new();
    folder.write("gridwright.1", "mine");
    folder.run("man --dir .", "").refused("is not a man page");
    folder.run("man --dir . --force", "").ok();
    folder.run("man --dir .", "").ok();
}

#[test]
fn a_save_is_replaced_only_by_a_game_that_goes_on_from_it() {
    let folder = Folder::new();
    folder.run("connect4 test 44 --save g.json", "").ok();
    let saved = folder.read("g.json");
    for (command, input) in [
        ("connect4 --mode hvh", ""),
        ("connect4 --mode hvh", "4\n5\n6\n"),
        ("connect4 test 4", ""),
        ("connect4 test 445 --cols 8", ""),
        ("lineup test 445", ""),
    ] {
        let run = folder.run(&format!("{command} --save g.json"), input);
        run.refused("holds plays that this game does not have");
        assert_eq!(folder.read("g.json"), saved);
    }
    let longer = folder.run("connect4 --mode hvh --save g.json", "4\n4\n5\n");
    assert_eq!((longer.status, &longer.err[..]), (0, ""));
    let own = "connect4 --load g.json --save g.json";
    folder.run(own, "undo\nundo\n1\n").ok();
    let moves = &folder.run("show g.json --json", "").json()["moves"];
    assert_eq!(moves.to_string(), r#"["O4","O1"]"#);
}

#[test]
fn two_matches_share_a_folder() {
    let folder = Folder::new();
    let play = || folder.run("connect4 match 1 2 --games 200 --record games", "");
    std::thread::scope(|scope| {
        scope.spawn(|| play().ok());
        play().ok();
    });
    assert_eq!(folder.path("games").read_dir().unwrap().count(), 400);
}

#[test]
fn a_checkpoint_serves_one_solve_at_a_time() {
    let folder = Folder::new();
    let mut first = Command::new(PROGRAM)
        .args(["solve", "--checkpoint"])
        .arg(folder.path("proofs"))
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    while !folder.path("proofs").exists() {
        assert_eq!(first.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    let second = "solve --checkpoint proofs 4453";
    folder.run(second, "").refused("another solve is using it");
    assert!(first.wait().unwrap().success());
    folder.run(second, "").ok();
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn safepath_replaces_only_a_file_of_the_same_kind() {
    for command in [
        "path --from 0,0 --to 1,1 --svg notes",
        "map --within 0,0:1,1 --svg notes",
        "field --within 0,0:1,1 --from 0,0 --png notes",
    ] {
        let (folder, command) = (Folder::new(), format!("safepath {command}"));
        folder.write("notes", "mine");
        folder.run(&command, "").refused("--force");
        assert_eq!(folder.read("notes"), "mine");
        folder.run(&format!("{command} --force"), "").ok();
        folder.run(&command, "").ok();
    }
    let folder = Folder::new();
    folder.write("notes", "mine");
    let save = |flags: &str| folder.run(&format!("safepath {flags}"), "w\nnotes\n").ok();
    assert!(save("").contains("--force") && folder.read("notes") == "mine");
    assert!(save("--force").contains("Saved") && save("").contains("Saved"));
}
