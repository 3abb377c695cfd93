use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use gridwright_engine::{Effort, Engine};
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, from_value, json, to_value};
use ts_rs::{Config, TS, TypeVisitor};

use super::*;
use crate::friend::Person::{self, Guest, Host};
use crate::history::History;
use crate::new_game::Settings;
use crate::storage::MemoryStorage;
use crate::task::Task;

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

/// A transport without a socket or a thread, on a clock that moves a second with each command.
struct Site {
    storage: MemoryStorage,
    api: Api,
    now: Timestamp,
}

fn playing(person: Person) -> Viewer {
    Viewer {
        person: Some(person),
        in_review: false,
    }
}

fn reviewing(person: Person) -> Viewer {
    Viewer {
        person: Some(person),
        in_review: true,
    }
}

impl Site {
    fn new() -> Self {
        let (storage, now) = (
            MemoryStorage::default(),
            Timestamp::from_second(1 << 30).unwrap(),
        );
        let api = Api::new(History::new(storage.clone()), counter);
        Self { storage, api, now }
    }

    fn ask(&self, request: Value) -> Result<Value, String> {
        let answer = self.api.handle(from_value(request).unwrap(), self.now);
        answer
            .map(|answer| to_value(answer).unwrap())
            .map_err(|cause| format!("{cause:#}"))
    }

    fn start(&self, kind: &str, clock: Option<&str>) -> Value {
        let mut settings = Settings::standard(gridwright_rules::Variant::Connect4);
        settings.clock = clock.map(|clock| clock.parse().unwrap());
        self.ask(json!({"ask": "start", "kind": kind, "settings": settings, "name": "Ada"}))
            .unwrap()
    }

    fn rows(&self, analyses: bool) -> Value {
        self.ask(json!({"ask": "history", "analyses": analyses, "pages": 1}))
            .unwrap()["rows"]
            .take()
    }

    fn open(&self, address: &Value, viewers: &[Viewer]) -> Screen {
        let address = match address.as_str().unwrap().split_once('/').unwrap() {
            ("table", name) => Address::Table(name.parse().unwrap()),
            (_, secret) => Address::Friend(secret.parse().unwrap()),
        };
        let mut screen = Screen::open(&self.api, &address, self.now).unwrap();
        viewers
            .iter()
            .for_each(|&viewer| screen.arrive(viewer, self.now).unwrap());
        screen
    }

    fn view(&self, screen: &Screen, viewer: Viewer) -> Value {
        to_value(screen.view(viewer, &Person::BOTH, self.now)).unwrap()
    }

    fn send(&mut self, screen: &mut Screen, viewer: Viewer, mut command: Value) -> Value {
        self.now += SignedDuration::from_secs(1);
        if command["at"].is_null() {
            command["at"] = self.view(screen, viewer)["at"].take();
        }
        to_value(screen.handle(viewer, from_value(command).unwrap(), self.now)).unwrap()
    }

    #[track_caller]
    fn play(&mut self, screen: &mut Screen, viewers: &[Viewer], columns: &str) {
        for (column, &viewer) in columns.chars().zip(viewers.iter().cycle()) {
            let answer = self.send(screen, viewer, json!({"do": "play", "play": column}));
            assert_eq!(answer["type"], "done", "{answer}");
        }
    }

    /// A friend game that Ada has won.
    fn finished_friend_game(&mut self) -> Value {
        let address = self.start("friend", None);
        let (screen, watcher) = (
            &mut self.open(&address, &[]),
            Viewer {
                person: None,
                in_review: false,
            },
        );
        self.send(
            screen,
            watcher,
            json!({"do": "join", "name": "Ben", "seat": "2".repeat(32)}),
        );
        self.play(screen, &Person::BOTH.map(playing), "1212121");
        screen.close(self.now);
        address
    }
}

#[test]
fn a_player_in_review_stays_connected_gets_the_offer_and_joins_the_rematch() {
    let site = &mut Site::new();
    let address = site.finished_friend_game();
    let screen = &mut site.open(&address, &[playing(Host), reviewing(Guest)]);
    assert!(matches!(
        screen.task(reviewing(Guest)),
        Some(Task::Review(_))
    ));
    site.send(
        screen,
        playing(Host),
        json!({"do": "offer", "offer": "rematch"}),
    );
    site.send(screen, reviewing(Guest), json!({"do": "back"}));
    let view = site.view(screen, reviewing(Guest));
    assert_eq!(
        (&view["kind"], &view["friend"]["question"][0]),
        (&json!("analysis"), &json!("Ada offers a rematch."))
    );
    site.send(
        screen,
        reviewing(Guest),
        view["friend"]["question"][1][1]["command"].clone(),
    );

    screen.arrive(reviewing(Guest), site.now).unwrap();
    let view = site.view(screen, reviewing(Guest));
    assert_eq!(
        (&view["kind"], &view["status"]),
        (&json!("game"), &json!("Your turn"))
    );
    assert_eq!(screen.task(reviewing(Guest)), None);
}

#[test]
fn a_guests_review_outlasts_a_restart_and_is_apart_from_the_owners() {
    let site = &mut Site::new();
    let (address, both) = (site.finished_friend_game(), Person::BOTH.map(reviewing));
    let mut screen = site.open(&address, &both);
    for (viewer, columns) in both.into_iter().zip(["3", "567"]) {
        site.send(&mut screen, viewer, json!({"do": "start"}));
        site.play(&mut screen, &[viewer], columns);
    }
    for command in ["retry", "play_on", "practise", "edit", "paste"] {
        let answer = site.send(&mut screen, both[1], json!({"do": command, "text": "44"}));
        assert_eq!(answer["message"], "Only the owner can do that.");
    }
    drop(screen);
    let screen = site.open(&address, &both);
    let plays = both.map(|viewer| {
        site.view(&screen, viewer)["moves"]
            .as_array()
            .unwrap()
            .len()
    });
    assert_eq!(plays, [7 + 1, 7 + 3]);
    assert_eq!(site.rows(true).as_array().unwrap().len(), 1);
}

