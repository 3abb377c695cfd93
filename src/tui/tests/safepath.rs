//! The live map.

use gridwright_app::history::worlds::Worlds;
use gridwright_app::map::{Opening, kinds};
use gridwright_planner::{Cell, Moves, Scene, Tile};
use gridwright_store::worlds::load_scene;
use insta::assert_snapshot;

use super::*;

/// A yard whose one gap a camera watches.
const COMPOUND: &str = r#"{"obstacles": [
    {"type": "fence", "from": [-10, -8], "to": [10, -8]},
    {"type": "fence", "from": [10, -8], "to": [10, 8]},
    {"type": "fence", "from": [-10, -8], "to": [-10, 8]},
    {"type": "fence", "from": [-10, 8], "to": [-2, 8]},
    {"type": "fence", "from": [2, 8], "to": [10, 8]},
    {"type": "sensor", "at": [0, 0], "range": 3},
    {"type": "camera", "at": [0, 7], "facing": "s"}]}"#;

const WORLD: &str = r#"{"obstacles": [
    {"type": "guard", "at": [2, 1], "name": "\u001b[2Jé"},
    {"type": "fence", "from": [3, 3], "to": [7, 3]},
    {"type": "sensor", "at": [-4, 4], "range": 2.5},
    {"type": "camera", "at": [10, 4], "facing": "e"},
    {"type": "quicksand", "at": [0, -2], "range": 2, "depth": 5, "seed": 7}]}"#;

fn map(theme: Theme, world: &str) -> Driver {
    let opening = Opening {
        scene: Scene::from_json(world, &kinds()).unwrap(),
        seed: Some(1),
        ..Opening::default()
    };
    let mut driver = Driver::new(theme, |_| Some(Destination::Map(Box::new(opening))));
    driver.draw();
    driver
}

