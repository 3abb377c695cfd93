//! A game with a friend, through reloads, lost connections and kills.

use serde_json::json;

use crate::client::{GUEST, Server, WATCHER, play_out};
use crate::{PROGRAM, history_when, serve};

#[test]
fn the_first_to_accept_takes_the_seat_and_each_sees_who_is_connected() {
    let server = serve(&[]);
    let table = server.create("friend", "lineup");
    let mut host = server.visit(&table, &server.owner);
    assert_eq!(
        host.view["invitation"]["link"],
        format!("http://{}/#/{table}", server.host())
    );
    host.is_refused(host.play_command(4), "when your friend accepts");

    let (mut late, mut guest) = (server.visit(&table, WATCHER), server.visit(&table, GUEST));
    assert_eq!(guest.view["joining"], "Ada invites you to play LineUp");
    guest.send(json!({"do": "join", "name": "Ben", "seat": GUEST}));
    host.until(|view| view["seats"][1]["connected"] == true);
    late.is_refused(
        json!({"do": "join", "name": "Cy", "seat": WATCHER}),
        "taken the seat",
    );
    drop(guest);
    host.until(|view| view["seats"][1]["connected"] == false);

    host.play(4);
    let mut guest = server.visit(&table, GUEST);
    assert_eq!(guest.view["status"]["text"], "Your turn");
    drop(host);
    guest.until(|view| view["seats"][0]["connected"] == false);
}

#[test]
fn a_play_that_is_sent_twice_is_made_once() {
    let mut server = serve(&[]);
    let (table, mut host, mut guest) = server.friends("connect4");
    let first = host.play_command(4);
    play_out(&mut host, &mut guest, &[4, 5]);
    // It is the host's turn again, so only the moment that it names tells it from a new play.
    host.send(first.clone());
    host.next("made");
    server.kill_and_restart();
    let (mut host, mut guest) = (
        server.visit(&table, &server.owner),
        server.visit(&table, GUEST),
    );
    host.send(first.clone());
    host.next("made");
    assert_eq!(host.plays(), "4,5");

    host.send(json!({"do": "offer", "offer": "take_back"}));
    guest.until(|view| view["question"].is_object());
    guest.send(json!({"do": "answer", "offer": "take_back", "agrees": true}));
    host.until_plays(0);
    host.is_refused(first, "moved on");
}

#[test]
fn a_kill_in_mid_play_loses_neither_a_play_nor_a_seat() {
    let mut server = serve(&[]);
    let (table, ..) = server.friends("connect4");
    let columns = [4, 4, 5, 5, 3, 3, 6];
    for (index, column) in columns.into_iter().enumerate() {
        let visit = |server: &Server| server.visit(&table, [&server.owner, GUEST][index % 2]);
        let mut page = visit(&server);
        let play = page.play_command(column);
        page.send(play.clone());
        let is_confirmed = index % 3 == 0;
        if is_confirmed {
            page.next("made");
        }
        server.kill_and_restart();

        let mut page = visit(&server);
        let made = page.view["moves"].as_array().unwrap().len();
        assert!(made == index + 1 || made == index && !is_confirmed);
        page.send(play);
        page.next("made");
    }
    let watcher = server.visit(&table, WATCHER);
    assert_eq!(watcher.plays(), "4,4,5,5,3,3,6");
    assert_eq!(watcher.view["status"]["text"], "Ada wins!");
    let games = history_when(&server, |games| games[0]["outcome"] == "won");
    assert_eq!((games.len(), &games[0]["opponent"]), (1, &json!("Ben")));
}

#[test]
fn a_resignation_and_a_rematch_outlive_a_kill() {
    let mut server = serve(&[]);
    let (table, mut host, mut guest) = server.friends("lineup");
    play_out(&mut host, &mut guest, &[4]);
    guest.send(json!({"do": "resign"}));
    guest.send(json!({"do": "offer", "offer": "rematch"}));
    host.until(|view| view["question"].is_object());
    server.kill_and_restart();

    let (mut host, mut guest) = (
        server.visit(&table, &server.owner),
        server.visit(&table, GUEST),
    );
    assert_eq!(host.view["question"]["text"], "Ben offers a rematch.");
    host.send(json!({"do": "answer", "offer": "rematch", "agrees": true}));
    host.until_plays(0);
    guest.until_plays(0);
    play_out(&mut guest, &mut host, &[1, 2]);
    assert_eq!(host.view["status"]["notes"][1], "Ada leads the series 1–0.");
    history_when(&server, |games| {
        let has = |outcome: &str, plays: usize| {
            games
                .iter()
                .any(|g| g["outcome"] == outcome && g["plays"] == plays)
        };
        games.len() == 2 && has("won", 1) && has("unfinished", 2)
    });
}

#[test]
fn deleting_a_game_ends_its_link() {
    let server = serve(&[]);
    let (table, mut host, _guest) = server.friends("connect4");
    let id = history_when(&server, |_| true)[0]["id"].clone();
    server
        .as_owner(&format!("DELETE /api/history/{}", id.as_str().unwrap()), "")
        .json();
    assert_eq!(server.knock(&table, GUEST).unwrap_err(), 404);
    host.is_refused(host.play_command(4), "deleted");
}

#[test]
fn deleting_a_game_at_the_command_line_ends_its_link() {
    let server = serve(&[]);
    let (open, mut host, _guest) = server.friends("connect4");
    let closed = server.create("friend", "connect4");
    let deleted = server
        .command()
        .args(["history", "delete", "1", "2"])
        .output();
    assert!(deleted.unwrap().status.success());
    host.is_refused(host.play_command(4), "deleted");
    for table in [open, closed] {
        assert_eq!(server.knock(&table, GUEST).unwrap_err(), 404);
    }
    assert_eq!(
        server
            .state()
            .join("web/friends")
            .read_dir()
            .unwrap()
            .count(),
        0
    );
}

#[test]
fn two_servers_never_write_one_game() {
    let first = serve(&[]);
    let (table, _host, _guest) = first.friends("connect4");
    let second = Server::start(PROGRAM, |command| {
        command
            .env("HOME", first.home.path())
            .env("XDG_STATE_HOME", first.home.path());
    });
    let refusal = second.request_as(GUEST, &format!("GET /api/tables/{table}"), "");
    refusal.refused(409, "Another running server");
}
