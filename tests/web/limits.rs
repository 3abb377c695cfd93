//! Past a limit the refusal is clear, and other games go on.

use std::io::Write;

use serde_json::json;

use crate::client::{GUEST, Page, Response, Server, WATCHER, play_out, raise_file_limit, start};
use crate::{eventually, history_when, serve};

#[test]
fn an_oversized_request_is_refused() {
    let server = serve(&[]);
    let (table, mut host, mut guest) = server.friends("connect4");
    let head = |route: &str| {
        let (host, owner) = (server.host(), &server.owner);
        format!(
            "{route} HTTP/1.1\r\nhost: {host}\r\nauthorization: Bearer {owner}\r\nconnection: close\r\n"
        )
    };
    // The length alone is enough, so no body is sent.
    let announce =
        |route, length| server.raw(&format!("{}content-length: {length}\r\n\r\n", head(route)));
    announce("POST /api/sign-in", 64_001).refused(413, "limit of 64 kB");
    announce("POST /api", 20_000_001).refused(413, "limit of 20000 kB");
    let chunk = format!(
        "transfer-encoding: chunked\r\n\r\nfa01\r\n{}",
        " ".repeat(64_001)
    );
    server
        .raw(&(head("POST /api/challenge") + &chunk))
        .refused(413, "limit of 64 kB");
    let padding = format!("x-padding: {}\r\n", "x".repeat(40_000));
    assert_eq!(server.request("GET /", &padding, "").status, 431);

    let mut watcher = server.visit(&table, WATCHER);
    // This is the header of a frame of a gigabyte.
    let frame = [&[0x81, 0xff][..], &(1_u64 << 30).to_be_bytes(), &[0; 4]].concat();
    watcher.socket.get_mut().write_all(&frame).unwrap();
    assert!(
        watcher
            .next("refused")
            .to_string()
            .contains("at most 64 kB")
    );
    assert!(!watcher.socket.read().is_ok_and(|message| message.is_text()));
    play_out(&mut host, &mut guest, &[4, 4]);
}

#[test]
fn a_stalled_request_is_dropped_and_holds_nobody_up() {
    let server = serve(&[]);
    let (_, mut host, mut guest) = server.friends("connect4");
    let (name, owner) = (server.host(), &server.owner);
    let half_body = format!(
        "POST /api HTTP/1.1\r\nhost: {name}\r\nauthorization: Bearer {owner}\r\n\
         content-length: 100\r\n\r\n{{"
    );
    let stalled = ["", "GET / HTTP/1.1\r\nhos", &half_body].map(|begun| {
        let mut stream = server.connect();
        stream.write_all(begun.as_bytes()).unwrap();
        stream
    });
    play_out(&mut host, &mut guest, &[4, 4]);
    guest.fall_silent();
    assert_eq!(
        stalled.map(|stream| Response::read(stream).status),
        [0, 0, 408]
    );
    host.until(|view| view["friend"]["connected"][1] == false);
}

#[test]
fn connections_are_limited() {
    raise_file_limit();
    let server = serve(&[]);
    let (_, mut host, mut guest) = server.friends("connect4");
    // On a slow machine the first idle connections may be dropped before the last are made.
    let mut idle = Vec::new();
    let refusal = eventually(|| {
        idle.drain(..idle.len().saturating_sub(1800));
        idle.extend((0..300).map(|_| server.connect()));
        Some(server.request("GET /", "", "")).filter(|response| response.status != 200)
    });
    refusal.refused(503, "limit of 2048 connections");
    play_out(&mut host, &mut guest, &[4, 4]);
    drop(idle);
    eventually(|| (server.request("GET /", "", "").status == 200).then_some(()));
}

#[test]
fn watchers_are_limited_and_never_keep_a_player_out() {
    let server = serve(&[]);
    let (table, mut host, guest) = server.friends("connect4");
    drop(guest);
    let _watchers: Vec<Page> = (0..24).map(|_| server.visit(&table, WATCHER)).collect();
    let refusal = server.request_as(WATCHER, &format!("GET /api/boards/{table}"), "");
    refusal.refused(503, "limit of 24 watchers");
    let mut tabs: Vec<Page> = (0..9).map(|_| server.visit(&table, GUEST)).collect();
    assert!(tabs[0].next("ended").to_string().contains("8 newer tabs"));
    assert!(tabs[0].socket.read().unwrap().is_close());
    // Asking whether a tab would be let in pushes out no other.
    let key = server
        .session(GUEST, table.strip_prefix("friend/"))
        .unwrap();
    server
        .request_as(&key, &format!("GET /api/boards/{table}"), "")
        .json();
    play_out(&mut host, &mut tabs[1], &[4, 4]);
}

/// Copies the files in one of the server's folders under many more names.
fn multiply(server: &Server, folder: &str, extension: &str, copies: u128) -> Vec<String> {
    let folder = server.state().join(folder);
    let mut files = folder.read_dir().unwrap().map(|file| file.unwrap().path());
    let original = files
        .find(|file| file.extension().unwrap() == extension)
        .unwrap();
    let copy = |number: u128| {
        let name = format!("{number:032x}");
        std::fs::copy(&original, folder.join(&name).with_extension(extension)).unwrap();
        name
    };
    (0..copies).map(copy).collect()
}

#[test]
fn friend_games_are_limited_and_a_finished_one_makes_room() {
    let server = serve(&[]);
    server.create("friend", "connect4");
    multiply(&server, "web/friends", "jsonl", 998);
    let (table, mut host, mut guest) = server.friends("connect4");
    play_out(&mut host, &mut guest, &[4, 4]);
    host.command(json!({"do": "resign"}));
    guest.until(|view| view["status"] == "Ada resigned. Ben wins!");
    let create = || server.as_owner("POST /api", &start("friend", "connect4").to_string());
    let _open = server.visit(&table, GUEST);
    create().refused(400, "1000 unfinished friend games");

    drop((host, guest, _open));
    eventually(|| (create().status == 200).then_some(()));
    assert_eq!(server.knock(&table, GUEST).unwrap_err(), 404);
    history_when(&server, |games| {
        games.iter().any(|game| game["outcome"] == "lost")
    });
}

#[test]
fn open_tables_are_limited() {
    let server = serve(&[]);
    let (_, mut host, mut guest) = server.friends("connect4");
    server.create("two", "connect4");
    // A table stays open for two minutes after its visitor has left.
    let names = multiply(&server, "web/tables", "json", 1100);
    let open = |name| server.as_owner(&format!("GET /api/boards/table/{name}"), "");
    let mut responses = names.iter().map(open);
    let refusal = responses.find(|response| response.status != 200).unwrap();
    refusal.refused(503, "limit of 1024 open games");
    play_out(&mut host, &mut guest, &[4, 4]);
}
