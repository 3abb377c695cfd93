use gridwright_rules::{Game, Play, Player, Rules, Status, Variant};
use jiff::SignedDuration;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use serde_json::json;

use super::tests::{GUEST, HOST, Page, WATCHER, viewer};
use super::{Job, Screen};
use crate::friend::{Person, replay};
use crate::storage::Storage;
use crate::task::Task;

const ADA_WINS: &str = "1 2 1 2 1 2 1";

/// Ada and Ben, after these plays of Connect 4.
fn after(plays: &str, clock: Option<&str>) -> Page {
    let mut page = Page::start("friend", Variant::Connect4, clock);
    page.send(WATCHER, "join  Ben ");
    page.play(plays);
    page
}

#[test]
fn a_seat_is_taken_once_under_a_name_that_fits() {
    let mut page = Page::start("friend", Variant::LineUp, None);
    let join = |letters| format!("join {}", "é".repeat(letters));
    page.refuses(HOST, "resign", "begins when");
    page.refuses(WATCHER, &join(25), "24 characters");
    page.refuses(WATCHER, "join a\u{202e}b", "one line");
    page.send(WATCHER, &join(24));
    page.send(WATCHER, &join(24));
    page.refuses(WATCHER, "join Cy", "taken");
    page.refuses(WATCHER, "play 4", "watching");
}

#[test]
fn the_host_frees_a_seat_and_the_next_guest_plays_on_with_its_time() {
    let mut page = after("4 4 5", Some("1+0"));
    page.refuses(GUEST, "free_seat", "Only the host");
    page.run(10);
    page.send(HOST, "free_seat");
    page.run(600);
    let mut page = page.restart(0);
    let text = &page.view(WATCHER)["friend"]["joining"];
    assert_eq!(text, "Ada invites you to play Connect 4, with a 1+0 clock");
    page.send(WATCHER, "join Cy");
    page.run(5);
    assert_eq!(page.clocks(), [60, 45]);
    assert_eq!(page.view(HOST)["status"], "Cy's turn");
}

#[test]
fn a_take_back_needs_a_yes_and_its_question_names_every_play_that_goes() {
    let mut page = after("4 4 5 6", None);
    page.refuses(GUEST, "accept take_back", "No such offer");
    page.send(HOST, "offer take_back");
    page.refuses(HOST, "accept take_back", "No such offer");
    let text = "Ada asks to take back their last play, column 5. Your reply, column 6, goes too.";
    assert_eq!(page.view(GUEST)["friend"]["question"][0], text);
    page.send(GUEST, "accept take_back");
    assert_eq!(page.plays(HOST), 2);
}

#[test]
fn a_declined_offer_says_so_and_can_be_made_again_soon() {
    let mut page = after(ADA_WINS, None);
    page.send(HOST, "offer rematch");
    page.send(GUEST, "decline rematch");
    let note = "Ben declined the rematch. You can ask again in a few seconds.";
    assert_eq!(page.view(HOST)["notes"][0], note);
    page.refuses(HOST, "offer rematch", "just declined");
    page.run(10);
    assert_eq!(page.view(HOST)["actions"][0]["enabled"], true);
    page.send(HOST, "offer rematch");
}

#[test]
fn a_rematch_swaps_the_sides_and_keeps_the_score_through_a_restart() {
    let mut page = after("1 2", None);
    page.refuses(HOST, "offer rematch", "not over");
    page.send(GUEST, "resign");
    page.send(HOST, "offer rematch");
    page.send(GUEST, "offer rematch");
    let mut page = page.restart(0);
    page.run(0);
    assert_eq!(page.view(GUEST)["status"], "Your turn");
    assert_eq!(page.view(HOST)["notes"][1], "Ada leads the series 1–0.");
    let rows = page.rows(false);
    assert!(rows[0]["result"] == "unfinished" && rows[1]["result"] == "won");
}

#[test]
fn a_command_that_is_sent_again_is_carried_out_once() {
    let mut page = after("", None);
    let first = &page.view(HOST)["at"];
    page.play("4 5");
    assert_eq!(page.answer(HOST, first, "play 4"), None);
    assert!(page.answer(HOST, first, "play 3").is_some());
    assert_eq!(page.plays(HOST), 2);

    // A resignation holds although the game has gone on, but not in the next game.
    assert_eq!(page.answer(HOST, first, "resign"), None);
    assert_eq!(page.answer(HOST, first, "resign"), None);
    assert_eq!(page.view(HOST)["status"], "Ada resigned. Ben wins!");
    page.send(HOST, "offer rematch");
    page.send(GUEST, "accept rematch");
    assert!(page.answer(HOST, first, "resign").is_some());
}

