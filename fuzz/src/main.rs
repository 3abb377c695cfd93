//! Feeds one parser, named by `PARSER`, and checks that what it accepts is usable.
#![no_main]

#[path = "../../src/cli/safepath/query.rs"]
mod query;
#[path = "../../src/ugi/mod.rs"]
#[allow(dead_code, unused_imports, reason = "only the engine's side is fuzzed")]
mod ugi;

use std::sync::LazyLock;

use gridwright_app::coach::Summary;
use gridwright_app::controller::Controller;
use gridwright_app::friend::{self, Person};
use gridwright_app::history::{Attempt, History, parse_table};
use gridwright_app::session::Session;
use gridwright_app::storage::MemoryStorage;
use gridwright_app::notation::{self, Reader, Reading, SolverReader};
use gridwright_app::target::Target;
use gridwright_planner::{
    Cell, Grid, GridFile, Invalid, Legend, Picture, Planner, Rect, Registry, RosMap, Scene, World,
};
use gridwright_rules::{Game, Level, Play, Rules, Save, Variant};
use gridwright_solver::{Checkpoint, Position, Size};

use self::ugi::{Settings, serve};

static PARSER: LazyLock<fn(&str)> =
    LazyLock::new(
        || match std::env::var("PARSER").unwrap_or_default().as_str() {
            "plays" => plays,
            "positions" => positions,
            "checkpoints" => checkpoints,
            "notation" => notation,
            "openings" => |text| drop(notation::openings(Rules::standard(Variant::Connect4), text)),
            "ugi" => ugi,
            "saves" | "plain-saves" => saves,
            "puzzle-log" => puzzle_log,
            "histories" => histories,
            "friend-games" => friend_games,
            "web-tables" => web_tables,
            "worlds" => worlds,
            "maps" => maps,
            "scenes" | "stealth" => worlds,
            "pictures" => |text| grid_file(GridFile::from_text(text, &legend())),
            "tables" => |text| grid_file(GridFile::from_csv(text, &legend())),
            "images" | "bitmaps" => {
                |text| grid_file(GridFile::from_image(&latin1(text), &legend()))
            }
            "tiled" | "tiled-json" => |text| grid_file(GridFile::from_tiled(text, &legend())),
            "ldtk" => |text| grid_file(GridFile::from_ldtk(text, &legend(), |_| Ok(text.into()))),
            "arrays" => |text| grid_file(GridFile::from_npy(&latin1(text), &legend())),
            "ros-maps" => ros_maps,
            "legends" => |text| drop(Legend::from_entries(text.lines())),
            "queries" => queries,
            other => panic!("there is no parser named '{other}'"),
        },
    );

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| PARSER(&String::from_utf8_lossy(bytes)));

fn plays(text: &str) {
    let mut game = Game::new(Rules::standard(Variant::LineUp));
    for play in text.split(',').filter_map(|play| play.parse::<Play>().ok()) {
        assert_eq!(play.to_string().parse(), Ok(play));
        let _ = game.play(play);
    }
}

fn positions(text: &str) {
    for (rows, cols) in [(6, 7), (4, 4), (4, 25), (31, 4)] {
        let size = Size::new(rows, cols).expect("the size is allowed");
        let _ = Position::parse(size, text).map_err(|cause| cause.to_string());
    }
}

fn checkpoints(text: &str) {
    if let Ok(checkpoint) = text.parse::<Checkpoint>() {
        assert_eq!(checkpoint.to_string().parse(), Ok(checkpoint));
    }
}

fn notation(text: &str) {
    for &variant in Variant::ALL {
        for is_zero_based in [false, true] {
            let reader = Reader::new(Rules::standard(variant)).zero_based(is_zero_based);
            if let Ok(Reading { game, .. }) = reader.read(text) {
                for written in [notation::line(&game), notation::board(game.position())] {
                    let again = notation::read(game.rules(), &written).expect("we wrote it");
                    assert_eq!(again.position(), game.position());
                }
            }
        }
    }
    let solver = SolverReader::new(None, None).expect("the size is the usual one");
    let text = solver.without_score(text);
    if let Ok(position) = solver.read(text) {
        assert_eq!(solver.read(&solver.as_one_field(text)).ok(), Some(position));
    }
}

