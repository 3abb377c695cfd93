//! The real server on loopback, and just enough of a browser to talk to it. The load benchmark
//! uses this too.
#![allow(
    dead_code,
    reason = "the tests and the benchmark each use a part of this"
)]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex, Once, Weak};
use std::time::Duration;

use hmac::{Hmac, Mac};
use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::client::{IntoClientRequest, client_with_config};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(300);

/// The secrets that two browsers have made for themselves.
pub const GUEST: &str = "0123456789abcdef0123456789abcdef";
pub const WATCHER: &str = "fedcba9876543210fedcba9876543210";

/// A running `gridwright serve`, with a state folder of its own.
pub struct Server {
    program: PathBuf,
    pub home: TempDir,
    pub process: Child,
    /// What it prints after its first line.
    pub output: BufReader<ChildStdout>,
    pub port: u16,
    /// The secret of the printed link.
    pub link: String,
    /// The token of the owner's browser, and its session key in this run.
    pub token: String,
    pub owner: String,
}

/// An answer to a plain request.
#[derive(Debug)]
pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: String,
}

/// The program, with its state under `home` on every system.
pub fn command(program: &Path, home: &Path) -> Command {
    let mut command = Command::new(program);
    command.env("HOME", home).env("XDG_STATE_HOME", home);
    command
}

fn launch(mut command: Command) -> (Child, BufReader<ChildStdout>, u16, String) {
    let piped = command.stdout(Stdio::piped()).stderr(Stdio::null());
    let mut process = piped.spawn().unwrap();
    let mut output = BufReader::new(process.stdout.take().unwrap());
    let mut link = String::new();
    output.read_line(&mut link).unwrap();
    let link = link.trim().strip_prefix("http://127.0.0.1:").expect(&link);
    let (port, owner) = link.split_once("/#/owner/").unwrap();
    (process, output, port.parse().unwrap(), owner.to_owned())
}

/// What the page derives from a token.
pub fn sign(token: &str, message: &str) -> String {
    let mac = Hmac::<sha2::Sha256>::new_from_slice(token.as_bytes()).unwrap();
    format!("{:.32x}", mac.chain_update(message).finalize().into_bytes())
}

impl Server {
    pub fn start(program: impl Into<PathBuf>, prepare: impl FnOnce(&mut Command)) -> Self {
        let (program, home) = (program.into(), TempDir::new().unwrap());
        let mut command = command(&program, home.path());
        prepare(command.args(["serve", "--port", "0"]));
        let (process, output, port, link) = launch(command);
        let mut server = Self {
            program,
            home,
            process,
            output,
            port,
            link,
            token: String::new(),
            owner: String::new(),
        };
        server.token = server.sign_in(&server.link).json().as_str().unwrap().into();
        server.owner = server.session(&server.token, None).unwrap();
        server
    }

    pub fn sign_in(&self, link: &str) -> Response {
        let body = json!({"link": link, "name": "Firefox on Linux"});
        self.request("POST /api/sign-in", "", &body.to_string())
    }

    /// The session key of a token, if the server shows that it knows it.
    pub fn session(&self, token: &str, invitation: Option<&str>) -> Option<String> {
        let (origin, nonce) = (format!("http://{}", self.host()), "7".repeat(32));
        let body = json!({"id": sign(token, "id"), "nonce": nonce, "invitation": invitation});
        let headers = format!("origin: {origin}\r\n");
        let response = self.request("POST /api/challenge", &headers, &body.to_string());
        let answer = (response.status == 200).then(|| response.json())?;
        let run = answer["run"].as_str().unwrap();
        assert_eq!(
            answer["proof"],
            sign(token, &format!("proof {run} {origin} {nonce}"))
        );
        Some(sign(token, &format!("session {run} {origin}")))
    }

    /// The state folder.
    pub fn state(&self) -> PathBuf {
        let names = ["gridwright", "Library/Application Support/gridwright"];
        let mut folders = names.iter().map(|name| self.home.path().join(name));
        folders.find(|folder| folder.exists()).unwrap()
    }

    /// Kills it without warning, and starts it again on another port.
    pub fn kill_and_restart(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
        let mut command = self.command();
        command.args(["serve", "--port", "0"]);
        (self.process, self.output, self.port, self.link) = launch(command);
        self.owner = self
            .session(&self.token, None)
            .expect("a token outlasts a restart");
    }

    /// The program, with the same state folder.
    pub fn command(&self) -> Command {
        command(&self.program, self.home.path())
    }

