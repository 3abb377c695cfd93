//! The printed link, the browsers' tokens, and how each of them ends.

use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::client::{GUEST, Server, sign};
use crate::{PROGRAM, serve};

#[test]
fn the_link_and_the_session_end_with_the_run_and_the_token_outlasts_it() {
    let mut server = serve(&[]);
    let (link, session) = (server.link.clone(), server.owner.clone());
    server.kill_and_restart();
    server.sign_in(&link).refused(401, "needs the link");
    let list = |key: &str| server.request_as(key, "GET /api/browsers", "");
    list(&session).refused(401, "needs the link");
    assert_eq!(list(&server.owner).json()[0]["name"], "Firefox on Linux");
}

#[test]
fn a_challenge_that_is_relayed_from_another_port_gives_no_session() {
    let server = serve(&[]);
    let (token, nonce) = (&server.token, "1".repeat(32));
    let body = json!({"id": sign(token, "id"), "nonce": nonce}).to_string();
    let ask = |origin: &str| {
        server.request(
            "POST /api/challenge",
            &format!("origin: {origin}\r\n"),
            &body,
        )
    };
    let elsewhere = "http://127.0.0.1:1";
    ask(elsewhere).refused(403, "another site");
    let answer = ask(&format!("http://{}", server.host())).json();
    let run = answer["run"].as_str().unwrap();
    assert_ne!(
        answer["proof"],
        sign(token, &format!("proof {run} {elsewhere} {nonce}"))
    );
    let key = sign(token, &format!("session {run} {elsewhere}"));
    assert_eq!(server.request_as(&key, "GET /api/browsers", "").status, 401);
}

#[test]
fn a_browser_that_is_signed_out_loses_its_open_tabs_and_the_link() {
    let server = serve(&[]);
    let phone = server.sign_in(&server.link).json();
    let phone = phone.as_str().unwrap();
    let key = server.session(phone, None).unwrap();
    let mut tab = server.visit(&server.create("two", "connect4"), &key);
    let listed = server.as_owner("GET /api/browsers", "").json();
    assert_eq!(
        [&listed[0]["current"], &listed[1]["current"]],
        [false, true]
    );
    let id = listed[0]["id"].as_str().unwrap();
    server
        .as_owner(&format!("DELETE /api/browsers/{id}"), "")
        .json();

    tab.send(tab.play_command(4));
    while let Ok(message) = tab.socket.read() {
        assert!(!message.is_text(), "{message}");
    }
    assert_eq!(server.session(phone, None), None);
    assert_eq!(server.request_as(&key, "GET /api/browsers", "").status, 401);
    server.sign_in(&server.link).refused(401, "needs the link");
    assert!(server.session(&server.token, None).is_some());
}

#[test]
fn the_flag_signs_out_every_browser_even_of_a_running_server() {
    let first = serve(&[]);
    let second = Server::start(PROGRAM, |command| {
        let home = first.home.path();
        command
            .arg("--sign-out")
            .env("HOME", home)
            .env("XDG_STATE_HOME", home);
    });
    assert_eq!(second.session(&first.token, None), None);
    assert_eq!(first.as_owner("GET /api/browsers", "").status, 401);
}

#[test]
fn no_file_holds_the_link_and_files_with_secrets_are_private() {
    let mut server = serve(&[]);
    let (table, ..) = server.friends("connect4");
    let old = server.state().join("web/secret");
    std::fs::write(&old, GUEST).unwrap();
    server.kill_and_restart();
    assert!(!old.exists());
    server.sign_in(GUEST).refused(401, "needs the link");
    for (file, secret) in [
        (
            format!("browsers/{}.json", sign(&server.token, "id")),
            &server.token[..],
        ),
        (
            format!("friends/{}.jsonl", &table["friend/".len()..]),
            GUEST,
        ),
    ] {
        let file = server.state().join("web").join(file);
        let text = std::fs::read_to_string(&file).unwrap();
        assert!(text.contains(secret) && !text.contains(&server.link));
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn a_browser_of_version_1_stays_signed_in() {
    let server = serve(&[]);
    let file = format!("web/browsers/{}.json", sign(GUEST, "id"));
    std::fs::write(server.state().join(file), include_str!("browser-1.json")).unwrap();
    assert!(server.session(GUEST, None).is_some());
}
