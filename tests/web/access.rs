//! Who may do what.

use serde_json::json;

use crate::client::{GUEST, WATCHER, play_out, start};
use crate::{history_when, serve};

#[test]
fn the_owners_routes_need_the_owners_secret() {
    let server = serve(&[]);
    let (invitation, _host, _guest) = server.friends("connect4");
    let (table, id) = (
        server.create("two", "connect4"),
        &history_when(&server, |_| true)[0]["id"],
    );
    let id = id.as_str().unwrap();
    let last_digit = if server.owner.ends_with('0') {
        '1'
    } else {
        '0'
    };
    let nearly = format!("{:.31}{last_digit}", server.owner);
    let wrong = [
        "",
        "null",
        &server.owner[..31],
        &nearly,
        &server.link,
        &server.token,
        GUEST,
        &invitation["friend/".len()..],
    ];
    let body = start("two", "connect4").to_string();
    for route in [
        "GET /api/browsers",
        &format!("DELETE /api/browsers/{GUEST}"),
        "GET /api/lobby",
        "POST /api/rules",
        "POST /api/tables",
        "POST /api/saves",
        "GET /api/history?pages=1",
        &format!("POST /api/history/{id}"),
        &format!("DELETE /api/history/{id}"),
        &format!("GET /api/tables/{table}"),
    ] {
        server
            .request(route, "", &body)
            .refused(401, "needs the link");
        for secret in wrong {
            server
                .request_as(secret, route, &body)
                .refused(401, "needs the link");
        }
    }
    for secret in &wrong[1..] {
        assert_eq!(server.knock(&table, secret).unwrap_err(), 401);
    }
    assert_eq!(
        server.as_owner("GET /api/history?pages=1", "").json()["total"],
        1
    );
}

#[test]
fn secrets_have_128_bits_and_differ() {
    let servers = [serve(&[]), serve(&[])];
    let mut secrets = std::collections::HashSet::new();
    for server in &servers {
        let invitation = || server.create("friend", "lineup").replace("friend/", "");
        secrets.extend([server.link.clone(), invitation(), invitation()]);
    }
    assert_eq!(secrets.len(), 6);
    assert!(
        secrets
            .iter()
            .all(|s| s.len() == 32 && u128::from_str_radix(s, 16).is_ok())
    );
}

#[test]
fn a_visitor_without_a_secret_gets_only_the_pages_files() {
    let server = serve(&[]);
    server.create("friend", "lineup");
    assert!(!server.request("GET /", "", "").body.contains(&server.owner));
    for path in [
        "/../Cargo.toml",
        "/%2e%2e/secret",
        "//etc/passwd",
        "/web/secret",
        "/api",
        "/api/tables/friend/",
        "/api/tables/friend/..%2Fsecret",
        &format!("/api/tables/friend/{GUEST}"),
        &format!("/api/tables/friend/{GUEST}/review"),
        &format!("/api/tables/friend/{}", server.owner),
    ] {
        assert_eq!(
            server.request(&format!("GET {path}"), "", "").status,
            404,
            "{path}"
        );
    }
    assert_eq!(
        server.knock(&format!("friend/{GUEST}"), GUEST).unwrap_err(),
        404
    );
    server
        .as_owner("POST /api/history/..%2Fweb%2Fsecret", "")
        .refused(400, "letters, digits");
}

#[test]
fn a_guest_has_a_seat_only_in_the_game_that_they_accepted() {
    let server = serve(&[]);
    let (_, _host, _guest) = server.friends("connect4");
    let other = server.create("friend", "connect4");
    let mut second = server.visit(&other, WATCHER);
    second.send(json!({"do": "join", "name": "Cy", "seat": WATCHER}));
    second.until(|view| view["joining"].is_null());
    server
        .visit(&other, GUEST)
        .is_refused(json!({"do": "resign"}), "watching");
}

#[test]
fn a_watcher_sees_the_game_and_can_do_nothing() {
    let server = serve(&[]);
    let (table, mut host, mut guest) = server.friends("connect4");
    let mut watcher = server.visit(&table, WATCHER);
    play_out(&mut host, &mut guest, &[4]);
    host.send(json!({"do": "offer", "offer": "take_back"}));
    guest.until(|view| view["question"].is_object());
    watcher.until_plays(1);
    for command in [
        watcher.play_command(4),
        json!({"do": "join", "name": "Cy", "seat": WATCHER}),
        json!({"do": "resign"}),
        json!({"do": "offer", "offer": "take_back"}),
        json!({"do": "answer", "offer": "take_back", "agrees": true}),
        json!({"do": "download"}),
    ] {
        watcher.is_refused(command, "watching");
    }
    let seen = watcher.view.to_string();
    assert!(!seen.contains(GUEST) && !seen.contains(&server.owner));
    assert!(!guest.view.to_string().contains(&server.owner));
    assert_eq!(watcher.plays(), "4");
}

#[test]
fn the_server_checks_every_play() {
    let server = serve(&[]);
    let (_, mut host, mut guest) = server.friends("connect4");
    guest.is_refused(guest.play_command(4), "not your turn");
    play_out(&mut host, &mut guest, &[1; 6]);
    let at = host.view["at"].clone();
    let play = |disc: &str, column: serde_json::Value| json!({"do": "play", "disc": disc, "column": column, "at": at});
    host.is_refused(play("ordinary", json!(0)), "Column 1 is full");
    host.is_refused(play("ordinary", json!(7)), "no column 8");
    host.is_refused(play("ordinary", json!(u64::MAX)), "no column");
    host.is_refused(play("ordinary", json!(-1)), "does not know");
    host.is_refused(play("boring", json!(3)), "no boring discs");
    host.is_refused(play("golden", json!(3)), "no such kind");
    host.is_refused(json!({"do": "undo"}), "cannot be done");
    host.play(2);
    host.is_refused(host.play_command(2), "not your turn");
    assert_eq!(host.plays(), "1,1,1,1,1,1,2");
}

