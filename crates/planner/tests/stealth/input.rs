//! Files, bad input and the questions that are refused.

use gridwright_planner::{Cell, Lookout, Registry, Scene, Watch};

use crate::{plan, read};

const ROWS: [&str; 3] = ["......", "..#=~.", "......"];

fn refusal(fields: &str, obstacles: &str) -> String {
    let fields = format!(r#""start": [0, 0], "objective": [5, 0], {fields}"#);
    match read(&ROWS, &fields, obstacles) {
        Ok(scene) => scene.plan(Watch::default()).unwrap_err().to_string(),
        Err(cause) => cause.to_string(),
    }
}

#[test]
fn bad_input_names_the_obstacle_and_the_field() {
    let lookout =
        |fields: &str| format!(r#"{{"type": "lookout", "at": [0, 1], "range": 3, {fields}}}"#);
    let door = |fields: &str| format!(r#"{{"type": "door", {fields}}}"#);
    for (obstacle, field, cause) in [
        (lookout(r#""patrol": [[5, 1]]"#), "patrol", "2,1 is wall"),
        (
            lookout(r#""patrol": [[0, 9]]"#),
            "patrol",
            "0,3 is outside the grid",
        ),
        (
            lookout(r#""patrol": [[1, 2]]"#),
            "patrol",
            "from 0,1 to 1,2 is slanted",
        ),
        (
            lookout(r#""patrol": [[0, 2], [1, 2]]"#),
            "patrol",
            "leg back from 1,2 to 0,1",
        ),
        (
            lookout(r#""patrol": [[0, 1]]"#),
            "patrol",
            "needs a stop away",
        ),
        (
            lookout(r#""patrol": [[0, 2]], "pause": 600000"#),
            "patrol",
            "at most 1,000,000 ticks",
        ),
        (
            lookout(r#""patrol": [[0, 2]], "sweep": [0]"#),
            "sweep",
            "does not go with",
        ),
        (
            lookout(r#""sweep": ["up"]"#),
            "sweep",
            "n, s, e, w or degrees",
        ),
        (lookout(r#""angle": 90"#), "facing", "needs a"),
        (
            lookout(r#""facing": 0, "angle": 361"#),
            "angle",
            "at most 360",
        ),
        (
            lookout(r#""facing": 0, "pause": 1.5"#),
            "pause",
            "whole number",
        ),
        (
            lookout(r#""facing": 0, "phase": -1"#),
            "phase",
            "whole number",
        ),
        (
            door(r#""at": [2, 1], "open": 1, "shut": 1"#),
            "at",
            "2,1 is wall",
        ),
        (
            door(r#""at": [3, 1], "open": 1, "shut": 1"#),
            "at",
            "3,1 is glass",
        ),
        (
            door(r#""at": [1, 1], "key": "red""#),
            "key",
            "no key named \"red\"",
        ),
        (door(r#""at": [1, 1], "open": 1"#), "shut", "go together"),
        (
            door(r#""at": [1, 1], "open": 0, "shut": 0"#),
            "open",
            "both be 0",
        ),
        (door(r#""at": [1, 1]"#), "key", "needs a"),
        (
            r#"{"type": "key", "at": [1, 1]}"#.into(),
            "name",
            "is missing",
        ),
    ] {
        let said = refusal("", &obstacle);
        let is_named =
            said.starts_with("obstacle 1 (") && said.contains(&format!("field \"{field}\""));
        assert!(is_named && said.contains(cause), "{obstacle}: {said}");
    }
    let key = |number: u8| format!(r#"{{"type": "key", "at": [1, 1], "name": "k{number}"}}"#);
    let said = refusal("", &[1, 2, 3, 4, 1, 5, 6, 7, 8, 9].map(key).join(","));
    assert!(
        said.starts_with(r#"obstacle 10 (key): field "name": a world has at most 8"#),
        "{said}"
    );
}

#[test]
fn past_the_limits_a_world_is_refused_at_once() {
    let mut scene = Scene::default();
    let stops = [Cell::new(9000, 0)];
    scene
        .world
        .add(Lookout::patrolling(Cell::new(0, 0), 1000.0, &stops).unwrap())
        .unwrap();
    assert!(
        scene
            .world
            .at(0)
            .unwrap_err()
            .to_string()
            .contains("500,000,000 cells")
    );
    let one = r#"{"type": "lookout", "at": [0, 1], "range": 3, "facing": 0}"#;
    assert!(refusal("", &[one; 10_001].join(",")).contains("at most 10,000 lookouts"));
    assert!(refusal(r#""tick": 1000000000001,"#, one).contains("at most 1,000,000,000,000"));
}

#[test]
fn a_question_that_knows_no_time_is_refused_in_a_world_that_moves() {
    let still = r#"{"type": "lookout", "at": [2, 2], "range": 1, "facing": "w"}"#;
    let moving = r#"{"type": "lookout", "at": [2, 2], "range": 1, "sweep": ["w", "s"]}"#;
    for fields in [
        r#""fewest_turns": true,"#,
        r#""margin": 1,"#,
        r#""radius": 0.4,"#,
        r#""size": 2,"#,
        r#""clearance": 1,"#,
        r#""moves": "any","#,
    ] {
        let said = refusal(fields, moving);
        assert!(
            said.contains("cannot take time into account, and obstacle 1 (lookout) moves"),
            "{said}"
        );
    }
    let field = |obstacles: &str| {
        let planner = read(&ROWS, "", obstacles).unwrap().planner().unwrap();
        planner.distances(&[Cell::new(0, 0)], None, Watch::default())
    };
    assert!(
        field(moving)
            .unwrap_err()
            .to_string()
            .contains("cannot take time")
    );
    assert_eq!(
        [0, 1].map(|x| field(still).unwrap().cost(Cell::new(x, 2))),
        [Some(2.0), None]
    );
    let straight = read(
        &ROWS,
        r#""start": [0, 2], "objective": [3, 2], "fewest_turns": true,"#,
        still,
    );
    assert_eq!(
        plan(&straight.unwrap()).route().unwrap().to_string(),
        "2N5E2S2W"
    );

    let endless = format!(r#"{{"start": [0, 0], "objective": [1, 0], "obstacles": [{still}]}}"#);
    let scene = Scene::from_json(&endless, &Registry::default()).unwrap();
    assert!(
        scene
            .plan(Watch::default())
            .unwrap_err()
            .to_string()
            .contains("a box is needed")
    );
}

#[test]
fn a_stored_scene_opens_whole_and_is_written_as_it_was() {
    let text = include_str!("world-v3.json");
    let scene = Scene::from_json(text, &Registry::default()).unwrap();
    assert_eq!(scene.to_json(), text);
    assert_eq!(
        (scene.tick, scene.least_seen, plan(&scene).status()),
        (2, true, "found")
    );
}
