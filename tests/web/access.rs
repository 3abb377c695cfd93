//! Who may do what.

use serde_json::json;

use crate::client::{GUEST, WATCHER, play_out, start};
use crate::{history_when, serve};

#[test]
fn the_owners_routes_need_the_owners_secret() {
    let server = serve(&[]);
    let (invitation, _host, _guest) = server.friends("connect4");
    let table = server.create("two", "connect4");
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
        "POST /api",
        &format!("GET /api/boards/{table}"),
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
        server
            .ask(json!({"ask": "history", "analyses": false, "pages": 1}))
            .json()["total"],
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
        "/api/",
        "/api/boards/friend/",
        "/api/boards/friend/..%2Fsecret",
        &format!("/api/boards/friend/{GUEST}"),
        &format!("/api/boards/friend/{GUEST}/review"),
        &format!("/api/boards/friend/{}", server.owner),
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
        .ask(json!({"ask": "delete", "id": "../web/browsers"}))
        .refused(400, "can have that name");
}

#[test]
fn a_guest_has_a_seat_only_in_the_game_that_they_accepted() {
    let server = serve(&[]);
    let (_, _host, _guest) = server.friends("connect4");
    let other = server.create("friend", "connect4");
    let mut second = server.visit(&other, WATCHER);
    second.send(json!({"do": "join", "name": "Cy", "seat": WATCHER}));
    second.until(|view| view["friend"]["joining"].is_null());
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
    host.command(json!({"do": "offer", "offer": "take_back"}));
    guest.until(|view| view["friend"]["question"].is_array());
    watcher.until_plays(1);
    for command in [
        watcher.play_command(4),
        json!({"do": "join", "name": "Cy", "seat": WATCHER}),
        json!({"do": "resign"}),
        json!({"do": "offer", "offer": "take_back"}),
        json!({"do": "answer", "offer": "take_back", "agrees": true}),
        json!({"do": "download"}),
        json!({"do": "free_seat"}),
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
    for (play, cause) in [
        ("1", "Column 1 is full"),
        ("8", "no column 8"),
        ("-1", "does not know"),
        ("B4", "no boring discs"),
        ("G4", "does not know"),
    ] {
        host.is_refused(json!({"do": "play", "play": play}), cause);
    }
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
        assert_eq!(server.visit(&review, secret).view["kind"], "game");
    }
    let id = history_when(&server, |_| true)[0]["id"].clone();
    let opened = server.ask(json!({"ask": "open", "id": id}));
    assert_eq!(opened.destination(), table);

    host.play(1);
    assert_eq!(server.visit(&review, WATCHER).view["kind"], "game");
    server
        .visit(&review, &server.owner)
        .until(|view| view["review"]["current"].is_number());
    let mut board = server.visit(&review, GUEST);
    board.until(|view| view["review"]["current"].is_number());
    for page in [&mut host, &mut guest] {
        page.until_plays(7);
        page.command(json!({"do": "offer", "offer": "rematch"}));
    }
    board.until(|view| view["kind"] == "game");
    board.is_refused(json!({"do": "start"}), "cannot be done");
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
        for route in ["GET /", "GET /api/browsers", "POST /api", "OPTIONS /api"] {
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
            for path in ["/", "/api/browsers"] {
                ask(path, &hosts).refused(403, "does not answer to that name");
            }
        }
        assert_eq!(
            ask("/api/browsers", &format!("host: LocalHost:{port}\r\n")).status,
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
        "GET /api/browsers",
        "PUT /api/browsers",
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
    let response = server.ask(json!({"ask": "history", "analyses": false, "pages": 1}));
    assert!(response.head.contains("content-type: application/json"));
    history_when(&server, |games| games[0]["opponent"] == name);
}
