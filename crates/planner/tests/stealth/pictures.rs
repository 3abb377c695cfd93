//! Animated pictures.

use gridwright_planner::Picture;

use crate::{plan, read};

fn svg(obstacles: &str) -> String {
    let scene = read(
        &["....."],
        r#""start": [1, 0], "objective": [4, 0],"#,
        obstacles,
    )
    .unwrap();
    Picture::of_scene(&scene).plan(&plan(&scene)).to_svg()
}

#[test]
fn a_world_that_moves_plays_its_route_and_one_that_stands_still_does_not() {
    let moving = svg(r#"{"type": "door", "at": [3, 0], "open": 1, "shut": 5}"#);
    // The route takes ticks 0 to 7, and six more of rest. The door is open at ticks 0 and 6.
    for part in [
        "wait 4",
        "tick 7",
        r#"dur="3.5s""#,
        r#"keyTimes="0.00000;0.07143;0.42857;0.50000""#,
    ] {
        assert!(moving.contains(part), "{part}: {moving}");
    }
    let still =
        svg(r#"{"type": "lookout", "at": [0, 0], "range": 2, "facing": "w", "name": "<b>"}"#);
    assert!(!still.contains("<animate") && still.contains("its view") && !still.contains("<b>"));
}

#[test]
fn a_long_wait_makes_a_picture_of_bounded_size() {
    let long = svg(r#"{"type": "door", "at": [3, 0], "open": 1, "shut": 900000}"#);
    assert!(long.len() < 1_000_000 && long.contains("only 2000 ticks are played"));
}
