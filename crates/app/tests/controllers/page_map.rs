//! Safepath as the page asks for it.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use gridwright_app::api::{self, Api, Screen, Viewer};
use gridwright_app::friend::Person;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use serde_json::{Value, from_value, json};

use super::*;

const NOW: Timestamp = Timestamp::UNIX_EPOCH;
const OWNER: Viewer = Viewer {
    person: Some(Person::Host),
    in_review: false,
};

struct Page(Box<dyn Screen>);

impl Page {
    fn open(storage: &MemoryStorage, name: &str) -> Self {
        let api = Api::new(History::new(storage.clone()), || [7; 16]);
        let address = format!("map/{name}/tab").parse().unwrap();
        Self(api::open(&api, &address, NOW).unwrap())
    }

    fn ask(&mut self, request: Value) -> Value {
        let message = json!({"do": "map", "at": "", "request": request});
        json!(self.0.handle(OWNER, from_value(message).unwrap(), NOW))
    }

    fn edit(&mut self, input: Value) -> Value {
        self.ask(json!({"ask": "edit", "input": input}))
    }

    fn drop_file(&mut self, name: &str, text: &str, flags: &str) -> Value {
        let files = [[name, &BASE64_STANDARD.encode(text)]];
        self.ask(json!({"ask": "open", "files": files, "flags": flags, "keeps": false}))
    }

    fn world(&mut self) -> Value {
        self.ask(json!({"ask": "download", "svg": false}))["then"]["text"].take()
    }

    /// The view once the route is there.
    fn view(&mut self) -> Value {
        let mut engine = Engine::new(Effort::default());
        while let Some(job) = self.0.job(OWNER) {
            let accept = |outcome| self.0.accept(Person::Host, outcome, NOW);
            job.run(&mut engine, &AtomicBool::new(false), accept);
        }
        json!(self.0.view(OWNER, &[Person::Host], NOW))
    }
}

#[test]
fn each_example_has_a_route_and_a_look_at_it_keeps_nothing() {
    let storage = MemoryStorage::default();
    for name in ["building", "warehouse", "maze"] {
        let view = Page::open(&storage, name).view();
        assert!(view["drawing"]["route"].as_array().unwrap().len() > 1);
        assert_eq!(view["address"], name);
    }
    assert!(History::new(storage).list_with_worlds().worlds.is_empty());
}

#[test]
fn the_route_follows_a_drag_and_the_scene_is_the_latest_afterwards() {
    let storage = MemoryStorage::default();
    let mut page = Page::open(&storage, "latest");
    let before = page.view()["drawing"]["route"].take();
    page.edit(json!({"act": "press", "at": [12, 11], "secondary": false}));
    page.edit(json!({"act": "point", "at": [12, 14]}));
    assert_ne!(page.view()["drawing"]["route"], before);
    page.edit(json!({"act": "release"}));
    assert_eq!(Page::open(&storage, "latest").world(), page.world());
}

#[test]
fn each_reading_of_an_ambiguous_file_opens_it_and_a_wrong_file_changes_nothing() {
    let mut page = Page::open(&MemoryStorage::default(), "maze");
    let (before, table) = (page.world(), "0,1,0\n0,1,0\n");
    let refusal = page.drop_file("notes.json", "[]", "");
    assert!(refusal["message"].as_str().unwrap().contains("notes.json"));
    let question = page.drop_file("level.csv", table, "");
    assert_eq!(page.world(), before);
    let readings = question["then"]["readings"].as_array().unwrap();
    assert!(readings.len() > 1);
    for reading in readings {
        assert_eq!(reading["preview"]["columns"], 3);
        let answer = page.drop_file("level.csv", table, reading["flags"].as_str().unwrap());
        assert_eq!(
            (&answer["type"], &answer["then"]),
            (&json!("done"), &json!(null))
        );
        assert_eq!(page.view()["grid"], json!([[0.0, 0.0], [2.0, 1.0]]));
    }
}

#[test]
fn after_any_input_the_rasters_are_whole_and_the_kept_scene_is_the_one_shown() {
    let tools = "select brush box gate start objective waypoint guard fence lookout camera none";
    let acts = "take take press press point release release step face use cancel undo redo remove \
                change choose answer draw_patrol list_settings seek play next_removal grow_brush";
    let [tools, acts] = [tools, acts].map(|words| Vec::from_iter(words.split(' ')));
    for seed in 0..6 {
        let (storage, random) = (
            MemoryStorage::default(),
            &mut rand_pcg::Pcg64::seed_from_u64(seed),
        );
        let mut page = Page::open(&storage, ["building", "blank"][seed as usize % 2]);
        let scale = 1 + seed / 2;
        page.ask(
            json!({"ask": "look", "origin": [-4, -4], "scale": scale, "columns": 30, "rows": 20}),
        );
        for _ in 0..80 {
            let (number, way) = (random.random_range(0..6), ["n", "e", "?"].choose(random));
            page.edit(json!({
                "act": acts.choose(random), "name": tools.choose(random), "way": way,
                "at": [random.random_range(-2..26), random.random_range(-2..18)],
                "secondary": number == 0, "row": number, "tick": number, "by": number - 3,
                "text": number.to_string(),
            }));
            let runs: Vec<u32> =
                from_value(page.view()["drawing"]["cover"]["runs"].take()).unwrap();
            assert_eq!(runs.iter().skip(1).step_by(2).sum::<u32>(), 30 * 20);
        }
        page.edit(json!({"act": "release"}));
        page.edit(json!({"act": "cancel"}));
        let address = page.view()["address"].take();
        assert_eq!(
            Page::open(&storage, address.as_str().unwrap()).world(),
            page.world()
        );
    }
}
