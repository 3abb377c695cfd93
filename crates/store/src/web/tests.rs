use std::fs::File;
use std::io::Write;

use gridwright_app::friend::{Act, Person};
use gridwright_rules::{Player, Rules, Variant};
use tempfile::TempDir;

use super::*;
use crate::history::undated;

fn begun() -> (TempDir, WebStore, Secret, Journal) {
    let home = tempfile::tempdir().unwrap();
    let store = WebStore::new(StateFolder::at(home.path()));
    let rules = Rules::standard(Variant::Connect4);
    let invitation = store.invite(rules, Player::One, "Ada").unwrap();
    let mut journal = store.journal(invitation).unwrap();
    let seat = Secret::fresh().ok();
    journal
        .act(Person::Guest, &Act::Sit("Ben".into()), seat)
        .unwrap();
    (home, store, invitation, journal)
}

fn play(journal: &mut Journal, person: Person, column: &str) {
    journal
        .act(person, &Act::Play(column.parse().unwrap()), None)
        .unwrap();
}

fn plays(record: &Record) -> usize {
    record.game.controller().game().turns().len()
}

#[test]
fn half_a_line_at_the_end_is_dropped_and_a_bad_line_is_named() {
    let (home, store, invitation, mut journal) = begun();
    play(&mut journal, Person::Host, "4");
    drop(journal);
    let path = home.path().join(format!("web/friends/{invitation}.jsonl"));
    let mut file = File::options().append(true).open(path).unwrap();
    file.write_all(b"{\"guest\":{\"sit\":{\"name\":\"caf\xc3")
        .unwrap();

    play(&mut store.journal(invitation).unwrap(), Person::Guest, "5");
    assert_eq!(plays(&store.friend_game(invitation).unwrap()), 2);
    file.write_all(b"{\"guest\":{\"play\":\"O5\"}}\n").unwrap();
    let error = format!("{:#}", store.journal(invitation).unwrap_err());
    assert_eq!(
        error,
        "this game's file is damaged: line 6: it is not your turn"
    );
}

#[test]
fn a_copy_follows_its_journal_but_loses_no_play_from_the_terminal() {
    let (_home, store, invitation, mut journal) = begun();
    let (history, id) = (store.history(), journal.record().copy_id().unwrap());
    play(&mut journal, Person::Host, "4");
    assert!(store.update_copies(invitation).unwrap());
    assert!(!store.update_copies(invitation).unwrap());

    let mut played_on = undated(history.open(&id).unwrap());
    played_on.game.play("1".parse().unwrap()).unwrap();
    history.put(&id, &played_on).unwrap();
    // Until the friends play again, the copy is left to the terminal.
    assert!(!store.update_copies(invitation).unwrap());
    play(&mut journal, Person::Guest, "7");
    store.update_copies(invitation).unwrap();
    let games = history.list().games.into_iter();
    let saves: Vec<_> = games
        .map(|entry| undated(history.open(&entry.id).unwrap()))
        .collect();
    assert!(saves.len() == 2 && saves.contains(&played_on));
    assert!(saves.contains(&journal.record().game.host_copy()));

    history.delete(&id).unwrap();
    assert!(!store.update_copies(invitation).unwrap());
}

#[test]
fn a_journal_of_version_1_opens() {
    let text = include_str!("../../tests/web/friend-game-1.jsonl");
    let record = Record::parse(text).unwrap();
    assert_eq!((record.game.round(), plays(&record)), (2, 1));
    assert_eq!(
        record.guest,
        "0123456789abcdef0123456789abcdef".parse().ok()
    );
    let newer = Record::parse(&text.replacen("\"version\":1", "\"version\":2", 1));
    assert!(newer.unwrap_err().to_string().contains("newer"));
}

#[test]
fn each_table_of_version_1_opens_and_is_stored_as_it_was() {
    let (_home, store, ..) = begun();
    let name = "a".parse().unwrap();
    for text in include_str!("../../tests/web/tables-1.jsonl").lines() {
        let sitting = Sitting::parse(text).unwrap();
        store.keep_table(&name, &sitting).unwrap();
        assert_eq!(store.table(&name).unwrap(), sitting);
    }
}
