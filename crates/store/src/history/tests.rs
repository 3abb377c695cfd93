//! The history and the keeper, on real files.

use gridwright_app::games::{Command, Controller};
use gridwright_rules::{Computer, Player, Rules};
use tempfile::TempDir;

use super::*;
use crate::saves::Keeper;

const WIN: &str = "1 2 1 2 1 2 1";

fn history() -> (TempDir, History) {
    let home = TempDir::new().unwrap();
    let history = History::new(StateFolder::at(home.path()));
    (home, history)
}

fn keeper(history: &History) -> Keeper {
    let mut keeper = Keeper::default();
    keeper.keep_in(history.clone());
    keeper
}

fn against_easy(side: Player) -> Controller {
    let computer = Computer::new(side, Level::Easy, 1);
    Controller::new(Rules::standard(Variant::Connect4), Some(computer))
}

fn play(keeper: &mut Keeper, game: &mut Controller, plays: &str) {
    for play in plays.split(' ') {
        game.play(play.parse().unwrap()).unwrap();
        keeper.keep(game).unwrap();
    }
}

fn results(history: &History) -> Vec<(usize, String, bool)> {
    let games = history.list().games.into_iter();
    let mut results: Vec<_> = games.map(|e| (e.plays, e.result(), e.rated)).collect();
    results.sort();
    results
}

#[test]
fn nothing_is_kept_until_a_person_plays() {
    let (home, history) = history();
    let (mut keeper, mut game) = (keeper(&history), against_easy(Player::One));
    play(&mut keeper, &mut game, "4");
    keeper.close(&game).unwrap();
    history.list();
    assert_eq!(fs::read_dir(&home).unwrap().count(), 0);
}

#[test]
fn a_continued_game_keeps_its_place_and_moves_the_rating() {
    let (_home, history) = history();
    play(&mut keeper(&history), &mut against_easy(Player::Two), "1 2");
    let mut later = keeper(&history);
    let mut game = later.resume(&history.unfinished(1)[0].id).unwrap();
    play(&mut later, &mut game, "1 2 1 2 1");
    assert_eq!(results(&history), [(7, "won".into(), true)]);

    let first = |variant| Rating::first(variant);
    assert!(history.rating(Variant::Connect4).points() > first(Variant::Connect4).points());
    assert_eq!(history.rating(Variant::LineUp), first(Variant::LineUp));
    history.delete(later.id().unwrap()).unwrap();
    assert_eq!(history.rating(Variant::Connect4), first(Variant::Connect4));
}

#[test]
fn studying_an_unfinished_game_unrates_it() {
    let (_home, history) = history();
    play(&mut keeper(&history), &mut against_easy(Player::Two), "1 2");
    history
        .open_for_study(&history.unfinished(1)[0].id)
        .unwrap();
    assert_eq!(results(&history), [(2, "unfinished".into(), false)]);
}

#[test]
fn an_undo_does_not_erase_a_result() {
    let (_home, history) = history();
    let (mut keeper, mut game) = (keeper(&history), against_easy(Player::One));
    play(&mut keeper, &mut game, WIN);
    game.apply(Command::Undo).unwrap();
    keeper.keep(&game).unwrap();
    let expected = [(5, "unfinished".into(), false), (7, "lost".into(), true)];
    assert_eq!(results(&history), expected);
}

#[test]
fn two_copies_that_continue_one_game_both_keep_theirs() {
    let (_home, history) = history();
    play(&mut keeper(&history), &mut against_easy(Player::Two), "4 4");
    let id = history.unfinished(1).remove(0).id;
    let copies = ["1 1 1", "7 7 7 7"].map(|plays| {
        let mut keeper = keeper(&history);
        (keeper.resume(&id).unwrap(), keeper, plays)
    });
    thread::scope(|scope| {
        for (mut game, mut keeper, plays) in copies {
            scope.spawn(move || play(&mut keeper, &mut game, plays));
        }
    });
    let found = results(&history);
    assert_eq!((found.len(), found[0].0, found[1].0), (2, 5, 6));
    assert_ne!(found[0].2, found[1].2, "only one may be rated");
}

#[test]
fn a_damaged_file_is_reported_and_skipped() {
    let (home, history) = history();
    play(&mut keeper(&history), &mut against_easy(Player::Two), WIN);
    fs::write(home.path().join("games/cut.json"), "{\"format\"").unwrap();
    fs::create_dir(home.path().join("games/folder.json")).unwrap();
    let listing = history.list();
    assert_eq!((listing.games.len(), listing.damaged.len()), (1, 2));
    assert!(listing.damaged[0].contains("cut.json"));
}

#[test]
fn the_first_releases_game_is_taken_over_whole() {
    let (home, history) = history();
    let old = include_str!("../../tests/state-1/game.json");
    fs::write(home.path().join("game.json"), old).unwrap();
    let mut keeper = keeper(&history);
    let mut game = keeper.resume(&history.unfinished(1)[0].id).unwrap();
    keeper.keep(&game).unwrap();
    assert_eq!(*game.save(), Save::parse(old).unwrap());
    assert_eq!(
        fs::read(home.path().join("game.json")).unwrap(),
        old.as_bytes()
    );

    game.apply(Command::Redo).unwrap();
    keeper.keep(&game).unwrap();
    assert_eq!(results(&history), [(5, "unfinished".into(), false)]);
    assert!(!home.path().join("game.json").exists());
}

#[test]
fn version_1_of_the_puzzle_log_opens_and_survives_a_torn_line() {
    let (home, history) = history();
    let log = include_str!("../../tests/puzzles-1.jsonl");
    fs::write(home.path().join("puzzles.jsonl"), format!("{log}{{\"vers")).unwrap();
    assert_eq!(history.puzzle_rating(Variant::Connect4).points(), 1119);
    let again = history.list().attempts.remove(0);
    history.record(&again).unwrap();
    let listing = history.list();
    assert_eq!((listing.attempts.len(), listing.damaged.len()), (3, 1));
    assert_eq!(listing.attempts[2], again);
}

#[test]
fn an_exit_file_that_something_else_changed_is_left_alone() {
    let (home, history) = history();
    let file = home.path().join("exit.json");
    let exit = crate::replace::OutputFile::new(&file, crate::replace::FileKind::Save, false);
    let (mut keeper, mut game) = (Keeper::new(None, Some(exit)), against_easy(Player::Two));
    keeper.keep_in(history);
    play(&mut keeper, &mut game, "4");
    fs::write(&file, "other work").unwrap();
    assert!(keeper.close(&game).is_err());
    assert_eq!(fs::read(&file).unwrap(), b"other work");
}
