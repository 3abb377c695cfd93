//! A game with a friend, through reloads, lost connections and kills.

use serde_json::json;

use crate::client::{GUEST, Server, WATCHER, play_out, start};
use crate::{PROGRAM, history_when, serve};

#[test]
fn the_first_to_accept_takes_the_seat_and_each_sees_who_is_connected() {
    let server = serve(&[]);
    let table = server.create("friend", "lineup");
    let mut host = server.visit(&table, &server.owner);
    assert_eq!(
        host.invitation["link"],
        format!("http://{}/#/{table}", server.host())
    );
    host.is_refused(host.play_command(4), "when your friend accepts");

    let (mut late, mut guest) = (server.visit(&table, WATCHER), server.visit(&table, GUEST));
    assert_eq!(
        guest.view["friend"]["joining"],
        "Ada invites you to play LineUp"
    );
    guest.command(json!({"do": "join", "name": "Ben", "seat": GUEST}));
    host.until(|view| view["friend"]["connected"][1] == true);
    late.is_refused(
        json!({"do": "join", "name": "Cy", "seat": WATCHER}),
        "taken the seat",
    );
    drop(guest);
    host.until(|view| view["friend"]["connected"][1] == false);

    host.play(4);
    let mut guest = server.visit(&table, GUEST);
    assert_eq!(guest.view["status"], "Your turn");
    drop(host);
    guest.until(|view| view["friend"]["connected"][0] == false);
}

#[test]
fn a_play_that_is_sent_twice_is_made_once() {
    let mut server = serve(&[]);
    let (table, mut host, mut guest) = server.friends("connect4");
    let first = host.play_command(4);
    play_out(&mut host, &mut guest, &[4, 5]);
    // It is the host's turn again, so only the moment that it names tells it from a new play.
    host.send(first.clone());
    host.next("done");
    server.kill_and_restart();
    let (mut host, mut guest) = (
        server.visit(&table, &server.owner),
        server.visit(&table, GUEST),
    );
    host.send(first.clone());
    host.next("done");
    assert_eq!(host.plays(), "4,5");

    host.command(json!({"do": "offer", "offer": "take_back"}));
    guest.until(|view| view["friend"]["question"].is_array());
    guest.command(json!({"do": "answer", "offer": "take_back", "agrees": true}));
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
            page.next("done");
        }
        server.kill_and_restart();

        let mut page = visit(&server);
        let made = page.view["moves"].as_array().unwrap().len();
        assert!(made == index + 1 || made == index && !is_confirmed);
        page.send(play);
        page.next("done");
    }
    let watcher = server.visit(&table, WATCHER);
    assert_eq!(watcher.plays(), "4,4,5,5,3,3,6");
    assert_eq!(watcher.view["status"], "Ada wins!");
    let games = history_when(&server, |games| games[0]["outcome"] == "won");
    assert_eq!((games.len(), &games[0]["opponent"]), (1, &json!("Ben")));
}

#[test]
fn a_resignation_and_a_rematch_outlive_a_kill() {
    let mut server = serve(&[]);
    let (table, mut host, mut guest) = server.friends("lineup");
    play_out(&mut host, &mut guest, &[4]);
    guest.command(json!({"do": "resign"}));
    guest.command(json!({"do": "offer", "offer": "rematch"}));
    host.until(|view| view["friend"]["question"].is_array());
    server.kill_and_restart();

    let (mut host, mut guest) = (
        server.visit(&table, &server.owner),
        server.visit(&table, GUEST),
    );
    assert_eq!(host.view["friend"]["question"][0], "Ben offers a rematch.");
    host.command(json!({"do": "answer", "offer": "rematch", "agrees": true}));
    host.until_plays(0);
    guest.until_plays(0);
    play_out(&mut guest, &mut host, &[1, 2]);
    assert_eq!(host.view["notes"][1], "Ada leads the series 1–0.");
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
    let (table, _host, mut guest) = server.friends("connect4");
    let id = history_when(&server, |_| true)[0]["id"].clone();
    server.ask(json!({"ask": "delete", "id": id})).json();
    assert_eq!(server.knock(&table, GUEST).unwrap_err(), 404);
    assert!(
        guest
            .next("ended")
            .to_string()
            .contains("has deleted this game")
    );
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
    assert!(host.next("ended").to_string().contains("deleted"));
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
    let refusal = second.request_as(GUEST, &format!("GET /api/boards/{table}"), "");
    refusal.refused(409, "Another running server");
}

#[test]
fn a_flag_falls_on_the_server_after_a_restart_although_nobody_comes_back() {
    let mut server = serve(&[]);
    let mut request = start("friend", "connect4");
    request["settings"]["clock"] = json!("0.05+0");
    let table = server.ask(request).destination();
    let (mut host, mut guest) = (
        server.visit(&table, &server.owner),
        server.visit(&table, GUEST),
    );
    guest.command(json!({"do": "join", "name": "Ben", "seat": GUEST}));
    play_out(&mut host, &mut guest, &[4, 4]);
    server.kill_and_restart();
    history_when(&server, |games| games[0]["outcome"] == "lost");
    assert_eq!(
        server.visit(&table, GUEST).view["status"],
        "Ada ran out of time. Ben wins!"
    );
}