#[test]
fn what_cannot_be_stored_does_not_count() {
    let mut page = after("4", None);
    page.storage.set_failing(true);
    page.refuses(GUEST, "play 4", "could not store");
    page.run(20);
    page.storage.set_failing(false);
    page.run(5);
    assert_eq!(page.rows(false)[0]["plays"], 1);
    assert_eq!(page.restart(0).plays(HOST), 1);
}

#[test]
fn a_flag_falls_while_nobody_is_connected() {
    let mut page = after("4", Some("1+2"));
    page.run(600);
    page.play("4");
    page.run(9);
    page.play("5");
    page.screen.close(page.now);
    assert!(page.screen.must_stay_open());
    page.run(59);
    assert_eq!(page.clocks(), [53, 1]);
    page.run(1);
    assert_eq!(page.rows(false)[0]["result"], "won");
    let mut page = page.restart(5);
    assert_eq!(page.view(GUEST)["status"], "Ben ran out of time. Ada wins!");
    page.refuses(GUEST, "play 1", "over");
}

#[test]
fn a_play_after_the_flag_is_too_late_even_before_the_server_has_looked() {
    let mut page = after("4 4", Some("0.1+0"));
    page.now += SignedDuration::from_secs(7);
    assert!(
        page.answer(HOST, &page.view(HOST)["at"], "play 4")
            .is_some()
    );
    assert_eq!(page.view(HOST)["status"], "Ada ran out of time. Ben wins!");
}

#[test]
fn the_time_when_the_server_is_down_or_asleep_counts_against_nobody() {
    let mut page = after("4 4", Some("1+0"));
    page.run(20);
    let mut page = page.restart(3);
    assert_eq!(page.clocks(), [40, 60]);
    page.run(10);
    page.now += SignedDuration::from_hours(8);
    assert!(page.screen.refresh(page.now).unwrap());
    page.run(4);
    page.play("5");
    assert_eq!(page.restart(86_400).clocks(), [26, 60]);
}

#[test]
fn a_take_back_gives_no_time_back_and_starts_the_askers_clock() {
    let mut page = after("4 4", Some("1+0"));
    page.run(10);
    page.play("5");
    page.send(HOST, "offer take_back");
    page.run(6);
    page.send(GUEST, "accept take_back");
    page.run(8);
    assert_eq!(page.clocks(), [42, 54]);
    assert_eq!(page.restart(60).clocks(), [42, 54]);
}

/// A game of LineUp whose last play is followed by a pass, and is legal once more.
fn plays_to_a_pass() -> (Game, Play) {
    let random = &mut rand_pcg::Pcg64::seed_from_u64(1);
    loop {
        let mut game = Game::new(Rules::standard(Variant::LineUp));
        while let Some(&play) = game.position().legal_plays().choose(random) {
            let mover = game.play(play).unwrap().player;
            if game.position().next_player() == Some(mover) && game.position().after(play).is_ok() {
                return (game, play);
            }
        }
    }
}

#[test]
fn after_a_pass_the_same_clock_runs_on_and_a_double_tap_plays_once() {
    let mut page = Page::start("friend", Variant::LineUp, Some("3+0"));
    page.send(WATCHER, "join Ben");
    let (game, again) = plays_to_a_pass();
    for turn in game.turns() {
        page.run(1);
        page.play(&turn.play.to_string());
    }
    page.play(&again.to_string());
    assert_eq!(page.plays(HOST), game.turns().len());

    let mut expected = page.clocks();
    page.run(7);
    expected[game.position().next_player().unwrap().index()] -= 7;
    assert_eq!(page.clocks(), expected);
    page.play(&again.to_string());
    assert_eq!(page.plays(HOST), game.turns().len() + 1);
}

#[test]
fn a_player_in_review_stays_connected_gets_the_offer_and_joins_the_rematch() {
    let (mut page, ben) = (after(ADA_WINS, None), viewer(GUEST.person, true));
    page.screen.arrive(ben, page.now).unwrap();
    let job = page.screen.job(ben);
    assert!(matches!(job, Some(Job::Board(Task::Review(_)))));
    page.send(HOST, "offer rematch");
    page.send(ben, "back");
    let question = &page.view(ben)["friend"]["question"];
    assert_eq!(question[0], "Ada offers a rematch.");
    page.send(ben, "accept rematch");
    page.screen.arrive(ben, page.now).unwrap();
    assert_eq!(page.view(ben)["status"], "Your turn");
    assert!(page.screen.job(ben).is_none());
}

