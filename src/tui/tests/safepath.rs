//! The live map.

use gridwright_app::maps::kinds;
use gridwright_planner::World;
use insta::assert_snapshot;

use super::*;
use crate::safepath::files;

const WORLD: &str = r#"{"obstacles": [
    {"type": "guard", "at": [2, 1], "name": "\u001b[2Jé"},
    {"type": "fence", "from": [3, 3], "to": [7, 3]},
    {"type": "sensor", "at": [-4, 4], "range": 2.5},
    {"type": "camera", "at": [10, 4], "facing": "e"},
    {"type": "quicksand", "at": [0, -2], "range": 2, "depth": 5, "seed": 7}]}"#;

fn map(theme: Theme, world: &str) -> Driver {
    let world = World::from_json(world, &kinds()).unwrap();
    let opening = Opening {
        world,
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

/// The obstacles that are kept for "Continue" once the map is left.
fn kept(driver: &mut Driver) -> Vec<String> {
    driver.keys("\x1b");
    let world = files::load_world(&driver.folder.path().join("world.json")).unwrap();
    world.obstacles().iter().map(ToString::to_string).collect()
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
    use MouseEventKind::{Down, Drag, Up};
    let (mut driver, left) = (blank(), MouseButton::Left);
    let (x, y) = driver.find("[·]");
    let drag = |driver: &mut Driver, from, to| {
        driver
            .mouse(Down(left), from)
            .mouse(Drag(left), to)
            .mouse(Up(left), to);
    };
    drag(driver.click("fence"), (x + 1, y), (x + 7, y));
    drag(&mut driver, (x + 3, y), (x + 3, y - 2));
    drag(driver.click("guard"), (x + 1, y), (x + 1, y));
    driver.mouse(Down(MouseButton::Right), (x + 1, y));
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
    let [json, svg] =
        ["w.json", "w.svg"].map(|name| driver.folder.path().join(name).display().to_string());
    assert!(
        driver
            .keys(&format!("s{json}\ne{svg}\nn"))
            .text()
            .contains("0 obstacles")
    );
    assert!(
        driver
            .keys(&format!("o{svg}\n"))
            .text()
            .contains("0 obstacles")
    );
    assert!(
        driver
            .keys(&format!("{json}\n"))
            .text()
            .contains("5 obstacles")
    );
    assert!(std::fs::read_to_string(svg).unwrap().contains("<svg"));
}

#[test]
fn the_map_survives_anything() {
    for seed in 0..12 {
        monkey::torment(
            &mut map(Theme::new(true, false), WORLD),
            seed,
            b"123456123hjklHJaxmdcurn+--0g?,",
        );
    }
}
