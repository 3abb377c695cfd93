use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use gridwright_rules::Variant;
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, from_value, json, to_value};
use ts_rs::{Config, TS, TypeVisitor};

use super::*;
use crate::friend::Person;
use crate::history::History;
use crate::new_game::Settings;
use crate::storage::MemoryStorage;

/// The types that `gridwright-rules` writes in its own way.
const PRELUDE: &str = "\
// Generated from `app::api`. `UPDATE_WIRE=1 cargo test -p gridwright-app wire` writes it anew.

export type Side = 1 | 2;
/** A column from the left and a row from the bottom, both counted from 1. */
export type Cell = [number, number];
export type Rules = { game: string, rows: number, cols: number, win: number | null, specials: string[] };
";

/// The declaration of each type, and of all that it uses.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + ?Sized + 'static>(&mut self) {
        let config = Config::new();
        if T::output_path().is_some()
            && self.0.insert(T::ident(&config), T::decl(&config)).is_none()
        {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_wire_types_are_current() {
    let mut found = Declarations::default();
    found.visit::<Request>();
    found.visit::<Response>();
    found.visit::<ClientMessage>();
    found.visit::<ServerMessage>();
    let mut text = PRELUDE.to_owned();
    for declaration in found.0.values() {
        // The comments stay with the Rust types, so that rewording one changes nothing here.
        let code = declaration
            .lines()
            .filter(|line| !line.trim_start().starts_with(['/', '*']));
        text += &format!("export {}\n", String::from_iter(code));
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/wire.d.ts");
    if std::env::var_os("UPDATE_WIRE").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    let is_current = std::fs::read_to_string(path)
        .unwrap()
        .lines()
        .eq(text.lines());
    assert!(
        is_current,
        "run: UPDATE_WIRE=1 cargo test -p gridwright-app wire"
    );
}

fn counter() -> [u8; 16] {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    (u128::from(NEXT.fetch_add(1, Relaxed)) << 88).to_le_bytes()
}

pub const WATCHER: Viewer = viewer(None, false);
pub const HOST: Viewer = viewer(Some(Person::Host), false);
pub const GUEST: Viewer = viewer(Some(Person::Guest), false);

pub const fn viewer(person: Option<Person>, in_review: bool) -> Viewer {
    Viewer { person, in_review }
}

/// A transport for one screen, without a socket or a thread, on a clock that the test moves.
pub struct Page {
    pub storage: MemoryStorage,
    pub api: Api,
    pub address: Address,
    pub screen: BoardScreen,
    pub now: Timestamp,
}

impl Page {
    pub fn start(kind: &str, variant: Variant, clock: Option<&str>) -> Self {
        let (storage, now) = (MemoryStorage::default(), Timestamp::UNIX_EPOCH);
        let api = Api::new(History::new(storage.clone()), counter);
        let mut settings = Settings::standard(variant);
        settings.clock = clock.map(|clock| clock.parse().unwrap());
        let request = json!({"ask": "start", "kind": kind, "settings": settings, "name": "Ada"});
        let to = to_value(api.handle(from_value(request).unwrap(), now).unwrap()).unwrap();
        let address = to.as_str().unwrap().parse().unwrap();
        let screen = BoardScreen::open(&api, &address, now).unwrap();
        Self {
            storage,
            api,
            address,
            screen,
            now,
        }
    }

    /// The answer to a request, or the text of its refusal.
    pub fn ask(&self, request: Value) -> Value {
        let answer = self.api.handle(from_value(request).unwrap(), self.now);
        answer.map_or_else(|cause| json!(cause.to_string()), |answer| json!(answer))
    }

    pub fn rows(&self, analyses: bool) -> Vec<Value> {
        let request = json!({"ask": "history", "analyses": analyses, "pages": 1});
        from_value(self.ask(request)["rows"].take()).unwrap()
    }

    pub fn view(&self, viewer: Viewer) -> Value {
        json!(self.screen.view(viewer, &Person::BOTH, self.now))
    }

    pub fn plays(&self, viewer: Viewer) -> usize {
        self.view(viewer)["moves"].as_array().unwrap().len()
    }

    /// Sends a command such as `resign`, `play 4`, `join Ben` or `accept rematch`, as an answer to
    /// the view named `at`. It gives the text of a refusal.
    pub fn answer(&mut self, viewer: Viewer, at: &Value, text: &str) -> Option<String> {
        let (name, detail) = text.split_once(' ').unwrap_or((text, ""));
        let (agrees, seat) = (name == "accept", format!("{:032x}", detail.len()));
        let name = if agrees || name == "decline" {
            "answer"
        } else {
            name
        };
        let mut message = json!({"do": name, "at": at, "agrees": agrees, "seat": seat});
        for field in ["play", "name", "offer", "text"] {
            message[field] = json!(detail);
        }
        let answer = self
            .screen
            .handle(viewer, from_value(message).unwrap(), self.now);
        json!(answer)["message"].as_str().map(str::to_owned)
    }

    #[track_caller]
    pub fn send(&mut self, viewer: Viewer, text: &str) {
        assert_eq!(self.answer(viewer, &self.view(viewer)["at"], text), None);
    }

    #[track_caller]
    pub fn refuses(&mut self, viewer: Viewer, text: &str, cause: &str) {
        let before = self.view(viewer);
        let refusal = self.answer(viewer, &before["at"], text).unwrap();
        assert!(refusal.contains(cause), "{refusal}");
        assert_eq!(self.view(viewer), before);
    }

    /// Makes plays, separated by spaces, each by whoever is to play.
    #[track_caller]
    pub fn play(&mut self, plays: &str) {
        for play in plays.split_whitespace() {
            let is_hosts = self.view(HOST)["can_play"] == true;
            self.send(if is_hosts { HOST } else { GUEST }, &format!("play {play}"));
        }
    }

    /// Lets time pass while the server runs, which meets each deadline.
    pub fn run(&mut self, seconds: i64) {
        let end = self.now + SignedDuration::from_secs(seconds);
        while let Some(due) = self.screen.deadline().filter(|&due| due <= end) {
            self.now = self.now.max(due);
            self.screen.refresh(self.now).unwrap();
        }
        self.now = end;
    }

    /// Kills the server, and starts it again so many seconds later.
    pub fn restart(mut self, seconds: i64) -> Self {
        drop(self.screen);
        self.now += SignedDuration::from_secs(seconds);
        self.screen = BoardScreen::open(&self.api, &self.address, self.now).unwrap();
        self
    }

    /// The seconds that Player 1 and Player 2 have left.
    pub fn clocks(&self) -> [u64; 2] {
        let seats = &self.view(HOST)["seats"];
        [0, 1].map(|side| seats[side]["clock"]["millis"].as_u64().unwrap() / 1000)
    }
}

#[test]
fn an_analysis_is_listed_from_its_first_change_and_opens_again() {
    let mut page = Page::start("analysis", Variant::Connect4, None);
    assert!(page.rows(true).is_empty());
    page.play("4 5");
    let id = &page.ask(json!({"ask": "lobby"}))["recent"][0]["id"];
    let to = page.ask(json!({"ask": "open", "id": id}));
    page.address = to.as_str().unwrap().parse().unwrap();
    assert_eq!(page.restart(0).view(HOST)["position"], "4,5");
}

#[test]
fn a_play_needs_its_position_but_a_step_and_a_resignation_do_not() {
    let mut page = Page::start("two", Variant::Connect4, None);
    let at = &page.view(HOST)["at"];
    page.play("4 5 6");
    assert!(page.answer(HOST, at, "play 1").is_some());
    for command in ["undo", "resign", "resign"] {
        assert_eq!(page.answer(HOST, at, command), None);
    }
    let status = &page.view(HOST)["status"];
    assert_eq!(status, "Player 1 resigned. Player 2 wins!");
}

#[test]
fn a_board_that_cannot_be_stored_warns_and_stays_open_until_it_is() {
    let mut page = Page::start("two", Variant::Connect4, None);
    page.storage.set_failing(true);
    page.play("4 5");
    assert!(page.view(HOST)["warning"].is_string() && page.screen.must_stay_open());
    page.storage.set_failing(false);
    page.screen.close(page.now);
    assert!(!page.screen.must_stay_open());
    assert_eq!(page.restart(0).plays(HOST), 2);
}

#[test]
fn a_clock_at_one_screen_stops_while_it_is_closed_and_falls_at_its_deadline() {
    let mut page = Page::start("two", Variant::Connect4, Some("1+0"));
    page.play("4 5");
    page.run(20);
    page.screen.close(page.now);
    let mut page = page.restart(3600);
    assert_eq!(page.clocks(), [40, 60]);
    page.run(40);
    assert_eq!(page.rows(false)[0]["result"], "Player 2 won");
}

#[test]
fn changed_rules_are_remembered_for_their_game() {
    let page = Page::start("two", Variant::Connect4, None);
    let settings = || page.ask(json!({"ask": "lobby"}))["games"][0]["settings"].take();
    let mut changed = settings();
    (changed["rules"]["cols"], changed["clock"]) = (json!(9), json!("3+2"));
    page.ask(json!({"ask": "configure", "settings": changed}));
    assert_eq!(settings(), changed);
}

#[test]
fn a_wrong_file_or_paste_is_refused_in_plain_words() {
    let mut page = Page::start("analysis", Variant::Connect4, None);
    for text in ["[1, 2", "[section]", "{\"a\": [", "shopping list"] {
        let refusal = page.ask(json!({"ask": "upload", "text": text}));
        assert!(refusal.to_string().contains("it is not a saved game"));
    }
    page.refuses(HOST, "paste {\"a\": [", "This JSON ends too early.");
}