fn blank() -> Driver {
    map(Theme::new(false, true), r#"{"obstacles": []}"#)
}

/// The scene that is kept for "Continue" once the map is left.
fn kept_scene(driver: &mut Driver) -> Scene {
    driver.keys("\x1b\x1b");
    let worlds = Worlds::new(std::sync::Arc::new(StateFolder::at(driver.folder.path())));
    worlds.open(&worlds.list().worlds[0].id).unwrap().scene
}

fn kept(driver: &mut Driver) -> Vec<String> {
    let scene = kept_scene(driver);
    scene
        .world
        .obstacles()
        .iter()
        .map(ToString::to_string)
        .collect()
}

/// The kept grid, with `#` for wall, `~` for water and a digit for each cost.
fn kept_grid(driver: &mut Driver) -> Vec<String> {
    let scene = kept_scene(driver);
    let grid = scene.world.grid().unwrap();
    let letters = Vec::from_iter(grid.tiles().map(|tile| match tile {
        Tile::Ground(cost) => cost.to_string(),
        Tile::Water => "~".to_owned(),
        _ => "#".to_owned(),
    }));
    letters
        .chunks(grid.bounds().width() as usize)
        .map(<[_]>::concat)
        .collect()
}

fn file(driver: &Driver, name: &str) -> String {
    driver.folder.path().join(name).display().to_string()
}

fn drag(driver: &mut Driver, button: MouseButton, from: (u16, u16), to: (u16, u16)) {
    driver
        .mouse(MouseEventKind::Down(button), from)
        .mouse(MouseEventKind::Drag(button), to)
        .mouse(MouseEventKind::Up(button), to);
}

#[test]
fn a_route_at_several_sizes_and_zooms() {
    let mut driver = map(Theme::new(false, true), WORLD);
    driver.keys("g3,5\nag7,1\nx0").wait_for("Cost  10");
    let sizes = [(80, 24), (44, 18)]
        .map(|(w, h)| driver.at(w, h))
        .join("\n");
    assert_snapshot!(format!("{sizes}\n{}", driver.keys("--g2,1\n").at(100, 24)));
}

#[test]
fn keys_place_change_move_and_remove_every_kind() {
    let mut driver = blank();
    driver.keys("1d1ug0,10\n2lllj\ng0,20\n32.5\ng0,-30\n4kg9,40\n5w\ng0,50\n6\n7\n");
    driver.keys("g1,20\nmll\nc4\nur");
    let expected = [
        "fence from 0,10 to 3,10",
        "sensor at 2,20, range 4",
        "camera at 0,-30, facing north",
        "spotlight at 9,40, facing west, range 3",
        "quicksand at 0,50, range 3, depth 7",
    ];
    assert_eq!(kept(&mut driver), expected);
}

#[test]
fn the_mouse_places_drags_and_removes() {
    let (mut driver, left) = (blank(), MouseButton::Left);
    let (x, y) = driver.find("[·]");
    let drag = |driver: &mut Driver, from, to| drag(driver, left, from, to);
    drag(driver.click("fence"), (x + 1, y), (x + 7, y));
    drag(&mut driver, (x + 3, y), (x + 3, y - 2));
    drag(driver.click("guard"), (x + 1, y), (x + 1, y));
    driver.mouse(MouseEventKind::Down(MouseButton::Right), (x + 1, y));
    drag(&mut driver, (x + 1, y), (x + 5, y));
    drag(driver.click("camera"), (x + 1, y), (x + 1, y + 3));
    let expected = ["fence from 0,-2 to 3,-2", "camera at -2,0, facing south"];
    assert_eq!(kept(&mut driver), expected);
}

#[test]
fn the_path_follows_each_edit_and_continue_brings_it_back() {
    let mut driver = blank();
    driver
        .keys("g-5000000,0\nag5000000,0\nx")
        .wait_for("Cost  10000000");
    driver.keys("g0,0\n31000000\n").wait_for("Cost  12000002");
    driver.keys("c6000000\n").wait_for("compromised");
    driver.keys("u\x1bc").wait_for("Cost  12000002");
}

#[test]
fn files_are_saved_opened_and_exported() {
    let mut driver = map(Theme::new(false, true), WORLD);
    let [json, svg] = ["w.json", "w.svg"].map(|name| file(&driver, name));
    driver
        .keys(&format!("s{json}\ne{svg}\nn"))
        .wait_for("0 obstacles");
    driver.keys(&format!("o{svg}\n")).wait_for("line 1");
    driver
        .keys(&format!("{json}\n"))
        .wait_for("w.json, 5 obstacles");
    assert!(std::fs::read_to_string(svg).unwrap().contains("<svg"));
    driver.keys(&format!("e{json}\n\n")).wait_for("another");
    assert!(load_scene(json.as_ref()).is_ok());
}

#[test]
fn undoing_an_open_does_not_aim_the_next_save_at_that_file() {
    let mut driver = blank();
    let other = file(&driver, "other.json");
    std::fs::write(&other, WORLD).unwrap();
    let screen = driver.keys(&format!("1o{other}\nus")).wait_for("File name");
    assert!(screen.contains("world.json") && screen.contains("Safepath: 1 obstacle, not saved"));
    driver.keys(&format!("{other}\n")).wait_for("replaces");
    assert_eq!(std::fs::read_to_string(other).unwrap(), WORLD);
}

#[test]
fn clearing_the_world_leaves_the_earlier_one_to_continue() {
    assert_eq!(kept(blank().keys("2ll\nn")), ["fence from 0,0 to 2,0"]);
}

#[test]
fn pasted_text_goes_only_into_a_dialog() {
    let mut driver = map(Theme::new(false, true), WORLD);
    driver.app.input(Input::Paste("Ann quit".into()));
    assert!(driver.app.is_running());
    driver.keys("g").app.input(Input::Paste("3,5\n".into()));
    let screen = driver.keys("\n").text();
    assert!(screen.contains("3,5  single cells") && screen.contains("5 obstacles\n"));
}

#[test]
fn no_path_is_explained_whole_and_hides_no_news() {
    let mut driver = map(Theme::new(false, true), COMPOUND);
    driver.keys("g-16,0\nag5,-4\nx0").wait_for("camera 7");
    assert_snapshot!(driver.at(100, 28));
    driver.size = (80, 24);
    let screen = driver
        .keys(&format!("s{}\n", file(&driver, "w.json")))
        .wait_for("Saved to");
    assert!(screen.contains("no safe path") && screen.contains("camera 7"));
    driver.keys("!Gj\n").wait_for("Path, at cost");
}

#[test]
fn the_keys_paint_with_the_brush_and_the_box() {
    let mut driver = blank();
    driver.keys("b6x4\n\nllj\n5]lll\n\nuB~g0,3\n\nlk\nc7\ng5,0\n\n\nb[3k");
    assert_eq!(
        kept_grid(&mut driver),
        ["###117", "11#111", "~~1111", "~~1111"]
    );
}

#[test]
fn the_mouse_paints_strokes_without_gaps_and_erases() {
    let mut driver = blank();
    driver.keys("N6x4\na");
    let (x, y) = driver.find("[A]");
    let at = |column: u16, row: u16| (x + 1 + 2 * column, y + row);
    drag(driver.keys("b"), MouseButton::Left, at(0, 3), at(5, 3));
    drag(&mut driver, MouseButton::Left, at(0, 1), at(5, 2));
    driver.keys("uB").click("cost 5");
    drag(&mut driver, MouseButton::Left, at(4, 2), at(2, 1));
    drag(&mut driver, MouseButton::Right, at(3, 2), at(3, 3));
    assert_eq!(
        kept_grid(&mut driver),
        ["111111", "115551", "115151", "###1##"]
    );
}

#[test]
fn a_gate_splits_a_fence() {
    let mut driver = blank();
    driver.keys("2g9,0\n\ng2,0\nGl\n");
    let (x, y) = driver.find("[");
    drag(driver.keys("G"), MouseButton::Left, (x + 7, y), (x + 7, y));
    let expected = [
        "fence from 0,0 to 1,0",
        "fence from 4,0 to 5,0",
        "fence from 7,0 to 9,0",
    ];
    assert_eq!(kept(&mut driver), expected);
}

#[test]
fn a_saved_scene_gives_a_colleague_the_same_route() {
    let mut driver = blank();
    let json = file(&driver, "scene.json");
    driver.keys("N12x8\ng1,1\nag10,6\nxg9,1\nvg5,0\nB3\njjjjl\n\x1bDMj\n1\n\x1b");
    driver.keys(&format!("0s{json}\n")).wait_for("Saved to");
    let scene = load_scene(json.as_ref()).unwrap();
    assert_eq!(
        (scene.travel.moves, scene.travel.margin),
        (Moves::Eight, 1.0)
    );
    assert_eq!(scene.via, [Cell::new(9, 1)]);

    let route = |screen: &str| {
        screen
            .lines()
            .find(|line| line.contains("Path,"))
            .map(str::to_owned)
    };
    let screen = driver.keys("g0,0\n0").wait_for("Path,");
    assert_eq!(
        route(&blank().keys(&format!("o{json}\n")).wait_for("Path,")),
        route(&screen)
    );
    assert_snapshot!(screen);
}

#[test]
fn drawing_changes_nothing() {
    let mut driver = map(Theme::new(false, true), WORLD);
    let laid_out = driver.keys("g900,900\n").draw();
    let mut again = Buffer::empty(laid_out.area);
    driver.app.draw(&mut again);
    assert_eq!(again, laid_out);
}

#[test]
fn the_map_survives_anything() {
    for seed in 0..24 {
        let mut driver = map(
            Theme::new(true, false),
            [WORLD, COMPOUND][seed as usize % 2],
        );
        driver.keys(["", "b30x20\n", "ag14,0\nx"][seed as usize % 3]);
        monkey::feed_random_input(
            &mut driver,
            seed,
            b"123456123hjklHJaxXvmdcurnN+--0g?,bBGDM!wf~[]111PPp..<>i789",
        );
    }
}

#[test]
fn a_world_that_cannot_be_stored_is_not_dropped_without_a_question() {
    let mut driver = blank();
    std::fs::write(file(&driver, "worlds"), "a file in the folder's place").unwrap();
    assert!(
        driver
            .keys("1q")
            .text()
            .contains("without saving the world")
    );
    assert!(driver.keys("n").app.is_running());
}

#[test]
fn an_empty_world_is_not_offered_to_continue() {
    let mut driver = blank();
    assert!(!driver.keys("a1u\x1b").text().contains("Continue"));
    assert!(
        driver
            .keys("31\x1b")
            .text()
            .contains("Safepath: 1 obstacle")
    );
}

#[test]
fn a_designer_draws_a_patrol_turns_a_view_and_steps_through_time() {
    let (mut driver, left) = (blank(), MouseButton::Left);
    driver.keys("N20x9\nag19,8\nxg0,0\n");
    let (x, y) = driver.find("[A]");
    let at = |column: u16, row: u16| (x + 1 + 2 * column, y + row);
    driver.click("lookout");
    for stop in [at(10, 0), at(10, 8), at(10, 8)] {
        drag(&mut driver, left, stop, stop);
    }
    drag(driver.click("lookout"), left, at(2, 6), at(2, 8));
    drag(&mut driver, left, at(2, 7), at(0, 6));
    driver.keys("cj\n2\n\x1b").wait_for("Path, at cost");
    assert_snapshot!(driver.keys("............").text());

    assert!(driver.click("p play").text().contains("p pause"));
    assert!(driver.keys(">").text().contains("p play"));
    let kept = kept(&mut driver);
    assert!(
        kept[0].ends_with("at 10,0, range 6, patrol 10,8"),
        "{kept:?}"
    );
    assert!(kept[1].ends_with("at 2,6, range 2, facing 270"), "{kept:?}");
}

#[test]
fn the_flags_that_a_refusal_names_can_be_typed_after_the_name() {
    let mut driver = blank();
    let file = driver.folder.path().join("mask.csv");
    std::fs::write(&file, "0,1\n0,0\n").unwrap();
    driver
        .keys(&format!("o{}\n", file.display()))
        .wait_for("Not opened");
    driver.keys(" --legend 1=wall\n").wait_for("Opened");
    // Only a world that has been changed is kept.
    driver.keys("a");
    let scene = kept_scene(&mut driver);
    let tiles: Vec<Tile> = scene.world.grid().unwrap().tiles().collect();
    assert_eq!(tiles, [Tile::FREE, Tile::Wall, Tile::FREE, Tile::FREE]);
}
