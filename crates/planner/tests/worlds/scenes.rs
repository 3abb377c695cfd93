//! Whole scenes in world files, typed obstacles and gates.

use gridwright_planner::{
    Camera, Cell, Direction, Fence, Georeference, Grid, Guard, Quicksand, Rect, Registry, Scene,
    Sensor, Spotlight, Tile, Watch, WorldOptions,
};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

/// Users have files of this version, so this one must never change.
const VERSION_2: &str = include_str!("world-v2.json");

fn read(text: &str) -> Result<Scene, String> {
    Scene::from_json(text, &Registry::default()).map_err(|cause| cause.to_string())
}

#[test]
fn a_version_2_file_opens_whole_and_is_written_as_it_was_read() {
    let scene = read(VERSION_2).unwrap();
    assert!(
        scene.to_json().lines().eq(VERSION_2.lines()),
        "{}",
        scene.to_json()
    );
    let grid = scene.world.grid().unwrap();
    assert_eq!(grid.tile(Cell::new(1, 3)), Tile::Ground(2.5));
    assert_eq!(grid.tile(Cell::new(5, 3)), Tile::Water);
    assert_eq!(
        scene.georeference.unwrap().centre_of(Cell::new(0, 3)),
        [-0.75, 2.25]
    );
    let plan = scene.plan(Watch::default()).unwrap().unwrap();
    let route = plan.route().unwrap();
    assert_eq!(route.to_string(), "2S2E2N2E");
    assert_eq!(route.cost(), 10.0);
}

/// Users have files of this version too, so this one must never change either.
#[test]
fn a_version_3_file_may_be_in_metres() {
    let in_cells = r#"{"start": [0, 0], "objective": [3, 1], "margin": 1, "within": [[0, 0], [3, 1]],
        "grid": {"resolution": 0.5, "origin": [-1, 2, 0], "rows": ["....", "...."]},
        "obstacles": [{"type": "sensor", "at": [2, 0], "range": 1.5},
        {"type": "quicksand", "at": [1, 1], "range": 2, "depth": 5}]}"#;
    let mut scene = read(include_str!("world-v3.json")).unwrap();
    // Places in metres are also kept as exact points, which only legs at any angle use.
    assert_eq!(std::mem::take(&mut scene.points).len(), 2);
    assert_eq!(scene, read(in_cells).unwrap());
    assert_eq!(read(&scene.to_json()), Ok(scene));
}