fn ugi(text: &str) {
    let settings = Settings {
        reader: Reader::new(Rules::standard(Variant::LineUp)),
        level: Level::Random,
        effort: Default::default(),
        seed: 0,
        keeps_seed: true,
    };
    // The level stays random, so that no search is long.
    let lines = text
        .lines()
        .filter(|line| !line.to_ascii_lowercase().contains("level"));
    let lines: Vec<_> = lines.map(|line| Ok(line.to_owned())).collect();
    serve(settings, lines.into_iter(), |_| Ok(())).expect("no line is fatal");
}

fn saves(text: &str) {
    if let Ok(save) = Save::parse(text) {
        let (history, now) = (History::new(MemoryStorage::default()), Default::default());
        let reopen = |save: Save| {
            let board = Session::open(&history, Target::study(save, None, false), now);
            board.ok()?.save(now)
        };
        let once = reopen(save.clone()).expect("every save opens on the analysis board");
        assert_eq!(reopen(once.clone()), Some(once));
        assert_eq!(Save::parse(&save.to_json()), Ok(save));
    }
}

fn puzzle_log(text: &str) {
    // The cache of reviews is a log of the same kind.
    text.lines().filter_map(Summary::parse).for_each(drop);
    let lines = text.lines().map(Attempt::parse);
    let attempts: Vec<Attempt> = lines.flatten().collect();
    Attempt::rating_after(&attempts, Variant::Connect4).level(Variant::Connect4);
}

fn histories(text: &str) {
    let (history, now) = (History::new(MemoryStorage::default()), Default::default());
    if history.import(text, now).is_ok() {
        let exported = history.export().expect("all that came in opens");
        history.import(&exported, now).expect("we wrote it");
    }
}

fn friend_games(text: &str) {
    if let Ok(series) = friend::replay(text, |_| ()) {
        let copy = series.copy_for(Person::Host);
        assert_eq!(Save::parse(&copy.to_json()), Ok(copy));
    }
}

fn web_tables(text: &str) {
    let (history, now) = (History::new(MemoryStorage::default()), Default::default());
    if let Ok(session) = parse_table(text).and_then(|target| Session::open(&history, target, now)) {
        session.view(now);
    }
}

fn worlds(text: &str) {
    let kinds = Registry::default();
    if let Ok(scene) = Scene::from_json(text, &kinds) {
        assert_eq!(
            Scene::from_json(&scene.to_json(), &kinds).as_ref(),
            Ok(&scene)
        );
        Picture::of_scene(&scene)
            .window(Rect::around(Cell::new(0, 0), 9))
            .to_svg();
        explore(&scene.world);
    }
}

fn maps(text: &str) {
    if let Ok(grid) = text.parse::<Grid>() {
        let mut world = World::default();
        world.set_grid(Some(grid));
        explore(&world);
    }
}

/// A byte for each character, so that text can stand for any binary file.
fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|character| character as u8).collect()
}

fn legend() -> Legend {
    Legend::from_entries(["x=wall", "7=water", "unknown=2.5"]).expect("the entries are valid")
}

fn ros_maps(text: &str) {
    let image = b"P2 3 2 255 0 50 100 150 205 255";
    grid_file(RosMap::from_yaml(text).and_then(|map| map.read(image, &legend())));
}

fn grid_file(file: Result<GridFile, Invalid>) {
    if let Ok(file) = file {
        let mut scene = Scene::default();
        scene.world.set_grid(Some(file.grid));
        scene.georeference = file.georeference;
        explore(&scene.world);
        let saved = Scene::from_json(&scene.to_json(), &Registry::default());
        assert_eq!(saved, Ok(scene));
    }
}

fn explore(world: &World) {
    let (from, to) = (Cell::new(0, 0), Cell::new(3, 2));
    world.map(from, to).expect("the map is small");
    let _ = Planner::new(world).path(from, to);
}

fn queries(text: &str) {
    for cell in (query::read(text, gridwright_app::map::Units::Cells)
        .into_iter()
        .flatten())
    .flat_map(|query| query.ends)
    {
        assert_eq!(cell.to_string().parse(), Ok(cell));
    }
}
