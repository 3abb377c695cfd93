//! The command's flags, and the page's files.

use std::io::BufRead;
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::client::{GUEST, Server};
use crate::{PROGRAM, eventually, serve};

/// All of 127.0.0.0/8 is loopback on Linux, so a second address there stands in for a network.
#[test]
#[cfg(target_os = "linux")]
fn only_a_public_server_listens_beyond_its_own_address() {
    use std::io::Write;

    assert!(TcpStream::connect(("127.0.0.2", serve(&[]).port)).is_err());
    let mut server = serve(&["--public"]);
    let (port, owner) = (server.port, server.link.clone());
    let mut stream = TcpStream::connect(("127.0.0.2", port)).unwrap();
    write!(
        stream,
        "GET / HTTP/1.1\r\nhost: 127.0.0.2:{port}\r\nconnection: close\r\n\r\n"
    )
    .unwrap();
    assert_eq!(crate::client::Response::read(stream).status, 200);

    let interfaces = if_addrs::get_if_addrs().unwrap();
    if interfaces
        .iter()
        .any(|i| i.ip().is_ipv4() && !i.is_loopback() && !i.is_link_local())
    {
        let mut lines = (&mut server.output).lines().map(Result::unwrap);
        let link = lines.next().unwrap();
        assert!(link.starts_with("On your local network: http://") && link.ends_with(&owner));
        assert!(lines.next().unwrap().contains("████"));
    }
}

#[test]
fn the_url_is_in_invitations_and_counts_as_ours() {
    let mut server = serve(&["--url", "https://Games.example:443/four"]);
    let mut line = String::new();
    server.output.read_line(&mut line).unwrap();
    assert_eq!(
        line,
        format!(
            "From anywhere: https://games.example/four/#/owner/{}\n",
            server.link
        )
    );
    let table = server.create("friend", "lineup");
    let link = &server.visit(&table, &server.owner).invitation["link"];
    assert_eq!(*link, format!("https://games.example/four/#/{table}"));
    assert!(
        server
            .try_visit(&table, GUEST, "https://games.example")
            .is_ok()
    );
    for (origin, status) in [
        ("https://games.example", 200),
        ("http://games.example", 403),
    ] {
        let head = format!("host: games.example\r\norigin: {origin}\r\nconnection: close");
        assert_eq!(
            server
                .raw(&format!("GET / HTTP/1.1\r\n{head}\r\n\r\n"))
                .status,
            status
        );
    }
}

#[test]
fn a_bad_flag_or_a_taken_port_is_refused_with_its_cause() {
    let server = serve(&[]);
    for (flags, status, cause) in [
        (
            ["--port", &server.port.to_string()],
            1,
            "choose another with --port",
        ),
        (["--url", "games.example"], 2, "such as https://"),
        (["--url", "https://games.example/#x"], 2, "cannot have"),
    ] {
        let output = server.command().arg("serve").args(flags).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(status) && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn open_hands_the_opener_a_private_page_and_no_secret() {
    let folder = tempfile::tempdir().unwrap();
    let (opener, opened) = (
        folder.path().join("xdg-open"),
        folder.path().join("xdg-open.link"),
    );
    std::fs::write(&opener, "#!/bin/sh\necho \"$@\" > \"$0.link\"\n").unwrap();
    std::fs::set_permissions(&opener, PermissionsExt::from_mode(0o700)).unwrap();
    let server = Server::start(PROGRAM, |command| {
        command.arg("--open").env("PATH", folder.path());
    });
    let arguments = eventually(|| {
        std::fs::read_to_string(&opened)
            .ok()
            .filter(|l| l.ends_with('\n'))
    });
    let page = Path::new(arguments.trim());
    assert!(!arguments.contains(&server.link));
    assert_eq!(page.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let link = format!("url=http://{}/#/owner/{}", server.host(), server.link);
    assert!(std::fs::read_to_string(page).unwrap().contains(&link));
}

#[test]
fn ctrl_c_stops_it_although_pages_are_open() {
    use rustix::process::{Pid, Signal, kill_process};
    let mut server = serve(&[]);
    let _pages = server.friends("lineup");
    kill_process(Pid::from_child(&server.process), Signal::INT).unwrap();
    assert!(server.process.wait().unwrap().success());
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() {
                files_under(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

#[test]
fn the_whole_page_is_embedded_and_cached() {
    let (server, page) = (
        serve(&[]),
        Path::new(env!("CARGO_MANIFEST_DIR")).join("web"),
    );
    for file in files_under(&page)
        .iter()
        .filter(|f| f.extension().is_some_and(|e| e != "ts"))
    {
        let route = format!("GET /{}", file.strip_prefix(&page).unwrap().display());
        let response = server.request(&route, "", "");
        assert_eq!(
            response.body,
            std::fs::read_to_string(file).unwrap(),
            "{route}"
        );

        let tag = response
            .head
            .lines()
            .find_map(|line| line.strip_prefix("etag: "))
            .unwrap();
        assert_eq!(
            server
                .request(&route, &format!("if-none-match: {tag}\r\n"), "")
                .status,
            304
        );
    }
}