    pub fn host(&self) -> String {
        format!("127.0.0.1:{}", self.port)
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(self.host()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    /// Sends a request just as it is written.
    pub fn raw(&self, request: &str) -> Response {
        let mut stream = self.connect();
        // The server may have refused and closed before all is sent.
        let _ = stream.write_all(request.as_bytes());
        Response::read(stream)
    }

    /// Sends a request such as `GET /`, with further header lines that each end in CRLF.
    pub fn request(&self, line: &str, headers: &str, body: &str) -> Response {
        let (host, length) = (self.host(), body.len());
        self.raw(&format!(
            "{line} HTTP/1.1\r\nhost: {host}\r\nconnection: close\r\n\
             content-length: {length}\r\n{headers}\r\n{body}"
        ))
    }

    pub fn request_as(&self, secret: &str, line: &str, body: &str) -> Response {
        self.request(line, &format!("authorization: Bearer {secret}\r\n"), body)
    }

    pub fn as_owner(&self, line: &str, body: &str) -> Response {
        self.request_as(&self.owner, line, body)
    }

    /// Creates a table of some kind, and gives its address.
    pub fn create(&self, kind: &str, game: &str) -> String {
        self.ask(start(kind, game)).destination()
    }

    /// Makes a request of the page's as the owner.
    pub fn ask(&self, request: Value) -> Response {
        self.as_owner("POST /api", &request.to_string())
    }

    /// Opens a table's WebSocket, or gives the status of the refusal.
    pub fn try_visit(&self, table: &str, secret: &str, origin: &str) -> Result<Page, u16> {
        let url = format!("ws://{}/api/boards/{table}", self.host());
        let mut request = url.into_client_request().unwrap();
        let seat = table
            .strip_prefix("friend/")
            .and_then(|rest| self.session(secret, rest.get(..32)));
        let key = seat.as_deref().unwrap_or(secret);
        let protocols = format!("gridwright, {key}").parse().unwrap();
        request
            .headers_mut()
            .insert("sec-websocket-protocol", protocols);
        request
            .headers_mut()
            .insert("origin", origin.parse().unwrap());
        let config = WebSocketConfig::default().read_buffer_size(4096);
        match client_with_config(request, self.connect(), Some(config)) {
            Ok((socket, _)) => {
                let mut page = Page {
                    pulse: Some(keep_alive(socket.get_ref())),
                    socket,
                    view: Value::Null,
                    invitation: Value::Null,
                    last_play: None,
                };
                page.next("view");
                Ok(page)
            }
            Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(response))) => {
                Err(response.status().as_u16())
            }
            Err(other) => panic!("{other}"),
        }
    }

    pub fn knock(&self, table: &str, secret: &str) -> Result<Page, u16> {
        self.try_visit(table, secret, &format!("http://{}", self.host()))
    }

    pub fn visit(&self, table: &str, secret: &str) -> Page {
        self.knock(table, secret).expect("the visitor is admitted")
    }

