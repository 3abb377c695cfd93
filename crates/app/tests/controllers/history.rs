//! What is stored: files of any name, damaged ones, and those of earlier releases.

use gridwright_app::history::parse_table;
use gridwright_app::storage::Storage;
use gridwright_app::target::Id;
use gridwright_rules::Save;

use super::*;

const NOW: Timestamp = Timestamp::UNIX_EPOCH;

fn history() -> (MemoryStorage, History) {
    let storage = MemoryStorage::default();
    (storage.clone(), History::new(storage))
}

#[test]
fn any_save_that_is_copied_in_opens_and_goes_on_in_its_own_file() {
    let text = Save::new(game(C4, "44"), None).to_json();
    let dated = text.replace("\"moves\"", "\"date\": \"last Tuesday\", \"moves\"");
    for (name, text) in [
        ("my game (1).json", text.as_str()),
        ("Spiel für zwei.JSON", &text),
        ("no-extension", &text),
        ("last-game.json", &text),
        ("old.txt", "6\r\n7\r\n3\r\n3\r\n"),
        ("dated.json", &dated),
    ] {
        let (storage, history) = history();
        storage.write(&format!("games/{name}"), text).unwrap();
        let listing = history.list();
        let id: Id = listing.games[0].id.as_str().parse().unwrap();
        assert!(listing.damaged.is_empty() && listing.find(id.as_str()).is_ok());
        let mut user = User::on(&storage, history.target(&id, false).unwrap(), NOW);
        assert_eq!(user.plays("5").games(), [(3, "unfinished".into(), false)]);
        assert_eq!(storage.list("games").unwrap(), [name]);
    }
    for outside in [
        "",
        "../x",
        "games/../x",
        "web/secret",
        ".lock",
        "analyses/a/b",
    ] {
        assert!(outside.parse::<Id>().is_err(), "{outside}");
    }
}

#[test]
fn a_damaged_file_is_reported_and_never_changed() {
    let mut user = User::playing(for_two(C4));
    let key = user.plays("4").history.list().games[0].id.key();
    user.storage.write(&key, "{\"format\"").unwrap();
    let listing = user.plays("4").history.list();
    assert_eq!((listing.games.len(), listing.damaged.len()), (1, 1));
    assert!(listing.damaged[0].contains(&key));
    assert_eq!(user.storage.read(&key).unwrap().unwrap(), "{\"format\"");
}

#[test]
fn the_first_releases_game_opens_whole() {
    let ((storage, history), old) = (history(), include_str!("../stored/game-1.json"));
    storage.write("game.json", old).unwrap();
    let id = history.list().find("last-game").unwrap().id.clone();
    let mut user = User::on(&storage, history.target(&id, false).unwrap(), NOW);
    user.send(Command::Refresh);
    assert_eq!(user.session.save(NOW), Save::parse(old).ok());
    assert_eq!(storage.read("game.json").unwrap().unwrap(), old);
    user.send(Command::Redo);
    assert_eq!(user.games(), [(5, "unfinished".into(), false)]);
}

#[test]
fn version_1_of_the_puzzle_log_opens_and_survives_a_torn_line() {
    let ((storage, history), log) = (history(), include_str!("../stored/puzzles-1.jsonl"));
    storage
        .write("puzzles.jsonl", &format!("{log}{{\"vers"))
        .unwrap();
    assert_eq!(history.list().puzzle_rating(C4).points(), 1119);
    history.record(&history.attempts()[0]).unwrap();
    let listing = history.list();
    assert_eq!((listing.attempts.len(), listing.damaged.len()), (3, 1));
    let stored = storage.read("puzzles.jsonl").unwrap().unwrap();
    assert_eq!(stored.lines().last(), log.lines().next());
}

#[test]
fn tables_of_each_version_open() {
    let (storage, history) = history();
    let name = "tab".parse().unwrap();
    for line in include_str!("../stored/tables-1.jsonl").lines() {
        parse_table(line).unwrap();
    }
    for line in include_str!("../stored/tables-2.jsonl").lines() {
        history
            .keep_table(&name, &parse_table(line).unwrap())
            .unwrap();
        let stored = storage.read("web/tables/tab.json").unwrap().unwrap();
        let json = |text| serde_json::from_str::<serde_json::Value>(text).unwrap();
        assert_eq!(json(&stored), json(line));
    }
}

#[test]
fn no_number_of_new_tables_pushes_out_an_old_tables_analysis() {
    let (storage, history) = history();
    let old = include_str!("../stored/tables-1.jsonl").lines().nth(2);
    storage.write("web/tables/old.json", old.unwrap()).unwrap();
    storage.set_failing(true);
    assert!(history.list().damaged[0].contains("old.json"));
    storage.set_failing(false);

    let empty = Target::analysis(game(C4, ""));
    for number in 0..1000 {
        storage
            .write(&format!("web/tables/{number}.json"), "")
            .unwrap();
    }
    history.keep_table(&"new".parse().unwrap(), &empty).unwrap();
    assert!(!history.has_table(&"0".parse().unwrap()));
    let analyses = history.list().analyses;
    assert_eq!(notation::line(&analyses[0].save.game), "O4,M4");

    // It is taken over once, so one that the user deletes stays deleted.
    let target = history.table(&"old".parse().unwrap()).unwrap();
    assert_eq!(User::on(&storage, target, NOW).line(), "O4");
    history.delete(&analyses[0].id).unwrap();
    assert!(history.list().analyses.is_empty());
}