#[test]
fn help_is_off_until_the_game_is_over_and_then_stays_within_it() {
    let server = serve(&[]);
    let (table, mut host, mut guest) = server.friends("connect4");
    let review = format!("{table}/review");
    play_out(&mut host, &mut guest, &[1, 2, 1, 2, 1, 2]);
    for page in [&mut host, &mut guest] {
        for command in ["hint", "values", "review", "analyze"] {
            page.is_refused(json!({"do": command, "on": true}), "until the game is over");
        }
    }
    for secret in [GUEST, &server.owner] {
        assert_eq!(server.knock(&review, secret).unwrap_err(), 403);
    }
    let id = history_when(&server, |_| true)[0]["id"].clone();
    let opened = server.as_owner(&format!("POST /api/history/{}", id.as_str().unwrap()), "");
    assert_eq!(opened.destination(), table);

    host.play(1);
    assert_eq!(server.knock(&review, WATCHER).unwrap_err(), 403);
    server
        .visit(&review, &server.owner)
        .until(|view| view["graph"].is_object());
    let mut board = server.visit(&review, GUEST);
    board.until(|view| view["graph"].is_object());
    for command in ["retry", "play_on", "practise", "edit", "paste"] {
        board.is_refused(json!({"do": command, "text": "44"}), "Only the owner");
    }

    for page in [&mut host, &mut guest] {
        page.send(json!({"do": "offer", "offer": "rematch"}));
    }
    host.until_plays(0);
    board.is_refused(json!({"do": "start"}), "until the game is over");
    assert_eq!(server.knock(&review, GUEST).unwrap_err(), 403);
}

#[test]
fn another_origin_is_refused_even_with_the_secret() {
    let server = serve(&[]);
    let (table, port) = (server.create("friend", "connect4"), server.port);
    let secret = format!("authorization: Bearer {}\r\n", server.owner);
    for origin in [
        "https://elsewhere.example",
        "null",
        "http://127.0.0.1",
        &format!("http://127.0.0.1:{}", port - 1),
        &format!("http://127.0.0.1:{port}.elsewhere.example"),
    ] {
        let headers = format!("{secret}origin: {origin}\r\n");
        for route in [
            "GET /",
            "GET /api/lobby",
            "POST /api/tables",
            "OPTIONS /api/tables",
        ] {
            let response = server.request(route, &headers, "");
            response.refused(403, "another site");
            assert!(!response.head.contains("access-control"));
        }
        assert_eq!(
            server.try_visit(&table, &server.owner, origin).unwrap_err(),
            403
        );
    }
    let from_afar = |mode: &str| {
        let headers = format!("sec-fetch-site: cross-site\r\nsec-fetch-mode: {mode}\r\n");
        server.request("GET /", &headers, "").status
    };
    assert_eq!((from_afar("no-cors"), from_afar("navigate")), (403, 200));
}

#[test]
fn another_host_name_is_refused_even_with_the_secret() {
    for flags in [&[][..], &["--public"], &["--url", "https://games.example"]] {
        let server = serve(flags);
        let (port, owner) = (server.port, &server.owner);
        let ask = |path: &str, hosts: &str| {
            let rest = format!("authorization: Bearer {owner}\r\nconnection: close\r\n\r\n");
            server.raw(&format!("GET {path} HTTP/1.1\r\n{hosts}{rest}"))
        };
        for hosts in [
            format!("host: elsewhere.example:{port}\r\n"),
            format!("host: localhost.elsewhere.example:{port}\r\n"),
            format!("host: 192.0.2.1:{port}\r\n"),
            format!("host: localhost:{port}\r\nhost: elsewhere.example\r\n"),
            format!("host: elsewhere.example\r\nx-forwarded-host: localhost:{port}\r\n"),
            String::new(),
        ] {
            for path in ["/", "/api/lobby"] {
                ask(path, &hosts).refused(403, "does not answer to that name");
            }
        }
        assert_eq!(
            ask("/api/lobby", &format!("host: LocalHost:{port}\r\n")).status,
            200
        );
    }
}

#[test]
fn every_response_has_the_strict_policy() {
    let server = serve(&[]);
    for route in [
        "GET /",
        "GET /main.js",
        "GET /nothing",
        "GET /api/lobby",
        "PUT /api/lobby",
    ] {
        let head = server.request(route, "", "").head;
        assert!(head.contains("content-security-policy: default-src 'none'; script-src 'self';"));
        assert!(head.contains("frame-ancestors 'none'") && head.contains("nosniff"));
        assert!(!head.contains("unsafe") && !head.contains("set-cookie"));
    }
}

#[test]
fn a_name_with_markup_stays_text() {
    let server = serve(&[]);
    let table = server.create("friend", "connect4");
    let (mut host, mut guest) = (
        server.visit(&table, &server.owner),
        server.visit(&table, GUEST),
    );
    guest.is_refused(
        json!({"do": "join", "name": "\u{1b}[2J", "seat": GUEST}),
        "one line of text",
    );
    guest.is_refused(
        json!({"do": "join", "name": "x".repeat(25), "seat": GUEST}),
        "at most 24",
    );
    let name = "<img src=x onerror=\"a\">";
    guest.send(json!({"do": "join", "name": name, "seat": GUEST}));
    host.until(|view| view["seats"][1]["name"] == name);
    let response = server.as_owner("GET /api/history?pages=1", "");
    assert!(response.head.contains("content-type: application/json"));
    history_when(&server, |games| games[0]["opponent"] == name);
}