    /// A friend game in which both have sat down: its address, the host's page and the guest's.
    pub fn friends(&self, game: &str) -> (String, Page, Page) {
        let table = self.create("friend", game);
        let (mut host, mut guest) = (self.visit(&table, &self.owner), self.visit(&table, GUEST));
        guest.send(json!({"do": "join", "name": "Ben", "seat": GUEST}));
        guest.next("done");
        host.until(|view| view["friend"]["has_begun"] == true);
        (table, host, guest)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The request that starts something under the standard rules, for a host named Ada.
pub fn start(kind: &str, game: &str) -> Value {
    let specials: &[&str] = match game {
        "lineup" => &["boring", "magnetic", "exploding"],
        _ => &[],
    };
    let rules = json!({"game": game, "rows": 6, "cols": 7, "specials": specials});
    let settings = json!({"rules": rules, "computer": true, "level": "random", "first": "me"});
    json!({"ask": "start", "kind": kind, "settings": settings, "name": "Ada"})
}

impl Response {
    /// Reads until the server closes the connection. The status is 0 if it sent nothing.
    pub fn read(mut stream: TcpStream) -> Self {
        let mut bytes = Vec::new();
        if let Err(error) = stream.read_to_end(&mut bytes) {
            assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
        }
        let text = String::from_utf8(bytes).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap_or_default();
        Self {
            status: head
                .split(' ')
                .nth(1)
                .map_or(0, |status| status.parse().unwrap()),
            head: head.to_owned(),
            body: body.to_owned(),
        }
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{self:?}");
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub fn destination(&self) -> String {
        self.json().as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn refused(&self, status: u16, cause: &str) {
        assert!(
            self.status == status && self.body.contains(cause),
            "{self:?}"
        );
    }
}

/// A browser at a table.
#[derive(Debug)]
pub struct Page {
    pub socket: WebSocket<TcpStream>,
    /// The latest view that it has read.
    pub view: Value,
    pub invitation: Value,
    last_play: Option<usize>,
    pulse: Option<Arc<TcpStream>>,
}

/// A browser answers the server's pings whatever its page is doing. This does as much for a test
/// that is busy with another page, until what it gives is dropped.
fn keep_alive(stream: &TcpStream) -> Arc<TcpStream> {
    const PONG: [u8; 6] = [0x8a, 0x80, 0, 0, 0, 0];
    static STREAMS: Mutex<Vec<Weak<TcpStream>>> = Mutex::new(Vec::new());
    static STARTED: Once = Once::new();
    let beat = || loop {
        std::thread::sleep(Duration::from_secs(4));
        let streams = STREAMS.lock().unwrap().clone();
        for stream in streams.iter().filter_map(Weak::upgrade) {
            let _ = (&*stream).write_all(&PONG);
            // A crowd of browsers would not all answer at the same moment.
            std::thread::sleep(Duration::from_millis(1));
        }
    };
    STARTED.call_once(|| drop(std::thread::spawn(beat)));
    let stream = Arc::new(stream.try_clone().unwrap());
    STREAMS.lock().unwrap().push(Arc::downgrade(&stream));
    stream
}

impl Page {
    /// Stops answering pings while it is not read, like a phone that has lost its network.
    pub fn fall_silent(&mut self) {
        self.pulse = None;
    }

    /// Sends a command, as an answer to the latest view unless it names another.
    pub fn send(&mut self, mut command: Value) {
        if command["at"].is_null() {
            command["at"] = self.view["at"].clone();
        }
        self.socket
            .send(Message::text(command.to_string()))
            .unwrap();
    }

    /// Reads up to the next message of a type. A refusal that is not expected fails the test.
    #[track_caller]
    pub fn next(&mut self, kind: &str) -> Value {
        let start = std::time::Instant::now();
        loop {
            assert!(
                start.elapsed() < PATIENCE,
                "no {kind} came after {}",
                self.view
            );
            let Message::Text(text) = self.socket.read().unwrap() else {
                continue;
            };
            let message: Value = serde_json::from_str(&text).unwrap();
            if message["type"] == "view" {
                self.view = message.clone();
            }
            if message["type"] == "invitation" {
                self.invitation = message.clone();
            }
            if message["type"] == kind {
                return message;
            }
            assert_ne!(message["type"], "refused", "{message}");
        }
    }

    /// Reads until the view meets a condition.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Value) -> bool) -> &Value {
        while !holds(&self.view) {
            self.next("view");
        }
        &self.view
    }

    #[track_caller]
    pub fn until_plays(&mut self, count: usize) -> &Value {
        self.until(|view| view["moves"].as_array().unwrap().len() == count)
    }

    /// The command for an ordinary disc in a column, counted from 1, in the present view.
    pub fn play_command(&self, column: usize) -> Value {
        json!({"do": "play", "play": column.to_string(), "at": self.view["at"]})
    }

    /// Makes a play, and waits until it is confirmed.
    #[track_caller]
    pub fn play(&mut self, column: usize) {
        // At one screen, a second play in the same column would otherwise be a double tap.
        if self.last_play.replace(column) == Some(column) && self.view["friend"].is_null() {
            std::thread::sleep(Duration::from_millis(450));
        }
        self.command(self.play_command(column));
    }

    /// Sends a command, waits until it is carried out, and gives where it leads.
    #[track_caller]
    pub fn command(&mut self, command: Value) -> Value {
        self.send(command);
        self.next("done")["then"].take()
    }

    #[track_caller]
    pub fn is_refused(&mut self, command: Value, cause: &str) {
        self.send(command);
        let refusal = self.next("refused");
        assert!(
            refusal["message"].as_str().unwrap().contains(cause),
            "{refusal}"
        );
    }

    /// The plays so far, with commas.
    pub fn plays(&self) -> String {
        let moves = self.view["moves"].as_array().unwrap().iter();
        let texts: Vec<&str> = moves
            .map(|listed| listed["text"].as_str().unwrap())
            .collect();
        texts.join(",")
    }
}

/// Has two friends play these columns in turn, from the empty grid.
pub fn play_out(first: &mut Page, second: &mut Page, columns: &[usize]) {
    for (index, &column) in columns.iter().enumerate() {
        [&mut *first, &mut *second][index % 2].play(column);
        first.until_plays(index + 1);
        second.until_plays(index + 1);
    }
}

/// Lets this process hold more connections than the server takes.
pub fn raise_file_limit() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit, setrlimit};
        let mut limit = getrlimit(Resource::Nofile);
        let allowed = limit.maximum.map_or(8192, |most| most.min(8192));
        limit.current = limit.current.map(|now| now.max(allowed));
        setrlimit(Resource::Nofile, limit).unwrap();
    }
}