#[test]
fn for_a_user_of_metres_a_file_of_obstacles_must_state_a_version_or_a_unit() {
    let options = WorldOptions {
        georeference: Some(Georeference::new(0.5, [0.0; 3], 10).unwrap()),
        user_has_metres: true,
        ..WorldOptions::default()
    };
    let sensor = |head: &str| {
        let text =
            format!(r#"{{{head} "obstacles": [{{"type": "sensor", "at": [1, 2], "range": 1}}]}}"#);
        match Scene::from_json_with(&text, &Registry::default(), options) {
            Ok(scene) => scene.world.obstacles()[0].to_string(),
            Err(cause) => cause.to_string(),
        }
    };
    for head in [
        r#""version": 1,"#,
        r#""version": 2,"#,
        r#""unit": "cells","#,
    ] {
        assert_eq!(sensor(head), "sensor at 1,2, range 1");
    }
    assert_eq!(sensor(r#""unit": "metres","#), "sensor at 2,5, range 2");
    assert!(sensor("").contains("may be in cells or in metres"));
    assert!(sensor(r#""version": 2, "unit": "metres","#).contains("needs version 3"));
    let without_map = read(r#"{"unit": "metres", "obstacles": []}"#);
    assert!(without_map.unwrap_err().contains("need a ROS map"));
}

#[test]
fn only_obstacles_are_still_version_1() {
    let scene = read(super::ALL_KINDS).unwrap();
    assert_eq!(scene.to_json(), super::ALL_KINDS);
}

#[test]
fn any_cost_survives_a_file() {
    let mut random = Pcg64::seed_from_u64(2);
    let costs = (0..600).map(|_| match random.random_range(0..3) {
        0 => f64::from(random.random_range(0..12)),
        _ => 10_f64.powf(random.random_range(-3.0..6.0)),
    });
    let mut scene = Scene::default();
    scene
        .world
        .set_grid(Some(Grid::from_costs(2, 300, costs).unwrap()));
    assert_eq!(read(&scene.to_json()), Ok(scene));
}

#[test]
fn a_fault_in_a_scene_has_its_place_and_cause() {
    for (fields, fault) in [
        (
            r#""version": 1, "start": [0, 0]"#,
            "\"start\" needs version 2",
        ),
        (r#""start": [0]"#, "field \"start\" is [0]: a cell is"),
        (r#""objective": [[0, 0], 1]"#, "a cell is"),
        (r#""moves": 6"#, "field \"moves\" is 6"),
        (r#""margin": -1"#, "field \"margin\" is -1"),
        (r#""within": [0, 0]"#, "a box is two corners"),
        (
            r#""grid": {"rows": ["..", ".x"]}"#,
            "grid: row 1: column 1: a cell is",
        ),
        (
            r#""grid": {"rows": ["..", [1]]}"#,
            "row 1 has 1 cells, but row 0 has 2",
        ),
        (r#""grid": {"rows": [[2e6]]}"#, "1,000,000"),
        (r#""grid": {"rows": []}"#, "no cells"),
        (r#""grid": {"rows": ["."], "resolution": 1}"#, "go together"),
        (
            "\n// a note\n\"via\": []",
            "line 2 column 1: JSON has no comments",
        ),
        (r#""via": [[1, 1] /* here */]"#, "JSON has no comments"),
        (r#""via": [[1, 1],]"#, "trailing comma"),
        (r#""grid": {"rows": ["."], }"#, "trailing comma"),
        (r#""via": [[1, 1]"#, "line 1 column"),
        ("'via': []", "double quotes"),
    ] {
        let refusal = read(&format!(r#"{{{fields}, "obstacles": []}}"#)).unwrap_err();
        assert!(refusal.contains(fault), "{fields}: {refusal}");
    }
    let dot = r#"{"obstacles": [{"type": "fence", "from": [1, 1], "to": [1, 1]}]}"#;
    assert!(read(dot).unwrap_err().contains("at least two cells"));
}

#[test]
fn typed_obstacles_are_those_of_a_file() {
    let cell = Cell::new;
    let typed = [
        Guard::named(cell(2, 1), "Ada"),
        Fence::new(cell(3, 3), cell(7, 3)),
        Sensor::new(cell(4, 9), 2.5),
        Camera::new(cell(0, -5), Direction::North),
        Spotlight::new(cell(9, 9), Direction::East, 4.0),
        Quicksand::new(cell(-6, 8), 3.0, 5.0, 7),
    ];
    assert_eq!(
        typed.map(Result::unwrap),
        read(super::ALL_KINDS).unwrap().world.obstacles()
    );
    assert!(Sensor::new(cell(0, 0), f64::NAN).is_err() && Guard::new(cell(i64::MAX, 0)).is_err());
}

#[test]
fn a_gate_frees_just_its_own_cells() {
    let start = Cell::new(3, 3);
    for way in Direction::ALL {
        let cell = |offset: i64| start.moved(way, offset);
        for (first, last) in (-1..6).flat_map(|first| (first..6).map(move |last| (first, last))) {
            let fence = Fence::new(start, cell(4)).unwrap();
            let cut = Fence::gate(&fence, Rect::spanning(cell(first), cell(last)));
            assert_eq!(cut.is_ok(), last >= 0 && first <= 4);
            let pieces = cut.unwrap_or(vec![fence]);
            for offset in -2..7 {
                let stands = (0..=4).contains(&offset) && !(first..=last).contains(&offset);
                assert_eq!(
                    pieces.iter().any(|piece| piece.covers(cell(offset))),
                    stands
                );
            }
        }
    }
    assert!(Fence::gate(&Guard::new(start).unwrap(), start.into()).is_err());
}