#[test]
fn the_history_leads_back_to_a_finished_friend_game_and_names_what_it_deletes() {
    let site = &mut Site::new();
    let (address, row) = (site.finished_friend_game(), site.rows(false)[0].take());
    assert_eq!(
        site.ask(json!({"ask": "open", "id": row["id"]})).unwrap(),
        address
    );
    assert!(
        row["delete_question"]
            .as_str()
            .unwrap()
            .contains("Connect 4 6x7 against Ben")
    );
    let mut screen = site.open(&address, &[]);
    site.ask(json!({"ask": "delete", "id": row["id"]})).unwrap();
    assert!(
        screen
            .refresh(site.now)
            .unwrap_err()
            .to_string()
            .contains("deleted")
    );
}

#[test]
fn an_analysis_is_listed_from_its_first_change_and_opens_again() {
    let site = &mut Site::new();
    let screen = &mut site.open(&site.start("analysis", None), &[]);
    assert_eq!(site.rows(true), json!([]));
    site.play(screen, &[playing(Host)], "445");
    let id = site.ask(json!({"ask": "lobby"})).unwrap()["recent"][0]["id"].take();
    let again = site.open(&site.ask(json!({"ask": "open", "id": id})).unwrap(), &[]);
    assert_eq!(site.view(&again, playing(Host))["position"], "4,4,5");
}

#[test]
fn a_play_needs_its_position_but_a_step_and_a_resignation_do_not() {
    let (site, owner) = (&mut Site::new(), playing(Host));
    let screen = &mut site.open(&site.start("two", None), &[]);
    let at = site.view(screen, owner)["at"].take();
    site.play(screen, &[owner], "456");
    let mut send =
        |command: &str| site.send(screen, owner, json!({"do": command, "play": "1", "at": at}));
    assert_eq!(send("play")["type"], "refused");
    assert_eq!(send("undo")["said"], json!(["Took back 6."]));
    assert_eq!(
        [send("resign")["type"].take(), send("resign")["type"].take()],
        ["done", "done"]
    );
    assert_eq!(
        site.view(screen, owner)["status"],
        "Player 1 resigned. Player 2 wins!"
    );
}

#[test]
fn a_board_that_cannot_be_stored_warns_and_stays_open_until_it_is() {
    let (site, owner) = (&mut Site::new(), playing(Host));
    let address = site.start("two", None);
    let screen = &mut site.open(&address, &[]);
    site.storage.set_failing(true);
    site.play(screen, &[owner], "45");
    assert!(site.view(screen, owner)["warning"].is_string() && screen.must_stay_open());
    site.storage.set_failing(false);
    screen.close(site.now);
    assert!(!screen.must_stay_open());
    assert_eq!(
        site.view(&site.open(&address, &[]), owner)["moves"][1]["text"],
        "5"
    );
}

#[test]
fn a_clock_at_one_screen_stops_while_it_is_closed_and_falls_at_its_deadline() {
    let (site, owner) = (&mut Site::new(), playing(Host));
    let address = site.start("two", Some("1+0"));
    let screen = &mut site.open(&address, &[owner]);
    site.play(screen, &[owner], "45");
    screen.close(site.now + SignedDuration::from_secs(20));
    site.now += SignedDuration::from_hours(1);
    let screen = &mut site.open(&address, &[owner]);
    assert_eq!(
        screen.deadline(),
        Some(site.now + SignedDuration::from_secs(40))
    );
    screen.refresh(screen.deadline().unwrap()).unwrap();
    assert_eq!(
        site.view(screen, owner)["status"],
        "Player 1 ran out of time. Player 2 wins!"
    );
}

#[test]
fn the_computer_replies_through_tasks_alone() {
    let (site, owner) = (&mut Site::new(), playing(Host));
    let screen = &mut site.open(&site.start("computer", None), &[owner]);
    site.play(screen, &[owner], "4");
    let (task, engine) = (
        screen.task(owner).unwrap(),
        &mut Engine::new(Effort::default()),
    );
    screen.accept(
        Host,
        task.finish(engine, &AtomicBool::new(false)).unwrap(),
        site.now,
    );
    assert_eq!(site.view(screen, owner)["status"], "Your turn");
}

#[test]
fn changed_rules_are_remembered_for_their_game() {
    let site = Site::new();
    let settings = || site.ask(json!({"ask": "lobby"})).unwrap()["games"][0]["settings"].take();
    let mut changed = settings();
    (changed["rules"]["cols"], changed["clock"]) = (json!(9), json!("3+2"));
    site.ask(json!({"ask": "configure", "settings": changed}))
        .unwrap();
    assert_eq!(settings(), changed);
}

#[test]
fn a_wrong_file_is_refused_in_plain_words() {
    for text in [
        "",
        "[",
        "[1, 2",
        "[section]",
        "{\"a\": [",
        "shopping list",
        "<svg/>",
    ] {
        let site = &mut Site::new();
        let screen = &mut site.open(&site.start("analysis", None), &[]);
        let pasted = site.send(screen, playing(Host), json!({"do": "paste", "text": text}));
        assert!(
            !pasted["message"].as_str().unwrap().contains("EOF"),
            "{pasted}"
        );
        let cause = site
            .ask(json!({"ask": "upload", "text": text}))
            .unwrap_err();
        assert!(
            !cause.contains("EOF") && !cause.contains("expected"),
            "{text}: {cause}"
        );
    }
}