#[test]
fn a_guests_review_outlasts_a_restart_and_is_apart_from_the_owners() {
    let mut page = after(ADA_WINS, None);
    let [ada, ben] = Person::BOTH.map(|person| viewer(Some(person), true));
    for (viewer, columns) in [(ada, "3"), (ben, "567")] {
        page.screen.arrive(viewer, page.now).unwrap();
        page.send(viewer, "start");
        for column in columns.chars() {
            page.send(viewer, &format!("play {column}"));
        }
        page = page.restart(0);
        page.screen.arrive(viewer, page.now).unwrap();
        assert_eq!(page.plays(viewer), 7 + columns.len());
    }
    for command in ["retry", "play_on", "practise", "edit", "paste 44"] {
        page.refuses(ben, command, "Only the owner");
    }
    assert!(page.rows(true).len() == 1 && page.rows(true)[0]["result"] == "2 lines");
}

#[test]
fn the_history_leads_back_to_a_finished_game_until_that_is_deleted() {
    let mut page = after(ADA_WINS, None);
    page.run(0);
    let row = &page.rows(false)[0];
    let to = page.ask(json!({"ask": "open", "id": row["id"]}));
    assert_eq!(to, page.address.to_string());
    assert!(row["delete_question"].to_string().contains("against Ben"));
    let id = row["id"].as_str().unwrap().parse().unwrap();
    page.api.history.delete(&id).unwrap();
    page.refuses(GUEST, "offer rematch", "deleted this game");
    assert!(page.screen.refresh(page.now).is_err());
    assert_eq!(page.storage.list("web/friends").unwrap(), [""; 0]);
}

#[test]
fn a_copy_follows_its_journal_but_loses_no_play_from_the_terminal() {
    let mut page = after("4", None);
    page.run(5);
    let history = page.api.history.clone();
    let mut copy = history.list().games.remove(0);
    copy.save.game.play("1".parse().unwrap()).unwrap();
    history.put(&copy.id, &copy.save, page.now).unwrap();
    let mut page = page.restart(0);
    page.run(5);
    assert_eq!(page.rows(false).len(), 1);

    page.play("7 7");
    page.run(5);
    let games = history.list().games;
    assert!(games.len() == 2 && games.iter().any(|game| game.save == copy.save));
    assert_eq!(history.open(&copy.id).unwrap().game.turns().len(), 3);
}

#[test]
fn half_a_line_is_dropped_and_a_bad_line_is_named() {
    let page = after("4", None);
    let (storage, invitations) = (page.storage.clone(), page.api.invitations());
    let key = format!("web/friends/{}.jsonl", invitations.all()[0]);
    let torn = storage.read(&key).unwrap().unwrap() + r#"{"guest":{"play":"O"#;
    storage.write(&key, &torn).unwrap();
    let mut page = page.restart(0);
    page.play("5");
    assert_eq!(page.restart(0).plays(HOST), 2);
    storage.append(&key, r#"{"guest":{"play":"O5"}}"#).unwrap();
    let error = format!("{:#}", invitations.read(invitations.all()[0]).unwrap_err());
    assert!(error.ends_with("is damaged: line 7: it is not your turn"));
}

#[test]
fn a_journal_of_each_version_opens() {
    let text = include_str!("../../tests/stored/friend-game-1.jsonl");
    let series = replay(text, |_| ()).unwrap();
    assert!(series.copy_id().unwrap().as_str().ends_with("-2"));
    assert_eq!(series.copy_for(Person::Host).game.turns().len(), 1);
    assert_eq!(series.guest(), "0123456789abcdef".repeat(2).parse().ok());
    let newer = replay(&text.replacen("\"version\":1", "\"version\":3", 1), |_| ());
    assert!(newer.unwrap_err().to_string().contains("newer"));

    let text = include_str!("../../tests/stored/friend-game-2.jsonl");
    let save = replay(text, |_| ()).unwrap().copy_for(Person::Host);
    assert_eq!(save.status(), Status::Won(Player::One));
    let left = save.details.clock.unwrap().left;
    assert_eq!(left.map(|left| left.as_millis()), [58_500, 0]);
}
